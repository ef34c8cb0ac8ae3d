/* Volume, pitch, pan and filters as they combine from a node up to its play, or on a bus. */
#pragma once

#include <stdbool.h>

#include "link/listing.h"
#include "model/modulation.h"

#define GAIN_MAX 1e6f /* however many boosts add up */

struct bus;
struct engine;
struct node;
struct play;

struct voicing {
    float values[PROPERTY_COUNT];     /* in their units */
    float scale;                      /* a gain, for what is not reckoned in dB */
    bool silent_layer, keeps_playing; /* a blend has faded it out, and wants it virtual, or not */
    struct listing *ledger;           /* if set, is told of all that changes the volume */
};

/* The value of each property that changes nothing. */
extern const struct voicing plain_voicing;

/* The play's own values and its emitter's, which act as the parent of its whole sound. */
struct voicing voicing_of_play(const struct play *play, struct listing *ledger);
struct voicing voicing_of_node(const struct node *node, const struct voicing *of_play);
struct voicing voicing_unmodulated(const struct node *node, const struct voicing *of_play);
struct voicing voicing_of_bus(struct engine *engine, const struct bus *bus, struct listing *ledger);

void ledger_note(struct listing *ledger, float db, enum cause cause, uint32_t source);

/* Multiplies it by a gain, for that cause. */
void voicing_scale(struct voicing *voicing, float gain, enum cause cause, uint32_t source);

float voicing_gain(const struct voicing *voicing);
float voicing_semitones(const struct voicing *voicing);
