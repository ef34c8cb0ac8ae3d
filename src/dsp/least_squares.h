/* Fits a few unknowns to many weighted equations, for designing filters. */
#pragma once

#include <stddef.h>

enum { UNKNOWNS_MAX = 40 };

/* Start with all zeroes but `unknowns`. */
struct least_squares {
    size_t unknowns;
    double normal[UNKNOWNS_MAX][UNKNOWNS_MAX]; /* the upper triangle */
    double wanted[UNKNOWNS_MAX];
};

/* Asks that the sum of row[i] * x[i] be `value`. The error counts `weight` times. */
void least_squares_add(struct least_squares *fit, const double *row, double value, double weight);

/* Spends the fit, whose equations must determine every unknown. */
void least_squares_solve(struct least_squares *fit, double *x);
