/* The body of a reverb: a feedback delay network behind a diffuser.
 *
 * Taps spread each of two inputs over the time of one trip round the network. A Hadamard matrix and
 * short delays diffuse each tap into sixteen, and the result enters sixteen long lines that feed
 * each other. Every path loses the same decibels a second, so the decay is straight from the first
 * echo to the last.
 *
 * A feedback matrix that slowly rotates keeps the network from ringing (Schlecht and Habets,
 * "Time-varying feedback matrices in feedback delay networks", 2015). Unlike a modulated delay, the
 * rotation loses no energy, so long decays are exact and keep their highs. */
#pragma once

#include <stdbool.h>

#include "dsp/effects/delay_lines.h"
#include "dsp/effects/smoothing.h"

enum { TANK_INPUTS = 2, TANK_LINES = 16 };

/* A point that circles the origin. */
struct rotor {
    float cosine, sine;
    float step_cosine, step_sine;
};

struct tank {
    uint32_t rate;
    struct delay_lines inputs, diffusers, loops;
    uint32_t tap_delays[TANK_LINES], diffuser_delays[TANK_LINES], loop_delays[TANK_LINES];
    struct rotor rotors[TANK_LINES / 2];

    struct smoother decay, damping; /* Both values are smoothed as logarithms. */
    bool tuned; /* The gains are steady, and match the present decay and damping. */
    struct linear_ramp tap_gains[TANK_LINES], loop_gains[TANK_LINES];
    float lowpass_coefficients[TANK_LINES], lowpassed[TANK_LINES];
};

size_t tank_size(uint32_t rate);
void tank_start(struct tank *tank, void *memory, uint32_t rate);

/* `decay` is the seconds to fall by 60 dB. At `damping_hz` the fall takes about half as long. */
void tank_set(struct tank *tank, float decay, float damping_hz, bool at_once);

/* Turns a subblock of each input into TANK_LINES uncorrelated subblocks. */
void tank_run(struct tank *tank, float inputs[TANK_INPUTS][SUBBLOCK],
              float outputs[TANK_LINES][SUBBLOCK]);

/* Returns the energy in each output at that decay, for each unit of energy in the input. */
float tank_energy(uint32_t rate, float decay);

/* Returns the most frames that a sound can take to reach the outputs. */
uint32_t tank_longest_path(const struct tank *tank);
