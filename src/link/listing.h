/* What the engine tells of its voices and plays, and of why one play is as loud as it is.
 * The control side allocates a listing; the engine fills it within one block. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/vec3.h"

enum { MAX_LISTED_DEPTH = 8, MAX_CAUSES = 96 };

/* In a list of plays, only the first group is filled in. */
struct voice_record {
    const struct model *model; /* the play's */
    uint32_t play, event;
    uint32_t emitter; /* a handle, or NO_ID */
    uint32_t voices;  /* of the play */
    float age;        /* seconds */
    uint8_t state;

    bool fading, loops, spatial;
    uint8_t listener;
    uint16_t depth;                  /* containers above it */
    uint32_t path[MAX_LISTED_DEPTH]; /* which child it is of each, from the event's root down */
    uint32_t id, clip;
    float gain, semitones, importance;
    float time; /* in the file's seconds */
    struct vec3 position;
    float distance, spatial_gain, pan;
};

/* Each names what its `source` is, if it has one. */
enum cause {
    CAUSE_CLASS,
    CAUSE_NODE,      /* the node's depth on the voice's path */
    CAUSE_ENVELOPE,  /* likewise */
    CAUSE_FADE,      /* likewise */
    CAUSE_CURVE,     /* a parameter */
    CAUSE_BLEND,     /* a parameter */
    CAUSE_MODULATOR, /* a modulator */
    CAUSE_PLAY,
    CAUSE_EMITTER,
    CAUSE_DISTANCE,
    CAUSE_PORTAL, /* a portal */
    CAUSE_EAR,    /* a portal */
    CAUSE_WALL,   /* the zone that the play is in */
    CAUSE_INDOORS,
    CAUSE_CONE,
    CAUSE_LISTENER, /* a listener */
    CAUSE_BUS,      /* a bus */
    CAUSE_MUTE,     /* a bus */
    CAUSE_SOLO,     /* the bus that is soloed */
};

struct level_cause {
    enum cause cause;
    uint32_t source;
    float db;
};

/* An explanation has one record, of the play's loudest voice. */
struct listing {
    uint32_t cause_count;
    struct level_cause causes[MAX_CAUSES];
    uint32_t count, capacity;
    struct voice_record records[];
};
