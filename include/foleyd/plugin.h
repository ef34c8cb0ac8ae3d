/* This header is the interface for foleyd's plug-ins, which add generators and kinds of modulation
 * written in C.
 *
 * A plug-in is a shared object that defines `foleyd_plugin`. Its functions run on the audio thread,
 * so they must not allocate, lock, wait or do I/O. Whatever they return is clamped to its range,
 * and a NaN counts as no value. */
#ifndef FOLEYD_PLUGIN_H
#define FOLEYD_PLUGIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A daemon loads plug-ins of its own version and of every earlier one. */
#define FOLEYD_PLUGIN_VERSION 1

#define FOLEYD_MAX_SETTINGS 16
#define FOLEYD_MAX_DEBUG_VALUES 16

/* A unit decides which suffix a number may have in a project file, and how /norm spans its
 * range. */
enum foleyd_unit {
    FOLEYD_UNIT_NONE,
    FOLEYD_UNIT_SECONDS,
    FOLEYD_UNIT_HZ,    /* /norm is logarithmic, unless the minimum is below 0. */
    FOLEYD_UNIT_DB,    /* /norm is linear in dB. */
    FOLEYD_UNIT_LEVEL, /* The value is in dB, where -96 is silence. /norm is an amplitude. */
    FOLEYD_UNIT_FLAG,  /* The value is 0 or 1, and true or false in a project file. */
    FOLEYD_UNIT_WORD   /* The value is an index into the setting's `words`. */
};

/* A setting is both a key in the project file and an address at which clients can set it. */
struct foleyd_setting {
    const char *name;
    enum foleyd_unit unit;
    float min, max, initial;
    const char *const *words; /* FOLEYD_UNIT_WORD uses this list, which ends with NULL. */
};

/* A generator receives a tick each time that it is asked for its value. */
struct foleyd_tick {
    const float *settings; /* The values are in the generator's order, each within its range. */
    double seconds;        /* This time has passed since the last tick or the start. It may be 0. */
    float peak;            /* If the generator follows a bus, this is its last block's peak. */
    uint64_t seed;         /* The seed is for anything random, and is new with each start. */
};

struct foleyd_generator {
    const char *name; /* A project file gives this name as the generator's `type`. */
    const struct foleyd_setting *settings;
    uint32_t setting_count;
    bool follows_bus;  /* A generator that follows a bus needs the key `bus`. */
    size_t state_size; /* The state is zeroed each time that the generator starts. */

    /* Advances the generator, and returns its normalized value n, from 0 to 1. It is called at
     * least once a block. */
    float (*tick)(void *state, const struct foleyd_tick *tick);

    /* Set both of these members or neither. debug() writes one value for each of debug_names, which
     * ends with NULL, and /generator/NAME/debug adds them to its answer. */
    const char *const *debug_names;
    void (*debug)(const void *state, float *values);
};

/* A kind says what a modulator's normalized value n means, and how two such values mix. to_units()
 * and from_units() are also called on threads other than the audio thread. */
struct foleyd_kind {
    const char *name;
    const char *unit; /* The unit is a word for display, and may be NULL. */
    float min, max;   /* The range is in units. */
    float neutral;    /* Mixing with this n changes nothing. It is also the default. */
    float (*to_units)(float n);
    float (*from_units)(float units);
    float (*mix)(float a, float b);
};

struct foleyd_plugin {
    uint32_t version; /* The version must be set to FOLEYD_PLUGIN_VERSION. */
    const struct foleyd_generator *generators;
    uint32_t generator_count;
    const struct foleyd_kind *kinds;
    uint32_t kind_count;
};

extern __attribute__((visibility("default"))) const struct foleyd_plugin foleyd_plugin;

#ifdef __cplusplus
}
#endif

#endif
