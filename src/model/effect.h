/* The channel strip of a bus or an event: its effects and its sends. */
#pragma once

#include <foleyd/plugin.h>
#include <stdbool.h>
#include <stdint.h>

#include "model/modulation.h"

#define SEND_MAX_DB 12.0f

enum { MAX_EFFECTS = 16, MAX_SENDS = 8 };

struct effect_def {
    const char *name; /* The name is unique within its channel strip. */
    uint32_t name_id; /* The name's id in NAMES_LABEL. */
    uint32_t type;    /* An index into effect_types[]. */
    bool bypass;
    uint32_t sidechain;            /* The bus that keys the effect, or NO_ID. */
    const struct impulse *impulse; /* This is NULL unless the type needs one. */
    float settings[FOLEYD_MAX_SETTINGS];
    const struct routing *modulate; /* One routing for each setting, or NULL. */
};

struct send_def {
    uint32_t bus; /* A channel strip sends to each bus at most once. */
    float level;  /* The level is in dB. */
};

struct channel_strip {
    const struct effect_def *effects;
    const struct send_def *sends;
    uint32_t effect_count, send_count;
};

/* Whether two effects, from different versions of a project, have the same type and name. */
bool effect_matches(const struct effect_def *a, const struct effect_def *b);

/* These return the index of the matching effect, or of the send to `bus`, or else NO_ID. */
uint32_t channel_strip_find_effect(const struct channel_strip *strip,
                                   const struct effect_def *like);
uint32_t channel_strip_find_send(const struct channel_strip *strip, uint32_t bus);
