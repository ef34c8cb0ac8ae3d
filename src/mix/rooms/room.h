/* The reverb of one room. A mono signal passes the shelves for the room's absorption, and then an
 * algorithmic reverb or a convolver. What comes out is muffled and panned on its way to the
 * listener. */
#pragma once

#include "dsp/convolution/convolver.h"
#include "dsp/effects/effect.h"
#include "mix/panning/speakers.h"
#include "mix/signal/buffer.h"

struct room_preset {
    float wet; /* This is a gain. */
    float decay;
    float absorption_low, absorption_mid, absorption_high;
    float absorption_tilt;         /* A band's absorption of 1 costs it this many dB. */
    const struct impulse *impulse; /* If this is not NULL, it replaces the algorithmic reverb. */
};

/* How a room's reverb reaches the listener. */
struct room_path {
    float gain, lowpass; /* These are what the portals leave. */
    /* Each send has its own loss to distance. So the input is divided by this gain, and only its
     * changes are heard: a tail fades as the listener walks away. */
    float distance_gain;
    struct pan_direction direction;
};

/* The listener's own room is heard by this path. */
extern const struct room_path room_path_within;

/* What all rooms of one mixer share. */
struct room_context {
    struct mix_format format;
    struct effect_format speakers; /* These are the channels that get reverb. */
    struct speaker_panner stereo;
    float *scratch; /* This holds one block of all the speakers. */
};

enum { ROOM_LOW_SHELF, ROOM_HIGH_SHELF, ROOM_TAIL, ROOM_STAGES };

struct room {
    struct {
        void *state;
        float settings[FOLEYD_MAX_SETTINGS];
    } stages[ROOM_STAGES];
    uint32_t gain_setting, decay_setting;
    struct convolver *convolver; /* This is NULL if no room has an impulse. */
    bool convolves, is_ringing;
    bool is_reverb_unused; /* The algorithmic reverb has not run since it was last cleared. */
    float wet;
    struct room_path path; /* This follows the path that is asked for, smoothly. */
    float input_boost;     /* This undoes the path's distance gain. */
    float gains[PANNED_CHANNELS];
    struct filter lowpass[PANNED_CHANNELS];
};

/* These two are not for the audio thread. The arena must have `on_exhaustion` set. */
void room_context_init(struct room_context *context, struct arena *arena,
                       const struct mix_format *format);
/* `longest` is the length of the longest response that the room may be given, or 0. */
void room_init(struct room *room, struct arena *arena, const struct room_context *context,
               uint32_t longest);

/* Makes the room silent. With a NULL response, it takes the algorithmic reverb. */
void room_start(struct room *room, const struct room_context *context,
                const struct convolution_response *response);

/* Takes all of a preset but its impulse. A room that rings follows smoothly. */
void room_set_preset(struct room *room, const struct room_preset *preset);

/* One block of a room. Either input may be NULL. */
struct room_block {
    const float *arriving; /* This is all that reaches the listener, from any room. */
    const float *own;      /* This is what sounds in the room itself. */
    /* The room takes this share of `arriving`, and the rest of `own`. */
    struct block_gain listener_share;
    struct block_gain own_gain;
    struct room_path path;
    float fade;       /* The output has this gain by the end of the block. */
    float headphones; /* Headphones have this share of the output by then. */
};

void room_render(struct room *room, const struct room_context *context,
                 const struct room_block *block, struct mix_input *out);
