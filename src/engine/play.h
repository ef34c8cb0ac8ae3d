/* A play: one posted event, from its post to its end. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/list.h"
#include "base/pool.h"
#include "base/table.h"
#include "base/vec3.h"
#include "engine/glide.h"
#include "engine/mixer/playhead.h"
#include "engine/space/placement.h"
#include "engine/variables.h"
#include "link/report.h"
#include "model/model.h"

struct play {
    struct table_entry entry; /* by its key */
    struct engine *engine;
    const struct model *model;
    const struct event_def *event;
    struct bus *bus;
    struct emitter *emitter;
    struct node *top;
    struct list all, on_emitter;

    /* Its clock: see play_now(). */
    int64_t lag, paused_at, started_at;
    bool paused, started;
    double delay;           /* frames from its post to its start */
    double skip;            /* seconds into its sound at which it starts */
    struct playhead cursor; /* how far into its sound it is, in the engine's frames */
    float cursor_semitones;
    uint32_t copies;

    /* What clients have set. */
    struct glide values[PROPERTY_COUNT];
    struct locals locals;
    struct vec3 position;
    bool has_position;

    /* heard.c */
    struct heard *heard;
    int64_t heard_at;
    bool has_built_ins, values_changed, values_move;

    /* refresh.c */
    struct list attention, roused, unsettled, fresh, watching;
    uint32_t watchers;
    uint64_t seen, refreshed_in;
    bool attentive, jolted, spatial;
    int64_t jolted_at, settles_at;
    double far_until;
    struct handover handover;

    /* ranking.c */
    struct list contending;
    uint32_t wanted; /* real voices */
    float importance;
    bool granted, outranked;

    uint32_t clips;
    int64_t stepped_in; /* the block that `steps` counts for */
    float steps;
};

struct plays {
    struct pool pool;
    struct table table;
    struct list all;      /* oldest first */
    struct play *pending; /* posted, and open to further sets before it makes its choices */
    bool post_failed;     /* the last one, so its keys are for nobody */
    uint32_t claimed;     /* voices, real or virtual; each play has at least one */
    uint32_t loops;
    uint64_t dropped;
};

void plays_init(struct engine *engine);

/* The latest with that key, or NULL; and then the one that it replaces. */
struct play *play_find(const struct engine *engine, uint32_t key);
struct play *play_predecessor(const struct play *play);

/* The play is pending until plays_commit(). NULL if the control side is too far behind to be told
 * of its end. */
struct play *play_post(struct engine *engine, uint32_t key, const struct event_def *event,
                       struct emitter *emitter, double delay_seconds);
void plays_commit(struct engine *engine);

/* For its top node, when its delay is over and when its sound is. */
void play_begin(struct play *play);
void play_finish(struct play *play);

/* Counts a node's start. False if there have been too many: then the play has been freed. */
bool play_take_step(struct play *play, double at);
void play_count_clip(struct play *play, int change, bool loops);
void play_report(const struct play *play, enum report_type type, uint32_t detail);

void play_stop(struct play *play);
void play_fade_out(struct play *play, double seconds);
bool play_is_stopping(const struct play *play);
bool play_is_endless(const struct play *play);

/* Freezes or thaws it, as its emitter now says. */
void play_update_pause(struct play *play);

/* The event's own pitch, which sets the pace of its time: that of `root`, the top's child. */
float play_semitones(const struct play *play, const struct node *root);
double play_time(const struct play *play);
void play_seek(struct play *play, double seconds);

enum voice_state play_state(const struct play *play);
