/* A play is one posted event, from its post to its end. It is made of parts, each declared by the
 * module that looks after it. This folder knows nothing of nodes: nodes/tree.h extends a play with
 * its tree. */
#pragma once

#include "engine/plays/groups.h"
#include "engine/plays/history.h"
#include "engine/plays/invalidation.h"
#include "engine/plays/parameters.h"
#include "engine/plays/play_strip.h"
#include "engine/plays/ranking.h"
#include "engine/plays/travel.h"
#include "engine/plays/voice_pool.h"
#include "engine/space/explain.h"
#include "engine/world/world.h"

/* One version of the project, as plays use it. It lasts for as long as it has users. */
struct live_version {
    const struct model *model;
    struct submix_pool *submixes;
    uint32_t users; /* This many plays, voices and submixes use the version. */
};

/* A play's clock counts frames, and stands still while the play is paused. */
struct play_clock {
    int64_t lag; /* The clock is this far behind the engine's. */
    int64_t started_at;
    int64_t paused_at, posted_at; /* These two are on the engine's clock. */
    bool is_paused, has_started;
};

/* What the post, later messages and actions have asked for. */
struct play_settings {
    struct glide values[PROPERTY_COUNT];
    struct locals locals;
    struct client_routing *routing; /* This is usually NULL. */
    bool paused, is_held_virtual;
    bool has_priority; /* The post has given a priority in place of the event's. */
    uint8_t priority;

    double delay; /* This is in frames. */
    enum quantize quantize;
    double start_seconds; /* The sound starts this far in. */
};

/* How a play has had to wait for its audio. engine/nodes/loading.c writes this. */
struct play_loading {
    const struct clip *awaited;    /* This is NULL unless the play is waiting now. */
    const struct clip *unreadable; /* The poster was last told of this clip. */
    uint8_t unreadable_count;
    bool has_waited;
};

/* What the trace last said of a play. engine/update/tracer.c writes all but the placement. */
struct play_trace {
    struct placement_level placement; /* Each refresh leaves that of the loudest part here. */
    uint32_t epoch;
    uint32_t explained_at; /* These are the low bits of a frame. */
    float gain;
    uint8_t state, explained_state;
};

struct play {
    struct table_entry entry; /* Plays are found by their keys. */
    uint64_t serial;          /* Serials count posts from 1. A play that has ended has 0. */
    struct plays *plays;
    struct world *world;
    const struct event_def *event;
    struct live_version *version; /* The event belongs to this version. */
    uint32_t real_voices;
    struct bus *bus;
    struct emitter *emitter; /* This may be NULL. */
    struct node *top;        /* This is NULL until the play is admitted. */
    bool is_stopping;        /* Its top node is stopping. */
    bool is_spatial;         /* Its last placement was spatial. */
    bool is_binaural;        /* This keeps the value that the event had at the post. */
    bool holds_mix;
    enum drop_reason drop_reason; /* This says why a queued play is ending without a start. */

    struct play_refresh refresh;
    struct play_parameters parameters;
    struct play_clock clock;
    struct play_settings settings;
    struct play_rank rank;
    struct voice_claim claim;
    struct play_strip strip;
    struct play_trace trace;
    struct source source;

    /* A refresh seldom needs anything from here on. */
    struct group_membership membership;
    struct play_loading loading;
    struct play_travel travel;
    struct patch_samples samples;
    struct list among_all, of_event, on_emitter;
};

/* The modulation at the root of an event, which most clips of all its plays share. */
struct shared_modulation {
    struct modulation modulation;
    const struct event_def *event;
    uint64_t stamp;
};

struct event_state {
    struct list plays;      /* The oldest is first. */
    uint32_t counted;       /* This many count against the event's limit. */
    struct locals selected; /* Actions have given the event these labels. */
    struct shared_modulation shared;
};

struct plays {
    struct world *world;
    struct live_version *version; /* New plays start under this version. */
    struct event_state *events;   /* They are indexed by id. */
    bool has_selections;          /* An action has given some event a label. */

    struct pool pool;
    struct table table;
    struct list all; /* The oldest is first. */
    uint64_t posted;
    uint64_t waits; /* This many plays have had to wait for their audio. */

    struct refresh_queues queues;
    struct parameter_store parameters;
    struct ranking ranking;
    struct voice_pool voice_pool;
    struct groups groups;
    struct history history;
    struct travel travel;
    struct list with_submix;
};

/* Each play has `play_size` bytes, which begin with its struct play. */
void plays_init(struct plays *plays, struct arena *arena, struct world *world, size_t play_size);

/* Makes the states for ids below `count`. This is not for the audio thread. */
struct event_state *event_states_create(struct arena *arena, uint32_t count);

/* Gives all plays of the event a label for the selector, or with NO_ID takes it away. */
void event_select_label(struct plays *plays, uint32_t event, uint32_t selector, uint32_t label);

/* The pool must have room. The rest of the play's bytes are zeroed. */
struct play *play_create(struct plays *plays, uint32_t key, const struct event_def *event,
                         struct emitter *emitter);
/* The play must have no nodes, and must have left the voice pool and its group. */
void play_free(struct play *play);

/* Returns the latest play with that key, and then the one that it replaces, or NULL. */
struct play *play_find(const struct plays *plays, uint32_t key);
struct play *play_predecessor(const struct play *play);

static inline uint32_t play_key(const struct play *play)
{
    return (uint32_t)play->entry.key;
}

/* No command can reach the play by its key any more, but its reports still carry that key. */
void play_give_up_name(struct play *play);

static inline bool play_has_given_up_name(const struct play *play)
{
    return play->entry.key > UINT32_MAX;
}

/* Returns NO_ID if the play has no emitter, or one that has been removed. */
static inline uint32_t play_emitter_handle(const struct play *play)
{
    return play->emitter && !play->emitter->is_removed ? play->emitter->handle : NO_ID;
}

static inline struct report play_report_of(const struct play *play, enum report_type type,
                                           uint32_t detail)
{
    return (struct report){type, play_key(play), play->event->id, detail, .def = play->event};
}

/* Tells the trace which play the next report is of, and when. Keys alone may be shared. */
static inline void play_stamp_report(const struct play *play)
{
    struct world *world = play->world;
    if (world->reports.trace_epoch)
        reports_send(&world->reports,
                     (struct report){REPORT_STAMP, play_key(play), play->event->id,
                                     (uint32_t)world->clock.now,
                                     .stamp = {(uint32_t)play->serial, play_emitter_handle(play)}});
}

/* Returns whether the report was sent. */
static inline bool play_send_report(const struct play *play, struct report report)
{
    play_stamp_report(play);
    return reports_send(&play->world->reports, report);
}

static inline void play_report(const struct play *play, enum report_type type, uint32_t detail)
{
    play_send_report(play, play_report_of(play, type, detail));
}

static inline void play_report_marker(const struct play *play, const char *name)
{
    play_send_report(play,
                     (struct report){REPORT_MARKER, play_key(play), play->event->id, .text = name});
}

static inline int play_priority(const struct play *play)
{
    return play->settings.has_priority ? play->settings.priority : play->event->priority;
}

/* Returns how important the play is if its loudest clip has that gain. */
static inline float play_importance(const struct play *play, float gain)
{
    return gain * MAX((float)play_priority(play) / 255.0f, 0.125f);
}

/* Takes or gives up the play's hold on its event's mix, if there is one. */
void play_hold_mix(struct play *play, bool holds);

/* If a reload has replaced the event states and buses, every play must join the new ones. */
void play_move_to_new_tables(struct play *play, struct event_state *previous_states);

/* Moves the play to the latest version, in which its event and all that it reads are the same. */
void play_move_to_latest_version(struct play *play);

/* Moves the play to its event in the latest version. */
void play_redefine(struct play *play, const struct event_def *event);

/* Time */

static inline int64_t play_now(const struct play *play)
{
    const struct play_clock *clock = &play->clock;
    return (clock->is_paused ? clock->paused_at : play->world->clock.now) - clock->lag;
}

/* Returns the play's frame at which the next block starts. */
static inline int64_t play_next_block(const struct play *play)
{
    return play_now(play) + clock_block_end(&play->world->clock) - play->world->clock.now;
}

static inline double play_frames(const struct play *play, double seconds)
{
    return clock_frames(&play->world->clock, seconds);
}

static inline bool play_starts_now(const struct play *play)
{
    return play_now(play) == play->clock.started_at;
}

/* Nothing of a new play has been heard yet, so nothing about it needs smoothing. */
static inline bool play_is_new(const struct play *play)
{
    return !play->clock.has_started || play_starts_now(play);
}

void play_start_clock(struct play *play);
void play_pause_clock(struct play *play, bool is_paused);

/* Sound */

static inline bool play_is_modulated(const struct play *play)
{
    return play->event->modulated || play->settings.routing;
}

/* Returns the play's own values and its emitter's, which act as the parent of its whole sound. */
struct properties play_properties(const struct play *play, struct listing *explanation);

/* Returns how far the listeners must have moved in all before that concerns the play. */
static inline double play_heeds_listeners_from(const struct play *play)
{
    return play->parameters.has_built_ins ? -INFINITY
           : play->is_spatial             ? play->refresh.far_until
                                          : INFINITY;
}

static inline struct pose play_pose(const struct play *play)
{
    return source_pose(&play->source, &play->world->space.listeners);
}

/* Says which part of a play is to be placed. */
struct play_part {
    uint32_t copy;                    /* This is as for source_placement(). */
    const struct source_point *point; /* If this is not NULL, the part sounds from there instead. */
};

/* No two parts of a play have the same key at one time. */
static inline uint32_t play_part_key(struct play_part part)
{
    return part.point ? part.point->key : part.copy;
}

struct placement play_placement(struct play *play, struct play_part part);

/* Gives the same, but starts no glide from one of the play's positions to another. */
struct placement play_query_placement(struct play *play, struct play_part part);

/* Invalidates the plays whose placements the space has changed. Call it after using the space. */
void plays_take_space_changes(struct plays *plays);
