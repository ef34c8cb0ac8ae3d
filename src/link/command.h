/* A command is what the control side asks of the engine. It holds only ids and numbers, which have
 * been checked and clamped. The engine writes its answer into the command, which travels back. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/heap.h"
#include "base/macros.h"
#include "base/vec3.h"
#include "model/mixer_value.h"
#include "model/node.h"

enum { MAX_EMITTERS = CAPACITY_OF(65536), MAX_EMITTER_VALUES = CAPACITY_OF(262144) };
enum { MAX_EVENT_FADERS = CAPACITY_OF(131072) };
enum { MAX_POSITIONS = 64, MAX_LISTENERS = 8 };
/* So many plays may wait in one queue of a group, and in all queues together. */
enum { MAX_QUEUED = 256, MAX_QUEUED_IN_ALL = 4096 };
enum { MAX_ROUTE_POINTS = MAX_POSITIONS + 2 };

/* A play's key is its number if it is unnamed, or this bit with its name's handle. */
#define PLAY_NAMED (UINT32_C(1) << 31)

/* Each operation has a row in link/operation.c, and a handler in engine/operations/. */
enum operation {
    OP_NOTHING,   /* It keeps a place in the order for something that the control side does. */
    OP_POST,      /* `id` is the event, `seconds` its delay, and `subject` the play to sync to. */
    OP_STOP,      /* `id` may limit it to one event's plays, and `seconds` may give a fade. */
    OP_REMOVE,    /* It removes an emitter or a listener. */
    OP_PROPERTY,  /* `which` is an enum property. */
    OP_FLAG,      /* `which` is an enum flag. */
    OP_VECTOR,    /* `which` is an enum vector. */
    OP_POSITIONS, /* `list` holds struct vec3. A query has room for MAX_POSITIONS. */
    OP_WEIGHT,
    OP_ZONE,     /* `id` is the zone of an emitter or a listener, or NO_ID for none. */
    OP_VARIABLE, /* `id` is a parameter, with `number`, or a selector, with `label`. */
    OP_CLEAR_VARIABLE,
    OP_TIME,
    OP_BEAT, /* The answer is in `beat`. */
    OP_KEY_OFF,
    OP_STATE,
    OP_WHY, /* This and the next two fill `listing`. With no play, it is for the voice `id`. */
    OP_LIST_VOICES,
    OP_LIST_PLAYS,
    OP_CONTROL, /* `id` is a control, and `number` is in its units. */
    OP_CLEAR_CONTROL,
    OP_MODULATOR,
    OP_BYPASS,
    /* `which` is the property or ROUTING_OF_EFFECT, and `list` holds one struct routing_list. In
     * the global scope, it is a query about the event `id`. */
    OP_ROUTING,
    OP_RUN_GENERATOR, /* A `number` of 1 starts the generator, and 0 stops it. */
    OP_GENERATOR_SETTING,
    OP_DEBUG_GENERATOR, /* `list` holds one struct generator_debug. */
    OP_MIX_ACTIVE,
    OP_SOLO_MIX,
    OP_RESET_MIX,
    OP_STAGES, /* `list` holds all of a mix's struct stage_def, with room for every control. */
    OP_STAGE,  /* `id` is the control, and `which` is an enum stage_part. */
    OP_SEND,   /* `id` is an index among the bus's sends. */
    OP_EFFECT, /* `id` is an index among the bus's effects. */
    OP_METER,
    OP_OPENING,      /* `id` is a portal. */
    OP_EAR,          /* `id` is a portal, or NO_ID to take the ear away. */
    OP_HEAR,         /* It fills `snapshot`. */
    OP_ROUTE,        /* `list` holds struct vec3, with room for MAX_ROUTE_POINTS. */
    OP_SCENE,        /* It fills `scene`. */
    OP_STAT,         /* `which` is an enum engine_stat. */
    OP_READY,        /* `id` is the event. */
    OP_LENGTH,       /* `id` is the event. */
    OP_SUBTITLE,     /* `id` is the event, and the answer is in `text`. */
    OP_EVENT_FADER,  /* `id` is the event, and `which` is an enum property. */
    OP_LIST_CHANGES, /* It fills `changes`. */
    OP_REVERT_FADER, /* This reaches a dormant fader too. `subject` is the bank of event `id`. */
    OP_COUNT_CHANGES,
    OP_GROUP, /* `id` is the group, and `which` is an enum group_request. */
    OP_SEED,
    OP_HEADPHONES, /* A set has `headphones`, and a query is answered in `number`. */
    OP_INSTALL,    /* It must end its batch. `which` is an enum install_kind. */
    OP_BANK,       /* It installs `version`, unless that is NULL, for the bank `id`. */
    OP_COUNT
};

/* The scope says whom a command is for. From SCOPE_BUS on, `subject` says which one. */
enum scope { SCOPE_GLOBAL, SCOPE_PLAY, SCOPE_EMITTER, SCOPE_BUS, SCOPE_LISTENER, SCOPE_MIX };

enum access { ACCESS_SET, ACCESS_GET, ACCESS_GET_NOW };
enum flag { FLAG_PAUSED, FLAG_VIRTUAL, FLAG_MUTE, FLAG_SOLO };
enum vector { VECTOR_POSITION, VECTOR_VELOCITY, VECTOR_FORWARD, VECTOR_UP, VECTOR_COUNT };

enum group_request { GROUP_SKIP, GROUP_STOP, GROUP_COUNT_QUEUED };

/* What becomes of the live values when a new version of the project is installed. */
enum install_kind {
    INSTALL_EDIT,  /* Each stays, unless the project's own value for it has been edited. */
    INSTALL_RESET, /* None stays. */
    INSTALL_SAME,  /* All stay, since any edits were made from them, by a save. */
};

enum engine_stat {
    STAT_REAL,
    STAT_VIRTUAL,
    STAT_FREE,
    STAT_LOOPS,
    STAT_BUDGET,
    STAT_POOL,
    STAT_PLAYS,
    STAT_EMITTERS,
    STAT_STOLEN,
    STAT_DROPPED,
    STAT_DEFERRED,
    STAT_LOST,
    STAT_ROUTES,
    STAT_WAITS,
    STAT_TIME,
};

/* This is what a voice or a play is doing. If it is virtual for several reasons, the first counts.
 */
enum voice_state {
    STATE_REAL,
    STATE_STOPPING,
    STATE_BUS_PAUSED,
    STATE_EMITTER_PAUSED,
    STATE_PAUSED,
    STATE_LOADING,
    STATE_HELD,
    STATE_PAST_MAX_DISTANCE,
    STATE_UNHEARD,
    STATE_SILENT_LAYER,
    STATE_SILENT,
    STATE_STARVED,
    STATE_OVER_CAP,
    STATE_QUEUED,
    STATE_WAITING, /* The play has no voice. */
    STATE_ENDED,
};

enum outcome {
    OUTCOME_DONE,
    OUTCOME_SKIPPED, /* There was nothing to do, which is no error. */
    OUTCOME_ENDED,
    OUTCOME_ABSENT,      /* There is no such emitter, listener, stage or sound. */
    OUTCOME_NOT_CARRIED, /* The play's event does not use the parameter. */
    OUTCOME_HELD,        /* The parameter has `hold`, and the play has started. */
    OUTCOME_NO_TEMPO,
    OUTCOME_FULL,
    OUTCOME_OUTDATED, /* A reload has changed what the command names. */
};

enum reroute { REROUTE_INHERIT, REROUTE_UNION, REROUTE_OVERRIDE, REROUTE_DISABLE };
enum { MAX_REROUTED = 16 };
/* With this as its `which`, a query is about `setting` of the bus's effect `id`. */
enum { ROUTING_OF_EFFECT = PROPERTY_COUNT };

/* A set names at most MAX_REROUTED modulators. An answer names all in force, as far as they fit. */
struct routing_list {
    enum reroute how;
    uint32_t count, modulators[4 * MAX_REROUTED];
};

struct generator_debug {
    bool running;
    float n, seconds;
    float values[FOLEYD_MAX_DEBUG_VALUES];
};

/* Both are amplitudes. */
struct levels {
    float peak, rms;
};

#define NO_SECONDS (-1.0)

struct command {
    uint8_t operation, scope, access, which;
    uint8_t setting;   /* This indexes an effect's or a generator's, or is SETTING_BYPASS. */
    bool from_pattern; /* The command creates nothing, and skips what does not exist. */
    bool with_post;    /* The command comes from a key of the post before it. */
    bool begins_packet;
    bool continues_message; /* A capture records it with the command before it. */
    uint32_t play;          /* This is a key, or NO_ID. */
    uint32_t emitter;       /* This is a handle below MAX_EMITTERS, or NO_ID. */
    uint32_t subject, id;
    double seconds; /* This is the length of a glide, fade or delay, or NO_SECONDS. */
    union {
        double number;
        uint32_t label;
        uint64_t seed;
        uint64_t packet; /* The control side numbers packets, and the command came in this one. */
        struct vec3 vector;
        struct {
            void *items;
            uint32_t count;
        } list;
        struct levels levels;
        struct bar_and_beat beat;
        struct listing *listing;
        struct snapshot *snapshot;
        struct change_listing *changes;
        struct scene_listing *scene;
        struct model_version *version;
        const char *text; /* The text belongs to the model that the command ran under. */
        struct {
            enum quantize quantize; /* QUANTIZE_NONE leaves it to the event. */
            bool has_priority;
            uint8_t priority;
        } post;
        struct {
            struct headphones *loaded; /* This is NULL while no head has been read. */
            bool is_on;
        } headphones;
    };

    /* The engine writes the rest. */
    uint8_t outcome;
    bool made_emitter : 1, made_stage : 1;
    bool moved_values; /* The command is a query that has brought new values into force. */
    bool ends_part;    /* The rest of the batch comes back later. */
    /* The engine had sent this many reports, so replies and notices can keep their order. */
    uint32_t reports_before;
};

/* A batch's commands act in order on one frame. If that would hold up the sound, they run and come
 * back in parts. The control side allocates a batch, and frees it when its last part is back. */
struct batch {
    int64_t frame; /* A frame that has passed means at once. */
    struct command *commands;
    uint32_t count;
    const struct model *checked_by;

    /* The engine writes the rest. */
    const struct model *model; /* The commands ran under this model. */
    int64_t ran_at;            /* The first command ran on this frame. */
    struct heap_entry due;
    uint32_t next; /* This command runs next. */
};
