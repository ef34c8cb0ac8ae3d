/* The address table as a tree, with a branch for each part of an address. */
#pragma once

#include <stdbool.h>

#include "base/arena.h"
#include "control/dispatch/slots.h"

/* A branch's children are words, and last perhaps one slot for any other. */
struct branch {
    const char *word; /* A slot has no word. */
    size_t length;
    enum slot slot;
    struct branch *first_child, *next;
    const struct address *row; /* The row of the address that ends here, or NULL. */

    uint64_t rows_below[ROW_WORDS]; /* A bit for each row at or below this branch. */
    /* A verb is the word that says what a trigger or an action does. No wildcard matches it. */
    bool is_verb_of_row, is_verb_of_children;
};

struct branch *tree_build(struct arena *arena, const struct address *rows, size_t count);

/* Follows a path with no wildcards, and no slash in front, from a branch. Puts its names and its
 * end into the call, or refuses it. */
bool tree_resolve(const struct branch *from, const char *path, struct call *call);

/* Returns the child with this word, or NULL. */
const struct branch *tree_child(const struct branch *branch, struct span word);
