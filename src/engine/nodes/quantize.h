/* A quantized play waits for a line of another play's grid. It is then a follower, and the other is
 * its leader. Most followers start as the line is passed. One with a pickup must start before that,
 * so its leader foresees the line. */
#pragma once

#include <stdint.h>

#include "base/list.h"
#include "model/tempo.h"

struct play;

struct quantizing {
    struct list among_leaders; /* A play is listed if its event has a tempo anywhere. */
    struct list followers, among_followers;
    struct play *leader;     /* This is NULL unless the play is waiting. */
    const struct play *sync; /* This is the post's `sync`, if it still has `sync_serial`. */
    uint64_t sync_serial;
    bool starts_with_pickup; /* The top's timer stands for bar 1, and runs early. */
    /* The plays of its name sound on under its pickup, until this time of its timebase. */
    double replaces_at;
};

void quantize_add(struct play *play);
void quantize_remove(struct play *play);

/* Following */

void quantize_sync_to(struct play *play, uint32_t key);

/* Returns whether the play must wait for a line. If so, its top is woken when that comes. */
bool quantize_wait_for_line(struct play *play);
void quantize_stop_waiting(struct play *play);

/* Returns the most frames that the play would sound before its line. */
double quantize_pickup(const struct play *play);

/* Leading */

void quantize_pass_line(struct play *play, enum quantize kind, double at);

/* Returns the longest pickup of the play's followers, in frames. */
double quantize_longest_pickup(const struct play *play);

/* Sets the timers of the followers that have pickups. If no grid is left, it releases them all. */
void quantize_plan(struct play *play);

/* The play will have no more lines, so its followers start at `at`, or now if that has passed. */
void quantize_release_followers(struct play *play, double at);

/* The followers of a play that this one replaces wait for this one instead, if it has a tempo. */
void quantize_take_followers(struct play *play, struct play *old);
