/* Reads the fades and envelopes of nodes, exactly to the frame of the play's clock. A clip is heard
 * through those of all the nodes above it. */
#pragma once

#include "engine/nodes/node.h"

/* Returns the level at `x` of the way up. Two fades of one shape, at x and 1 - x, make a crossfade.
 */
float fade_shape_at(enum fade_shape shape, float x);
float fade_shape_inverse(enum fade_shape shape, float level);

/* These two return the node's own fade and envelope, without those of the nodes above it. */
float node_fade_at(const struct node *node, double frame);
float node_envelope_at(const struct node *node, double frame);

/* Returns the product of all fades and envelopes from the node upwards. */
float fade_level(const struct node *node, double frame);

/* Returns the next frame at which fade_level() may stop being a straight line, or infinity. */
double fade_next_corner(const struct node *node, double frame);

struct envelope_ceiling {
    float level;     /* The envelopes from the node upwards will not rise above this any more. */
    double falls_at; /* That level falls from this frame on, which may be infinity. */
};
struct envelope_ceiling envelope_ceiling(const struct node *node, double frame);
