/* What ISO C's streams lack. */
#pragma once

#include <stdint.h>
#include <stdio.h>

/* Opens a stream that writes to growing memory. fclose() sets `text`, which the caller frees, and
 * `size`. Returns NULL if memory has run out. */
FILE *stdio_open_memory(char **text, size_t *size);

/* Reads a line of any length, with its newline, into `*line`, which grows and which the caller
 * frees. Returns its length, or -1 at the end of the file or on an error. */
int64_t stdio_read_line(FILE *file, char **line, size_t *capacity);
