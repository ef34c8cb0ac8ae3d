/* Binaural output. Headphones stand beside the speakers' panner, between the voices and their
 * destinations, so everything further on sees an ordinary left and right channel. The speakers'
 * gains are kept up meanwhile, and switching is a crossfade between the two.
 *
 * This object holds all the memory that headphones need. A mixer without one pays nothing. */
#pragma once

#include "dsp/binaural/measurements.h"
#include "mix/head_renderer.h"
#include "mix/panning/headphone_panner.h"
#include "mix/voice.h"

struct headphones {
    struct arena arena;
    struct mix_format format;
    struct pool lanes; /* There is room for a headphone lane for every lane of the voices. */
    struct headphone_panner panner;
    struct head_renderer renderer;

    struct ramp share;    /* The headphones have this share of the sound, and speakers the rest. */
    uint32_t tail_blocks; /* With no share, the head still rings for this many blocks. */
};

/* Setup is in headphones_setup.c, and is not for the audio thread. That thread may be running the
 * mixer whose `voices` these are, since only what never changes is read. */

/* Makes headphones from a SOFA file, or with NULL from the default one. On failure it writes the
 * cause, which names any file at fault, and returns NULL. */
struct headphones *headphones_load(const struct voices *voices, const char *path, char *cause,
                                   size_t size);
/* The mixer must have at least two channels. Returns NULL if memory runs out. */
struct headphones *headphones_create(const struct voices *voices,
                                     const struct measurements *measurements);
void headphones_free(struct headphones *headphones);

/* The rest is for the mixer. */

void headphones_switch(struct headphones *headphones, bool is_on, bool at_once);

/* The calls below are needed only in blocks for which this is true. */
static inline bool headphones_are_heard(const struct headphones *headphones)
{
    return headphones && (headphones->share.gain > 0 || headphones->share.target > 0 ||
                          headphones->tail_blocks > 0);
}

/* Call this for each voice before its lanes are added. */
void headphones_begin_voice(struct headphones *headphones, struct voice *voice);

/* A lane's gain into each channel moves from one of these values to the other over the block. */
struct lane_gains {
    float from[PAN_GAINS], to[PAN_GAINS];
};

/* Takes the part of a lane's block that goes through the head. `gains` come in as the speakers
 * would have them, and go out as the caller must mix the rest. */
void headphones_add_lane(struct headphones *headphones, struct bus_graph *graph,
                         const struct lane_block *block, const float *samples, const float *next,
                         struct lane_gains *gains);

/* Renders what has been taken, once all lanes have been added. */
void headphones_flush(struct headphones *headphones, struct bus_graph *graph);

/* Fades the master's further channels out, with any echoes that are left in them, and ends the
 * block. */
void headphones_end_block(struct headphones *headphones, struct voices *voices,
                          struct bus_output *master);
