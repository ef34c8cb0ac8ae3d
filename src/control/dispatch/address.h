/* A row of the address table describes one shape of address. Dispatch, patterns, feedback and
 * listings all go by the rows, and know no particular address. The table is in addresses/. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "control/dispatch/scale.h"
#include "link/command.h"
#include "model/model.h"

#define MAX_SECONDS 1e6f /* No glide, fade, delay or seek is longer. */
#define NOT_LOADED_EXPLANATION "the event is in the bank \"%s\", which is not loaded"
#define NOT_CARRIED_EXPLANATION                                                         \
    "the play does not carry this parameter: its event must read it, or list it under " \
    "`parameters`"

struct address;
struct call;
struct description;
struct reply;

/* The handlers for what an address takes and gives. Any may be NULL. Those that take a call and
 * return false have refused it. */
struct value_type {
    /* The OSC type tags of the usual arguments or of the answer, or NULL if they vary. */
    const char *types;
    /* Adds to a description what the row and `types` do not say. */
    void (*describe)(struct call *call, struct description *description);
    /* Reads the arguments of a set into the call's command. */
    bool (*read)(struct call *call);
    /* Replaces `read` for an address that queues any number of commands itself. */
    bool (*make)(struct call *call);
    /* Returns false if a query would surely find nothing, so that no subscription need ask. */
    bool (*may_answer)(const struct call *call);
    /* Queues a query that needs a check, or room for its answer. Feedback sends such a FORM_QUERY
     * only if it `needs_keyword`. */
    bool (*ask)(struct call *call);
    /* Sends the answer to a query that has come back. */
    void (*answer)(const struct reply *reply);
    /* Returns the scale that /norm and /fader use. */
    struct scale (*scale)(const struct model *model, const struct address *row,
                          const struct command *command);
    /* Does what is left for the control side once a set has taken effect. */
    void (*finish)(const struct reply *reply);

    bool is_alias;           /* The address only spells another one differently. */
    bool is_never_captured;  /* The message does not bear on the sound. */
    bool is_always_captured; /* The message may have acted although its first command failed. */
};

enum form {
    FORM_TRIGGER, /* A trigger fires on nothing, a number other than 0, or "bang". */
    FORM_ACTION,  /* An action does something with its arguments. */
    FORM_VALUE,   /* A value is set with arguments, and queried with none. */
    FORM_QUERY,   /* A query cannot be set. */
};

struct value_range {
    float min, max;
    struct scale scale;
    const char *unit;
};

struct address {
    const char *shape; /* A part in <> is a slot, which a name fills. */
    enum form form;
    const struct value_type *type;
    uint8_t operation, which;
    const struct value_range *range;
    const char *help;
    bool is_post_key; /* What follows /play/<play>/ is a key of /post too. */

    /* A subscription covers the row if its pattern spells out the row's keyword. Otherwise it does
     * only if the row does not need its keyword, and a FORM_QUERY only without /norm or /fader. */
    const char *keyword;
    bool needs_keyword;
    /* This enum mixer_value_kind says where the project states the value. It is MIXER_NONE for the
     * game's state, which /changes, /revert and /save leave alone. */
    uint8_t mixer_kind;
};

static inline bool address_has_value(const struct address *row)
{
    return row->form == FORM_VALUE || row->form == FORM_QUERY;
}

/* So many 64-bit words have a bit for each row of the table. */
enum { ROW_WORDS = 4 };
