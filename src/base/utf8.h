/* The program's one check for UTF-8, which is utf8proc's; the composed form in which names are
 * compared; and the line and column of a fault. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <utf8proc.h>

/* Reads the first character of `length` bytes. Returns its size, or 0 if the bytes are not
 * UTF-8. */
static inline size_t utf8_decode(const char *text, size_t length, uint32_t *character)
{
    utf8proc_int32_t decoded = (unsigned char)text[0];
    utf8proc_ssize_t size = decoded < 0x80 ? 1
                                           : utf8proc_iterate((const utf8proc_uint8_t *)text,
                                                              (utf8proc_ssize_t)length, &decoded);
    *character = (uint32_t)decoded;
    return size > 0 ? (size_t)size : 0;
}

static inline bool utf8_is_control(uint32_t character)
{
    return character < 0x20 || (character >= 0x7F && character < 0xA0);
}

static inline bool utf8_is_ascii(const char *text)
{
    while ((signed char)*text > 0)
        text++;
    return !*text;
}

/* No name or path is longer than this, with its final zero. */
enum { UTF8_COMPOSED_BYTES = 4097 };

/* Writes the text's composed form (NFC) into `buffer` and returns that, if the form differs from
 * the text. Otherwise it returns `text` itself, as it does if the text is not UTF-8, is too long,
 * or piles more marks on one letter than any language does. */
const char *utf8_compose(char *buffer, size_t size, const char *text);

/* Both count from 1, and the column counts characters. */
struct text_location {
    size_t line, column;
};

/* Returns the location after `length` bytes that begin at `start`. A line ends in LF, CR LF or
 * CR. */
struct text_location utf8_locate(struct text_location start, const char *text, size_t length);
