/* Tells files apart by what they are, not by how their paths are spelt. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

/* The path of the file that opening `path` would reach or create, from the root and with no links
 * in it. False, with errno set, if its folder cannot be reached. */
bool file_resolve(const char *path, char real[PATH_MAX]);

/* Two paths at which there is nothing yet are the same if they would create the same file. */
bool file_is_same(const char *a, const char *b);
bool file_is_open_as(const char *path, int descriptor);

/* Reads the start of a file, and fills the rest of `bytes` with zeroes. Returns how many it read.
 */
size_t file_read_start(const char *path, void *bytes, size_t size);
