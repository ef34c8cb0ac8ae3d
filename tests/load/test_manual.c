/* Holds man/foley.yaml.5 against the field tables and the settings of effects and generators, and
 * loads its examples. */
#include <stdio.h>
#include <stdlib.h>

#include "dsp/effects/effect.h"
#include "load/fixture.h"
#include "load/project/field_tables.h"

static char page[1 << 17];

/* Reads the man page, with each \- as a plain minus. */
static void read_page(void)
{
    add("%s/man/foley.yaml.5", getenv("FOLEYD_SOURCE"));
    FILE *file = fopen(built(), "r");
    assert_non_null(file);
    size_t length = 0;
    for (int c; (c = fgetc(file)) != EOF && length < sizeof page - 1;) {
        length -= c == '-' && length > 0 && page[length - 1] == '\\';
        page[length++] = (char)c;
    }
    page[length] = '\0';
    assert_true(feof(file));
    fclose(file);
}

static bool line_has(const char *line, const char *part)
{
    return memmem(line, strcspn(line, "\n"), part, strlen(part)) != NULL;
}

/* Whether the line has `part`, with no more of a number after it. */
static bool line_has_number(const char *line, const char *part)
{
    const char *at = memmem(line, strcspn(line, "\n"), part, strlen(part));
    return at && strchr(" ,;)", at[strlen(part)]);
}

/* Whether the heading of an entry gives the field's range and default. */
static bool agrees(const char *line, const struct field *field)
{
    bool has_range = true;
    if (field->min < field->max && field->max < FIELD_HUGE) {
        add("(%.10g to %.10g", field->min, field->max);
        has_range = line_has_number(line, built());
    }
    if (field->type == FIELD_OTHER || field->type == FIELD_CURVE || field->type == FIELD_GROUP)
        return field->type != FIELD_CURVE || has_range;
    if (field->required)
        return line_has(line, "required") && has_range;
    if (field->words)
        add("default %s", field->words[(int)field->initial]);
    else if (field->type == FIELD_FLAG)
        add("default %s", field->initial != 0 ? "true" : "false");
    else if (field->initial > field->max)
        add("default none");
    else
        add("default %.10g", field->initial);
    return line_has_number(line, built()) && has_range;
}

static bool has_entry(const char *text, const struct field *field)
{
    char bold[64];
    snprintf(bold, sizeof bold, "\\fB%s\\fP", field->key);
    for (const char *at = text; (at = strstr(at, bold)); at++) {
        if (agrees(at, field))
            return true;
    }
    return false;
}

/* A key with no range or default of its own may be described within another's entry. */
static bool is_mentioned(const struct field *field)
{
    static const char *const forms[] = {"\n.B %s\n", "\n.BR %s ", "\n.BR \"{%s: "};
    for (size_t i = 0; field->type == FIELD_OTHER && i < sizeof forms / sizeof *forms; i++) {
        add(forms[i], field->key);
        if (strstr(page, built()))
            return true;
    }
    return false;
}

static void assert_described(const struct field *table)
{
    for (const struct field *field = table; field->key; field++) {
        if (!has_entry(page, field) && !is_mentioned(field))
            fail_msg("the page does not give \"%s\" as its table does", field->key);
        for (const char *const *word = field->words; word && *word; word++)
            assert_contains(page, *word);
        if (field->fields)
            assert_described(field->fields);
    }
}

TEST(the_page_gives_every_key_with_its_range_and_default)
{
    read_page();
    for (size_t i = 0; field_table_at(i); i++)
        assert_described(field_table_at(i));
}

static bool heads(const struct field *table, const char *line)
{
    for (const struct field *field = table; field->key; field++) {
        add("\\fB%s\\fP", field->key);
        if (line_has(line, built()) || (field->fields && heads(field->fields, line)))
            return true;
    }
    return false;
}

/* Rounds a float as the page would give it. */
static double as_written(float number)
{
    add("%g", number);
    return strtod(built(), NULL);
}

static struct field field_of(const struct foleyd_setting *setting)
{
    struct field field = {setting->name, .initial = as_written(setting->initial)};
    if (setting->unit == FOLEYD_UNIT_WORD) {
        field.type = FIELD_WORD;
        field.words = setting->words;
    } else if (setting->unit == FOLEYD_UNIT_FLAG) {
        field.type = FIELD_FLAG;
    } else {
        field.type = FIELD_NUMBER;
        field.min = as_written(setting->min);
        field.max = as_written(setting->max);
    }
    return field;
}

/* Checks that a type's section has an entry for each setting and `others` more, then blanks it. */
static void take_section(const char *name, const char *noun, const struct foleyd_setting *settings,
                         uint32_t count, uint32_t others)
{
    add("\n.SS The %s %s\n", name, noun);
    const char *heading = built();
    assert_contains(page, heading);
    char *section = strstr(page, heading), *end = strstr(section + 1, "\n.S");
    *end = '\0';
    for (uint32_t i = 0; i < count; i++) {
        struct field field = field_of(&settings[i]);
        if (!has_entry(section, &field))
            fail_msg("the page does not give \"%s\" as the %s does", field.key, name);
        for (const char *const *word = field.words; word && *word; word++)
            assert_contains(section, *word);
    }
    uint32_t entries = 0;
    for (const char *line = section; (line = strstr(line, "\n\\fB")); line++)
        entries++;
    assert_int_equal(entries, count + others);
    memset(section, ' ', (size_t)(end - section));
    *end = '\n';
}

TEST(every_entry_of_the_page_is_a_key_or_a_setting_and_no_setting_is_missing)
{
    read_page();
    for (int i = 0; i < EFFECT_TYPE_COUNT; i++) {
        const struct effect_type *type = effect_types[i];
        take_section(type->name, "effect", type->settings, type->setting_count,
                     type->has_sidechain + (type->load != NULL));
    }
    const struct foleyd_generator *type = NULL;
    for (uint32_t i = 0; (type = plugins_generator(NULL, i)); i++)
        take_section(type->name, "generator", type->settings, type->setting_count,
                     type->follows_bus);
    for (const char *line = page; (line = strstr(line, "\n\\fB")); line++) {
        size_t i = 0;
        while (field_table_at(i) && !heads(field_table_at(i), line + 1))
            i++;
        if (!field_table_at(i))
            fail_msg("no table has %.30s", line + 1);
    }
}

/* Writes a file for each label of the page's selectors, or else the one that is named. */
static void write_for_each_label(const char *name, void (*write)(const char *name))
{
    static const char *const labels[][3] = {{"<language>", "en", "de"},
                                            {"<floor>", "dirt", "wood"}};
    for (size_t i = 0; i < sizeof labels / sizeof *labels; i++) {
        const char *at = strstr(name, labels[i][0]);
        for (int j = 1; at && j <= 2; j++) {
            add("%.*s%s%s", (int)(at - name), name, labels[i][j], at + strlen(labels[i][0]));
            write(built());
        }
    }
    if (!strchr(name, '<'))
        write(name);
}

static void write_subtitles(const char *name)
{
    scratch_text(name, "halt: Stop!");
}

/* Writes each file that the text names, and one that matches each glob. */
static void write_files_of(const char *yaml, const char *extension, void (*write)(const char *name))
{
    for (const char *end = yaml; (end = strstr(end, extension)); end++) {
        const char *start = end;
        while (!strchr(" [", start[-1]))
            start--;
        char name[128];
        snprintf(name, sizeof name, "%.*s%s", (int)(end - start), start, extension);
        if (strchr(name, '*'))
            *strchr(name, '*') = '1';
        write_for_each_label(name, write);
    }
}

TEST(the_examples_load)
{
    read_page();
    int count = 0;
    for (char *start = page; (start = strstr(start, "\n.EX\n")); count++) {
        char *end = strstr(start, "\n.EE\n");
        *end = '\0';
        scratch_clear();
        write_files_of(start, ".wav", write_sound);
        write_files_of(start, ".yaml", write_subtitles);
        load_cleanly(start + strlen("\n.EX\n"));
        assert_true(model_count(model, NAMES_EVENT) > 0);
        start = end + 1;
    }
    assert_true(count > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOAD_TEST(the_page_gives_every_key_with_its_range_and_default),
        LOAD_TEST(every_entry_of_the_page_is_a_key_or_a_setting_and_no_setting_is_missing),
        LOAD_TEST(the_examples_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
