/* A `timeline` node moves a cursor over children that are placed in time. Positions on it are in
 * frames. This header is shared only by the timeline's four files. */
#pragma once

#include "engine/kinds/kinds.h"

enum cursor_mode {
    CURSOR_MOVING,
    CURSOR_SUSTAINED,
    CURSOR_BETWEEN_JUMPS, /* It has landed on another jump, which waits for the next block. */
};

struct timeline {
    struct node_timebase time;
    enum cursor_mode mode;
    double origin; /* The cursor was at 0, or would have been, at this time of the timebase. */
    double point,
        next; /* The cursor last woke at the first position, and will next at the second. */
    double point_at, jumped_at; /* These two are frames on the play's clock. */
    double entered;             /* The children were last started and stopped at this position. */

    double seek;         /* A client wants the cursor here, unless this is negative. */
    bool seeks_in_place; /* The seek is to `point`, and what lies there has been done. */
    bool is_interrupted; /* `next` is where the cursor was when a jump's conditions came true. */
    bool wakes_early;

    double fade; /* The jump that brought the cursor here fades over this many frames. */
    enum fade_shape fade_shape;
};
ASSERT_NODE_STATE_FITS(struct timeline);

static inline struct timeline *timeline_of(const struct node *node)
{
    return node_state(node);
}

static inline const struct span_def *timeline_span(const struct node *node, uint32_t index)
{
    return &node->def->timeline.spans[index];
}

/* timeline_children.c starts and stops the children. The cursor is at `position` at the frame `at`.
 */

void timeline_start_asynchronous(struct node *node, double position, double at);
/* Starts the children that begin there, or with `all` every one that lies under the cursor. */
void timeline_start_synchronous(struct node *node, double position, double at, bool all);
void timeline_stop_left_behind(struct node *node, double position, double at);
/* The synchronous children make way, over the timeline's `fade`. */
void timeline_splice_out(struct node *node, double at);

/* Returns when the child must start to be in step. That is now, unless it is synchronous. */
double timeline_child_start(struct node *node, uint32_t index);

/* A resampled clip may end between two frames. A jump from there must too, or it would click. */
double timeline_exact_end_near(const struct node *node, double at);

/* Returns whether the next pass begins then, which brings a first beat of its own. */
bool timeline_starts_over(const struct node *node, double at);

/* timeline_layout.c says what lies where, and changes nothing. */

/* A point is where anything begins, ends or is decided. timeline_next_point() returns infinity if
 * none follows. */
double timeline_next_point(const struct node *node, double after);
double timeline_last_point(const struct node *node);
bool timeline_is_past_everything(const struct node *node);

/* Returns where the cursor is so long after its start, if it goes round the first loop that holds.
 */
double timeline_position_after(const struct node *node, double frames);

bool timeline_span_holds(const struct node *node, uint32_t index, double position);
bool timeline_sustains_at(const struct node *node, double position);

/* Returns whether, as things stand, a sustain point or a jump back keeps the cursor from the end.
 */
bool timeline_is_endless(const struct node *node);

/* How the cursor has come to a position. */
enum approach { BY_PLAYING, BY_LANDING, BY_INTERRUPTION };

/* Returns the first jump that applies, or NULL. */
const struct jump_def *timeline_find_jump(const struct node *node, double position,
                                          enum approach approach);

/* Returns the first jump that the cursor would play into after a position, or NULL. */
const struct jump_def *timeline_next_jump(const struct node *node, double after, double *position);
double timeline_next_sustain(const struct node *node, double after);

/* A loop in bars is seldom a whole number of frames long. This returns how much later than its
 * whole frames the jump must land, if it is not to drift. */
double timeline_jump_remainder(const struct node *node, const struct jump_def *jump);

/* Returns whether the position is a line of the grid that a jump just after it was meant for. */
bool timeline_is_about_to_jump(const struct node *node, double position);

bool timeline_has_same_shape(const struct node_def *old, const struct node_def *new);
bool timeline_has_same_times(const struct node_def *old, const struct node_def *new);

/* timeline_ahead.c has those of the timeline's traits that foresee its way. */
struct stretch timeline_first_stretch(const struct node *node);
bool timeline_next_stretch(const struct node *node, struct stretch *stretch);
double timeline_foresee_marker(const struct node *node, struct label_list markers, double from);
double timeline_foresee_marker_afresh(const struct node *node, double start,
                                      struct label_list markers, double from);
double timeline_foresee_end(const struct node *node);
double timeline_foresee_exit(const struct node *node, double from);
