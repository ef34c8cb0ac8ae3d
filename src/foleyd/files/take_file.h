/* The file of --record or --capture. An earlier take there is renamed, and all can be undone until
 * the daemon has started. */
#pragma once

#include <limits.h>
#include <stdbool.h>

/* All zeroes is one that is not open, for which keeping and undoing do nothing. */
struct take_file {
    const char *path; /* borrowed; NULL unless it is open */
    int descriptor;
    bool is_created;
    char real[PATH_MAX];
    char earlier[PATH_MAX]; /* where the earlier take is now; empty if there was none */
};

/* Whether opening it is likely to succeed. If not, the cause is logged. */
bool take_file_is_writable(const char *path);

/* No earlier take is renamed to `reserved`, which may be NULL. False, with the cause logged and
 * nothing changed, on failure. */
bool take_file_open(struct take_file *file, const char *path, const char *reserved);

/* Closes the descriptor, and logs any renaming. */
void take_file_keep(struct take_file *file);
/* Closes the descriptor, and puts all back as it was. */
void take_file_undo(struct take_file *file);
