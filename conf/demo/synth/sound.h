/* A mono sound in memory. Whatever is added past the end of a loop comes round to its start, and
 * filters run into a loop from its end, so a loop never has a seam to hide. */
#pragma once

#include <stdbool.h>

#include "base/random.h"

struct sound {
    float *samples;
    int frames;
    int rate;
    bool loops;
};

/* Silence, to be given to sound_mix() or sound_free(). Out of memory, they say so and exit. */
struct sound sound_once(double seconds, int rate);
struct sound sound_loop(double seconds, int rate);
struct sound sound_like(struct sound other);

/* In the shape of `other`: white noise, and a smooth wandering within ±1 that turns about
 * `hz` times a second. */
struct sound sound_noise(struct sound other, struct random *random);
struct sound sound_wander(struct sound other, double hz, struct random *random);

void sound_free(struct sound sound);

static inline void sound_add(struct sound sound, int frame, double value)
{
    if (frame < sound.frames)
        sound.samples[frame] += (float)value;
    else if (sound.loops)
        sound.samples[frame % sound.frames] += (float)value;
}

static inline double sound_time(struct sound sound, int frame)
{
    return (double)frame / sound.rate;
}

/* Adds `part`, of the same shape, at an RMS level of `db`, and frees it. */
void sound_mix(struct sound sound, struct sound part, float db);

/* Removes DC, brings both ends to zero and scales to a peak of `db`. */
void sound_finish(struct sound sound, float db);
