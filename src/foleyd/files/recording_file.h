/* Opens the file of --record or --capture. An earlier take there is renamed, and all can be undone
 * until the daemon has started. */
#pragma once

#include <stdbool.h>

#include "os/files.h"

/* All zeroes is a file that is not open, for which keeping and undoing do nothing. */
struct recording_file {
    const char *path; /* The path is borrowed, and is NULL unless the file is open. */
    int descriptor;
    bool is_created;
    char real[PATH_MAX];
    /* The earlier take has moved here. The path is empty if there was none. */
    char earlier[PATH_MAX];
};

/* Whether opening the file is likely to succeed. If not, the cause is logged. */
bool recording_file_is_writable(const char *path);

/* No earlier take is renamed to `reserved`, which may be NULL. Returns false, with the cause logged
 * and nothing changed, on failure. */
bool recording_file_open(struct recording_file *file, const char *path, const char *reserved);

/* Closes the descriptor, and logs any renaming. */
void recording_file_keep(struct recording_file *file);
/* Closes the descriptor, and puts all back as it was. */
void recording_file_undo(struct recording_file *file);
