/* Writes a file that takes the place of any old one in a single step, once it is whole. A link is
 * followed, and the old file's permissions are kept. */
#pragma once

#include <limits.h>
#include <stdbool.h>

struct replacement {
    int descriptor; /* to write to */
    bool has_name;  /* until it has, a process that is killed leaves nothing behind */
    char path[PATH_MAX], temporary[PATH_MAX];
};

/* Both return 0 or an errno. Only a regular file that could be written to is replaced. */
int replacement_begin(struct replacement *replacement, const char *path);
/* This and the next end it. After a failure, the old file is as it was. */
int replacement_commit(struct replacement *replacement);
void replacement_cancel(struct replacement *replacement);
