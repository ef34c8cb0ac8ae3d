/* Piecewise linear curves, which are flat beyond their ends. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct curve_point {
    float x, y;
};

struct curve {
    const struct curve_point *points; /* Points are sorted by x, and two at one x make a step. */
    uint32_t count;                   /* A count of 0 means that there is no curve. */
    bool in_octaves;                  /* If set, y holds log2(Hz), and curve_at() returns Hz. */
};

float curve_at(const struct curve *curve, float x);
