#include "load/json_schema/scalars.h"

#include <ctype.h>
#include <math.h>

#include "base/text.h"
#include "load/schema/number.h"

#define NUMBER_PATTERN                                                                      \
    "^ *(-|\\+|" MINUS_SIGN ")?(\\.?[Ii][Nn][Ff]([Ii][Nn][Ii][Tt][Yy])?|0[Xx][0-9A-Fa-f]+|" \
    "([0-9]+\\.?[0-9]*|\\.[0-9]+)([Ee][-+]?[0-9]+)?)"

/* Adds a word in any letter case to a pattern's alternatives, which may be NULL. */
static const char *add_alternative(struct schema_output *out, const char *pattern, const char *word)
{
    pattern = pattern ? scratch_format(out->yaml, "%s|", pattern) : "";
    for (const unsigned char *at = (const unsigned char *)word; *at; at++) {
        pattern = isalpha(*at)
                      ? scratch_format(out->yaml, "%s[%c%c]", pattern, toupper(*at), tolower(*at))
                      : scratch_format(out->yaml, "%s%c", pattern, *at);
    }
    return pattern;
}

static const char *pattern_of_words(struct schema_output *out, const char *const *words)
{
    const char *pattern = NULL;
    for (; *words; words++)
        pattern = add_alternative(out, pattern, *words);
    return scratch_format(out->yaml, "^(%s)$", pattern);
}

/* Language servers show patternErrorMessage in place of the pattern, and validators ignore it. */
static void write_pattern(struct schema_output *out, const char *types, const char *pattern,
                          const char *wanted)
{
    json_write_raw(&out->json, "type", types);
    json_write_text(&out->json, "pattern", pattern);
    json_write_text(&out->json, "patternErrorMessage",
                    scratch_format(out->yaml, "Expected %s.", wanted));
}

/* YAML gives a name such as 1, true or null another type, but the loader reads its text. An editor
 * would offer the last two for every name if their types were listed. */
void scalar_write_text(struct schema_output *out)
{
    json_write_open(&out->json, "anyOf", '[');
    json_write_raw(&out->json, NULL, "{\"type\": \"string\"}");
    json_write_raw(&out->json, NULL, "{\"not\": {\"type\": [\"object\", \"array\"]}}");
    json_write_close(&out->json, ']');
}

void scalar_write_flag(struct schema_output *out)
{
    static const char *const words[] = {"true", "false", "yes", "no", "on", "off", NULL};
    write_pattern(out, "[\"boolean\", \"string\"]", pattern_of_words(out, words), "true or false");
}

void scalar_write_words(struct schema_output *out, const char *const *words, bool has_others)
{
    struct json_writer *json = &out->json;
    const char *wanted = NULL;
    json_write_open(json, "anyOf", '[');
    json_write_open(json, NULL, '{');
    json_write_open(json, "enum", '[');
    for (const char *const *word = words; *word; word++) {
        json_write_text(json, NULL, *word);
        wanted = wanted
                     ? scratch_format(out->yaml, "%s%s%s", wanted, word[1] ? ", " : " or ", *word)
                     : *word;
    }
    json_write_close(json, ']');
    json_write_close(json, '}');
    json_write_open(json, NULL, '{');
    if (has_others)
        json_write_text(json, "type", "string");
    else
        write_pattern(out, "\"string\"", pattern_of_words(out, words), wanted);
    json_write_close(json, '}');
    json_write_close(json, ']');
}

void scalar_write_number(struct schema_output *out, enum unit unit)
{
    const char *suffixes = "";
    for (size_t i = 0; number_suffix(unit, i); i++)
        suffixes = add_alternative(out, suffixes, number_suffix(unit, i));
    write_pattern(
        out, "[\"number\", \"string\"]",
        scratch_format(out->yaml, NUMBER_PATTERN "[ " NO_BREAK_SPACE "]*(%s) *$", suffixes),
        number_wanted(unit));
}

void scalar_write_quantity(struct schema_output *out)
{
    write_pattern(out, "[\"number\", \"string\"]", NUMBER_PATTERN, number_wanted(UNIT_NONE));
}

void scalar_write_range(struct schema_output *out, const struct field *row)
{
    if (row->min == 0 && row->max == 0)
        return;
    if (row->min > -FIELD_HUGE)
        json_write_number(&out->json, "minimum", row->min);
    if (row->max < FIELD_HUGE)
        json_write_number(&out->json, "maximum", row->max);
    if (row->type == FIELD_WHOLE)
        json_write_number(&out->json, "multipleOf", 1);
}

const char *scalar_default(struct schema_output *out, const struct field *row)
{
    if (row->default_json || row->required)
        return row->default_json;
    if (row->type == FIELD_GROUP || row->type == FIELD_CURVE ||
        (row->type == FIELD_OTHER && row->initial == 0))
        return NULL;
    if (row->words)
        return scratch_format(out->yaml, "\"%s\"", row->words[(int)row->initial]);
    if (row->type == FIELD_FLAG)
        return row->initial != 0 ? "true" : "false";
    /* A default outside the range means that there is none, as for a limit. */
    if (row->initial < row->min || row->initial > row->max)
        return NULL;
    /* A bare length would be in the game's units, but its default is in metres. */
    if ((row->unit == UNIT_LENGTH || row->unit == UNIT_SPEED) && row->initial != 0)
        return scratch_format(out->yaml, "\"%.10g %s\"", row->initial, number_suffix(row->unit, 0));
    return scratch_format(out->yaml, "%.10g", row->initial);
}
