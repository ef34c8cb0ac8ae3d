/* Plug-ins for foleyd: generators and kinds of modulation, written in C.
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

/* Decides which suffix a number may have in a project file, and how /norm spans its range. */
enum foleyd_unit {
    FOLEYD_UNIT_NONE,
    FOLEYD_UNIT_SECONDS,
    FOLEYD_UNIT_HZ,    /* logarithmic under /norm, unless its minimum is below 0 */
    FOLEYD_UNIT_DB,    /* straight under /norm */
    FOLEYD_UNIT_LEVEL, /* dB, where -96 is silence; an amplitude under /norm */
    FOLEYD_UNIT_FLAG,  /* 0 or 1; true or false in a project file */
    FOLEYD_UNIT_WORD   /* the place of one of `words` */
};

/* A key in the project file, and an address at which clients can set it. */
struct foleyd_setting {
    const char *name;
    enum foleyd_unit unit;
    float min, max, initial;
    const char *const *words; /* for FOLEYD_UNIT_WORD; ends with NULL */
};

/* What a generator is told each time that it is asked for its value. */
struct foleyd_tick {
    const float *settings; /* in the order of its type's, each within its range */
    double seconds;        /* since the last tick, or since its start; may be 0 */
    float peak;            /* of its bus's last block, if its type follows a bus */
    uint64_t seed;         /* for anything random; new with each start */
};

struct foleyd_generator {
    const char *name; /* its `type` in a project file */
    const struct foleyd_setting *settings;
    uint32_t setting_count;
    bool follows_bus;  /* it needs the key `bus` */
    size_t state_size; /* the state is zeroed each time that the generator starts */

    /* Lets time pass, at least once a block, and returns n in 0...1. */
    float (*tick)(void *state, const struct foleyd_tick *tick);

    /* Both or neither. What /generator/NAME/debug adds: a value for each name, up to a NULL. */
    const char *const *debug_names;
    void (*debug)(const void *state, float *values);
};

/* What a modulator's n means, and how two of them mix. The first two functions are also called on
 * other threads. */
struct foleyd_kind {
    const char *name;
    const char *unit; /* a word for display; may be NULL */
    float min, max;   /* in units */
    float neutral;    /* the n that leaves another unchanged when they mix; also the default */
    float (*to_units)(float n);
    float (*from_units)(float units);
    float (*mix)(float a, float b);
};

struct foleyd_plugin {
    uint32_t version; /* FOLEYD_PLUGIN_VERSION */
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
