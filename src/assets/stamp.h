/* Tells whether a file has changed since it was read. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct stamp {
    /* This is a checksum of the file's device, inode, size and times, or 0 if it is missing. */
    uint64_t status;
    /* A file system's clock ticks as seldom as every two seconds, so a file that has just been
     * written can be written again with the same status. For such a file this is a checksum of its
     * bytes, and for others it is 0. */
    uint64_t content;
};

/* Take the stamp before reading the file. A folder's stamp ignores what it holds. */
struct stamp stamp_take(const char *path);

/* Returns whether the file is as it was. If so, the stamp is brought up to date. */
bool stamp_holds(struct stamp *stamp, const char *path);

/* Compares only the status, and changes nothing. */
bool stamp_status_holds(const struct stamp *stamp, const char *path);
