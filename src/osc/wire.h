/* OSC's layout in bytes: big-endian numbers, and strings padded with zeroes to four bytes. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "osc/packet.h"

/* A bundle is this mark, a time tag, and elements that each begin with their own size. */
#define WIRE_BUNDLE_MARK "#bundle"
enum { WIRE_WORD = 4, WIRE_BUNDLE_HEAD = sizeof WIRE_BUNDLE_MARK + sizeof(uint64_t) };

union wire_32 {
    uint32_t bits;
    int32_t integer;
    float real;
};

union wire_64 {
    uint64_t bits;
    int64_t integer;
    double real;
};

/* The next two take one word or two. Compilers make a single instruction of a word's four bytes. */

static inline uint64_t wire_get(const char *bytes, size_t size)
{
    uint64_t value = 0;
    for (size_t at = 0; at < size; at += WIRE_WORD) {
        const uint8_t *word = (const uint8_t *)bytes + at;
        value = value << 32 | ((uint32_t)word[0] << 24 | (uint32_t)word[1] << 16 |
                               (uint32_t)word[2] << 8 | word[3]);
    }
    return value;
}

static inline void wire_put(char *bytes, size_t size, uint64_t value)
{
    for (size_t end = size; end > 0; end -= WIRE_WORD, value >>= 32) {
        uint8_t *word = (uint8_t *)bytes + end - WIRE_WORD;
        word[0] = (uint8_t)(value >> 24);
        word[1] = (uint8_t)(value >> 16);
        word[2] = (uint8_t)(value >> 8);
        word[3] = (uint8_t)value;
    }
}

static inline size_t wire_padded(size_t size)
{
    return (size + WIRE_WORD - 1) / WIRE_WORD * WIRE_WORD;
}
