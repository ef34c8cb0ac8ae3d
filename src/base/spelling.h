/* Finds the word for "did you mean": the nearest of those offered to a misspelt one, if any is near
 * enough to be what was meant. */
#pragma once

#include <stddef.h>

#include "base/text.h"

struct spelling {
    const char *typed;
    size_t length;
    const char *nearest; /* The word is borrowed, and is NULL until a near one has been offered. */
    size_t distance; /* The distance counts edits from `typed` to `nearest`, in any letter case. */
};

struct spelling spelling_start(const char *typed, size_t length);
void spelling_offer(struct spelling *spelling, const char *word);

/* A hint ends an error's sentence by naming the nearest word. The hint for NULL is empty. */
struct hint {
    char text[NAME_MAX_BYTES + 32];
};
struct hint spelling_hint(const char *nearest);
