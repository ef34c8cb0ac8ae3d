/* Kinds: what a modulator's normalised value n means, and how two of them mix. */
#pragma once

#include <foleyd/plugin.h>

enum kind_type {
    KIND_VOLUME,
    KIND_BIPOLAR, /* pitch is one */
    KIND_LOWPASS,
    KIND_HIGHPASS,
    KIND_SCALED,
    KIND_FREQUENCY,
    KIND_ADDITIVE,
    KIND_PLUG_IN,
};

struct kind {
    const char *name;
    const char *unit; /* a word for display, or "" */
    enum kind_type type;
    float min, max; /* in units */
    float neutral;  /* the n that leaves another unchanged */
    float rest;     /* the n while nothing contributes: `neutral`, unless it has its own default */
    const struct foleyd_kind *plug_in;
};

bool kind_is_logarithmic(const struct kind *kind);

/* These two stay within their ranges. */
float kind_to_units(const struct kind *kind, float n);
float kind_from_units(const struct kind *kind, float units);

/* Always finite; but a sum may leave 0...1, since a later one may bring it back. */
float kind_mix(const struct kind *kind, float a, float b);
