/* Text that tests put together. */
#pragma once

#include <stddef.h>

#include "base/macros.h"

/* As printf would print it. It lasts for 255 further calls. */
const char *textf(const char *format, ...) PRINTF_LIKE(1, 2);

/* A long text, such as a script that a loop writes. All zeroes is an empty one. */
struct draft {
    size_t length;
    char text[1 << 18];
};

void draft_add(struct draft *draft, const char *format, ...) PRINTF_LIKE(2, 3);
