/* How a sound changes with its place. All lengths are in the game's units. */
#pragma once

#include "model/curve.h"

enum axes { AXES_UNITY, AXES_GODOT, AXES_UNREAL };
enum rolloff { ROLLOFF_INVERSE, ROLLOFF_LINEAR, ROLLOFF_NONE };
enum multi_position { MULTI_POSITION_SINGLE, MULTI_POSITION_DECORRELATED };

struct cone {
    float inner, outer; /* full angles in degrees; inner <= outer */
    float volume;       /* dB beyond `outer`; 0 if there is no cone */
};

struct attenuation {
    float min, max; /* 0 < min < max */
    enum rolloff rolloff;
    struct curve volume, lowpass, spread; /* over distance */
    struct cone cone;
    float doppler;
};

/* What is left of a sound at that distance. */
float attenuation_gain(const struct attenuation *attenuation, float distance);
