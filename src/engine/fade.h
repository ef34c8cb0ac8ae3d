/* Fades and envelopes, exact to the frame. A clip is heard through those of all nodes above it.
 * Frames are on the play's clock. */
#pragma once

#include "model/node.h"

struct node;

/* The quickest that a sound can come or go without a click. */
#define QUICK_FADE_SECONDS 0.010

/* The level at `x` of the way up. Two of one shape, at x and 1 - x, make a crossfade. */
float fade_shaped(enum fade_shape shape, float x);

/* The node's own two, and all of them from it upwards. */
float fade_own(const struct node *node, double frame);
float fade_envelope(const struct node *node, double frame);
float fade_level(const struct node *node, double frame);

/* The highest level that the envelopes from the node upwards will still reach, and the frame from
 * which that falls: this one if it is falling now, or infinity. */
struct ceiling {
    float level;
    double falls_at;
};
struct ceiling fade_ceiling(const struct node *node, double frame);

/* The next frame at which fade_level() may stop being a straight line, or infinity. */
double fade_next_corner(const struct node *node, double frame);

/* To 0 or 1, from the level reached. `at` is now or a little later. */
void fade_to(struct node *node, float level, enum fade_shape shape, double at, double frames);
/* For a node that has not been heard yet. */
void fade_in(struct node *node, enum fade_shape shape, double at, double frames);
/* Holds the envelope where it is, for a release to fall from. */
void fade_hold_envelope(struct node *node);
