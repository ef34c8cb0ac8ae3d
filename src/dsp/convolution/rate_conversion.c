#include "dsp/convolution/rate_conversion.h"

#include <math.h>
#include <stdlib.h>

#include "base/macros.h"
#include "base/units.h"

/* The filter reaches REACH frames of the lower rate to either side. Its table has STEPS entries for
 * each frame, and ends with zeroes. */
enum { REACH = 64, STEPS = 512, TABLE_LENGTH = REACH * STEPS + 2 };

/* The cutoff, as a share of half the lower rate, leaves room for the window's main lobe. */
#define CUTOFF 0.94

/* The window is Blackman and Harris's of four terms. */
static void design_filter(float *table)
{
    table[0] = (float)CUTOFF;
    for (int i = 1; i < REACH * STEPS; i++) {
        double x = PI * i / STEPS, angle = x / REACH;
        double window =
            0.35875 + 0.48829 * cos(angle) + 0.14128 * cos(2 * angle) + 0.01168 * cos(3 * angle);
        table[i] = (float)(window * sin(CUTOFF * x) / x);
    }
}

/* `scale` turns the input's frames into frames of the lower rate. */
static double filter_at(const float *table, const float *in, uint32_t frames, double position,
                        double scale)
{
    int64_t first = (int64_t)fmax(ceil(position - REACH / scale), 0);
    int64_t last = (int64_t)fmin(floor(position + REACH / scale), frames - 1);
    double sum = 0;
    for (int64_t i = first; i <= last; i++) {
        double distance = fabs((double)i - position) * (scale * STEPS);
        int32_t step = (int32_t)distance;
        sum += in[i] * lerpf(table[step], table[step + 1], (float)(distance - step));
    }
    return sum;
}

/* More frames a second would add up to more gain, so each is made smaller by as much. */
static void convert(const float *table, const struct impulse *from, struct impulse *to)
{
    double step = (double)from->rate / to->rate, scale = MIN(1, 1 / step);
    float *out = to->samples;
    for (size_t channel = 0; channel < to->channels; channel++) {
        const float *in = from->samples + channel * from->frames;
        for (uint32_t i = 0; i < to->frames; i++)
            *out++ = (float)(step * scale * filter_at(table, in, from->frames, i * step, scale));
    }
}

const struct impulse *impulse_at_rate(const struct impulse *impulse, uint32_t rate)
{
    if (impulse->rate == rate)
        return impulse_retain(impulse);
    double seconds =
        (double)impulse->frames / impulse->rate + (double)REACH / MIN(impulse->rate, rate);
    float *table = calloc(TABLE_LENGTH, sizeof *table);
    struct impulse *converted =
        table ? impulse_create(rate, impulse->channels, (uint32_t)ceil(seconds * rate)) : NULL;
    if (converted) {
        design_filter(table);
        convert(table, impulse, converted);
    }
    free(table);
    return converted;
}
