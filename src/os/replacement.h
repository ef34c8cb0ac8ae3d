/* Writes a file that takes the place of any old one in a single step, once it is whole. The old
 * file's permissions and access list are kept, and its owner, group and other extended attributes
 * as far as the system allows. */
#pragma once

#include <limits.h>
#include <stdbool.h>

struct replacement {
    int descriptor; /* The caller writes to this descriptor. */
    bool has_name;  /* While the file has no name, a killed process leaves nothing behind. */
    char path[PATH_MAX], temporary[PATH_MAX];
};

/* The path must have a slash. If it ends in a link, the link itself is replaced. Returns 0 or an
 * errno. */
int replacement_begin(struct replacement *replacement, const char *path);

/* Does all that could fail for want of space, for a caller that replaces several files together.
 * Returns 0, or an errno once it has dropped the new file. */
int replacement_close(struct replacement *replacement);

/* Puts the new file in place. Returns 0, or an errno if the old file is still there. */
int replacement_commit(struct replacement *replacement);

/* Drops the new file. */
void replacement_cancel(struct replacement *replacement);
