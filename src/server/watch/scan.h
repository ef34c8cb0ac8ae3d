/* Scans the disk once, to find whether the files that a load read have changed, and where a change
 * would show. */
#pragma once

#include "load/files/dependencies.h"

/* All zeroes is an empty scan, and freeing the arena frees it. Its paths have no links. */
struct scan {
    struct arena arena;
    bool has_changed;
    struct names folders; /* These folders need watching. Each ends in a slash. */
    /* Holds a sorted uint32_t hash for each entry on the way to a file, even a link or a missing
     * one. Mistaking another entry for one of these only costs a scan. */
    struct array entries;
    /* At a folder's id is a struct array of const char *, the globs that listed it. */
    struct array patterns;
    uint32_t missing_count; /* So many of the entries are missing. */
    struct names ignored;
};

/* Fills an empty scan, and blocks meanwhile. `ignored` has the absolute paths of files and folders
 * whose changes do not count. Returns false if memory runs out. */
bool scan_make(struct scan *scan, struct dependencies *dependencies, const struct names *ignored);

/* Whether it could matter that something has happened to this entry of one of the folders. */
bool scan_is_relevant(const struct scan *scan, uint32_t folder, const char *name);

/* Whether the same watches serve both scans. */
bool scan_has_same_shape(const struct scan *a, const struct scan *b);
