/* A script file. Its bundles must be in order and well formed, and what is printed of them must be
 * a script that prints the same again. */
#include <stdlib.h>

#include "fuzz/fuzz.h"
#include "osc/packet.h"
#include "osc/script.h"
#include "support/scratch.h"

enum { RATE = 48000 };

static void prepare(void)
{
    add_seed("# steps\n0.5 /post a as \"b \\\"c\\\"\\n\" volume -3.5\n0 /x 1 nan -inf 1e9 é\n");
    add_seed("\xEF\xBB\xBF"
             "1\t/a 9223372036854775807 .5 # note\r\n1 /b \"\"\r\n");
    add_seed("0 /bank/cellar/load\n0.005333 /late \"lines/a b.ogg\" 12\n");
    add_dictionary_words(
        "\\\" \\\\ \\n \r\n \xC2\xA0 \xE2\x80\x9C \xFF\xFE e-400 nan inf 2147483648 1,5");
}

static void print(void *file, const struct osc_message *message, uint64_t time, const void *bytes,
                  size_t size)
{
    (void)time, (void)bytes, (void)size;
    fputs("0 ", file);
    script_print(file, message);
}

/* Returns NULL if the script has a mistake. */
static char *reprint(const char *text, size_t size)
{
    struct script *script = script_load(scratch_bytes("script.txt", text, size), RATE);
    if (!script)
        return NULL;
    char *printed = NULL;
    FILE *file = open_memstream(&printed, &size);
    for (int64_t last = -1, frame = 0; (frame = script_next_frame(script)) >= 0; last = frame) {
        assert_in_range(frame, last + 1, (int64_t)SCRIPT_MAX_SECONDS * RATE);
        size_t length = 0;
        const void *bundle = script_take_bundle(script, OSC_NOW, &length);
        assert_int_not_equal(osc_read(bundle, length, print, file).verdict, OSC_MALFORMED);
    }
    assert_int_equal(fclose(file), 0);
    script_free(script);
    return printed;
}

static void test_input(const char *text, size_t size)
{
    char *first = reprint(text, size);
    if (!first)
        return;
    assert_utf8(first);
    char *second = reprint(first, strlen(first));
    assert_non_null(second);
    assert_string_equal(first, second);
    free(first);
    free(second);
}

const struct fuzz_target scripts_target = {"scripts", prepare, test_input, NULL};
