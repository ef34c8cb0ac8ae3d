/* A long answer is made a slice at a time, as fast as its client can be sent it. So it never piles
 * up to be dropped, and other clients have their turns in between. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "control/sessions/sessions.h"

/* Work is counted in steps, each about as costly as trying a name against a pattern. */
enum { STEPS_PER_REPLY = 8 };

struct slice {
    int64_t *steps; /* All clients share the steps that are left of this turn of the loop. */
    int64_t replies;
};

/* Returns a few milliseconds' worth of steps. Offline there is no limit. */
int64_t slice_steps_per_turn(const struct host *host);

/* Returns how many of a packet's messages are dispatched before the rest wait for the engine.
 * Offline there is no limit. */
uint32_t slice_messages_per_part(const struct host *host);

/* The slice is spent from the start if the client still has much to be sent. */
struct slice slice_begin(const struct sessions *sessions, const struct client *client,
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
