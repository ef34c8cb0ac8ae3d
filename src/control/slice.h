/* A long answer is made a slice at a time, as fast as its client can be sent it. So it never piles
 * up to be dropped, and other clients have their turns in between. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "control/control.h"

/* Work is counted in steps, each about as dear as trying a name against a pattern. */
enum { STEPS_PER_REPLY = 8 };

struct slice {
    int64_t *steps; /* that are left of this turn of the loop, for all clients together */
    int64_t replies;
};

/* The steps of one turn: a few milliseconds' worth. Offline, everything is made whole at once. */
int64_t slice_steps_per_turn(const struct control *control);

/* It is spent from the start while the client still has much to be sent. */
struct slice slice_begin(const struct control *control, const struct client *client,
                         int64_t *steps);

static inline void slice_spend(struct slice *slice, int64_t replies, int64_t steps)
{
    slice->replies -= replies;
    *slice->steps -= replies * STEPS_PER_REPLY + steps;
}

static inline bool slice_is_spent(const struct slice *slice)
{
    return slice->replies <= 0 || *slice->steps <= 0;
}
