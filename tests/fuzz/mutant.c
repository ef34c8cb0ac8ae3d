#include <ctype.h>

#include "base/macros.h"
#include "fuzz/fuzz.h"

static bool is_among(char character, const char *marks)
{
    return character && strchr(marks, character);
}

size_t mutant_pick(struct mutant *mutant, const char *marks)
{
    size_t at = random_below(&mutant->random, (uint32_t)mutant->size + 1);
    while (at > 0 && !is_among(mutant->bytes[at - 1], marks))
        at--;
    return at;
}

size_t mutant_span(const struct mutant *mutant, size_t at, const char *marks)
{
    size_t end = at;
    while (end < mutant->size && !is_among(mutant->bytes[end], marks))
        end++;
    return end - at;
}

void mutant_replace(struct mutant *mutant, size_t at, size_t length, const char *text)
{
    size_t added = strlen(text), size = mutant->size - length + added;
    if (size > mutant->capacity)
        return;
    memmove(mutant->bytes + at + added, mutant->bytes + at + length, mutant->size - at - length);
    memcpy(mutant->bytes + at, text, added); // NOLINT(bugprone-not-null-terminated-result)
    mutant->size = size;
}

void mutant_change_number(struct mutant *mutant)
{
    static const char *const numbers[] = {
        "0",       "1",     "-1",    "2",    "0.5",        "0.01", "0.0001", "1e-9",
        "1e-30",   "1e-44", "16",    "24",   "48",         "-48",  "-96",    "22000",
        "1000000", "1e12",  "-1e12", "3e38", "4294967295", "-inf"};
    for (int tries = 0; tries < 32; tries++) {
        size_t at = mutant_pick(mutant, " ["), length = mutant_span(mutant, at, " ,]}\n");
        if (length > 0 && isdigit((unsigned char)mutant->bytes[at + length - 1])) {
            mutant_replace(mutant, at, length,
                           numbers[random_below(&mutant->random, COUNT_OF(numbers))]);
            return;
        }
    }
}
