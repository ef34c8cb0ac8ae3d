#include "base/utf8.h"

#include <string.h>

#include "base/macros.h"

enum {
    FIRST_MARK = 0x300, /* Text that has only characters below this one is composed already. */
    /* Sorting a run of marks takes quadratic time. The limit is that of Unicode's Stream-Safe Text
     * Format. */
    MAX_MARKS = 30,
};

static bool is_worth_composing(const char *text, size_t length)
{
    bool may_change = false;
    for (size_t at = 0, marks = 0; at < length;) {
        uint32_t character = 0;
        size_t size = utf8_decode(text + at, length - at, &character);
        if (size == 0)
            return false;
        utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)character);
        marks =
            category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC ? marks + 1 : 0;
        if (marks > MAX_MARKS)
            return false;
        may_change |= character >= FIRST_MARK;
        at += size;
    }
    return may_change;
}

const char *utf8_compose(char *buffer, size_t size, const char *text)
{
    if (utf8_is_ascii(text))
        return text;
    size_t length = strlen(text);
    if (length >= UTF8_COMPOSED_BYTES || !is_worth_composing(text, length))
        return text;

    /* Two bytes decompose into three characters at most. The result is encoded in place. */
    utf8proc_int32_t characters[UTF8_COMPOSED_BYTES * 3 / 2 + 1];
    const utf8proc_ssize_t room = COUNT_OF(characters) - 1;
    const utf8proc_option_t options = UTF8PROC_STABLE | UTF8PROC_COMPOSE;
    utf8proc_ssize_t count = utf8proc_decompose(
        (const utf8proc_uint8_t *)text, (utf8proc_ssize_t)length, characters, room, options);
    if (count < 0 || count > room)
        return text;
    utf8proc_ssize_t bytes = utf8proc_reencode(characters, count, options);
    if (bytes < 0 || (size_t)bytes >= size || strcmp((const char *)characters, text) == 0)
        return text;
    return memcpy(buffer, characters, (size_t)bytes + 1);
}

struct text_location utf8_locate(struct text_location start, const char *text, size_t length)
{
    struct text_location location = start;
    for (size_t at = 0; at < length;) {
        uint32_t character = 0;
        size_t size = utf8_decode(text + at, length - at, &character);
        at += size ? size : 1;
        bool ends_line =
            character == '\n' || (character == '\r' && (at == length || text[at] != '\n'));
        location.line += ends_line;
        location.column = ends_line ? 1 : location.column + 1;
    }
    return location;
}
