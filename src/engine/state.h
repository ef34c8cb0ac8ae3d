/* The inside of the engine, for its own files. All of it belongs to the audio thread. */
#pragma once

#include <math.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/heap.h"
#include "base/random.h"
#include "engine/admission.h"
#include "engine/emitter.h"
#include "engine/engine.h"
#include "engine/history.h"
#include "engine/mixer/bus.h"
#include "engine/mixer/mixer.h"
#include "engine/mixer/submix.h"
#include "engine/modulation/modulators.h"
#include "engine/node.h"
#include "engine/nodes/joins.h"
#include "engine/play.h"
#include "engine/ranking.h"
#include "engine/refresh.h"
#include "engine/reload/dormant.h"
#include "engine/reload/reload.h"
#include "engine/reports.h"
#include "engine/rooms/earshot.h"
#include "engine/rooms/rooms.h"
#include "engine/rooms/trail.h"
#include "engine/rooms/weather.h"
#include "engine/space/listener.h"
#include "engine/streams.h"
#include "engine/variables.h"

/* Past this many commands and steps, what has not begun waits for the next block. */
enum { WORK_BUDGET = 16384 };

/* One command may walk through every play, so each thing that a walk passes counts as a glance, and
 * one that it works on as a visit. Past this many glances, even a batch that has begun waits. */
enum { GLANCE_BUDGET = 1 << 18, VISIT = 8 };

struct engine {
    struct arena arena; /* every init function takes from it, and jumps out if it runs dry */
    struct understudy *version; /* the latest, and its model */
    const struct model *model;
    struct list old_versions; /* oldest first */
    struct link *link;
    uint32_t rate, block;

    int64_t block_start;
    int64_t now; /* the frame within the block whose commands and timers are being run */
    struct heap batches;
    uint32_t work;     /* commands and steps so far in this block */
    uint64_t glances;  /* likewise */
    uint64_t deferred; /* blocks that left work for the next */

    /* Counts changes. A thing that keeps the count at its last change can be asked whether it has
     * changed since. */
    uint64_t stamp;
    uint64_t seed;
    struct random random;

    struct plays plays;
    struct admission admission;
    struct nodes nodes;
    struct joins joins;
    struct history history;
    struct emitters emitters;
    struct listeners listeners;
    struct rooms *rooms;
    struct trails trails;
    struct weather weather;
    struct earshot earshot;
    struct variables variables;
    struct modulation modulation;
    struct pool reroutings;
    struct buses buses;
    struct refresh refresh;
    struct ranking ranking;
    struct mixer mixer;
    struct list submixes;
    struct streams streams;
    struct reports reports;
    struct dormant_values dormant;
};

/* A version as the engine knows it. See reload/reload.h. */
struct understudy {
    struct model_version version;
    struct engine engine; /* has the tables for the model, and no plays */
    struct submix_store *submixes;
    const uint8_t *differences; /* by event id: from the version before */
    bool variables_differ;      /* in their types or their labels */
    bool drops_live_names;      /* It lacks something that had live values in the version before. */
    uint32_t users;             /* plays, voices and submixes */
    struct list among_old;
};

/* The engine's own steps may go on for longer than commands, so that no listing delays a note. */
static inline bool engine_is_overworked(const struct engine *engine, uint32_t work_budget)
{
    return engine->work >= work_budget || engine->glances >= 3 * GLANCE_BUDGET;
}

/* Times round to the nearest frame. */
static inline double engine_frames(const struct engine *engine, double seconds)
{
    return floor(seconds * engine->rate + 0.5);
}

/* The play's own clock, in frames, which stands still while it is paused. Nodes keep this time. */
static inline int64_t play_now(const struct play *play)
{
    return (play->paused ? play->paused_at : play->engine->now) - play->lag;
}

/* Nothing of it has been heard yet, so nothing about it need be smoothed. */
static inline bool play_is_new(const struct play *play)
{
    return !play->started || play_now(play) == play->started_at;
}

/* NO_ID if it has no emitter, or one that has lost its name. */
static inline uint32_t play_emitter_handle(const struct play *play)
{
    return play->emitter && !play->emitter->removed ? play->emitter->handle : NO_ID;
}

static inline int64_t play_next_block(const struct play *play)
{
    const struct engine *engine = play->engine;
    return play_now(play) + engine->block_start + engine->block - engine->now;
}
