#include "engine/mixer/meter.h"

#include "engine/state.h"

#define WINDOW_SECONDS 0.1

void meter_init(struct engine *engine, struct meter *meter)
{
    meter->count = MAX((uint32_t)lround(WINDOW_SECONDS * engine->rate / engine->block), 1);
    meter->blocks = ARENA_NEW(&engine->arena, struct meter_block, meter->count);
}

float meter_feed(const struct engine *engine, struct meter *meter, const float *samples)
{
    /* Side by side, so that the compiler can make vectors of them. */
    float peaks[SUBBLOCK] = {0}, powers[SUBBLOCK] = {0};
    uint32_t count = engine->mixer.speakers.count * engine->block;
    for (const float *grain = samples; grain < samples + count; grain += SUBBLOCK) {
        for (int i = 0; i < SUBBLOCK; i++) {
            peaks[i] = MAX(peaks[i], fabsf(grain[i]));
            powers[i] += grain[i] * grain[i];
        }
    }
    struct meter_block *block = &meter->blocks[engine->block_start / engine->block % meter->count];
    *block = (struct meter_block){.end = engine->block_start + engine->block};
    for (int i = 0; i < SUBBLOCK; i++) {
        block->peak = MAX(block->peak, peaks[i]);
        block->power += powers[i] / (float)count;
    }
    return block->peak;
}

struct levels meter_read(const struct engine *engine, const struct meter *meter)
{
    float peak = 0, power = 0;
    for (uint32_t i = 0; i < meter->count; i++) {
        if (meter->blocks[i].end > engine->block_start - (int64_t)meter->count * engine->block) {
            peak = MAX(peak, meter->blocks[i].peak);
            power += meter->blocks[i].power;
        }
    }
    return (struct levels){peak, sqrtf(power / (float)meter->count)};
}
