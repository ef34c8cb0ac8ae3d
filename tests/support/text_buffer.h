/* Text that tests put together. */
#pragma once

#include <stddef.h>

#include "base/macros.h"

/* Formats as printf() does. The text lasts for 255 further calls. */
const char *textf(const char *format, ...) PRINTF_LIKE(1, 2);

/* A long text, such as a script that a loop writes. All zeroes is an empty one. */
struct text_buffer {
    size_t length;
    char text[1 << 18];
};

void buffer_printf(struct text_buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
