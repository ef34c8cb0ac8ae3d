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
    uint32_t name_id; /* in NAMES_LABEL */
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

struct channel_strip {
    const struct effect_def *effects;
    const struct send_def *sends;
    uint32_t effect_count, send_count;
};

/* Whether the one is the other, in another version of the project. */
bool effect_is_alike(const struct effect_def *a, const struct effect_def *b);

/* The place of the one that is alike, and of the send to a bus; or NO_ID. */
uint32_t channel_strip_find_effect(const struct channel_strip *strip,
                                   const struct effect_def *like);
uint32_t channel_strip_find_send(const struct channel_strip *strip, uint32_t bus);
