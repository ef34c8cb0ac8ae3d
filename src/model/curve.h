/* Curves: straight between their points, flat beyond the ends. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct curve_point {
    float x, y;
};

struct curve {
    const struct curve_point *points; /* x never falls; two at one x make a step */
    uint32_t count;                   /* 0: there is no curve */
    bool in_octaves;                  /* y holds log2(Hz), and curve_at() answers in Hz */
};

float curve_at(const struct curve *curve, float x);
