#include "assets/checksum.h"

#include <string.h>

static uint64_t mix_word(uint64_t sum, uint64_t word)
{
    sum = (sum ^ word) * 0x9E3779B97F4A7C15u;
    return sum ^ sum >> 29;
}

uint64_t checksum_bytes(uint64_t seed, const void *bytes, size_t size)
{
    const char *at = bytes;
    uint64_t sum = mix_word(seed, size), word = 0;
    for (; size >= sizeof word; size -= sizeof word, at += sizeof word) {
        memcpy(&word, at, sizeof word);
        sum = mix_word(sum, word);
    }
    word = 0;
    memcpy(&word, at, size);
    return mix_word(sum, word);
}
