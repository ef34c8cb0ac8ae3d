/* Most numerals are short. Their digits and their power of ten are then both exact in floating
 * point, so one division rounds them correctly, in a tenth of the C library's time. */
#include "osc/numeral.h"

#include <errno.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* A double holds any number of so many digits, and a float holds ten to this power. */
enum { SHORT_DIGITS = 15, SHORT_DECIMALS = 10 };

static const float powers_of_ten[SHORT_DECIMALS + 1] = {1e0f, 1e1f, 1e2f, 1e3f, 1e4f, 1e5f,
                                                        1e6f, 1e7f, 1e8f, 1e9f, 1e10f};

static const char *after_sign(const char *text)
{
    return text + (*text == '-' || *text == '+');
}

/* Appends the digits that begin the text to `number`, and counts them. */
static size_t take_digits(const char *text, uint64_t *number)
{
    size_t count = 0;
    for (; text[count] >= '0' && text[count] <= '9'; count++)
        *number = 10 * *number + (uint64_t)(text[count] - '0');
    return count;
}

static bool is_exponent(const char *text)
{
    if (*text != 'e' && *text != 'E')
        return false;
    text = after_sign(text + 1);
    return *text != '\0' && text[strspn(text, DIGITS)] == '\0';
}

struct numeral numeral_of(const char *word)
{
    const char *start = after_sign(word);
    uint64_t digits = 0;
    size_t wholes = take_digits(start, &digits);
    bool has_point = start[wholes] == '.';
    size_t decimals = has_point ? take_digits(start + wholes + 1, &digits) : 0;
    const char *rest = start + wholes + has_point + decimals;

    if (wholes + decimals == 0) {
        bool is_non_finite = strcmp(start, "nan") == 0 || strcmp(start, "inf") == 0;
        return (struct numeral){word, .kind = is_non_finite ? NON_FINITE_NUMERAL : NO_NUMERAL};
    }
    if (*rest != '\0')
        return (struct numeral){word, .kind = is_exponent(rest) ? DECIMAL_NUMERAL : NO_NUMERAL};
    bool is_short = wholes + decimals <= SHORT_DIGITS && decimals <= SHORT_DECIMALS;
    return (struct numeral){word, has_point ? DECIMAL_NUMERAL : WHOLE_NUMERAL, is_short, digits,
                            decimals};
}

static int64_t sign_of(const struct numeral *numeral)
{
    return numeral->word[0] == '-' ? -1 : 1;
}

double numeral_double(const struct numeral *numeral)
{
    /* A machine that divides in a wider format would round twice. */
    if (!numeral->is_short || FLT_EVAL_METHOD == 2)
        return strtod(numeral->word, NULL);
    return (double)sign_of(numeral) * (double)numeral->digits / powers_of_ten[numeral->decimals];
}

float numeral_float(const struct numeral *numeral)
{
    if (!numeral->is_short || numeral->digits > 1 << FLT_MANT_DIG)
        return strtof(numeral->word, NULL);
    return (float)sign_of(numeral) * (float)numeral->digits / powers_of_ten[numeral->decimals];
}

bool numeral_whole(const struct numeral *numeral, int64_t *whole)
{
    if (numeral->kind != WHOLE_NUMERAL)
        return false;
    errno = 0;
    *whole = numeral->is_short ? sign_of(numeral) * (int64_t)numeral->digits
                               : strtoll(numeral->word, NULL, 10);
    return errno == 0;
}
