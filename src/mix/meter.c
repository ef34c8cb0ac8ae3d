#include "mix/meter.h"

#include <math.h>

#include "base/macros.h"

#define WINDOW_SECONDS 0.1

void meter_init(struct meter *meter, struct arena *arena, const struct mix_format *format)
{
    meter->count = MAX((uint32_t)lround(WINDOW_SECONDS * format->rate / format->block), 1);
    meter->blocks = ARENA_NEW(arena, struct meter_block, meter->count);
}

float meter_feed(struct meter *meter, const struct mix_format *format, int64_t frame,
                 const float *samples)
{
    /* Several sums run side by side, so that the compiler can vectorise them. */
    float peaks[SUBBLOCK] = {0}, powers[SUBBLOCK] = {0};
    uint32_t count = format->channels * format->block;
    for (const float *part = samples; part < samples + count; part += SUBBLOCK) {
        for (int i = 0; i < SUBBLOCK; i++) {
            peaks[i] = MAX(peaks[i], fabsf(part[i]));
            powers[i] += part[i] * part[i];
        }
    }
    struct meter_block *block = &meter->blocks[frame / format->block % meter->count];
    *block = (struct meter_block){.end = frame + format->block};
    for (int i = 0; i < SUBBLOCK; i++) {
        block->peak = MAX(block->peak, peaks[i]);
        block->power += powers[i] / (float)count;
    }
    return block->peak;
}

struct meter_levels meter_read(const struct meter *meter, const struct mix_format *format,
                               int64_t frame)
{
    float peak = 0, power = 0;
    for (uint32_t i = 0; i < meter->count; i++) {
        if (meter->blocks[i].end > frame - (int64_t)meter->count * format->block) {
            peak = MAX(peak, meter->blocks[i].peak);
            power += meter->blocks[i].power;
        }
    }
    return (struct meter_levels){peak, sqrtf(power / (float)meter->count)};
}
