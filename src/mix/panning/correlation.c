#include "mix/panning/correlation.h"

#include <math.h>

#define MEMORY_SECONDS 0.5
/* Unlike channels correlate a little by chance, and must be left as they are. Chance reaches this
 * many standard errors while few frames are known, and the floor after that. */
#define CHANCE_ERRORS 4.0
#define CHANCE_FLOOR 0.1

void correlation_measure(struct correlation *correlation, const float *left, const float *right,
                         uint32_t count, uint32_t rate)
{
    double lefts = 0, rights = 0, products = 0;
    for (uint32_t i = 0; i < count; i++) {
        lefts += (double)left[i] * left[i];
        rights += (double)right[i] * right[i];
        products += (double)left[i] * right[i];
    }
    if (lefts + rights == 0)
        return;
    double kept = 1 / (1 + count / (MEMORY_SECONDS * rate));
    correlation->left = kept * correlation->left + lefts;
    correlation->right = kept * correlation->right + rights;
    correlation->product = kept * correlation->product + products;
    correlation->frames = kept * correlation->frames + count;
}

/* Returns the sum of products, or 0 if chance explains it. It is whole from twice that bound on. */
static double significant_product(const struct correlation *correlation)
{
    double chance = fmin(fmax(CHANCE_ERRORS / sqrt(correlation->frames), CHANCE_FLOOR), 0.5);
    double bound = chance * sqrt(correlation->left * correlation->right);
    return fmax(fmin(correlation->product, 2 * (correlation->product - bound)), 0);
}

void correlation_update(struct correlation *correlation, const float *left, const float *right,
                        uint32_t count)
{
    if (correlation->frames == 0)
        return;
    double unlike = 0, overlap = 0;
    for (uint32_t i = 0; i < count; i++) {
        unlike += correlation->left * left[i] * left[i] + correlation->right * right[i] * right[i];
        overlap += (double)left[i] * right[i];
    }
    double excess = 2 * overlap * significant_product(correlation);
    float cut = excess > 0 ? (float)(1 - sqrt(unlike / (unlike + excess))) : 0;
    correlation->former_cut = correlation->has_cut ? correlation->cut : cut;
    correlation->cut = cut;
    correlation->has_cut = true;
}

void correlation_apply(const struct correlation *correlation, float *samples, uint32_t count)
{
    float first = 1 - correlation->former_cut;
    float slope = (correlation->former_cut - correlation->cut) / (float)count;
    for (uint32_t i = 0; i < count; i++)
        samples[i] *= first + slope * (float)i;
}
