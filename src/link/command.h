/* What the control side asks of the engine: ids and numbers, already checked and clamped.
 * The engine writes its answer into the command, which then travels back. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/heap.h"
#include "base/macros.h"
#include "base/vec3.h"
#include "model/node.h"

enum { MAX_EMITTERS = CAPACITY_OF(65536), MAX_EMITTER_VALUES = CAPACITY_OF(262144) };
enum { MAX_POSITIONS = 64, MAX_LISTENERS = 8 };
enum { MAX_ROUTE_POINTS = MAX_POSITIONS + 2 };

/* A play's key is its number if it is unnamed, or this bit with its name's handle. */
#define PLAY_NAMED (UINT32_C(1) << 31)

enum operation {
    OP_NOTHING,   /* keeps a place in the order for something that the control side does */
    OP_POST,      /* `id` is the event, `seconds` its delay, and `subject` the play to sync to */
    OP_STOP,      /* the scope's plays: those of event `id`, if given; over `seconds`, if given */
    OP_REMOVE,    /* an emitter or a listener */
    OP_PROPERTY,  /* `which` is an enum property */
    OP_FLAG,      /* `which` is an enum flag */
    OP_VECTOR,    /* `which` is an enum vector */
    OP_POSITIONS, /* a list of struct vec3, with room for MAX_POSITIONS if it is a query */
    OP_WEIGHT,
    OP_VARIABLE, /* `id` is a parameter, with `number`, or a selector, with `label` */
    OP_CLEAR_VARIABLE,
    OP_TIME,
    OP_KEY_OFF,
    OP_STATE,
    OP_WHY, /* these three fill `listing` */
    OP_LIST_VOICES,
    OP_LIST_PLAYS,
    OP_CONTROL, /* `id` is a control; `number` is in its units */
    OP_CLEAR_CONTROL,
    OP_MODULATOR,
    OP_BYPASS,
    OP_ROUTING,       /* `which` is the property, and the list one struct routing_list */
    OP_RUN_GENERATOR, /* starts it if `number` is 1, and stops it if 0 */
    OP_GENERATOR_SETTING,
    OP_DEBUG_GENERATOR, /* the list is one struct generator_debug */
    OP_MIX_ACTIVE,
    OP_SOLO_MIX,
    OP_RESET_MIX,
    OP_STAGES, /* all of a mix's, as a list of struct stage_def with room for every control */
    OP_STAGE,  /* `id` is the control */
    OP_SEND,   /* `id` is its place among the bus's */
    OP_EFFECT, /* likewise */
    OP_METER,
    OP_OPENING, /* `id` is a portal */
    OP_EAR,     /* likewise, or NO_ID to take it away */
    OP_HEAR,    /* fills `snapshot` */
    OP_ROUTE,   /* a list of struct vec3, with room for MAX_ROUTE_POINTS */
    OP_STAT,    /* `which` is an enum engine_stat */
    OP_SEED,
    OP_INSTALL, /* the batch's last; `which` is 1 to keep none of the live values */
    OP_COUNT
};

/* Whom a command is for. All from SCOPE_BUS on are named by `subject`. */
enum scope { SCOPE_GLOBAL, SCOPE_PLAY, SCOPE_EMITTER, SCOPE_BUS, SCOPE_LISTENER, SCOPE_MIX };

enum access { ACCESS_SET, ACCESS_GET, ACCESS_GET_NOW };
enum flag { FLAG_PAUSED, FLAG_VIRTUAL, FLAG_MUTE, FLAG_SOLO };
enum vector { VECTOR_POSITION, VECTOR_VELOCITY, VECTOR_FORWARD, VECTOR_UP, VECTOR_COUNT };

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
    STAT_TIME,
};

/* What a voice or a play is doing. Of the reasons to be virtual, the first that holds counts. */
enum voice_state {
    STATE_REAL,
    STATE_STOPPING,
    STATE_BUS_PAUSED,
    STATE_EMITTER_PAUSED,
    STATE_PAUSED,
    STATE_HELD,
    STATE_PAST_MAX_DISTANCE,
    STATE_UNHEARD,
    STATE_SILENT_LAYER,
    STATE_SILENT,
    STATE_STARVED,
    STATE_OVER_CAP,
    STATE_WAITING, /* a play that has no voice */
    STATE_ENDED,
};

enum outcome {
    OUTCOME_DONE,
    OUTCOME_SKIPPED, /* there was nothing to do, which is no error */
    OUTCOME_ENDED,
    OUTCOME_ABSENT, /* no such emitter, listener or stage */
    OUTCOME_NOT_CARRIED,
    OUTCOME_HELD,
    OUTCOME_FULL,
    OUTCOME_OUTDATED, /* what it names has changed since it was sent */
};

enum reroute { REROUTE_INHERIT, REROUTE_UNION, REROUTE_OVERRIDE, REROUTE_DISABLE };
enum { MAX_REROUTED = 16, SETTING_BYPASS = FOLEYD_MAX_SETTINGS };

/* A set has MAX_REROUTED at most. An answer has all that are in force, as far as they fit. */
struct routing_list {
    enum reroute how;
    uint32_t count, modulators[4 * MAX_REROUTED];
};

struct generator_debug {
    bool running;
    float n, seconds;
    float values[FOLEYD_MAX_DEBUG_VALUES];
};

/* As amplitudes. */
struct levels {
    float peak, rms;
};

#define NO_SECONDS (-1.0)

struct command {
    uint8_t operation, scope, access, which;
    uint8_t setting;   /* its place among an effect's or a generator's, or SETTING_BYPASS */
    bool from_pattern; /* it creates nothing, and passes over what does not exist */
    bool with_post;    /* it is a key of the post before it */
    uint32_t play;     /* a key, or NO_ID */
    uint32_t emitter;  /* a handle below MAX_EMITTERS, or NO_ID */
    uint32_t subject, id;
    double seconds; /* of a glide, fade or delay; or NO_SECONDS */
    union {
        double number;
        uint32_t label;
        uint64_t seed;
        uint64_t packet; /* the control side's number for the one that it came in */
        struct vec3 vector;
        struct {
            void *items;
            uint32_t count;
        } list;
        struct levels levels;
        struct listing *listing;
        struct snapshot *snapshot;
        struct model_version *version;
        enum quantize quantize; /* of a post; QUANTIZE_NONE leaves it to the event */
    };

    /* Written by the engine. */
    uint8_t outcome;
    bool made_emitter;
    bool ends_part; /* the rest of its batch comes back later */
    /* How many it had sent, so that replies and notices keep their order. */
    uint32_t reports_before;
};

static inline bool command_has_listing(const struct command *command)
{
    return command->operation == OP_WHY || command->operation == OP_LIST_VOICES ||
           command->operation == OP_LIST_PLAYS;
}

/* Commands that act in order on one frame, unless that would hold up the sound: then they run, and
 * come back, in parts. The control side allocates a batch and frees it when the last is back. */
struct batch {
    int64_t frame; /* one that has passed means at once */
    struct command *commands;
    uint32_t count;
    const struct model *checked_by;

    /* Written by the engine. */
    const struct model *model; /* that they were run by */
    int64_t ran_at;            /* the first of them */
    struct heap_entry due;
    uint32_t next; /* to run */
};
