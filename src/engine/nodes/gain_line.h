/* Draws the fades and envelopes above a player into its voice's gain line. A line is drawn up to
 * the current frame before any fade above it is changed, and up to the block's end before mixing.
 */
#pragma once

#include "engine/nodes/node.h"

/* These two are for a player that has a voice. The frames are on the engine's clock. */
float gain_line_at(const struct node *node, int64_t frame);
void gain_line_draw(struct node *node, int64_t until);

/* Completes the lines of all voices whose level may be other than 1. */
void gain_lines_finish_block(struct nodes *nodes);
