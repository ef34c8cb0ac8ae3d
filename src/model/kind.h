/* A modulation kind says what a normalised value n means, and how two such values mix. */
#pragma once

#include <foleyd/plugin.h>

enum kind_type {
    KIND_VOLUME,
    KIND_BIPOLAR, /* Pitch is a bipolar kind. */
    KIND_LOWPASS,
    KIND_HIGHPASS,
    KIND_SCALED,
    KIND_FREQUENCY,
    KIND_ADDITIVE,
    KIND_PLUG_IN,
};

struct kind {
    const char *name;
    const char *unit; /* The unit is a word for display, and may be empty. */
    enum kind_type type;
    float min, max; /* The range is in the kind's units. */
    float neutral;  /* Mixing with this n leaves another value unchanged. */
    /* The n while nothing contributes. It is `neutral` unless the kind has a `default`. */
    float rest;
    const struct foleyd_kind *plug_in;
    /* A project's own kind has its name's id in NAMES_LABEL, and other kinds have NO_ID. */
    uint32_t name_id;
};

bool kind_is_logarithmic(const struct kind *kind);

/* Both conversions clamp their result to its range. */
float kind_to_units(const struct kind *kind, float n);
/* Acts as kind_to_units(), but takes out the error of a round trip, so that -9 dB reads -9. */
float kind_to_reported_units(const struct kind *kind, float n);
float kind_from_units(const struct kind *kind, float units);

/* The result is always finite. A sum may leave 0...1, since a later term may bring it back. */
float kind_mix(const struct kind *kind, float a, float b);
