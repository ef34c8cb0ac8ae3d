/* A listing describes the engine's voices or plays, or explains why one play is as loud as it is.
 * The control side allocates it, and the engine fills it on one frame. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/vec3.h"

enum { MAX_LISTED_DEPTH = 8, MAX_CAUSES = 96 };

/* In a list of plays, only the first group is filled in. */
struct voice_record {
    const struct model *model; /* The play runs under this model. */
    const struct event_def *def;
    uint32_t play;
    uint32_t emitter; /* This is a handle, or NO_ID. */
    uint32_t voices;  /* The play has this many voices. */
    float age;        /* The age is in seconds. */
    uint8_t state, priority;

    bool fading, loops, spatial;
    uint8_t listener;
    uint16_t depth;                  /* This many containers lie above the clip. */
    uint32_t path[MAX_LISTED_DEPTH]; /* These index each one's children, from the root down. */
    uint32_t id, clip;
    float gain, semitones, importance;
    float time; /* The time is in the file's own seconds. */
    struct vec3 position;
    float distance, spatial_gain, pan;
};

/* The comments say what a cause's `source` identifies, if anything. */
enum cause {
    CAUSE_CLASS,
    CAUSE_NODE,      /* The source is the node's depth on the voice's path. */
    CAUSE_ENVELOPE,  /* The source is such a depth. */
    CAUSE_FADE,      /* The source is such a depth. */
    CAUSE_CURVE,     /* The source is a parameter. */
    CAUSE_BLEND,     /* The source is a parameter. */
    CAUSE_MODULATOR, /* The source is a modulator. */
    CAUSE_PLAY,
    CAUSE_EMITTER,
    CAUSE_DISTANCE,
    CAUSE_PORTAL, /* The source is a portal. */
    CAUSE_EAR,    /* The source is a portal. */
    CAUSE_WALL,   /* The source is the zone that the play is in. */
    CAUSE_INDOORS,
    CAUSE_CONE,
    CAUSE_LISTENER, /* The source is a listener. */
    CAUSE_BUS,      /* The source is a bus. */
    CAUSE_MUTE,     /* The source is a bus. */
    CAUSE_SOLO,     /* The source is the bus that is soloed. */
    /* These limits keep a voice virtual, and change no level. */
    CAUSE_VOICES, /* The source is the bus that has the limit, or NO_ID for the project. */
    CAUSE_MAX_PLAYERS,
};

struct level_cause {
    enum cause cause;
    uint32_t source;
    float db;
};

/* A long list is taken a page at a time, so that no block runs long. A page holds whole plays,
 * oldest first. All zeroes asks for the first. */
struct listing_page {
    uint64_t next_serial; /* The page begins with this play. The engine leaves 0 after the last. */
    uint64_t last_serial; /* Later plays were posted after the list was begun. */
    uint32_t next_index;  /* The next play had this index in its pool, and this many records. */
    uint32_t next_records;
    uint32_t earlier_records; /* The control side counts those of the pages before. */
};

/* An explanation has one record, of one voice. */
struct listing {
    struct listing_page page;
    uint32_t cause_count;
    struct level_cause causes[MAX_CAUSES];
    uint32_t count, capacity;
    struct voice_record records[];
};

/* Room for an explanation that is made without being asked for. */
union explanation_room {
    struct listing listing;
    char bytes[sizeof(struct listing) + sizeof(struct voice_record)];
};
