/* libFuzzer's entry points. The first argument is --TARGET, which libFuzzer passes over. The
 * target's seeds and dictionary are written to the current folder, before libFuzzer reads them.
 * A second argument of --short=COUNT makes the short run instead. */
#include <ctype.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "fuzz/fuzz.h"
#include "fuzz/short_run.h"
#include "support/scratch.h"
#include "support/text_buffer.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

static const struct fuzz_target *const targets[] = {
    &packets_target,  &patterns_target, &scripts_target, &profiles_target,
    &projects_target, &saves_target,    &audio_target,   &framing_target};
static const struct fuzz_target *target;
static FILE *dictionary;

void add_binary_seed(const void *bytes, size_t size)
{
    static unsigned count;
    FILE *file = fopen(textf("seeds/%u", count++), "w");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    short_run_add_seed(bytes, size);
}

void add_seed(const char *text)
{
    add_binary_seed(text, strlen(text));
}

void add_dictionary_word(const char *word, size_t length)
{
    fputc('"', dictionary);
    for (size_t i = 0; i < length; i++)
        fprintf(dictionary, isalnum((unsigned char)word[i]) ? "%c" : "\\x%02X", word[i] & 0xFF);
    fputs("\"\n", dictionary);
    short_run_add_word(word, length);
}

void add_dictionary_words(const char *words)
{
    for (size_t length = 0; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (length > 0)
            add_dictionary_word(words, length);
    }
}

void assert_utf8(const char *text)
{
    static iconv_t decoder;
    if (!decoder)
        decoder = iconv_open("UTF-32LE", "UTF-8");
    char wide[1 << 14], *in = (char *)text, *out = wide;
    if (iconv(decoder, &in, &(size_t){strlen(text)}, &out, &(size_t){sizeof wide}) != 0 &&
        out < wide + sizeof wide)
        fail_msg("this is not UTF-8: %s", text);
}

void assert_printable(const char *text)
{
    assert_utf8(text);
    for (const char *at = text; *at; at++)
        assert_false(iscntrl((unsigned char)*at));
}

int LLVMFuzzerInitialize(const int *count, char ***arguments)
{
    setenv("CMOCKA_TEST_ABORT", "1", true);
    for (size_t i = 0; *count > 1 && i < COUNT_OF(targets); i++) {
        if (strcmp((*arguments)[1], textf("--%s", targets[i]->name)) == 0)
            target = targets[i];
    }
    if (!target) {
        fputs("fuzzer: the first argument must name a target, such as --packets\n", stderr);
        exit(2);
    }
    mkdir("seeds", 0777);
    dictionary = fopen("dictionary", "w");
    assert_non_null(dictionary);
    target->prepare();
    assert_int_equal(fclose(dictionary), 0);
    static const char option[] = "--short=";
    if (*count > 2 && strncmp((*arguments)[2], option, strlen(option)) == 0) {
        short_run(target, strtoul((*arguments)[2] + strlen(option), NULL, 10));
        exit(0);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = calloc(size + 1, 1);
    if (!text)
        abort();
    target->test_input(memcpy(text, data, size), size);
    free(text);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    struct mutant mutant = {(char *)data, size, capacity, {seed}};
    if (!target->mutate || random_below(&mutant.random, 3) == 0)
        return LLVMFuzzerMutate(data, size, capacity);
    target->mutate(&mutant);
    return mutant.size;
}
