/* How a sound changes with its position. All lengths are in the game's units. */
#pragma once

#include "model/curve.h"

enum axes { AXES_UNITY, AXES_GODOT, AXES_UNREAL };
enum rolloff { ROLLOFF_INVERSE, ROLLOFF_LINEAR, ROLLOFF_NONE };
enum multi_position { MULTI_POSITION_SINGLE, MULTI_POSITION_DECORRELATED, MULTI_POSITION_LINE };

struct cone {
    float inner, outer; /* These are full angles in degrees, and inner <= outer. */
    float volume;       /* The volume beyond `outer` is in dB, and 0 if there is no cone. */
};

struct attenuation {
    float min, max; /* The distances satisfy 0 < min < max. */
    enum rolloff rolloff;
    struct curve volume, lowpass, spread; /* The curves run over distance. */
    struct cone cone;
    float doppler;
    bool travel; /* The sound takes time to arrive. */
};

/* Returns the linear gain of a sound at that distance. */
float attenuation_gain(const struct attenuation *attenuation, float distance);

/* Returns the gain of a send that loses only this share of the distance's dB. The fade before `max`
 * counts in full. */
float attenuation_send_gain(const struct attenuation *attenuation, float distance, float share);

/* Returns the gain where the fade before `max` begins. */
float attenuation_least_gain(const struct attenuation *attenuation);
