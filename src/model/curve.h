/* Curves through points, which are flat beyond their ends. Each segment is straight, or else a
 * cubic Hermite one. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct curve_point {
    float x, y;
};

/* How a segment departs from the straight line between its points. */
struct curve_bend {
    /* At each end, this is what the tangent rises over the segment's width, less what the line
     * does. Both are 0 for a straight segment. */
    float start, end;
    /* The x of the local maximum and of the local minimum. Either is the segment's start if there
     * is none inside it. */
    float peak, trough;
};

struct curve_bends {
    const struct curve_bend *segments; /* There is one after each point but the last. */
    float min, max; /* A segment that overshoots is cut off at these values of y. */
};

struct curve {
    const struct curve_point *points; /* Points are sorted by x, and two at one x make a step. */
    uint32_t count;                   /* A count of 0 means that there is no curve. */
    bool in_octaves;                  /* If set, y holds log2(Hz), and curve_at() returns Hz. */
    const struct curve_bends *bends;  /* This is NULL if no point has a slope. */
};

/* Makes the bend that gives a segment these slopes. A slope of NaN stands for the segment's own. */
struct curve_bend curve_bend_create(struct curve_point from, struct curve_point to,
                                    float start_slope, float end_slope);

float curve_at(const struct curve *curve, float x);

/* Returns the least that curve_at() gives for any x, or comes close to just before a step. */
float curve_lowest(const struct curve *curve);
