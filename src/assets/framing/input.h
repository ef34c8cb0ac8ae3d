/* A range of a file's bytes, which a decoder sees as a whole file. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct input {
    int descriptor;
    int64_t start, size;
    int64_t position; /* The position, like every offset below, counts from `start`. */
    int *error;       /* A failed read leaves its errno here, and looks like the end of the file. */
    const char *path; /* The path tells the format of a file with no header. Others have NULL. */
};

/* Returns the part of the input from `from` up to `to`, as far as there is one. */
struct input input_range(const struct input *input, int64_t from, int64_t to);

/* Returns the count of bytes read, and fills the rest of `bytes` with zeroes. */
size_t input_read_at(const struct input *input, void *bytes, size_t size, int64_t offset);

/* These serve the libraries' callbacks. Seeking returns the new position, or -1. */
size_t input_read(struct input *input, void *bytes, size_t size);
int64_t input_seek(struct input *input, int64_t offset, int whence);

static inline bool bytes_match(const uint8_t *bytes, const char *text)
{
    return memcmp(bytes, text, strlen(text)) == 0;
}

static inline uint64_t little_endian(const uint8_t *bytes, int count)
{
    uint64_t number = 0;
    while (count-- > 0)
        number = number << 8 | bytes[count];
    return number;
}

static inline uint64_t big_endian(const uint8_t *bytes, int count)
{
    uint64_t number = 0;
    for (int i = 0; i < count; i++)
        number = number << 8 | bytes[i];
    return number;
}
