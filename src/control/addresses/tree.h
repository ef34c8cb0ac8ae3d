/* The address table, arranged part by part. */
#pragma once

#include <stdbool.h>

#include "base/arena.h"
#include "control/addresses/slots.h"

/* A branch's children are words, and last perhaps one slot for any other. */
struct branch {
    const char *word; /* NULL for a slot */
    enum slot slot;
    struct branch *first_child, *next;
    const struct address *row; /* of the address that ends here, if there is one */

    uint64_t rows_below[ROW_WORDS]; /* a bit for each, its own too */
    /* No wildcard may stand for the word that says what a trigger or an action does. */
    bool commands_row, commands_children;
};

struct branch *tree_build(struct arena *arena);

/* Follows a path with no wildcards, and no slash in front, from a branch. Puts its names and its
 * end into the call, or refuses it. */
bool tree_resolve(const struct branch *from, const char *path, struct call *call);

/* The child that is a slot, or this word; or NULL. */
const struct branch *tree_slot(const struct branch *branch);
const struct branch *tree_child(const struct branch *branch, struct span word);
