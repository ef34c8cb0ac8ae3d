/* The prefixes of an address, and how /norm and /fader spread a value's range over 0...1. */
#pragma once

#include <foleyd/plugin.h>

#include "model/kind.h"

enum taper { TAPER_NONE, TAPER_NORM, TAPER_FADER, TAPER_COUNT };

extern const char *const taper_prefixes[TAPER_COUNT];

struct prefixes {
    enum taper taper;
    bool now;
    uint32_t length; /* The length covers both prefixes. */
};

struct prefixes prefixes_of(const char *address);

enum scale_type {
    SCALE_NONE, /* The value has no natural range, so /norm is ignored. */
    SCALE_LINEAR,
    SCALE_LOGARITHMIC,
    SCALE_AMPLITUDE, /* A position of 1 is 0 dB. */
    SCALE_OF_KIND,
};

struct scale {
    enum scale_type type;
    float min, max;
    const struct kind *kind;
};

struct scale scale_of_setting(const struct foleyd_setting *setting);

/* These convert between units and a fader's position, which they clamp to 0...1. */
double scale_to_units(const struct scale *scale, enum taper taper, double x);
double scale_from_units(const struct scale *scale, enum taper taper, double units);
