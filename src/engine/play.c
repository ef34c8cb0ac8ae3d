#include "engine/play.h"

#include "engine/heard.h"
#include "engine/modulation/mixes.h"
#include "engine/state.h"

enum { MAX_STEPS = 1024 };

/* For a post that is being judged, and for the plays stolen for it that are not yet cut. */
enum { SPARE_PLAYS = 8 };

/* Catching up after a seek is finite, so it is allowed more. */
#define CATCH_UP_STEP (1.0f / 16)

void plays_init(struct engine *engine)
{
    struct plays *plays = &engine->plays;
    const struct settings *settings = &engine->model->settings;
    uint32_t capacity = settings->real_voices + settings->virtual_voices + SPARE_PLAYS;
    pool_init(&plays->pool, &engine->arena, capacity, sizeof(struct play));
    table_init(&plays->table, &engine->arena, capacity);
    list_init(&plays->all);
    list_init(&plays->with_tempo);
}

void event_states_init(struct engine *engine)
{
    uint32_t count = engine->model->names[NAMES_EVENT].count;
    engine->plays.events = ARENA_NEW(&engine->arena, struct event_state, count);
    for (uint32_t id = 0; id < count; id++) {
        list_init(&engine->plays.events[id].plays);
        engine->plays.events[id].selected.owner = UINT32_MAX - id;
    }
}

struct play *play_find(const struct engine *engine, uint32_t key)
{
    return (struct play *)table_find(&engine->plays.table, key);
}

struct play *play_predecessor(const struct play *play)
{
    play->engine->glances++;
    return (struct play *)table_find_next(&play->entry);
}

void play_give_up_name(struct play *play)
{
    struct table *table = &play->engine->plays.table;
    uint32_t unique = 1 + pool_index(&play->engine->plays.pool, play);
    table_remove(table, &play->entry);
    table_add(table, &play->entry, table_key(unique, (uint32_t)play->entry.key));
}

static struct report report_of(const struct play *play, enum report_type type, uint32_t detail)
{
    return (struct report){type, (uint32_t)play->entry.key, play->event->id, detail,
                           .model = play->model};
}

void play_report(const struct play *play, enum report_type type, uint32_t detail)
{
    reports_send(play->engine, report_of(play, type, detail));
}

struct play *play_post(struct engine *engine, uint32_t key, const struct event_def *event,
                       struct emitter *emitter)
{
    if (!reports_have_room(engine, 1))
        return NULL;
    reports_promise(engine);
    struct plays *plays = &engine->plays;
    struct play *play = pool_take(&plays->pool);
    play->serial = ++plays->posted;
    play->engine = engine;
    play->version = engine->version;
    play->version->users++;
    play->model = engine->model;
    play->event = event;
    play->bus = &engine->buses.all[event->bus];
    play->posted_at = engine->now;
    play->key_offs = (struct key_offs){.sustain_passed_at = -1};
    play->submix_gain = 1;
    play->quantize = event->quantize;
    play->locals.pool = &engine->variables.on_plays;
    play->locals.owner = pool_index(&plays->pool, play);
    for (enum property property = 0; property < PROPERTY_COUNT; property++)
        play->values[property] = glide_resting(plain_voicing.values[property]);

    table_add(&plays->table, &play->entry, key);
    list_append(&plays->all, &play->all);
    list_init(&play->trails);
    list_append(&plays->events[event->id].plays, &play->of_event);
    refresh_add(play);
    tempo_add(play);
    if (emitter)
        emitter_add_play(emitter, play);
    plays->pending = play;
    return play;
}

void play_hold_mix(struct play *play, bool holds)
{
    if (play->event->mix == NO_ID || holds == play->holds_mix)
        return;
    play->holds_mix = holds;
    mix_hold(play->engine, &play->engine->modulation.mixes[play->event->mix], holds);
}

static void discard(struct play *play, enum report_type type, uint32_t reason)
{
    struct engine *engine = play->engine;
    struct node *top = play->top;
    earshot_end_play(play);
    reports_keep_promise(engine, report_of(play, type, reason));
    admission_remove(play);
    play->top = NULL;
    if (top)
        node_destroy(top);
    trails_drop_all(play);
    weather_drop(play);
    ranking_update(play, 0, 0);
    play_hold_mix(play, false);
    submix_leave(play);
    if (play->rerouting)
        pool_give(&engine->reroutings, play->rerouting);
    tempo_remove(play);
    refresh_remove(play);
    heard_free(play);
    locals_clear_all(engine, &play->locals);
    if (play->emitter)
        emitter_drop_play(play->emitter, play);
    table_remove(&engine->plays.table, &play->entry);
    list_remove(&play->all);
    list_remove(&play->of_event);
    play->serial = 0;
    play->version->users--;
    pool_give(&engine->plays.pool, play);
}

void plays_admit(struct engine *engine)
{
    struct play *play = engine->plays.pending;
    engine->plays.pending = NULL;
    bool has_room = pool_room(&engine->plays.pool) > 0 && pool_room(&engine->nodes.pool) > 0 &&
                    heard_init(play);
    enum drop_reason reason = has_room ? admission_judge(play) : DROP_POOL;
    if (reason != DROP_NONE) {
        engine->plays.dropped++;
        discard(play, REPORT_DROPPED, reason);
        return;
    }
    play->top = node_create_as(&top_type, play, NULL, play->event->classes, 0);
    play_update_hush(play);
    node_wake(play->top, play_now(play) + play->delay, 0);
}

void plays_commit(struct engine *engine)
{
    if (!engine->plays.pending)
        return;
    plays_admit(engine);
    nodes_run(engine);
}

bool play_is_superseded(const struct play *play)
{
    for (const struct play *later = play_find(play->engine, (uint32_t)play->entry.key);
         later != play; later = play_predecessor(later)) {
        const struct node *top = later->top;
        if (top && !top->stopping && !later->paused && top->wake_frame <= play_now(later) &&
            (top->begun || later->quantize == QUANTIZE_NONE))
            return true;
    }
    return false;
}

void play_begin(struct play *play)
{
    heard_update(play);
    play->started = true;
    play->started_at = play->settles_at = play_now(play);
    rack_take_samples(play);
    for (struct play *old = play_predecessor(play); old; old = play_predecessor(old)) {
        tempo_take_followers(play, old);
        /* A fade is left to run, but nobody could resume one that is paused. */
        if (!play_is_stopping(old) || old->paused)
            play_stop(old);
    }
    play_report(play, REPORT_STARTED, 0);
}

void play_finish(struct play *play)
{
    discard(play, REPORT_ENDED,
            play->stolen             ? END_STOLEN
            : play_is_stopping(play) ? END_STOPPED
                                     : END_FINISHED);
}

bool play_take_step(struct play *play, double at)
{
    if (play->stepped_in != play->engine->block_start)
        play->steps = 0;
    play->stepped_in = play->engine->block_start;
    play->steps += at < play_now(play) - 1 ? CATCH_UP_STEP : 1;
    if (play->steps <= MAX_STEPS * MAX(play->copies, 1))
        return true;
    discard(play, REPORT_ENDED, END_RUNAWAY);
    return false;
}

bool play_is_short_of_steps(const struct play *play)
{
    return 4 * play->steps > MAX_STEPS * MAX(play->copies, 1);
}

void play_count_clip(struct play *play, int change, bool loops)
{
    struct plays *plays = &play->engine->plays;
    uint32_t before = MAX(play->clips, 1);
    play->clips += change;
    admission_claim(play, (int)MAX(play->clips, 1) - (int)before);
    plays->loops += loops ? change : 0;
}
