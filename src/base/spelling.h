/* "Did you mean": of the words that are offered, keeps the nearest to a misspelt one. */
#pragma once

#include <stddef.h>

struct spelling {
    const char *typed;
    size_t length;
    const char *nearest; /* borrowed; NULL until a word has been offered */
    size_t distance;     /* edits from `typed` to `nearest`, whatever their letter case */
};

struct spelling spelling_start(const char *typed, size_t length);
void spelling_offer(struct spelling *spelling, const char *word);
