/* The body of a reverb: a feedback delay network behind a diffuser.
 *
 * Taps spread each of two feeds over the time of one trip, a Hadamard matrix and short delays smear
 * each tap into sixteen, and the result enters sixteen long lines that feed each other. Every path
 * loses the same decibels a second, so the decay is straight from the first echo to the last.
 *
 * What keeps it from ringing is a feedback matrix that slowly turns (Schlecht and Habets,
 * "Time-varying feedback matrices in feedback delay networks", 2015). Unlike a swaying delay that
 * loses nothing, so long decays are exact and keep their highs. */
#pragma once

#include <stdbool.h>

#include "dsp/effects/grain.h"
#include "dsp/effects/lines.h"

enum { TANK_FEEDS = 2, TANK_LINES = 16 };

/* A point that circles the origin. */
struct rotor {
    float cosine, sine;
    float step_cosine, step_sine;
};

struct tank {
    uint32_t rate;
    struct lines feeds, smears, loops;
    uint32_t tap_delays[TANK_LINES], smear_delays[TANK_LINES], loop_delays[TANK_LINES];
    struct rotor rotors[TANK_LINES / 2];

    struct glide decay, damping; /* as logarithms */
    bool tuned;                  /* the gains are level, and have those two as they are now */
    struct stroke tap_gains[TANK_LINES], loop_gains[TANK_LINES];
    float lowpass_paces[TANK_LINES], lowpassed[TANK_LINES];
};

size_t tank_size(uint32_t rate);
void tank_start(struct tank *tank, void *memory, uint32_t rate);

/* `decay` is the seconds to fall 60 dB. At `damping_hz` it takes about half as long. */
void tank_aim(struct tank *tank, float decay, float damping_hz, bool at_once);

/* Turns a grain of each feed into TANK_LINES grains, no two of them alike. */
void tank_run(struct tank *tank, float feeds[TANK_FEEDS][SUBBLOCK],
              float outputs[TANK_LINES][SUBBLOCK]);

/* The energy in each output at that decay, for each unit that is fed. */
float tank_energy(const struct tank *tank, float decay);

/* The most frames that a sound can take to reach the outputs. */
uint32_t tank_reach(const struct tank *tank);
