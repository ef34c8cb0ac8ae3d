/* The selectors that a path names, as in vo/<language>/halt.wav. A combination is a number that
 * gives each of them one of its labels, or none. The first selector changes most slowly. */
#pragma once

#include "model/variable.h"

enum { MAX_PATH_SELECTORS = 4, MAX_COMBINATIONS = 65536 };

/* A path with no selector has one combination, which is 0. */
struct path_selectors {
    const struct variable_def *defs[MAX_PATH_SELECTORS];
    uint32_t count, combination_count;
};

/* Each selector has the index of its label here, or its `label_count` for none. */
struct label_indexes {
    uint32_t of[MAX_PATH_SELECTORS];
};

struct label_indexes combination_split(const struct path_selectors *selectors,
                                       uint32_t combination);
uint32_t combination_join(const struct path_selectors *selectors, struct label_indexes indexes);

/* The combinations whose files are tried, in this order. Both give every selector a label, or else
 * both are NO_ID. */
struct tried_combinations {
    uint32_t own;      /* Only a selector that has no label takes its fallback. */
    uint32_t fallback; /* Every selector that has a fallback takes it. */
};
struct tried_combinations combination_tried(const struct path_selectors *selectors,
                                            uint32_t combination);

/* Returns whether the combination gives every selector a label. */
static inline bool combination_is_complete(const struct path_selectors *selectors,
                                           uint32_t combination)
{
    return combination_tried(selectors, combination).own == combination;
}
