/* Buses: each sums its voices, its child buses and what is sent to it, treats the sum, and passes
 * it on. bus.c keeps their values up to date, and bus_signal.c moves the sound. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "dsp/filter.h"
#include "engine/glide.h"
#include "engine/mixer/meter.h"
#include "engine/mixer/rack.h"
#include "engine/mixer/ramp.h"
#include "model/bus.h"

struct engine;
struct play;

/* A block that others add to, one channel after another. It is cleared only when it is needed. */
struct input {
    float *samples;
    bool fed; /* in this block */
};

/* One that a reload has removed stays to fade out, and so does the way to a former parent. */
struct send {
    struct bus *to;
    uint32_t id;     /* of that bus */
    uint32_t age;    /* in versions since it was removed */
    bool is_ordered; /* the order of the buses has been made to suit it */
    float level;     /* dB */
    struct ramp ramp;
};

struct bus {
    const struct bus_def *def;
    struct bus *parent;
    uint32_t rank, former_rank; /* its places in the two orders */

    struct glide values[PROPERTY_COUNT]; /* as set or authored */
    bool mute, solo, paused;
    struct rerouting *rerouting;         /* or NULL */
    struct rerouting *dormant_rerouting; /* the one that it had when a reload removed it */
    uint32_t granted; /* real voices on it and below it, if any bus limits them */

    /* What its plays need to know. */
    float chain_gain; /* its own gain times those of all buses above it */
    bool shut_out;    /* another bus is soloed */
    uint64_t changed; /* the engine's stamp when either changed enough to matter */
    float chain_gain_then;
    bool under_solo;
    /* What their sends follow over this block: all but the master's gain. */
    float sent_from, sent_to;
    struct ramp sent_by_former; /* what former parents still add to those above it */

    struct input input;
    struct filter *lowpass, *highpass; /* for each channel */
    struct rack rack;
    struct ramp volume;
    struct ramp to_parent; /* 1, unless a reload has moved or removed it */
    struct send *sends;    /* its definition's first */
    uint32_t send_count;
    float *output; /* its latest block, if it is sounding */
    bool sounding;
    float peak; /* of that block */
    struct meter meter;
};

struct buses {
    /* By id. One that a reload has removed stays, under the master, for old plays to finish on. */
    struct bus *all;
    struct bus **order; /* each before those that it feeds */
    uint32_t count;
    /* No one order suits both sides of a reload that reverses the flow between two buses. They run
     * in the former order until the old ways have faded out. Meanwhile, what would flow against
     * that order goes straight to the master, and afterwards it crossfades to its own bus. */
    struct bus **former_order;
    uint32_t former_blocks;   /* that are still to run in it */
    struct ramp reconnection; /* the share that goes to its own bus */
    bool touched;             /* a command has changed something since the last update */
    bool follows;             /* some bus has curves or modulators */
    double moving_until;
    double held_down_until; /* no sounding bus gets louder before then */
    int64_t updated_at;
    uint64_t seen, changed; /* the engine's stamps */
    float *silence, *spare;
};

/* Where a play's sound goes. */
struct outlet {
    struct input *input;
    const struct bus *bus;
    const struct send_def *sends;
    uint32_t send_count;
    bool reverberates; /* in the listener's zone */
};

/* `before` is the understudy of the version before, or NULL. See rack_create(). */
void buses_init(struct engine *engine, const struct engine *before);
/* bus_order.c: reorders them so that removed sends still reach their buses, where that can be. */
void buses_make_way(struct engine *engine);
void buses_free(struct buses *buses);

/* Brings gains and cutoffs up to the present frame. */
void buses_update(struct engine *engine);

void bus_set(struct engine *engine, struct bus *bus, enum property property, float value,
             double seconds);
struct send *bus_find_send(const struct bus *bus, uint32_t to);
bool bus_is_paused(const struct bus *bus);
/* From its input to the master's, by way of its parents. */
float bus_gain_to_master(const struct bus *bus);
bool bus_is_within(const struct bus *bus, const struct bus *ancestor);

/* Its bus, and its event's sends. */
struct outlet outlet_of(const struct play *play);

/* Of a block in all channels. */
size_t bus_bytes(const struct engine *engine);
float *input_open(const struct engine *engine, struct input *input);
/* Adds a block in all channels, at a gain that moves over it. */
void input_add(const struct engine *engine, const float *samples, struct input *input, float from,
               float to);
/* Holds its samples to a level that no gain or filter further on can take to infinity. */
void input_contain(const struct engine *engine, struct input *input);

enum { OUTLET_TAPS = 2 + MAX_SENDS };

/* Writes the taps, up to OUTLET_TAPS, of one output at a gain that moves over this block. */
uint32_t outlet_taps(struct engine *engine, const struct outlet *outlet, uint32_t output,
                     float from, float to, struct mix_target *taps);

/* Before the voices are mixed; and after, to run every bus and then the limiter. */
void buses_begin_block(struct engine *engine);
void buses_render(struct engine *engine, float *interleaved);
