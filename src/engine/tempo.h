/* A play's grid of beats and bars, and all that waits for its lines. Each line is worked out from
 * its number, so no error builds up. A running timeline tells of the lines that its cursor meets;
 * otherwise the top node's timer does. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/list.h"
#include "model/node.h"

struct node;
struct play;

/* Lines seldom fall on a round number, so a time that is meant for one may miss it by this. */
#define TYPING_ERROR_SECONDS 0.001

struct grid {
    struct list among_grids; /* of the plays that have a tempo */
    struct list followers;   /* plays that wait for one of its lines to start */
    double next_beat;        /* counted from 0, while the top keeps the beat */
    double line_at;          /* the frame of the last line */
    enum quantize line;      /* what it was */

    struct list following;
    const struct play *leader; /* the post's `sync`, if `leader_serial` is still its serial */
    uint64_t leader_serial;
};

void tempo_add(struct play *play);
/* It will have no more lines, so those that wait for one start at its end; or else at once. */
void tempo_dismiss_followers(struct play *play, double at);
/* Those that wait for a play that it replaces wait for it instead, if it has a tempo. */
void tempo_take_followers(struct play *play, struct play *old);
void tempo_remove(struct play *play);

void tempo_sync_to(struct play *play, uint32_t key);

/* Whether the play must wait for a line. If so, its top is woken when that comes. */
bool tempo_hold_start(struct play *play);

/* The play whose line it waits for, or NULL. This is a search, so it is not for use in a block. */
const struct play *tempo_awaited(const struct play *play);

/* Its own time has been set, at the frame `at`; its speed has changed; its top's timer has run. */
void tempo_restart(struct play *play, double at);
void tempo_retime(struct play *play);
void tempo_tick(struct play *play, double at);

/* The grid is to follow this timeline, or with NULL the play's own time again. */
void tempo_follow(struct play *play, struct node *timeline);

/* For a timeline, whose positions are whole frames. The first line after one, or infinity. */
double tempo_next_line(const struct play *play, double position);
/* A line that is within the error of a typed time, or else the position itself. */
double tempo_line_near(const struct play *play, double position);
bool tempo_has_line_at(const struct play *play, double position, enum quantize quantum);
/* Releases what waits for it, if there is a line at that position. */
void tempo_pass(struct play *play, double position, double at, bool announce);

/* Whether the last line is on this frame or about to be, and is such a line. */
bool tempo_is_on_line(const struct play *play, enum quantize quantum);
