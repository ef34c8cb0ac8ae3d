/* What the fuzz targets share. One program holds them all, and scripts/fuzz builds and runs it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/random.h"
#include "support/test.h"

/* An input that is being changed. */
struct mutant {
    char *bytes;
    size_t size, capacity;
    struct random random;
};

struct fuzz_target {
    const char *name;
    /* Sets up, and offers the seeds and the words of the dictionary. */
    void (*prepare)(void);
    /* The text is terminated, but may have zeroes within it too. */
    void (*test_input)(const char *text, size_t size);
    /* Makes a change that is likely to be valid. The function may be NULL. */
    void (*mutate)(struct mutant *mutant);
};

extern const struct fuzz_target packets_target, patterns_target, scripts_target, profiles_target,
    projects_target, saves_target, audio_target, framing_target;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

void add_seed(const char *text);
void add_binary_seed(const void *bytes, size_t size);
void add_dictionary_word(const char *word, size_t length);
/* Adds each word of a list that has spaces between them. */
void add_dictionary_words(const char *words);

/* Returns where a random piece of the input begins: after one of the marks, or at the start. */
size_t mutant_pick(struct mutant *mutant, const char *marks);
/* Returns the distance from `at` to the next of the marks, or to the end. */
size_t mutant_span(const struct mutant *mutant, size_t at, const char *marks);
/* Does nothing if the text does not fit. */
void mutant_replace(struct mutant *mutant, size_t at, size_t length, const char *text);
/* Replaces a number, if there is one, with one of those that arithmetic trips over. */
void mutant_change_number(struct mutant *mutant);

/* The check uses the C library, and not foleyd's own code. */
void assert_utf8(const char *text);
/* The text must be UTF-8 with no control characters. */
void assert_printable(const char *text);
