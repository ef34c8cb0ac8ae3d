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
