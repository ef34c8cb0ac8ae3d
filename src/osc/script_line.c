#include "osc/script_line.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "osc/character.h"
#include "osc/numeral.h"
#include "osc/script.h"

#define CURLY_QUOTE "\xE2\x80\x9C"

struct reader {
    struct script_line *line;
    const char *next;
    size_t column; /* The column of `next`. */
    char *room;    /* The next word's text goes here. */
    bool failed;
};

struct word {
    const char *text;
    size_t column;
    bool quoted;
};

bool script_can_spell(const char *text)
{
    uint32_t character = 0;
    size_t size = character_size(text);
    return utf8_decode(text, size, &character) == size &&
           (character == '\t' || !utf8_is_control(character));
}

struct osc_argument script_argument(const char *word)
{
    struct numeral numeral = numeral_of(word);
    int64_t whole = 0;
    if (numeral.kind == NO_NUMERAL)
        return osc_text(word);
    if (numeral_whole(&numeral, &whole))
        return osc_int64(whole);
    float number = numeral_float(&numeral);
    if (isinf(number) && numeral.kind != NON_FINITE_NUMERAL)
        number = copysignf(FLT_MAX, number);
    return osc_float(number);
}

/* Returns what the escape at `text` stands for, or 0. Any other backslash is only a backslash. */
static char escaped(const char *text)
{
    if (text[0] != '\\')
        return '\0';
    return text[1] == 'n' ? '\n' : text[1] == '"' || text[1] == '\\' ? text[1] : '\0';
}

void script_unescape(char *text, size_t length)
{
    text[length] = '\0';
    char *room = text;
    while (*text) {
        char meant = escaped(text);
        *room++ = meant ? meant : *text;
        text += meant ? 2 : 1;
    }
    *room = '\0';
}

static void complain(struct reader *reader, size_t column, const char *cause, const char *word)
{
    reader->line->complain(reader->line->context, column, cause, word);
    reader->failed = true;
}

static bool comes_next(const struct reader *reader, const char *text)
{
    return reader->next[0] == text[0] && strncmp(reader->next, text, strlen(text)) == 0;
}

/* A byte order mark begins any line of files that were joined end to end. */
static inline bool at_space(const struct reader *reader)
{
    if ((unsigned char)*reader->next < 0x80)
        return *reader->next == ' ' || *reader->next == '\t';
    return comes_next(reader, NO_BREAK_SPACE) || comes_next(reader, BYTE_ORDER_MARK);
}

static bool at_line_end(const struct reader *reader)
{
    return *reader->next == '\0' || *reader->next == '#';
}

static bool at_word_end(const struct reader *reader)
{
    return at_line_end(reader) || at_space(reader);
}

static inline void skip_character(struct reader *reader)
{
    reader->column += !comes_next(reader, BYTE_ORDER_MARK);
    reader->next += character_size(reader->next);
}

/* Each take_ function returns NULL, or what is wrong at the reader's column. */
static const char *take_character(struct reader *reader)
{
    if (!script_can_spell(reader->next))
        return (unsigned char)*reader->next < 0x80 ? "this is a control character"
                                                   : "this is not UTF-8 text: save it as UTF-8";
    for (size_t left = character_size(reader->next); left > 0; left--)
        *reader->room++ = *reader->next++;
    reader->column++;
    return NULL;
}

/* The ASCII from $ to ~ needs no checks, and most words hold nothing else. */
static void take_plain_characters(struct reader *reader)
{
    const char *next = reader->next;
    char *room = reader->room;
    size_t count = 0;
    for (; next[count] >= '$' && next[count] <= '~'; count++)
        room[count] = next[count];
    reader->next += count;
    reader->room += count;
    reader->column += count;
}

static const char *take_bare(struct reader *reader)
{
    if (comes_next(reader, CURLY_QUOTE))
        return "this quote is curly: use a plain \"";
    take_plain_characters(reader);
    const char *wrong = NULL;
    while (!wrong && !at_word_end(reader))
        wrong = *reader->next == '"' ? "a quote begins inside a word: quote the whole word"
                                     : take_character(reader);
    return wrong;
}

static const char *take_quoted(struct reader *reader)
{
    size_t opened = reader->column;
    for (skip_character(reader); *reader->next != '"';) {
        if (*reader->next == '\0') {
            reader->column = opened;
            return "this quote is not closed on its line";
        }
        if (escaped(reader->next)) {
            *reader->room++ = escaped(reader->next);
            reader->next += 2;
            reader->column += 2;
            continue;
        }
        const char *wrong = take_character(reader);
        if (wrong)
            return wrong;
    }
    skip_character(reader);
    return at_word_end(reader) ? NULL : "a space must follow a closing quote; \\\" is one inside";
}

/* Returns false at the end of the line, and after a mistake that leaves the rest of it unclear. */
static bool read_word(struct reader *reader, struct word *word)
{
    while (at_space(reader))
        skip_character(reader);
    if (at_line_end(reader))
        return false;
    *word = (struct word){reader->room, reader->column, *reader->next == '"'};
    const char *wrong = word->quoted ? take_quoted(reader) : take_bare(reader);
    *reader->room++ = '\0';
    if (wrong)
        complain(reader, reader->column, wrong, NULL);
    return !wrong;
}

static const char *time_fault(const struct word *word, double *seconds)
{
    struct numeral numeral = numeral_of(word->text);
    if (numeral.kind == NO_NUMERAL || numeral.kind == NON_FINITE_NUMERAL) {
        const char *comma = word->text + strspn(word->text, DIGITS);
        if (comma[0] == ',' && comma[1] >= '0' && comma[1] <= '9')
            return "the time has a comma, but needs a decimal point and nothing between digits";
        return "a line must begin with a time in seconds and a space";
    }
    *seconds = numeral_double(&numeral);
    if (*seconds < 0)
        return "the time is negative";
    if (*seconds > SCRIPT_MAX_SECONDS)
        return "the time is past 1000000 seconds from the start of the script";
    return NULL;
}

bool script_line_read(struct script_line *line, const char *text)
{
    struct reader reader = {line, text, 1, line->texts, false};
    struct word word;
    if (!read_word(&reader, &word))
        return false;
    const char *wrong = time_fault(&word, &line->seconds);
    if (wrong)
        complain(&reader, word.column, wrong, word.text);

    bool time_is_missing = word.text[0] == '/';
    if (!time_is_missing && !read_word(&reader, &word)) {
        if (!reader.failed)
            complain(&reader, reader.column, "an address must follow the time", NULL);
        return false;
    }
    if (word.text[0] != '/')
        complain(&reader, word.column, "the address does not begin with /", word.text);

    line->message = (struct osc_message){word.text, line->arguments, 0};
    while (read_word(&reader, &word))
        line->arguments[line->message.count++] =
            word.quoted ? osc_text(word.text) : script_argument(word.text);
    return !reader.failed;
}
