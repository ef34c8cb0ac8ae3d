#include "base/spelling.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/macros.h"
#include "base/text.h"

struct spelling spelling_start(const char *typed, size_t length)
{
    return (struct spelling){typed, MIN(length, (size_t)NAME_MAX_BYTES), NULL, SIZE_MAX};
}

static bool alike(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, replacements and swaps of neighbours. Gives up at `limit`. */
static size_t edits(const char *a, size_t a_length, const char *b, size_t b_length, size_t limit)
{
    uint8_t rows[3][NAME_MAX_BYTES + 1] = {{0}};
    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = (uint8_t)j;
    for (size_t i = 1; i <= a_length; i++) {
        uint8_t *row = rows[i % 3];
        const uint8_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        size_t least = row[0] = (uint8_t)i;
        for (size_t j = 1; j <= b_length; j++) {
            int cost =
                MIN(MIN(above[j], row[j - 1]) + 1, above[j - 1] + !alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                cost = MIN(cost, two_above[j - 2] + 1);
            row[j] = (uint8_t)cost;
            least = MIN(least, (size_t)cost);
        }
        if (least >= limit)
            return limit;
    }
    return rows[a_length % 3][b_length];
}

void spelling_offer(struct spelling *spelling, const char *word)
{
    size_t length = strnlen(word, NAME_MAX_BYTES);
    bool is_cut_short = spelling->length >= 3 && length > spelling->length &&
                        strncmp(word, spelling->typed, spelling->length) == 0;
    if (!is_cut_short &&
        MAX(length, spelling->length) - MIN(length, spelling->length) >= spelling->distance)
        return;
    size_t distance =
        is_cut_short ? 1
                     : edits(spelling->typed, spelling->length, word, length, spelling->distance);
    if (distance < spelling->distance) {
        spelling->nearest = word;
        spelling->distance = distance;
    }
}
