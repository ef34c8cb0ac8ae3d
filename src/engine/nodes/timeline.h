/* A cursor that moves over children placed in time. Positions on it are in the engine's frames. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "engine/pace.h"
#include "model/node.h"

struct node;

enum cursor_mode {
    CURSOR_MOVES,
    CURSOR_SUSTAINED,
    CURSOR_BETWEEN_JUMPS, /* it has landed on another jump, which waits for the next block */
};

struct timeline_state {
    struct node_pace own;
    enum cursor_mode mode;
    double origin;      /* its own time when the cursor was, or would have been, at 0 */
    double point, next; /* where it last stopped to look, and where it will next */
    double point_at, jumped_at;
    double entered;   /* where it was when its children were last started and stopped */
    double seek;      /* where a client wants it, or negative */
    bool stays;       /* the seek is to `point`, and what lies there has been done */
    bool interrupted; /* `next` is no point, but where it was when a jump's conditions came true */
    bool resampled;
    double fade; /* of the jump that brought it here */
    enum fade_shape fade_shape;
};

double timeline_cursor(const struct node *node);

/* These only wake it. */
void timeline_seek(struct node *node, double seconds);
void timeline_redefine(struct node *node); /* its times have changed, and the cursor stays */
void timeline_key_off(struct node *node);
void timeline_retime(struct node *node);

/* timeline_children.c. The cursor is at `position` on the frame `at`. */

/* When its child of that index must start to be in step: now, unless it is synchronous. */
double timeline_start_of(struct node *node, uint32_t index);
/* Whether it is a synchronous clip of a timeline that is a grid. */
bool timeline_holds_to_grid(const struct node *clip);

void timeline_start_asynchronous(struct node *node, double position, double at);
/* Those that begin there, or `all` that lie under the cursor. */
void timeline_start_synchronous(struct node *node, double position, double at, bool all);
void timeline_stop_left_behind(struct node *node, double position, double at);
/* The synchronous ones make way, over the timeline's `fade`. */
void timeline_splice_out(struct node *node, double at);

/* A resampled clip may end between two frames. A jump from there must too, or it would click. */
double timeline_exact_end_near(const struct node *node, double at);
/* Whether its next pass begins then, which has a first beat of its own. */
bool timeline_starts_over(const struct node *node, double at);

/* timeline_map.c: what lies where. */

double timeline_frames(const struct node *node, double seconds);
/* Whether the node is a timeline that a tempo's grid follows, which Doppler must not move. */
bool timeline_is_grid(const struct node *node);
bool timeline_is_past_everything(const struct node *node);

/* The first point after this one where anything begins, ends or is decided; else infinity. */
double timeline_next_point(const struct node *node, double after);
double timeline_last_point(const struct node *node);
/* Where the cursor is so long after its start, if it goes round the first loop that holds now. */
double timeline_position_after(const struct node *node, double frames);
bool timeline_span_holds(const struct node *node, uint32_t index, double position);
bool timeline_sustains_at(const struct node *node, double position);

/* Whether, as things stand, a sustain point or a jump back will keep the cursor from the end. */
bool timeline_can_hold(const struct node *node);

enum arrival { BY_PLAYING, BY_LANDING, BY_INTERRUPTION };

/* The first that applies, or NULL. */
const struct jump_def *timeline_find_jump(const struct node *node, double position,
                                          enum arrival arrival);
/* Whether the position is a line that a jump or a loop just after it was meant for. */
bool timeline_is_about_to_jump(const struct node *node, double position);
