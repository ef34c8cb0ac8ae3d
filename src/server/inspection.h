/* One look at the disk: whether a load's sources have changed, and where a change would show. */
#pragma once

#include "load/files/dependencies.h"

/* All zeroes is an empty inspection, and freeing the arena frees it. Its paths have no links. */
struct inspection {
    struct arena arena;
    bool has_changed;
    struct names folders;   /* to watch; each ends in a slash */
    struct names entries;   /* on the way to a source, links and missing ones included */
    struct array patterns;  /* of struct array of const char *: by id in `folders`, its listings' */
    uint32_t missing_count; /* of `entries` */
    struct names ignored;
};

/* Fills an empty inspection. It blocks. `ignored` has paths from the root, of files and folders
 * whose changes do not count. False if memory runs out. */
bool inspection_make(struct inspection *inspection, struct dependencies *sources,
                     const struct names *ignored);

/* Whether it could matter that something has happened to this entry of one of the folders. */
bool inspection_heeds(const struct inspection *inspection, uint32_t folder, const char *name);

/* Whether the same watches serve both. */
bool inspection_has_same_shape(const struct inspection *a, const struct inspection *b);
