/* Tells whether a file has changed since it was read. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct stamp {
    uint64_t status; /* a checksum of its device, inode, size and times; 0 if it is missing */
    /* A file system's clock ticks as seldom as every two seconds, so a file that has just been
     * written can be written again with the same status. For such a file, a checksum; else 0. */
    uint64_t content;
};

/* To be taken before the file is read. A folder is the same whatever it holds. */
struct stamp stamp_take(const char *path);

/* Whether the file is as it was. If so, the stamp is brought up to date. */
bool stamp_holds(struct stamp *stamp, const char *path);
