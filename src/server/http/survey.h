/* The addresses at and below a path, with their values: a copy that any thread may read. */
#pragma once

#include "base/arena.h"
#include "control/control.h"
#include "control/dispatch/describe.h"
#include "osc/pattern.h"

struct entry {
    struct entry *next;
    const char *address, *help;
    struct description description;   /* with its choices as `words` */
    const struct osc_argument *value; /* one for each type; NULL until it is answered */
    bool needs_value; /* without one it does not exist, like the stage that a mix lacks */
};

static inline bool entry_exists(const struct entry *entry)
{
    return entry->value || !entry->needs_value;
}

/* All zeroes is an empty one. */
struct survey {
    struct arena arena;
    struct entry *first, *awaited;
    bool is_partial; /* a family of addresses was too large, and is left out */
    bool has_failed; /* memory ran out */
};

/* Lists the addresses, and asks for their values in the client's name. The path has no wildcards
 * and no slash at its end, so the root's is empty. */
void survey_begin(struct survey *survey, struct control *control, const struct client *client,
                  const char *path);

/* Takes each reply to that client. True for the last. */
bool survey_hear(struct survey *survey, const struct osc_message *reply);

void survey_free(struct survey *survey);
