#include "load/schema/number.h"

#include <ctype.h>
#include <float.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "base/units.h"

#define DEGREE_SIGN "\xC2\xB0"

static const struct {
    enum unit unit;
    const char *text;
    double factor;
} suffixes[] = {
    {UNIT_SECONDS, "s", 1},
    {UNIT_SECONDS, "sec", 1},
    {UNIT_SECONDS, "second", 1},
    {UNIT_SECONDS, "seconds", 1},
    {UNIT_SECONDS, "ms", 1e-3},
    {UNIT_SECONDS, "min", 60},
    {UNIT_DB, "dB", 1},
    {UNIT_DB, "dBFS", 1},
    {UNIT_SEMITONES, "st", 1},
    {UNIT_SEMITONES, "semitone", 1},
    {UNIT_SEMITONES, "semitones", 1},
    {UNIT_SEMITONES, "ct", 0.01},
    {UNIT_SEMITONES, "cent", 0.01},
    {UNIT_SEMITONES, "cents", 0.01},
    {UNIT_HZ, "Hz", 1},
    {UNIT_HZ, "kHz", 1e3},
    {UNIT_DEGREES, "deg", 1},
    {UNIT_DEGREES, "degrees", 1},
    {UNIT_DEGREES, DEGREE_SIGN, 1},
    {UNIT_FRAMES, "frames", 1},
    {UNIT_BPM, "bpm", 1},
    {UNIT_LENGTH, "m", 1},
    {UNIT_LENGTH, "cm", 0.01},
    {UNIT_LENGTH, "km", 1e3},
    {UNIT_SPEED, "m/s", 1},
};

static const struct {
    const char *text;
    enum time_unit unit;
} musical_suffixes[] = {{"bar", TIME_IN_BARS},
                        {"bars", TIME_IN_BARS},
                        {"beat", TIME_IN_BEATS},
                        {"beats", TIME_IN_BEATS}};

static const struct {
    const char *symbol, *wanted;
} units[] = {
    [UNIT_NONE] = {"", "a number"},
    [UNIT_SECONDS] = {" s", "a time in s or ms"},
    [UNIT_DB] = {" dB", "a level in dB"},
    [UNIT_SEMITONES] = {" semitones", "a pitch in semitones or cents"},
    [UNIT_HZ] = {" Hz", "a frequency in Hz or kHz"},
    [UNIT_DEGREES] = {" degrees", "an angle in degrees"},
    [UNIT_FRAMES] = {" frames", "a number of frames"},
    [UNIT_BPM] = {" bpm", "a tempo in bpm"},
    [UNIT_LENGTH] = {"", "a distance in the game's units or in m"},
    [UNIT_SPEED] = {"", "a speed in the game's units or in m/s"},
};

double number_default_scale(const struct yaml_context *yaml, enum unit unit)
{
    return unit == UNIT_LENGTH || unit == UNIT_SPEED ? yaml->units_per_meter : 1;
}

/* Moves past `prefix` if the text begins with it. */
static bool skip(const char **text, const char *prefix)
{
    bool found = ascii_ncasecmp(*text, prefix, strlen(prefix)) == 0;
    if (found)
        *text += strlen(prefix);
    return found;
}

/* Moves past the number that begins the text, and returns it, or NaN. It needs the C locale. */
static double scan(const char **text)
{
    *text += strspn(*text, " ");
    double sign = skip(text, "-") || skip(text, MINUS_SIGN) ? -1 : 1;
    if (sign > 0)
        skip(text, "+");
    if (skip(text, ".inf") || skip(text, "infinity") || skip(text, "inf"))
        return sign * INFINITY;
    if (!isdigit((unsigned char)(*text)[**text == '.']))
        return NAN;
    char *end = NULL;
    double number = strtod(*text, &end);
    *text = end;
    return sign * number + 0.0; /* Adding zero turns -0 into 0. */
}

bool number_is_meant(const struct value *value)
{
    const char *text = value_is(value, VALUE_TEXT) ? value->text : "";
    bool has_digit = strpbrk(text, DIGITS) != NULL;
    return has_digit && !isnan(scan(&text));
}

static bool is_suffix(const char *text, const char *suffix)
{
    while (skip(&text, " ") || skip(&text, NO_BREAK_SPACE))
        continue;
    return skip(&text, suffix) && !text[strspn(text, " ")];
}

/* Returns the factor that a suffix stands for, or NaN if the suffix does not fit the unit. */
static double factor_of(const char *suffix, enum unit unit, double scale)
{
    if (is_suffix(suffix, ""))
        return 1;
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        if (suffixes[i].unit == unit && is_suffix(suffix, suffixes[i].text))
            return suffixes[i].factor * scale;
    }
    return NAN;
}

bool number_is_musical(const struct value *value, struct written_time *time)
{
    const char *rest = value_is(value, VALUE_TEXT) ? value->text : "";
    double count = scan(&rest);
    for (size_t i = 0; !isnan(count) && i < COUNT_OF(musical_suffixes); i++) {
        if (!is_suffix(rest, musical_suffixes[i].text))
            continue;
        if (time)
            *time = (struct written_time){count, musical_suffixes[i].unit};
        return true;
    }
    return false;
}

const char *number_suffix(enum unit unit, size_t index)
{
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        if (suffixes[i].unit == unit && index-- == 0)
            return suffixes[i].text;
    }
    bool is_musical = unit == UNIT_SECONDS && index < COUNT_OF(musical_suffixes);
    return is_musical ? musical_suffixes[index].text : NULL;
}

double number_from_text(const char *text, enum unit unit)
{
    double number = scan(&text);
    return number * factor_of(text, unit, 1);
}

const char *number_wanted(enum unit unit)
{
    return units[unit].wanted;
}

static bool is_in_range(struct yaml_context *yaml, const struct value *value,
                        const struct field *field, double number)
{
    if (number >= field->min && number <= field->max)
        return true;
    const char *symbol = units[field->unit].symbol;
    if (field->min == field->max)
        mistake(yaml, value->location, "%s must be %.10g, not %s", field->key, field->min,
                value->text);
    else if (isinf(field->min))
        mistake(yaml, value->location, "%s must be at most %.10g%s, not %s", field->key, field->max,
                symbol, value->text);
    else
        mistake(yaml, value->location, "%s must be from %.10g to %.10g%s, not %s", field->key,
                field->min, field->max, symbol, value->text);
    return false;
}

static bool convert_musical(struct yaml_context *yaml, const struct value *value,
                            struct written_time time, double *seconds)
{
    if (yaml->tempo)
        *seconds = tempo_seconds_of(yaml->tempo, time);
    else
        mistake(yaml, value->location,
                "\"%s\" needs a tempo, on its own node or above that in the same event or sound",
                value->text);
    return yaml->tempo != NULL;
}

static bool read_unbounded(struct yaml_context *yaml, const struct value *value, enum unit unit,
                           double *number)
{
    const char *wanted = units[unit].wanted, *rest = value_text(yaml, value, wanted);
    if (!rest)
        return false;
    double read = scan(&rest);
    if (!isnan(read) && rest[0] == ',' && isdigit((unsigned char)rest[1])) {
        mistake(yaml, value->location,
                "\"%s\" has a comma; write decimals with a point, and thousands with no mark",
                value->text);
        return false;
    }
    struct written_time time;
    if (unit == UNIT_SECONDS && number_is_musical(value, &time))
        return convert_musical(yaml, value, time, number);
    read *= factor_of(rest, unit, number_default_scale(yaml, unit));
    if (isnan(read)) {
        value_refuse(yaml, value, wanted);
        return false;
    }
    *number = read;
    return true;
}

bool number_read(struct yaml_context *yaml, const struct value *value, const struct field *field,
                 double *number)
{
    double read = 0;
    if (!read_unbounded(yaml, value, field->unit, &read) || !is_in_range(yaml, value, field, read))
        return false;
    *number = read;
    return true;
}

bool number_read_float(struct yaml_context *yaml, const struct value *value,
                       const struct field *field, float *number)
{
    double read = 0;
    if (!number_read(yaml, value, field, &read))
        return false;
    *number = (float)(field->unit == UNIT_DB ? fmax(read, SILENCE_DB) : read);
    return true;
}

bool number_read_whole(struct yaml_context *yaml, const struct value *value,
                       const struct field *field, uint32_t *number)
{
    double read = 0;
    if (!number_read(yaml, value, field, &read))
        return false;
    if (read != floor(read)) {
        value_refuse(yaml, value, "a whole number");
        return false;
    }
    *number = (uint32_t)read;
    return true;
}

double number_as_written(double number)
{
    char text[32];
    snprintf(text, sizeof text, "%.*g", FLT_DIG, number);
    double written = strtod(text, NULL);
    return (float)written == (float)number ? written : number;
}

bool number_read_within(struct yaml_context *yaml, const struct value *value,
                        const struct field *field, float *number)
{
    struct field written = *field;
    bool reaches_silence = field->unit == UNIT_DB && field->min == SILENCE_DB;
    written.min = reaches_silence ? -INFINITY : number_as_written(field->min);
    written.max = number_as_written(field->max);
    double read = 0;
    if (!read_unbounded(yaml, value, field->unit, &read))
        return false;
    bool rounds_to_an_end = (float)read == (float)field->min || (float)read == (float)field->max;
    if (!rounds_to_an_end && !is_in_range(yaml, value, &written, read))
        return false;
    *number = (float)clamp(read, field->min, field->max);
    return true;
}

bool number_expect_pair(struct yaml_context *yaml, const struct value *value, const char *wanted)
{
    if (!value)
        return false;
    if (value->type != VALUE_LIST)
        value_refuse(yaml, value, wanted);
    else if (value->count != 2)
        mistake(yaml, value->location, "expected %s, not a list of %u%s", wanted, value->count,
                value->count > 2 ? " (decimals take a point, not a comma)" : "");
    return value->type == VALUE_LIST && value->count == 2;
}

double number_finite_db(double db)
{
    return isinf(db) ? SILENCE_DB : fmax(db, LEAST_DB);
}

bool number_read_span(struct yaml_context *yaml, const struct value *value,
                      const struct field *field, double *low, double *high)
{
    double first = 0, last = 0;
    if (!value_is(value, VALUE_LIST)) {
        if (!number_read(yaml, value, field, &first))
            return false;
        *low = *high = field->unit == UNIT_DB ? fmax(first, LEAST_DB) : first;
        return true;
    }
    if (!number_expect_pair(yaml, value, "a number or [low, high]"))
        return false;
    bool has_first = number_read(yaml, value->items[0], field, &first);
    if (!number_read(yaml, value->items[1], field, &last) || !has_first)
        return false;
    if (first > last) {
        mistake(yaml, value->location, "in [low, high], %s is above %s", value->items[0]->text,
                value->items[1]->text);
        return false;
    }
    *high = field->unit == UNIT_DB ? number_finite_db(last) : last;
    *low = field->unit == UNIT_DB ? fmin(number_finite_db(first), *high) : first;
    return true;
}

/* Times */

bool number_read_duration(struct yaml_context *yaml, const struct value *value,
                          const struct field *field, struct duration *duration)
{
    if (!number_read(yaml, value, field, &duration->seconds))
        return false;
    duration->is_musical = number_is_musical(value, NULL);
    return true;
}

bool number_read_duration_range(struct yaml_context *yaml, const struct value *value,
                                const struct field *field, struct duration_range *range)
{
    if (!number_read_span(yaml, value, field, &range->low, &range->high))
        return false;
    range->is_musical = number_is_musical(value_item(value, value_item_count(value) - 1), NULL);
    if (range->low == 0 || number_is_musical(value_item(value, 0), NULL) == range->is_musical)
        return true;
    mistake(yaml, value->location, "if one end of a range is in bars or beats, the other must be");
    return false;
}

bool number_read_written_time(struct yaml_context *yaml, const struct value *value,
                              const struct field *field, struct written_time *time)
{
    struct written_time read = {.unit = TIME_IN_SECONDS};
    bool is_good = number_is_musical(value, &read) ? is_in_range(yaml, value, field, read.count)
                                                   : number_read(yaml, value, field, &read.count);
    if (is_good)
        *time = read;
    return is_good;
}
