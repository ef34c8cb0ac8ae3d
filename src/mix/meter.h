/* Measures a bus's peak and RMS over the last tenth of a second. A silent bus need not feed it. */
#pragma once

#include "mix/signal/buffer.h"

struct meter {
    struct meter_block {
        int64_t end; /* This is the frame after the block. */
        float peak, power;
    } * blocks;
    uint32_t count;
};

/* The peak and the RMS are amplitudes, not dB. */
struct meter_levels {
    float peak, rms;
};

void meter_init(struct meter *meter, struct arena *arena, const struct mix_format *format);

/* Takes the block that starts at `frame`, and returns its peak. */
float meter_feed(struct meter *meter, const struct mix_format *format, int64_t frame,
                 const float *samples);

/* Measures the blocks before `frame`. */
struct meter_levels meter_read(const struct meter *meter, const struct mix_format *format,
                               int64_t frame);
