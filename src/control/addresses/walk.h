/* Goes through every existing address that a pattern matches. */
#pragma once

#include "control/addresses/call.h"

struct visitor {
    void *context;
    /* Asked once for each row, so that no names are tried where there is nothing to find.
     * NULL wants all. */
    bool (*wants)(void *context, const struct address *row);
    /* The call has its address, its branch and its names. */
    void (*visit)(void *context, struct call *call);
    bool guards_commands; /* no wildcard stands for the word that says what a trigger does */
};

/* The pattern is the call's address, after any prefixes. */
void walk_pattern(struct call *call, const struct visitor *visitor);

/* The same for a visitor that makes no commands. False if the pattern is unsound, or would have to
 * try too many addresses. */
bool walk_addresses(struct control *control, const char *pattern, const struct visitor *visitor);
