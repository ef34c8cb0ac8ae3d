/* Buses: each sums its voices and its child buses, filters the sum, and passes it up. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "dsp/filter.h"
#include "engine/glide.h"
#include "model/bus.h"

struct engine;

struct bus {
    const struct bus_def *def;
    struct bus *parent;

    struct glide values[PROPERTY_COUNT]; /* as set or authored */
    bool mute, solo, paused;
    uint32_t granted; /* real voices on it and below it, if any bus limits them */

    /* What its plays need to know. */
    float chain_gain; /* its own gain times those of all buses above it */
    bool shut_out;    /* another bus is soloed */
    uint64_t changed; /* the engine's stamp when either changed enough to matter */
    float chain_gain_then;
    bool under_solo;

    float gain, target;
    uint32_t ramp_blocks;
    struct filter *lowpass, *highpass; /* for each channel */
    float *buffer;                     /* one channel after another */
    bool fed;                          /* the buffer holds this block's input */
    bool sounding;                     /* it passed something up in the last block */
};

struct buses {
    struct bus *all; /* by id */
    bool touched;    /* a command has changed something since the last update */
    bool follows;    /* some bus has curves or modulators */
    double moving_until;
    int64_t updated_at;
    uint64_t seen, changed; /* the engine's stamps */
    float *output;
    struct limiter *limiter;
};

/* False if memory runs out. */
bool buses_init(struct engine *engine);

/* Brings gains and cutoffs up to the present frame. */
void buses_update(struct engine *engine);

/* The buffer to add this block's input to. */
float *bus_input(const struct engine *engine, struct bus *bus);

/* Runs every bus, and then the limiter. */
void buses_render(struct engine *engine, float *interleaved);

void bus_set(struct engine *engine, struct bus *bus, enum property property, float value,
             double seconds);
bool bus_is_paused(const struct bus *bus);
bool bus_is_within(const struct bus *bus, const struct bus *ancestor);
