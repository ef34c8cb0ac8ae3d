/* A bus's peak and RMS over the last tenth of a second. A silent bus need not feed it. */
#pragma once

#include <stdint.h>

#include "link/command.h"

struct engine;

struct meter {
    struct meter_block {
        int64_t end; /* the frame after it */
        float peak, power;
    } * blocks;
    uint32_t count;
};

void meter_init(struct engine *engine, struct meter *meter);

/* This block's samples, one channel after another. Returns their peak. */
float meter_feed(const struct engine *engine, struct meter *meter, const float *samples);

struct levels meter_read(const struct engine *engine, const struct meter *meter);
