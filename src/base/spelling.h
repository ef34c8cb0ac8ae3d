/* "Did you mean": of the words that are offered, keeps the nearest to a misspelt one, if any is
 * near enough to be what was meant. */
#pragma once

#include <stddef.h>

#include "base/text.h"

struct spelling {
    const char *typed;
    size_t length;
    const char *nearest; /* borrowed; NULL until a near word has been offered */
    size_t distance;     /* edits from `typed` to `nearest`, whatever their letter case */
};

struct spelling spelling_start(const char *typed, size_t length);
void spelling_offer(struct spelling *spelling, const char *word);

/* The end of an error's sentence that names the nearest word. It is empty for NULL. */
struct hint {
    char text[NAME_MAX_BYTES + 32];
};
struct hint spelling_hint(const char *nearest);
