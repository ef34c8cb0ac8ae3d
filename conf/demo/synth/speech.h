/* A voice that glides from each pose of the mouth to the next. */
#pragma once

#include <stddef.h>

#include "sound.h"

/* PITCH, the formants F1 to F3 and HISS_HZ are in Hz. The other traits are amplitudes. */
enum { PITCH, VOICING, BREATH, F1, F2, F3, HISS, HISS_HZ, TRAITS };

struct pose {
    double at, traits[TRAITS];
};

/* The sound lasts until the last pose. There must be at least two, in order of time. */
struct sound speak(const struct pose *poses, size_t count, int rate, struct random *random);
