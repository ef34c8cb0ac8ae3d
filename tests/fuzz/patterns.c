/* A pattern, a newline and an address. The matcher must agree with itself part by part, and with
 * the C library wherever their patterns mean the same. */
#include <fnmatch.h>
#include <stdlib.h>

#include "fuzz/fuzz.h"
#include "osc/pattern.h"

static void prepare(void)
{
    add_seed("/bus/*/vol?me\n/bus/sfx/volume");
    add_seed("//{a,ab,}[!x-z]*c//d\n/x/abqc/y/d");
    add_seed("/caf[é-雨]/[a-]\n/café/-");
    add_dictionary_words("// * ? [ ] [! - { , } é 雨 🔊");
}

static bool matches_by_parts(const struct pattern *pattern, char *address)
{
    struct pattern_state state = pattern_start();
    for (char *rest = address + 1; rest;) {
        const struct pattern_part *only = pattern_only_part(pattern, &state);
        const char *part = strsep(&rest, "/");
        if (!pattern_step(pattern, &state, part, false))
            return false;
        if (only) {
            assert_int_equal(strlen(part), only->length);
            assert_memory_equal(part, pattern->text + only->start, only->length);
        }
    }
    return pattern_accepts(pattern, &state);
}

/* The C library takes exponential time over long patterns. */
static bool is_like_a_glob(const char *text, const char *alphabet)
{
    return strlen(text) < 32 && !text[strspn(text, alphabet)] && !strstr(text, "//");
}

static void compare(const char *text, char *address)
{
    struct pattern pattern;
    if (strlen(text) > OSC_MAX_ADDRESS || pattern_compile(&pattern, text) || address[0] != '/')
        return;
    bool matches = pattern_matches(&pattern, address);
    if (!pattern_is(text))
        assert_int_equal(matches, strcmp(text, address) == 0);
    if (is_like_a_glob(text, "/abcdef*?") && is_like_a_glob(address, "/abcdef"))
        assert_int_equal(matches, fnmatch(text, address, FNM_PATHNAME) == 0);
    assert_int_equal(matches, matches_by_parts(&pattern, address));
}

static void test_input(const char *text, size_t size)
{
    (void)size;
    size_t length = strcspn(text, "\n");
    char *pattern = strndup(text, length), *address = strdup(text + length + !!text[length]);
    if (pattern && address)
        compare(pattern, address);
    free(pattern);
    free(address);
}

const struct fuzz_target patterns_target = {"patterns", prepare, test_input, NULL};
