/* A grid lays a tempo over a running node. A play's top has one, and so has each segment. Positions
 * on a grid are frames since the start of its node's sound, pickup and all. They follow the cursor
 * of a timeline below the node, or else the node's timebase.
 *
 * Of a play's grids, one leads at a time. Who leads is worked out from the time whenever it is
 * needed, so the order in which nodes run on one frame makes no difference. */
#pragma once

#include "base/list.h"
#include "engine/nodes/node_type.h"
#include "engine/nodes/timebase.h"

struct play;

/* Lines seldom fall on a round number of seconds, so a time in the project counts as on a line if
 * it is within this much of it. */
#define BEAT_TOLERANCE_SECONDS 0.001

/* Two ways to the same moment may come out this many frames apart. */
#define SAME_MOMENT 1.0

struct line {
    enum quantize kind; /* QUANTIZE_NONE stands for no line. */
    double at;
    bool has_notice;
    struct bar_and_beat count;
};

struct grid {
    struct list among_grids; /* A grid that could never lead is in no list. */
    struct node *node, *cursor;
    const struct timebase *timebase;
    double origin; /* With no cursor, position 0 is at this time of that timebase. */
    /* These two are on the play's timebase. The grid of the highest rank leads. */
    double entered_at, rank;

    /* The rest belongs to beats.c. */
    double next_beat; /* A cursor does not use this. */
    struct line line; /* The grid came to this line last. It has a kind until it is passed. */
};

/* A node that is entered midway counts that as its bar 1. Otherwise `entered_at` is -INFINITY. */
void grid_begin(struct grid *grid, struct node *node, const struct timebase *timebase,
                double origin, double entered_at);
void grid_end(struct grid *grid);

/* Returns the nearest grid at or above the node. That of the top may have no tempo. */
struct grid *node_grid(const struct node *node);
const struct tempo *grid_tempo(const struct grid *grid);

/* Positions. The first two need a tempo. */

double grid_position_of_beat(const struct grid *grid, double beat);
double grid_beat_at(const struct grid *grid, double position);

/* Returns the first beat whose nearest frame is this whole position or a later one. */
double grid_beat_from(const struct grid *grid, double position);

/* Returns the first line after the position, as a whole position, or infinity. */
double grid_next_line(const struct grid *grid, double position, enum quantize kind);
/* Returns a line that is within BEAT_TOLERANCE_SECONDS of the position, or else the position. */
double grid_line_near(const struct grid *grid, double position);
bool grid_has_line_at(const struct grid *grid, double position, enum quantize kind);

/* Looking ahead. These give frames of the play's clock, as speeds and conditions now stand, and
 * infinity for what cannot be foreseen. */

double grid_position_at(const struct grid *grid, double at);
double grid_speed(const struct grid *grid);
double grid_foresee_end(const struct grid *grid);

/* Does for a cursor what grid_position_at() does. At a jump, it gives the target. */
double cursor_position_at(const struct node *cursor, double at);

/* Leading */

/* Returns the grid that leads at that frame, or NULL. */
const struct grid *play_leading_grid(const struct play *play, double at);

/* Returns the grid that leads now, else the next that will, else NULL. */
const struct grid *play_grid(const struct play *play);

/* Returns whether the grid's lines count at that frame. They do if no other leads. */
bool grid_keeps_time(const struct grid *grid, double at);

/* Returns the first line of that kind from that frame on, whichever grid will lead by then. */
double play_foresee_line(const struct play *play, enum quantize kind, double from);
