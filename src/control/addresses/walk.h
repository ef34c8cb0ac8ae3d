/* Goes through every existing address that a pattern matches. */
#pragma once

#include "control/addresses/call.h"
#include "control/slice.h"

enum { WALK_MAX_DEPTH = 8 }; /* more than the parts of any shape */

/* Where a walk has paused. Names may come and go before it goes on. All zeroes is the start. */
struct walk_cursor {
    uint32_t depth; /* how many levels are in use; 0 once the walk is over */
    uint64_t matches;
    struct walk_level {
        const struct branch *branch;
        /* The rest is for a slot. */
        uint64_t position, end; /* of the name in hand, and past the last that is to be tried */
        uint64_t matches;       /* that there had been before that name */
        bool has_barren;
        struct pattern_state
            barren; /* led nowhere with an earlier name, so it will with the next */
    } levels[WALK_MAX_DEPTH];
};

struct visitor {
    void *context;
    /* Asked once for each row, so that no names are tried where there is nothing to find.
     * NULL wants all. */
    bool (*wants)(void *context, const struct address *row);
    /* The call has its address, its branch and its names. */
    void (*visit)(void *context, struct call *call);
    bool guards_commands; /* no wildcard stands for the word that says what a trigger does */

    /* With these, a walk has no limit but pauses when the slice is spent. It takes its steps from
     * the slice, and the visitor takes its replies. */
    struct slice *slice;
    struct walk_cursor *cursor;
};

/* The pattern is the call's address, after any prefixes. */
void walk_pattern(struct call *call, const struct visitor *visitor);

/* The same for a visitor that makes no commands. False if the pattern is unsound, or would have to
 * try too many addresses. */
bool walk_addresses(struct control *control, const char *pattern, const struct visitor *visitor);
