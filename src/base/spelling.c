#include "base/spelling.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "base/macros.h"

enum { MOST_EDITS = 4 };

/* A word is near if about a third of what was typed has to be edited. Edits are of bytes, and a
 * letter beyond ASCII has several. */
struct spelling spelling_start(const char *typed, size_t length)
{
    length = MIN(length, (size_t)NAME_MAX_BYTES);
    size_t edits = (length + 1) / 3;
    for (size_t i = 0; i < length; i++)
        edits += (unsigned char)typed[i] >= 0xC0;
    return (struct spelling){typed, length, NULL, MIN(edits, (size_t)MOST_EDITS) + 1};
}

static bool alike(char a, char b)
{
    return a == b || ((a ^ b) == 'a' - 'A' && (a | b) >= 'a' && (a | b) <= 'z');
}

struct pair {
    const char *a, *b;
    int a_length, b_length;
};

/* Skips the matching letters on the diagonal where b's index is a's plus `shift`. */
static int pass_alike(const struct pair *pair, int at, int shift)
{
    int end = MIN(pair->a_length, pair->b_length - shift);
    while (at < end && alike(pair->a[at], pair->b[at + shift]))
        at++;
    return MIN(at, end);
}

static bool are_swapped(const struct pair *pair, int at, int shift)
{
    return at >= 0 && at + 1 < MIN(pair->a_length, pair->b_length - shift) &&
           alike(pair->a[at], pair->b[at + shift + 1]) &&
           alike(pair->a[at + 1], pair->b[at + shift]);
}

/* Counts insertions, deletions, replacements and swaps of neighbours, and gives up past `most`.
 * This is Ukkonen's method: for each count of edits, it finds how far each diagonal can get. So it
 * costs about `most` squared, however long the words are. */
static int count_edits(const struct pair *pair, int most)
{
    enum { MIDDLE = MOST_EDITS + 1, UNREACHED = -2 };
    int goal = pair->b_length - pair->a_length, reached[2 * MIDDLE + 1];
    for (size_t i = 0; i < COUNT_OF(reached); i++)
        reached[i] = UNREACHED;
    reached[MIDDLE] = -1;
    for (int edits = 0; edits <= most; edits++) {
        int first = MAX(-edits, goal - (most - edits)), last = MIN(edits, goal + (most - edits));
        int left = first <= last ? reached[MIDDLE + first - 1] : UNREACHED;
        for (int shift = first; shift <= last; shift++) {
            int own = reached[MIDDLE + shift], right = reached[MIDDLE + shift + 1];
            int at = MAX(MAX(left, right + 1), own + 1 + are_swapped(pair, own, shift));
            left = own;
            if (at >= MAX(-shift, 0))
                reached[MIDDLE + shift] = pass_alike(pair, at, shift);
        }
        if (first <= goal && goal <= last && reached[MIDDLE + goal] == pair->a_length)
            return edits;
    }
    return most + 1;
}

/* To leave off the end of a word, or the folders before it, counts as one edit. */
static size_t distance_to(const struct spelling *spelling, const char *word, size_t most)
{
    size_t typed = spelling->length, length = text_length(word, NAME_MAX_BYTES);
    if (length > typed && typed >= 3 && memcmp(word, spelling->typed, typed) == 0)
        return 1;
    if (length > typed && word[length - typed - 1] == '/' &&
        memcmp(word + length - typed, spelling->typed, typed) == 0)
        return 1;
    struct pair pair = {spelling->typed, word, (int)typed, (int)length};
    return (size_t)count_edits(&pair, (int)most);
}

/* Of two words that are equally near, one with the typed first letter wins, since that letter is
 * seldom the mistaken one. */
void spelling_offer(struct spelling *spelling, const char *word)
{
    bool wins_tie = spelling->nearest && spelling->length > 0 &&
                    alike(word[0], spelling->typed[0]) &&
                    !alike(spelling->nearest[0], spelling->typed[0]);
    size_t limit = spelling->distance + wins_tie;
    size_t distance = limit > 0 ? distance_to(spelling, word, limit - 1) : 0;
    if (distance < limit) {
        spelling->nearest = word;
        spelling->distance = distance;
    }
}

struct hint spelling_hint(const char *nearest)
{
    struct hint hint = {""};
    if (nearest)
        snprintf(hint.text, sizeof hint.text, "; the nearest is \"%.127s\"", nearest);
    return hint;
}
