/* Passes the lines of a play's leading grid: to the nodes and plays that wait for them, and to
 * clients as /on/beat.
 *
 * Every grid notes its own lines, by its cursor or else by the top node's timer. They are passed
 * only once all else on that frame has run, since by then another grid may have taken the lead. */
#pragma once

#include "engine/nodes/grid.h"

struct nodes;

struct beats {
    struct list among_due;
    struct line line;          /* The play passed this line last. */
    const struct grid *leader; /* This grid led at that line or at the last planning, if any. */
    bool is_unannounced;       /* So far, only the play's own nodes know of that line. */
};

/* The grid's next line is the first from that frame on, unless it follows a cursor. */
void beats_restart(struct grid *grid, double at);

/* Queues the lines that have come, and returns the frame at which the top node must next call
 * beats_tick(), or infinity. */
double beats_plan(const struct play *play);
void beats_tick(struct play *play);

/* The cursor takes over the play's time and its grid, unless another has them that will go on. */
void beats_follow_cursor(struct node *cursor);

/* The grid goes by its timebase again from that frame. If it `keeps_position`, it goes on from
 * where the cursor has brought it. */
void beats_leave_cursor(struct grid *grid, double at, bool keeps_position);

/* A cursor has come to a whole position at the frame `at`, which may be a line of its grid. */
void beats_note_position(struct grid *grid, double position, double at, bool has_notice);

/* Does one step of the passing. Returns false if no play has a line to pass. */
bool beats_pass_next(struct nodes *nodes);

/* Returns whether the play's last line was of that kind, and is on this frame or about to be. */
bool play_is_on_line(const struct play *play, enum quantize kind);

/* Counts where the play is, with its tempo as it is heard. Returns false if it has no grid. */
bool play_count_beat(const struct play *play, struct bar_and_beat *count);
