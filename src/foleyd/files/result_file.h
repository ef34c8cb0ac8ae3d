/* Opens the file of -o. An old file stays whole until the new one is; a device, a pipe or standard
 * output is simply written to. */
#pragma once

#include <stdbool.h>

#include "os/replacement.h"

struct result_file {
    const char *path; /* The path is borrowed. */
    int descriptor;
    bool is_in_place;
    struct replacement replacement;
};

/* Returns false, with the cause logged, on failure. */
bool result_file_open(struct result_file *file, const char *path);

/* Keeps what was written if it `is_whole`. Returns whether it has been kept, and logs any fault of
 * its own. */
bool result_file_close(struct result_file *file, bool is_whole);
