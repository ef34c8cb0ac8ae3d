/* Encodes messages from text that is written as in a script, but without times or quotes. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

#include "base/macros.h"

struct packet {
    size_t size;
    _Alignas(8) char bytes[256];
};

struct packet packet_of(const char *format, ...) PRINTF_LIKE(1, 2);
struct packet packet_of_list(const char *format, va_list values) PRINTF_LIKE(1, 0);
