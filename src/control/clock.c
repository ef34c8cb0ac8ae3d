#include "control/clock.h"

#include <math.h>

#include "base/units.h"
#include "osc/packet.h"

#define NANOSECONDS 1000000000
#define SMOOTHING_SECONDS 2.0
#define TOLERATED_NANOSECONDS 1.5e6
#define STEP_NANOSECONDS 50e6 /* So large an error is a lost output or a clock that was set. */

void clock_observe(struct clock *clock, int64_t origin, int64_t frame, uint32_t rate)
{
    double error = (double)(origin - clock->origin);
    /* Before the first block there was only a guess. */
    if (clock->observed_at == 0 || fabs(error - clock->error) > STEP_NANOSECONDS) {
        *clock = (struct clock){origin, 0, frame, 1};
        return;
    }
    if (frame == clock->observed_at)
        return;

    double weight = (double)(frame - clock->observed_at) / rate / SMOOTHING_SECONDS;
    clock->observations += clock->observations < UINT32_MAX;
    clock->observed_at = frame;
    clock->error += (error - clock->error) * clamp(weight, 1.0 / clock->observations, 1);
    if (fabs(clock->error) > TOLERATED_NANOSECONDS) {
        clock->origin += (int64_t)clock->error;
        clock->error = 0;
    }
}

int64_t clock_frame_of(const struct clock *clock, uint64_t tag, uint32_t rate)
{
    if (tag <= OSC_NOW)
        return INT64_MIN / 2;
    int64_t seconds = (int64_t)(tag >> 32) - (int64_t)OSC_UNIX_EPOCH - clock->origin / NANOSECONDS;
    double fraction = (uint32_t)tag * 0x1p-32 - (double)(clock->origin % NANOSECONDS) / NANOSECONDS;
    return seconds * rate + llround(fraction * rate);
}

uint64_t clock_tag_of(int64_t frame, uint32_t rate)
{
    return ((OSC_UNIX_EPOCH + (uint64_t)frame / rate) << 32) +
           ((uint64_t)frame % rate << 32) / rate;
}
