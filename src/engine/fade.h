/* Fades that are exact to the frame. Each node has one, and a clip is heard through all above it.
 */
#pragma once

struct node;

/* The quickest that a sound can come or go without a click. */
#define QUICK_FADE_SECONDS 0.010

/* Frames are on the play's clock. */
float fade_level(const struct node *node, double frame);
/* The next frame at which that level may stop being a straight line, or infinity. */
double fade_next_corner(const struct node *node, double frame);

/* From the present frame and level, straight in amplitude. */
void fade_to(struct node *node, float level, double frames);
/* For a node that has not been heard yet. */
void fade_in(struct node *node, double frames);
