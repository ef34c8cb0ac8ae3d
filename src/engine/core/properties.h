/* Volume, pitch, pan and filters, as they add up from a node to its play, or on a bus. Volumes,
 * pitches and pans are summed. Of two cutoffs, the one that filters more wins. */
#pragma once

#include "base/macros.h"
#include "base/names.h"
#include "base/units.h"
#include "link/listing.h"
#include "mix/glide.h"
#include "mix/signal/buffer.h"
#include "model/node.h"

struct properties {
    float values[PROPERTY_COUNT]; /* Each is in its own unit. */
    float gain;                   /* This multiplies the volume, for what is not given in dB. */
    /* A blend that has faded a layer out sets one of these two, by its `keep_playing`. */
    bool is_silent_layer, keeps_playing;
    struct listing *explanation; /* If this is set, it gets every cause of the volume, for /why. */
};

/* What the modulators in force do to a node or a bus. */
struct modulation {
    float gain, semitones, lowpass, highpass;
    bool is_per_play; /* Some of it comes from a sample that the play holds. */
};

static const struct modulation no_modulation = {1, 0, LOWPASS_OFF, HIGHPASS_OFF, false};

/* Returns the values that change nothing. The explanation may be NULL. */
static inline struct properties properties_neutral(struct listing *explanation)
{
    return (struct properties){
        .values = {[PROPERTY_LOWPASS] = LOWPASS_OFF, [PROPERTY_HIGHPASS] = HIGHPASS_OFF},
        .gain = 1,
        .explanation = explanation};
}

static inline void explain_level(struct listing *explanation, float db, enum cause cause,
                                 uint32_t id)
{
    if (db != 0 && explanation->cause_count < MAX_CAUSES)
        explanation->causes[explanation->cause_count++] = (struct level_cause){cause, id, db};
}

/* `cause` and `id` say where the value comes from, for the explanation. */
static inline void properties_add(struct properties *properties, enum property property,
                                  float value, enum cause cause, uint32_t id)
{
    float *total = &properties->values[property];
    if (property == PROPERTY_LOWPASS)
        *total = MIN(*total, value);
    else if (property == PROPERTY_HIGHPASS)
        *total = MAX(*total, value);
    else if (property == PROPERTY_VOLUME && value <= SILENCE_DB)
        properties->gain = 0; /* No boost elsewhere may bring silence back. */
    else
        *total += value;
    if (property == PROPERTY_VOLUME && properties->explanation)
        explain_level(properties->explanation, MAX(value, SILENCE_DB), cause, id);
}

static inline void properties_add_gain(struct properties *properties, float gain, enum cause cause,
                                       uint32_t id)
{
    properties->gain *= gain;
    if (properties->explanation)
        explain_level(properties->explanation, db_from_gain(gain), cause, id);
}

/* There is one glide for each property. */
static inline void properties_add_glides(struct properties *properties, const struct glide *glides,
                                         double now, enum cause cause, uint32_t id)
{
    for (enum property property = 0; property < PROPERTY_COUNT; property++)
        properties_add(properties, property, glide_at(&glides[property], now), cause, id);
}

static inline void properties_add_curve(struct properties *properties,
                                        const struct property_curve *curve, float parameter_value)
{
    properties_add(properties, curve->property, curve_at(&curve->automation.curve, parameter_value),
                   CAUSE_CURVE, curve->automation.parameter);
}

/* The modulators have already been explained one by one. */
static inline void properties_add_modulation(struct properties *properties,
                                             struct modulation modulation)
{
    properties->gain *= modulation.gain;
    properties_add(properties, PROPERTY_PITCH, modulation.semitones, CAUSE_MODULATOR, NO_ID);
    properties_add(properties, PROPERTY_LOWPASS, modulation.lowpass, CAUSE_MODULATOR, NO_ID);
    properties_add(properties, PROPERTY_HIGHPASS, modulation.highpass, CAUSE_MODULATOR, NO_ID);
}

static inline float properties_gain(const struct properties *properties)
{
    float gain = gain_from_db(properties->values[PROPERTY_VOLUME]);
    return MIN(gain, GAIN_MAX) * properties->gain;
}

static inline float properties_semitones(const struct properties *properties)
{
    return clampf(properties->values[PROPERTY_PITCH], -PITCH_LIMIT, PITCH_LIMIT);
}
