/* Steps through terminated text one UTF-8 character at a time, whether or not it is valid. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include "base/text.h"

enum { CHARACTER_MAX_BYTES = 4 };

/* Returns 1 to CHARACTER_MAX_BYTES, and never steps over an ASCII byte, such as the terminator. */
static inline size_t character_size(const char *text)
{
    size_t size = 1;
    if ((unsigned char)text[0] >= 0xC0)
        while (size < CHARACTER_MAX_BYTES && (text[size] & 0xC0) == 0x80)
            size++;
    return size;
}

/* Returns whether the first character is valid UTF-8, and is a tab or no control character. */
static inline bool character_is_printable(const char *text)
{
    if ((unsigned char)text[0] < 0x7F)
        return text[0] >= ' ' || text[0] == '\t';
    char raw[CHARACTER_MAX_BYTES + 1] = "", clean[sizeof raw];
    memcpy(raw, text, character_size(text));
    text_clean(clean, sizeof clean, raw, false);
    return strcmp(raw, clean) == 0;
}
