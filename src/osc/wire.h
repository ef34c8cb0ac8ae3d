/* OSC's layout in bytes: big-endian numbers, and strings padded with zeroes to four bytes. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "osc/packet.h"

/* A bundle is this mark, a time tag, and elements that each begin with their own size. */
#define WIRE_BUNDLE_MARK "#bundle"
enum { WIRE_WORD = 4, WIRE_BUNDLE_HEAD = sizeof WIRE_BUNDLE_MARK + sizeof(uint64_t) };

static inline uint64_t wire_get(const char *bytes, size_t size)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | (unsigned char)bytes[i];
    return value;
}

static inline void wire_put(char *bytes, size_t size, uint64_t value)
{
    for (size_t i = size; i-- > 0; value >>= 8)
        bytes[i] = (char)(value & 0xFF);
}

static inline size_t wire_padded(size_t size)
{
    return (size + WIRE_WORD - 1) / WIRE_WORD * WIRE_WORD;
}
