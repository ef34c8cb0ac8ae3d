/* A bar is seldom a whole number of frames, but a file is. So a file that was cut to its bars ends
 * a frame too soon or too late for what follows, which would click. */
#pragma once

#include "engine/nodes/node.h"

/* The node is a clip that is about to begin at `at`. Any clip of its play that ends within a frame
 * of that is made a frame longer or shorter, as need be, and passes on its ramps. So does a
 * resampled clip that a transition cuts off there. Returns where the node must begin to meet it,
 * which is within half a frame of `at`. */
double seam_close(struct node *node, double at);
