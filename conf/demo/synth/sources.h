/* Things that make a noise. Each adds one note to a sound, starting from and ending in silence. */
#pragma once

#include "sound.h"

struct note {
    double at; /* seconds, which need not fall on a frame */
    double hz;
    double gain;
    double attack; /* seconds to rise, more than 0 */
    double hold;   /* seconds at full level */
    double decay;  /* seconds to fall by 60 dB */
};

/* One way in which a struck object rings, relative to the note. */
struct mode {
    double ratio, gain, decay;
};

/* A sine that starts `bend` times too high and settles: at 1 a pure tone, above it a drum. */
void add_sine(struct sound sound, struct note note, double bend);

/* A struck object. The list of modes ends with a ratio of 0. */
void add_strike(struct sound sound, struct note note, const struct mode *modes);

/* Noise in a band around the note. */
void add_noise(struct sound sound, struct note note, double q, struct random *random);

/* Two-operator frequency modulation, whose depth falls with the level. */
void add_fm(struct sound sound, struct note note, double ratio, double depth);

/* A sawtooth whose harmonics fall by a further 8.7 dB every `brightness` Hz, and faster as it
 * fades. With that at most a sixteenth of the rate, nothing audible is left to alias. */
void add_saw(struct sound sound, struct note note, double brightness);

/* A Karplus-Strong string, plucked at `brightness` Hz. */
void add_pluck(struct sound sound, struct note note, double brightness, struct random *random);

/* A smooth puff of pressure that peaks `width` seconds after `at`. */
void add_puff(struct sound sound, double at, double width, double gain);
