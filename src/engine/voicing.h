/* Volume, pitch, pan and filters as they combine from a node up to its play, or on a bus. */
#pragma once

#include "model/modulation.h"

#define GAIN_MAX 1e6f /* however many boosts add up */

struct bus;
struct engine;
struct node;
struct play;

struct voicing {
    float values[PROPERTY_COUNT]; /* in their units */
    float scale;                  /* a gain, for what is not reckoned in dB */
};

/* The value of each property that changes nothing. */
extern const struct voicing plain_voicing;

/* The play's own values and its emitter's, which act as the parent of its whole sound. */
struct voicing voicing_of_play(const struct play *play);
struct voicing voicing_of_node(const struct node *node, const struct voicing *of_play);
struct voicing voicing_of_bus(struct engine *engine, const struct bus *bus);

float voicing_gain(const struct voicing *voicing);
float voicing_semitones(const struct voicing *voicing);
