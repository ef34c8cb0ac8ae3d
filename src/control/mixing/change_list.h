/* The mixer values that differ from the project's, as the engine has listed them, with their
 * addresses. */
#pragma once

#include "control/dispatch/arguments.h"
#include "control/replies/reply.h"
#include "link/change_listing.h"
#include "load/saving/mixer_values.h"

#define TOO_MANY_LISTINGS "too many listings have been asked for at once"

/* Describing one change costs about this many steps of a slice. */
enum { STEPS_PER_CHANGE = 16 };

/* All zeroes is an empty list. */
struct change_list {
    const struct model *model; /* The list retains the model under which it was made. */
    struct mixer_change *changes;
    uint32_t count;
};

/* One change as messages spell it. */
struct change_description {
    const struct address *row;
    char address[OSC_MAX_ADDRESS + 1];
    struct osc_argument project, live;
};

/* Makes the command a query for the changes. Returns false if too many listings are under way. */
bool change_list_prepare_query(struct dispatcher *dispatcher, const struct client *client,
                               struct command *command);

/* Replaces the list with the answer to such a query. If memory runs out, it sends an error and
 * returns false. */
bool change_list_take(struct change_list *list, const struct reply *reply);
void change_list_clear(struct change_list *list);

/* Describes a change that was listed under the model. */
void change_describe(const struct dispatcher *dispatcher, const struct model *model,
                     const struct mixer_change *change, struct change_description *description);

/* Returns false for a dormant fader, whose address leads to another bank's event or to none. */
bool change_is_addressable(const struct model *model, struct mixer_value value);
