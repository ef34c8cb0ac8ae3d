/* The two mono sends of a voice or a submix to the rooms' reverbs. One carries what arrives at the
 * listener, to the listener's room. The other carries the sound as it is at its source, to the room
 * that it is in, unless that is the listener's. */
#pragma once

#include "base/vec3.h"
#include "mix/rooms/room_slots.h"
#include "mix/signal/ramp.h"

struct room_send_params {
    float to_listener, to_own; /* These are gains. */
    float own_lowpass;         /* This cutoff leaves out what the route takes. */
    /* A submix applies the route's cutoff itself, after its own send. With 0 its voices do. */
    float route_lowpass;
    uint32_t room;
    /* The rest is only for whoever chooses the rooms that ring. */
    float distance_gain,
        route_gain; /* The distance and the portals leave this much of the sound. */
    struct vec3 point;
};

static inline void room_send_params_scale(struct room_send_params *params, float gain)
{
    params->to_listener *= gain;
    params->to_own *= gain;
}

/* Where a send goes in this block. */
struct room_target {
    float *row; /* This is NULL if the send is silent. */
    struct block_gain gain;
};

struct room_sends {
    struct ramp to_listener, to_own;
    uint32_t room;
    /* The own send fades out of one slot before it fades into another. */
    uint32_t slot_serial;
    float slot_fade;
    bool has_begun;
    bool own_is_new; /* The own send had no target in the block before. */
    struct room_target listener, own;
};

/* Ramps over that many blocks, or jumps with 0. `scale` multiplies both gains. */
void room_sends_set(struct room_sends *sends, const struct room_send_params *params, float scale,
                    uint32_t blocks);

static inline bool room_sends_are_silent(const struct room_sends *sends)
{
    return sends->to_listener.gain == 0 && sends->to_listener.target == 0 &&
           sends->to_own.gain == 0 && sends->to_own.target == 0;
}

/* Sets the two targets, within the feed of a bus whose volumes give that gain. */
void room_sends_begin_block(struct room_sends *sends, const struct room_slots *slots,
                            struct room_feed *feed, struct block_gain of_bus);

static inline void room_target_add(const struct room_target *target,
                                   const struct mix_format *format, const float *samples)
{
    if (target->row)
        channel_add(format, target->row, samples, target->gain);
}

/* Folds a panned signal down to mono. Each channel is weighted by its own level, so that a sound
 * keeps its power wherever it has been panned. */
struct room_downmix {
    float energies[PANNED_CHANNELS], weights[PANNED_CHANNELS];
};

/* Adds a whole buffer to the target. */
void room_target_add_buffer(const struct room_target *target, struct room_downmix *downmix,
                            const struct mix_format *format, const float *samples);
