/* A play's grid of beats and bars, and the plays that wait to start on one. A line of the grid is a
 * beat, which may also begin a bar. Each line is worked out from its number, so no error builds up.
 *
 * A node with a cursor reports the lines that it passes. Otherwise the top node's timer does. */
#pragma once

#include "base/list.h"
#include "model/node.h"

struct node;
struct play;

/* Lines seldom fall on a round number of seconds, so a time in the project counts as on a line if
 * it is within this much of it. */
#define BEAT_TOLERANCE_SECONDS 0.001

struct beat_grid {
    struct list among_grids;
    struct list followers;   /* These plays wait for one of its lines. */
    double next_beat;        /* Beats count from 0. A cursor does not use this. */
    double line_at;          /* The last line was at this frame. */
    enum quantize line_kind; /* The last line was a beat or a bar. */

    struct list among_followers;
    const struct play *sync; /* This is the post's `sync`, if it still has `sync_serial`. */
    uint64_t sync_serial;
};

bool play_has_tempo(const struct play *play);

void tempo_add(struct play *play);
void tempo_remove(struct play *play);

/* Waiting */

void tempo_sync_to(struct play *play, uint32_t key);

/* Returns whether the play must wait for a line. If so, its top is woken when that comes. */
bool tempo_wait_for_line(struct play *play);

/* The play will have no more lines, so its followers start at `at`, or now if that has passed. */
void tempo_release_followers(struct play *play, double at);

/* The followers of a play that this one replaces wait for this one instead, if it has a tempo. */
void tempo_take_followers(struct play *play, struct play *old);

/* Returns the play whose line this one waits for, or NULL. It is too slow for use within a block.
 */
const struct play *tempo_leader_of(const struct play *play);

/* Keeping the beat with the top node's timer */

/* The play's timebase has been set at the frame `at`. */
void tempo_restart(struct play *play, double at);
/* The play's timebase has changed its speed. */
void tempo_retime(struct play *play);
/* The top node's timer has run. */
void tempo_tick(struct play *play, double at);

/* Keeping the beat with a cursor, whose positions are whole frames */

/* The node's cursor keeps the play's time from now on. With NULL, the timebase does so again. */
void tempo_follow_cursor(struct play *play, struct node *node);

/* Returns the first line after the position, or infinity. */
double tempo_next_line(const struct play *play, double position);

/* Returns a line that is within BEAT_TOLERANCE_SECONDS of the position, or else the position. */
double tempo_line_near(const struct play *play, double position);

bool tempo_has_line_at(const struct play *play, double position, enum quantize kind);

/* If there is a line at the position, this releases all that waits for it, at the frame `at`. */
void tempo_pass(struct play *play, double position, double at, bool sends_notice);

/* Returns whether the last line was of that kind, and is on this frame or about to be. */
bool tempo_is_on_line(const struct play *play, enum quantize kind);
