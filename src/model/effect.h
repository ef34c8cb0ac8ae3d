/* What buses and events do with their sound: effects and sends. */
#pragma once

#include <foleyd/plugin.h>
#include <stdbool.h>
#include <stdint.h>

#include "model/modulation.h"

#define SEND_MAX_DB 12.0f

enum { MAX_EFFECTS = 16, MAX_SENDS = 8 };

struct effect_def {
    const char *name; /* no two on one bus or event have the same */
    uint32_t type;    /* its place in effect_types[] */
    bool bypass;
    uint32_t sidechain; /* a bus, or NO_ID */
    float settings[FOLEYD_MAX_SETTINGS];
    const struct routing *modulate; /* one for each setting, or NULL */
};

struct send_def {
    uint32_t bus; /* none twice */
    float level;  /* dB */
};

struct treatment {
    const struct effect_def *effects;
    const struct send_def *sends;
    uint32_t effect_count, send_count;
};
