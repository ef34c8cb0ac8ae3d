/* Keeps the live values whose names a reload has removed from the project. Each comes back with its
 * name, unless the project's own value for it has changed meanwhile. */
#pragma once

#include <foleyd/plugin.h>

#include "base/list.h"
#include "base/pool.h"

enum dormant_owner {
    DORMANT_BUS,
    DORMANT_SEND,
    DORMANT_EFFECT,
    DORMANT_VARIABLE,
    DORMANT_MODULATOR,
    DORMANT_MIX,
    DORMANT_STAGE,
    DORMANT_PORTAL,
};

/* Names one of an owner's values. Lower numbers are the indexes of an effect's or a generator's
 * settings. */
enum dormant_field {
    DORMANT_BYPASS = FOLEYD_MAX_SETTINGS,
    DORMANT_VALUE,
    DORMANT_LOWPASS,
    DORMANT_HIGHPASS,
    DORMANT_MUTE,
    DORMANT_SOLO,
    DORMANT_PAUSED,
    DORMANT_ACTIVE,
    DORMANT_ATTACK,
    DORMANT_RELEASE,
};

struct dormant_name {
    enum dormant_owner owner;
    uint32_t id;
    uint32_t member;    /* This is a send's bus, an effect's name or a stage's control. */
    uint64_t signature; /* The signature changes with the owner's type, labels or range. */
};

struct dormant_value {
    struct list link;
    struct dormant_name name;
    uint32_t field;
    double authored, live; /* NaN stands for no value. */
    bool has_been_missing;
};

struct dormant_values {
    struct pool pool;
    struct list all; /* The oldest is first. */
};

void dormant_init(struct dormant_values *dormant, struct arena *arena);
void dormant_clear(struct dormant_values *dormant);

/* The first keeps the value only if it differs from the project's. The second keeps any. */
void dormant_save(struct dormant_values *dormant, struct dormant_name name, uint32_t field,
                  double authored, double live);
void dormant_add(struct dormant_values *dormant, struct dormant_name name, uint32_t field,
                 double authored, double live);

/* Returns whether the value should be restored, now that the project has its name. That is false
 * if the name never left, since such a value is carried over directly, with its glide. */
bool dormant_applies(const struct dormant_value *value, uint64_t signature, double authored);

/* After a reload, the owner calls this on each of its values. One whose name exists is dropped. */
void dormant_resolve(struct dormant_values *dormant, struct dormant_value *value, bool name_exists);
