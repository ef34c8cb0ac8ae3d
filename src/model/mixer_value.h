/* A mixer value is one that a project file states and a client can set. This names one by ids, so
 * that the name holds in every version of the project. */
#pragma once

#include <stdint.h>

#include "model/modulation.h"

/* The comments say what `owner` and `member` are ids of. */
enum mixer_value_kind {
    MIXER_NONE,
    MIXER_BUS_PROPERTY, /* A bus. `which` is an enum property. */
    MIXER_BUS_MUTE,     /* A bus. */
    MIXER_SEND,         /* A bus, and the bus that it sends to. */
    MIXER_EFFECT,       /* A bus, and the name of its effect. */
    MIXER_STAGE,        /* A mix, and a control. `which` is an enum stage_part. */
    MIXER_GENERATOR,    /* A generator. */
    MIXER_BYPASS,       /* A modulator. */
    MIXER_EVENT,        /* An event, and its bank. `which` is an enum property. */
    MIXER_KIND_COUNT
};

enum stage_part { STAGE_PART_VALUE, STAGE_PART_ATTACK, STAGE_PART_RELEASE, STAGE_PART_COUNT };
enum { SETTING_BYPASS = FOLEYD_MAX_SETTINGS };

/* Members that a kind does not use are 0. */
struct mixer_value {
    uint32_t owner, member;
    uint8_t kind, which;
    uint8_t setting; /* This indexes an effect's or a generator's, or is SETTING_BYPASS. */
};

/* A mixer value whose live number differs from the project's. */
struct mixer_change {
    struct mixer_value value;
    float project, live;
    float seconds_left; /* A glide to `live` has this long to go. */
    float reached;      /* It has come this far. */
};

static inline float stage_part_of(const struct stage_def *stage, enum stage_part part)
{
    return part == STAGE_PART_VALUE    ? stage->value
           : part == STAGE_PART_ATTACK ? stage->attack
                                       : stage->release;
}
