/* A walk goes through every existing address that a pattern matches. */
#pragma once

#include "control/dispatch/arguments.h"
#include "control/sessions/slice.h"

enum { WALK_MAX_DEPTH = 8 }; /* Every shape has fewer parts than this. */

/* Where a walk has paused. Names may come and go before it goes on. All zeroes is the start. */
struct walk_cursor {
    uint32_t depth; /* The number of levels in use, which is 0 once the walk is over. */
    uint64_t matches;
    struct walk_level {
        const struct branch *branch;
        /* The other members are used only if the branch is a slot. */
        uint64_t ordinal, end; /* The current name's ordinal, and the first not to be tried. */
        uint64_t matches;      /* The cursor had this many matches before the current name. */
        bool has_dead_end;
        struct pattern_state dead_end; /* This state led nowhere with an earlier name. */
    } levels[WALK_MAX_DEPTH];
};

struct walk_visitor {
    void *context;
    /* Is asked once for each row, so that no names are tried where there is nothing to find. If it
     * is NULL, all rows are wanted. */
    bool (*wants)(void *context, const struct address *row);
    /* Receives a call that has its address, its branch and its names. */
    void (*visit)(void *context, struct call *call);
    bool needs_literal_verbs; /* No wildcard matches the word that says what a trigger does. */

    /* With a slice and a cursor, a walk has no limit but pauses when the slice is spent. The walk
     * takes its steps from the slice, and the visitor takes its replies. */
    struct slice *slice;
    struct walk_cursor *cursor;
};

/* Walks the pattern that is the call's address, after any prefixes. */
void walk_pattern(struct call *call, const struct walk_visitor *visitor);

/* Walks a pattern for a visitor that makes no commands. Returns false if the pattern is malformed,
 * or would have to try too many addresses. */
bool walk_addresses(struct dispatcher *dispatcher, const char *pattern,
                    const struct walk_visitor *visitor);
