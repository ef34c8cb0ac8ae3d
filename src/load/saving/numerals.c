#include "load/saving/numerals.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "load/schema/number.h"

enum { FIGURES = 4, FIXED_DECIMALS = 2, MOST_DECIMALS = 30, LONGEST_NUMBER = 64 };

/* Returns what follows the longest start of the text that the loader takes for a number. */
static const char *suffix_of(const char *text)
{
    char start[LONGEST_NUMBER + 1] = "";
    const char *suffix = "";
    for (size_t i = 0; i < LONGEST_NUMBER && text[i]; i++) {
        start[i] = text[i];
        if ((isalnum((unsigned char)text[i]) || text[i] == '.') &&
            !isnan(number_from_text(start, UNIT_NONE)))
            suffix = text + i + 1;
    }
    return suffix;
}

/* `decimals` may be negative. The text has no exponent, no trailing zeros and no sign before 0. */
static const char *spell(struct yaml_context *yaml, double number, int decimals)
{
    double step = pow(10, -decimals), rounded = round(number / step) * step;
    char *text = scratch_format(yaml, "%.*f", MAX(decimals, 0), rounded == 0 ? 0 : rounded);
    char *end = text + strlen(text);
    while (decimals > 0 && end[-1] == '0')
        *--end = '\0';
    if (end[-1] == '.')
        end[-1] = '\0';
    return text;
}

const char *numeral_of_number(struct yaml_context *yaml, const char *old, const struct field *field,
                              double *number)
{
    const char *suffix = suffix_of(old), *text = "";
    /* A suffix that the unit does not know is the word of a project's own kind. */
    double factor = number_from_text(scratch_format(yaml, "1 %s", suffix), field->unit);
    factor = isnan(factor) ? 1 : factor;
    double shown = *number / factor;
    int decimals = field->unit == UNIT_DB || field->unit == UNIT_SEMITONES
                       ? FIXED_DECIMALS + (int)lround(log10(factor))
                       : FIGURES - 1 - (int)floor(log10(fmax(fabs(shown), FLT_MIN)));
    for (int extra = 0; extra <= FLT_DECIMAL_DIG; extra++) {
        text = spell(yaml, shown, MIN(decimals + extra, MOST_DECIMALS));
        *number = number_from_text(text, UNIT_NONE) * factor;
        if ((float)*number >= (float)field->min && (float)*number <= (float)field->max)
            break;
    }
    return scratch_format(yaml, "%s%s", text, suffix);
}

const char *numeral_of_flag(struct yaml_context *yaml, const char *old, bool flag)
{
    static const char *const pairs[][2] = {{"no", "yes"}, {"off", "on"}, {"false", "true"}};
    size_t pair = 0;
    while (pair + 1 < COUNT_OF(pairs) && ascii_casecmp(old, pairs[pair][0]) != 0 &&
           ascii_casecmp(old, pairs[pair][1]) != 0)
        pair++;
    char *text = scratch_format(yaml, "%s", pairs[pair][flag]);
    for (size_t i = 0; old[0] && text[i]; i++) {
        if (isupper((unsigned char)old[i > 0]))
            text[i] = (char)toupper((unsigned char)text[i]);
    }
    return text;
}
