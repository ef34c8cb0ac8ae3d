/* Copies the addresses at and below a path, with their values, so that any thread may read them. */
#pragma once

#include "base/arena.h"
#include "control/control.h"
#include "control/dispatch/describe.h"
#include "osc/pattern.h"

struct entry {
    struct entry *next;
    const char *address, *help;
    struct description description; /* The description's choices are in its `words`. */
    /* There is one argument for each type, or NULL until the value has come. */
    const struct osc_argument *value;
    bool needs_value; /* The address exists only if it has a value, as with a mix's stage. */
};

static inline bool entry_exists(const struct entry *entry)
{
    return entry->value || !entry->needs_value;
}

/* All zeroes is an empty subtree. */
struct subtree {
    struct arena arena;
    struct entry *first, *awaited;
    bool is_partial; /* A row had too many addresses, and is left out. */
    bool has_failed; /* Memory ran out. */
};

/* Lists the addresses, and asks for their values in the client's name. The path has no wildcards
 * and no slash at its end, so the root's is empty. */
void subtree_begin(struct subtree *subtree, struct control *control, const struct client *client,
                   const char *path);

/* Takes each reply to the client that asked. Returns true for the last. */
bool subtree_take_reply(struct subtree *subtree, const struct osc_message *reply);

void subtree_free(struct subtree *subtree);
