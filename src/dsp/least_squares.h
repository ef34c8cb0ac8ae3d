/* Fits a few unknowns to many weighted equations, for designing filters. */
#pragma once

#include <stddef.h>

enum { UNKNOWNS_MAX = 40 };

/* Start with every member zero except `unknowns`. */
struct least_squares {
    size_t unknowns;
    double normal[UNKNOWNS_MAX][UNKNOWNS_MAX]; /* Only the upper triangle is used. */
    double wanted[UNKNOWNS_MAX];
};

/* Asks that the sum of row[i] * x[i] be `value`. The error counts `weight` times. */
void least_squares_add(struct least_squares *fit, const double *row, double value, double weight);

/* Solves the fit and destroys it. The equations must determine every unknown. */
void least_squares_solve(struct least_squares *fit, double *x);
