/* The prefixes of an address, and how /norm and /fader spread a value's range over 0...1. */
#pragma once

#include <foleyd/plugin.h>

#include "model/kind.h"

enum taper { TAPER_NONE, TAPER_NORM, TAPER_FADER, TAPER_COUNT };

extern const char *const taper_prefixes[TAPER_COUNT];

struct prefixes {
    enum taper taper;
    bool now;
    uint32_t length; /* of the two together */
};

struct prefixes prefixes_of(const char *address);

enum scale_type {
    SCALE_NONE, /* the value has no range to speak of, so /norm is ignored */
    SCALE_STRAIGHT,
    SCALE_LOGARITHMIC,
    SCALE_AMPLITUDE, /* 1 is 0 dB */
    SCALE_OF_KIND,
};

struct scale {
    enum scale_type type;
    float min, max;
    const struct kind *kind;
};

struct scale scale_of_setting(const struct foleyd_setting *setting);

/* Both clamp to 0...1. */
double scale_to_units(const struct scale *scale, enum taper taper, double x);
double scale_from_units(const struct scale *scale, enum taper taper, double units);
