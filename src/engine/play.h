/* A play: one posted event, from its post to its end. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/heap.h"
#include "base/list.h"
#include "base/pool.h"
#include "base/table.h"
#include "base/vec3.h"
#include "engine/glide.h"
#include "engine/key_off.h"
#include "engine/modulation/influence.h"
#include "engine/pace.h"
#include "engine/rooms/earshot.h"
#include "engine/space/easing.h"
#include "engine/tempo.h"
#include "engine/variables.h"
#include "link/report.h"
#include "model/model.h"

struct play {
    struct table_entry entry; /* by its key */
    uint64_t serial;          /* from 1, in the order of posting; 0 once it is gone */
    struct engine *engine;
    struct understudy *version; /* that it sounds by, and its model */
    const struct model *model;
    const struct event_def *event;
    struct bus *bus;
    struct emitter *emitter;
    struct node *top;

    /* refresh.c; first, since a virtual play's turn looks at little else */
    struct list attention, roused;
    uint64_t seen, refreshed_in;
    double far_until;
    bool attentive, jolted, spatial;
    bool rides;     /* nothing but its modulators has moved since its last full refresh */
    bool is_steady; /* as it last contended, but for its clips' levels */
    uint32_t watchers;
    struct list unsettled, fresh, watching;
    int64_t jolted_at, settles_at;
    int64_t restless_until; /* on the engine's clock: the rooms have it on its way somewhere */
    struct list trails;
    uint64_t impression; /* inherit_plays.c */
    struct heap_entry appointment;

    /* heard.c */
    struct heard *heard;
    bool has_built_ins, values_changed, values_move;
    int64_t heard_at;
    uint64_t heard_stamp;

    /* Its clock: see play_now(). */
    int64_t lag, paused_at, started_at;
    bool paused, started;
    int64_t posted_at; /* on the engine's */

    /* How it starts. */
    double delay; /* frames */
    enum quantize quantize;
    double skip; /* seconds into its sound */

    /* What clients and actions have set. */
    struct glide values[PROPERTY_COUNT];
    struct locals locals;
    struct vec3 position;
    struct rerouting *rerouting; /* or NULL */
    bool has_position, told_to_pause, held;

    /* ranking.c and admission.c */
    struct contender *contender; /* NULL unless it wants a voice */
    uint32_t wanted;             /* real voices */
    float importance, distance;
    bool granted, outranked, admitted, counted, stolen;
    struct heap_entry victim;
    struct list in_doubt;

    struct pace pace;
    struct grid grid;
    struct node *timeline; /* the one that is running */
    int64_t anticipate_at;
    struct key_offs key_offs;

    struct submix *submix;
    float submix_gain; /* its distance loss, if that comes after its effects; else 1 */
    bool holds_mix;

    struct easing easing;
    struct handover handover;
    struct exposure *exposure; /* of an environmental one */
    struct afterglow afterglow;
    uint32_t copies, clips;
    int64_t stepped_in; /* the block that `steps` counts for */
    float steps;
    struct list all, of_event, on_emitter;
};

/* What the plays of one event share. */
struct event_state {
    struct list plays; /* oldest first */
    uint32_t counted;  /* against its limit */
    struct locals selected;
    struct shared_influence shared;
};

struct plays {
    struct pool pool;
    struct table table;
    struct list all, with_tempo; /* oldest first */
    struct event_state *events;  /* by id */
    bool any_selected;           /* an action has given some event a label */
    struct play *pending;        /* posted, and open to further sets before it is judged */
    bool post_failed;            /* the last one, so its keys are for nobody */
    uint32_t claimed;            /* voices, real or virtual; each play has at least one */
    uint32_t loops;
    uint64_t posted, dropped;
};

void plays_init(struct engine *engine);
void event_states_init(struct engine *engine);

/* The latest with that key, or NULL; and then the one that it replaces. */
struct play *play_find(const struct engine *engine, uint32_t key);
struct play *play_predecessor(const struct play *play);

/* No command reaches it by its key any more, but its reports still have that key. */
void play_give_up_name(struct play *play);

static inline bool play_has_given_up_name(const struct play *play)
{
    return play->entry.key > UINT32_MAX;
}

/* The play is pending until it is admitted or dropped. NULL if the control side is too far behind
 * to be told of its end. */
struct play *play_post(struct engine *engine, uint32_t key, const struct event_def *event,
                       struct emitter *emitter);
/* The second also runs its nodes, so it is not for use within one. */
void plays_admit(struct engine *engine);
void plays_commit(struct engine *engine);

/* Whether a later play under its name is about to start on this frame. */
bool play_is_superseded(const struct play *play);
/* For its top node, when its wait is over and when its sound is. */
void play_begin(struct play *play);
void play_finish(struct play *play);

/* Counts a node's start. False if there have been too many: then the play has been freed. */
bool play_take_step(struct play *play, double at);
bool play_is_short_of_steps(const struct play *play);
void play_count_clip(struct play *play, int change, bool loops);
void play_report(const struct play *play, enum report_type type, uint32_t detail);

/* Takes or gives up its hold on its event's mix, if that has one. */
void play_hold_mix(struct play *play, bool holds);

/* Several copies at once have no one distance. */
static inline bool play_loses_distance_late(const struct play *play)
{
    return play->event->strip.effect_count > 0 &&
           play->event->multi_position == MULTI_POSITION_SINGLE;
}

static inline bool play_is_modulated(const struct play *play)
{
    return play->event->modulated || play->rerouting;
}

/* What its priority multiplies its gain by, to give its importance. */
static inline float play_weight(const struct play *play)
{
    return MAX(play->event->priority / 255.0f, 0.125f);
}

/* transport.c: what can be done to a living play. */

void play_stop(struct play *play);
/* With negative seconds, the same as play_stop(). */
void play_fade_out(struct play *play, double seconds);
void play_steal(struct play *play);
bool play_is_stopping(const struct play *play);

/* Why all its voices are virtual by somebody's wish, or STATE_REAL. */
enum voice_state play_hush(const struct play *play);
/* Call it when that may have changed. It freezes or thaws the play. */
void play_update_hush(struct play *play);

/* Seconds: its timeline's cursor, else its own time. */
double play_time(const struct play *play);
void play_seek(struct play *play, double seconds);

/* For a node that has started or moved on: if its emitter has been removed, or its play has given
 * up its name, it may not go on for ever. */
void play_check_orphan(struct node *node);

enum voice_state play_state(const struct play *play);
