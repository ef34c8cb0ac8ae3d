#include "dsp/least_squares.h"

static void add_to_equation(struct least_squares *fit, size_t i, const double *row, double value,
                            double factor)
{
    for (size_t k = i; k < fit->unknowns; k++)
        fit->normal[i][k] += factor * row[k];
    fit->wanted[i] += factor * value;
}

void least_squares_add(struct least_squares *fit, const double *row, double value, double weight)
{
    for (size_t i = 0; i < fit->unknowns; i++)
        add_to_equation(fit, i, row, value, weight * weight * row[i]);
}

/* Gaussian elimination. Normal equations are positive definite, so they need no pivoting. */
void least_squares_solve(struct least_squares *fit, double *x)
{
    for (size_t pivot = 0; pivot < fit->unknowns; pivot++) {
        const double *row = fit->normal[pivot];
        for (size_t i = pivot + 1; i < fit->unknowns; i++)
            add_to_equation(fit, i, row, fit->wanted[pivot], -row[i] / row[pivot]);
    }
    for (size_t i = fit->unknowns; i-- > 0;) {
        double rest = fit->wanted[i];
        for (size_t k = i + 1; k < fit->unknowns; k++)
            rest -= fit->normal[i][k] * x[k];
        x[i] = rest / fit->normal[i][i];
    }
}
