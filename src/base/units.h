/* The units that projects and clients use, and their conversions. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

#define PI 3.14159265358979323846
#define DEGREES_PER_RADIAN ((float)(180 / PI))

#define SILENCE_DB (-96.0f)      /* A level at or below this is silence. */
#define SILENCE_GAIN 1.58490e-5f /* This is SILENCE_DB as a gain, rounded up. */
#define LOWPASS_OFF 20000.0f     /* A low-pass at or above so many Hz is off. */
#define HIGHPASS_OFF 20.0f       /* A high-pass at or below so many Hz is off. */

/* Unlike clampf(), this turns a NaN into `low`. */
static inline double clamp(double value, double low, double high)
{
    return fmin(fmax(value, low), high);
}

static inline float clampf(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

static inline float lerpf(float from, float to, float fraction)
{
    return from + (to - from) * fraction;
}

static inline float gain_from_db(float db)
{
    return db <= SILENCE_DB ? 0 : exp2f(db * 0.16609640474f);
}

static inline float db_from_gain(float gain)
{
    return gain <= SILENCE_GAIN ? SILENCE_DB : 20 * log10f(gain);
}

/* Returns the nearest hundredth if the value is within `noise` of that, or else the value. */
static inline float without_noise(float value, float noise)
{
    float nearest = (float)(round(value * 100.0) / 100) + 0.0f; /* The sum has no negative zero. */
    return fabsf(value - nearest) <= noise ? nearest : value;
}

/* A level that has been a gain is a little off, which a client should not be shown. */
static inline float db_without_noise(float db)
{
    return without_noise(db, 3e-5f);
}

static inline bool samples_are_silent(const float *samples, size_t count)
{
    while (count > 0 && samples[count - 1] == 0)
        count--;
    return count == 0;
}

static inline double speed_from_semitones(float semitones)
{
    return exp2(semitones / 12.0);
}
