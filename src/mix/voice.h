/* A voice makes one clip heard. It keeps no time of its own: its owner tells it where the playhead
 * is, so a voice can be taken away and given back at any moment. A voice that has been released
 * carries on alone until its fade and its filters have died away. */
#pragma once

#include "dsp/resampler.h"
#include "mix/glide.h"
#include "mix/panning/correlation.h"
#include "mix/panning/headphone_lane.h"
#include "mix/panning/panner.h"
#include "mix/playhead.h"
#include "mix/submix.h"
#include "mix/track.h"

/* How a voice should sound, before its buses. Changes to these are smoothed over whole blocks. */
struct voice_params {
    float gain, lowpass, highpass;
    struct panning panning;
    struct room_send_params rooms; /* A voice in a submix leaves these sends to that. */
};

/* A lane is one channel of a voice. */
struct lane {
    struct lane *next;
    struct headphone_lane *headphones; /* This is NULL unless headphones are heard. */
    struct filter lowpass, highpass;
    float gains[PAN_GAINS], targets[PAN_GAINS];
    float pan_gains[PAN_GAINS];                /* These are the targets at a gain of 1. */
    struct filter room_lowpass, room_highpass; /* These are for the send to its own room. */
};

/* A voice's gain line is a second gain, which is exact to the frame, for fades and envelopes. It is
 * drawn afresh in every block that needs it, in straight segments. With no segments it is 1. */
struct gain_segment {
    uint32_t end; /* This is the frame of the block that follows the segment. */
    float first, last;
};
enum { MAX_GAIN_SEGMENTS = 8 };

struct voice {
    struct list link;
    struct lane *lanes;
    struct track track;
    struct playhead playhead; /* The playhead counts the mixer's frames. */
    uint32_t ramp_blocks;     /* The lanes' gains reach their targets in this many blocks. */
    uint32_t segment_count;
    bool was_heard; /* The voice has been mixed, so nothing about it may jump any more. */
    bool is_released;
    bool has_room_sends;    /* If this is false, `room_sends` need not be looked at. */
    bool needs_correlation; /* It is stereo, and lobes may lead both channels to one speaker. */
    struct destinations destinations;

    /* Most blocks need nothing from here on. */
    uint64_t serial; /* No two voices have the same serial, and a freed one has 0. */
    uint32_t *users; /* The voice counts itself here for as long as it lasts. */
    struct submix *submix;
    struct room_sends room_sends;
    struct voice_params params;
    uint32_t params_blocks; /* The latest params were to be ramped over this many blocks. */
    struct list among_released;
    struct glide release; /* This is the gain line of a released voice. */
    struct gain_segment segments[MAX_GAIN_SEGMENTS];
    struct correlation correlation;
};

/* One block of a lane, on its way to the voice's destinations. */
struct lane_block {
    struct lane *lane;
    const struct voice *voice;
    uint32_t channel;
    uint32_t ramp_blocks; /* The voice had this many at the start of the block. */
    bool is_for_own_room; /* This is a copy of the block, for the send to the voice's room. */
};

struct voices {
    const struct mix_format *format;
    struct pool pool, lane_pool;
    /* This pool is NULL until the mixer has headphones. The thread that warms pools may read it. */
    struct pool *_Atomic headphone_lanes;
    struct list all, released; /* Both have the oldest first. */
    uint32_t owned;            /* This many voices have not been released. */
    uint64_t started;
};

/* The arena must have `on_exhaustion` set. */
void voices_init(struct voices *voices, struct arena *arena, const struct mix_format *format,
                 uint32_t capacity);

/* Starts a voice into the submix, or if that is NULL into the destinations. `users` tells the owner
 * when the clip may be freed. Released voices are cut short if that is the only way to make room.
 * Returns NULL if there is still none. */
struct voice *voice_start(struct voices *voices, const struct track *track,
                          const struct destinations *destinations, struct submix *submix,
                          uint32_t *users);

/* Ramps over that many blocks. A voice that has not been heard yet takes the values at once. */
void voice_set_params(const struct voices *voices, struct voice *voice,
                      const struct voice_params *params, uint32_t blocks);

/* Does the same for less, if a voice that has been heard has a new gain and no other new param. */
void voice_set_gain(struct voice *voice, float gain, uint32_t blocks);

/* Splices a new voice, which has its first params, onto the voice before it. It takes over that
 * one's ramps wherever its own params agree with `wanted`, which `before` would be given now. */
void voice_continue(const struct voices *voices, struct voice *voice, const struct voice *before,
                    const struct voice_params *wanted);

/* Returns the frame of this block up to which the gain line has been drawn. */
static inline uint32_t voice_gain_line_end(const struct voice *voice)
{
    return voice->segment_count ? voice->segments[voice->segment_count - 1].end : 0;
}

/* Draws the gain line on up to `end`. If there are too many segments, the last one is extended. */
void voice_extend_gain_line(struct voice *voice, struct gain_segment segment);

/* Gives the voice up at the frame `now`, up to which its gain line must have been drawn. It fades
 * from `gain` over that many frames. With infinity, it plays on at that gain to its track's end. */
void voice_release(struct voices *voices, struct voice *voice, int64_t now, float gain,
                   double frames);

static inline const struct mixer_bus *voice_bus(const struct voice *voice)
{
    return voice->submix ? voice->submix->destinations.bus : voice->destinations.bus;
}

/* Gives back any headphone lanes that the voice has. */
void voice_leave_headphones(struct voices *voices, struct voice *voice);

/* Ends the voice at once. */
void voice_free(struct voices *voices, struct voice *voice);

/* Before the block that starts at `frame`, this frees the released voices that can no longer be
 * heard, and draws the gain lines of the others. */
void voices_update_released(struct voices *voices, const struct resampler *resampler,
                            int64_t frame);
