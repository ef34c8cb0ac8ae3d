/* inih parses the keys and values. This file takes over only where inih would misread a valid
 * profile: it cuts a section's name to 49 bytes and a line to 200, reads an indented line as more
 * of the value above, and knows neither # nor a bare ; as a comment after a value. */
#include <errno.h>
#include <ini.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "base/units.h"
#include "base/utf8.h"
#include "load/mixing/modulation_kinds.h"
#include "load/profiles/profile_file.h"
#include "load/schema/fields.h"
#include "load/schema/number.h"
#include "os/log.h"
#include "os/stdio_streams.h"

#define BLANKS " \t\r\n"

enum { MAX_PROFILE_BYTES = 16 << 20 };

struct reader {
    struct profile_file file;
    const struct model *model;
    const struct mix_def *mix;
    FILE *stream;
    char *text; /* The current line. */
    size_t room;
    int line, heading_line;
    bool has_format;
    /* The stage is NULL before the first heading, and under an unknown control's. */
    struct stage_def *stage;
};

#define FAIL(reader, ...) profile_fail(&(reader)->file, (reader)->line, __VA_ARGS__)

/* A number is NaN until its key has been read. */
static bool read_number(struct reader *reader, const char *key, const char *text,
                        const struct field *field, float *number)
{
    if (!isnan(*number))
        return FAIL(reader, "%s is given twice", key);
    *number = (float)number_from_text(text, field->unit);
    if (isnan(*number))
        return FAIL(reader, "%s must be %s%s, not \"%.40s\"", key, number_wanted(field->unit),
                    strchr(text, ',') ? ", with a point for decimals and no comma" : "", text);
    if (*number < (float)field->min || *number > (float)field->max)
        return FAIL(reader, "%s must be from %g to %g, not %.40s", key, field->min, field->max,
                    text);
    return true;
}

static bool read_value(struct reader *reader, char *text)
{
    struct stage_def *stage = reader->stage;
    const struct modulator_def *def =
        model_definition(reader->model, NAMES_MODULATOR, stage->control);
    struct field field = kind_field(def->kind, "value");
    text[kind_number_length(def->kind, text)] = '\0';
    bool good = read_number(reader, "value", text, &field, &stage->value);
    stage->value = clampf(stage->value, def->kind->min, def->kind->max);
    return good;
}

static bool read_format(struct reader *reader, const char *key, const char *text)
{
    if (ascii_casecmp(key, "format") != 0)
        return FAIL(reader, "\"%.40s\" needs a control's [address] above it", key);
    reader->has_format = true;
    return number_from_text(text, UNIT_NONE) == PROFILE_FORMAT ||
           FAIL(reader, "this foleyd reads format %d, not \"%.40s\"", PROFILE_FORMAT, text);
}

/* A number may be in quotes, as in a project. */
static void unquote(char bare[INI_MAX_LINE], const char *text)
{
    int length = (int)strlen(text);
    bool quoted = length >= 2 && strchr("\"'", text[0]) && text[length - 1] == text[0];
    snprintf(bare, INI_MAX_LINE, "%.*s", length - 2 * quoted, text + quoted);
}

static int read_key(void *context, const char *section, const char *key, const char *typed)
{
    (void)section;
    struct reader *reader = context;
    struct stage_def *stage = reader->stage;
    char text[INI_MAX_LINE];
    unquote(text, typed);
    if (!stage)
        return reader->heading_line > 0 || read_format(reader, key, text);
    if (ascii_casecmp(key, "value") == 0)
        return read_value(reader, text);
    if (ascii_casecmp(key, "attack") == 0)
        return read_number(reader, key, text, field_find(stage_fields, key), &stage->attack);
    if (ascii_casecmp(key, "release") == 0)
        return read_number(reader, key, text, field_find(stage_fields, key), &stage->release);
    return FAIL(reader, "there is no key \"%.40s\"; a stage has value, attack and release", key);
}

static bool end_stage(struct reader *reader)
{
    struct stage_def *stage = reader->stage;
    reader->stage = NULL;
    if (!stage)
        return true;
    if (isnan(stage->attack))
        stage->attack = reader->mix->attack;
    if (isnan(stage->release))
        stage->release = reader->mix->release;
    return !isnan(stage->value) ||
           profile_fail(&reader->file, reader->heading_line, "this stage has no value");
}

/* Spaces around an address do not count, unless they are part of one. */
static const struct modulator_def *find_control(const struct model *model, const char *address)
{
    const struct names *names = &model->names[NAMES_ADDRESS];
    uint32_t id = names_find(names, address, strlen(address));
    if (!model_definition(model, NAMES_ADDRESS, id)) {
        address += strspn(address, " ");
        size_t length = strlen(address);
        while (length > 0 && address[length - 1] == ' ')
            length--;
        id = names_find(names, address, length);
    }
    return model_definition(model, NAMES_ADDRESS, id);
}

static bool begin_stage(struct reader *reader, const char *address)
{
    struct profile *profile = reader->file.profile;
    const struct modulator_def *control = find_control(reader->model, address);
    reader->heading_line = reader->line;
    if (!control) {
        const char *fault = name_fault(address, strlen(address), true);
        if (fault)
            return FAIL(reader, "the address \"%.127s\" %s", address, fault);
        log_warning("%s:%d: there is no control \"%s\", so its stage is left out",
                    reader->file.path, reader->line, address);
        return true;
    }
    for (uint32_t i = 0; i < profile->count; i++) {
        if (profile->stages[i].control == control->id)
            return FAIL(reader, "[%.127s] is given twice", address);
    }
    reader->stage = &profile->stages[profile->count++];
    *reader->stage = (struct stage_def){control->id, NAN, NAN, NAN};
    return true;
}

static bool read_heading(struct reader *reader, char *text)
{
    char *end = strchr(text, ']');
    if (!end || !strchr(";#", end[1 + strspn(end + 1, BLANKS)]))
        return FAIL(reader, "a heading is an [address] on a line of its own");
    *end = '\0';
    char composed[UTF8_COMPOSED_BYTES];
    return end_stage(reader) &&
           begin_stage(reader, utf8_compose(composed, sizeof composed, text + 1));
}

static bool is_text(struct reader *reader, const char *text, size_t length)
{
    if (strlen(text) != length)
        return FAIL(reader, "this is UTF-16, or not text at all: save the profile as UTF-8");
    const char *end = text + strcspn(text, "\r");
    return !end[strspn(end, BLANKS)] || FAIL(reader, "lines must end in LF or CRLF, not CR alone");
}

/* A byte order mark begins any line of files that were joined end to end. */
static size_t indent_length(const char *text)
{
    size_t length = strspn(text, BLANKS);
    for (const char *rest; (rest = text_after(text + length, BYTE_ORDER_MARK)) ||
                           (rest = text_after(text + length, NO_BREAK_SPACE));)
        length = (size_t)(rest - text) + strspn(rest, BLANKS);
    return length;
}

/* Gives inih the next line without its comment, or its indent, which would continue a value. */
static char *next_line(char *given, int size, void *context)
{
    struct reader *reader = context;
    int64_t length = stdio_read_line(reader->stream, &reader->text, &reader->room);
    if (length < 0 || reader->file.profile->fault[0])
        return NULL;
    char *text = reader->text;
    reader->line++;
    if (!is_text(reader, text, (size_t)length))
        return NULL;
    text += indent_length(text);
    if (text[0] == '[') {
        given[0] = '\0';
        return read_heading(reader, text) ? given : NULL;
    }
    text[strcspn(text, ";#")] = '\0';
    for (char *space = text; (space = strstr(space, NO_BREAK_SPACE));)
        memset(space, ' ', strlen(NO_BREAK_SPACE));
    /* inih would read on past such a line, and give no cause. */
    if (text[0] && !strpbrk(text, "=:"))
        FAIL(reader, "expected an [address], or a line such as value = -12");
    if (snprintf(given, (size_t)size, "%s", text) >= size)
        FAIL(reader, "this line is too long");
    return given;
}

static bool read_lines(struct reader *reader)
{
    int bad_line = ini_parse_stream(next_line, reader, read_key, reader);
    if (bad_line != 0 || ferror(reader->stream))
        return profile_fail(&reader->file, MAX(bad_line, 0), "cannot be read");
    if (!reader->has_format && reader->heading_line == 0)
        return profile_fail(&reader->file, 0, "has neither a format nor any stage");
    return end_stage(reader) && !reader->file.profile->fault[0];
}

/* The file's type is checked first, since opening a pipe would wait for ever. */
static bool open_stream(struct reader *reader)
{
    struct file_status status = file_status(reader->file.path);
    if (status.type != FILE_MISSING &&
        (status.type != FILE_REGULAR || status.size > MAX_PROFILE_BYTES))
        return FAIL(reader, "a profile is a plain file of at most 16 MiB");
    reader->stream = fopen(reader->file.path, "re");
    return reader->stream || FAIL(reader, "cannot be read: %s", strerror(errno));
}

bool profile_read(struct profile *profile, const struct model *model, const char *folder,
                  const struct mix_def *mix, uint32_t index)
{
    struct reader reader = {.file.profile = profile, .model = model, .mix = mix};
    profile->count = 0;
    if (!profile_locate(&reader.file, model, folder, mix, index) || !open_stream(&reader))
        return false;
    bool good = read_lines(&reader);
    fclose(reader.stream);
    free(reader.text);
    return good;
}
