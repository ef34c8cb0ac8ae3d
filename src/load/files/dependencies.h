/* The files and folders that a load looked at, and their state at the time. The watcher reloads a
 * project when one of them changes. */
#pragma once

#include "assets/stamp.h"
#include "base/names.h"
#include "load/yaml/array.h"

/* All zeroes is an empty set, and freeing the arena frees it. Paths are absolute. */
struct dependencies {
    struct arena arena;
    struct names paths;  /* The path of a folder that was listed ends in a slash. */
    struct array stamps; /* Holds a struct stamp for each id in `paths`. */
    /* Each listing is a folder's path, a newline, and the pattern that its entries were matched
     * against. The entries that matched are in `paths`. */
    struct names listings;
    bool is_addition; /* These add to the dependencies of the load before, and do not replace them.
                       */
};

/* The pattern of a folder of loose sounds. */
#define ANY_SOUND ""

/* Whether the entry at `path` matches a listing's pattern. A pattern that ends in a slash matches
 * folders. Editors' scratch files never match. */
bool dependencies_pattern_matches(const char *pattern, const char *path);

/* Adds the dependencies that `to` lacks. Returns false if memory runs out. */
bool dependencies_add_all(struct dependencies *to, const struct dependencies *from);

/* Adds only those that `from` has gained since it was copied from `original`. */
bool dependencies_add_new(struct dependencies *to, const struct dependencies *from,
                          const struct dependencies *original);

/* These two allocate from `arena`, whose `on_exhaustion` must be set. The first returns the stamp
 * of a new path, for the caller to fill, or NULL if the path is known. */
struct stamp *dependencies_add_path(struct dependencies *to, struct arena *arena, const char *path);
void dependencies_copy(struct dependencies *to, struct arena *arena,
                       const struct dependencies *from);
