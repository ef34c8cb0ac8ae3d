/* Reads and writes files through descriptors, which child processes do not inherit. A function that
 * fails returns -1 or false, and sets errno. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/macros.h"

enum { STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR };

/* Never waits, even for a pipe that has no writer. */
int file_open_to_read(const char *path);
/* Waits if another process has a lease on the file, as a file server may. It must be no pipe. */
int file_open_regular_to_read(const char *path);
/* Opens a file that exists, and empties it if `truncate` is set. */
int file_open_to_write(const char *path, bool truncate);
/* Fails if the file exists. */
int file_create(const char *path);

int file_duplicate(int descriptor);
bool file_close(int descriptor);
/* Returns the only descriptor for standard output. Whatever else is printed there from then on goes
 * to standard error. */
int file_reserve_standard_output(void);

/* Returns the count of bytes read, which is less than `size` only at the end of the file. */
int64_t file_read(int descriptor, void *bytes, size_t size);
/* Reads as file_read() does, but leaves the descriptor's offset alone, so threads can share it. */
int64_t file_read_at(int descriptor, void *bytes, size_t size, int64_t offset);
/* Reads the start of a file, and fills the rest of `bytes` with zeroes. Returns the count read. */
size_t file_read_start(const char *path, void *bytes, size_t size);

/* Writing succeeds only if every byte is written. */
bool file_write(int descriptor, const void *bytes, size_t size);
bool file_write_at(int descriptor, const void *bytes, size_t size, int64_t offset);
bool file_print(int descriptor, const char *format, ...) PRINTF_LIKE(2, 3);

bool file_truncate(int descriptor, int64_t size);
bool file_is_terminal(int descriptor);

/* Waits until either descriptor can be read; either may be -1. Returns how many can, or 0 if the
 * time ran out. A signal cuts the wait short, as a failure with EINTR. */
int file_wait_readable(int first, int second, int milliseconds);
