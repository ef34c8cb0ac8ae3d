#include "engine/play.h"

#include "engine/fade.h"
#include "engine/heard.h"
#include "engine/state.h"
#include "engine/voicing.h"

enum { MAX_STEPS = 1024 };

/* Catching up after a seek is finite, so it is allowed more. */
#define CATCH_UP_STEP (1.0f / 16)

static uint32_t voice_pool_size(const struct engine *engine)
{
    return engine->model->settings.real_voices + engine->model->settings.virtual_voices;
}

void plays_init(struct engine *engine)
{
    uint32_t capacity = voice_pool_size(engine) + 1; /* one more for a post that is to be dropped */
    pool_init(&engine->plays.pool, &engine->arena, capacity, sizeof(struct play));
    table_init(&engine->plays.table, &engine->arena, capacity);
    list_init(&engine->plays.all);
}

struct play *play_find(const struct engine *engine, uint32_t key)
{
    return (struct play *)table_find(&engine->plays.table, key);
}

struct play *play_predecessor(const struct play *play)
{
    return (struct play *)table_find_next(&play->entry);
}

static struct report report_of(const struct play *play, enum report_type type, uint32_t detail)
{
    return (struct report){type, (uint32_t)play->entry.key, play->event->id, detail, NULL};
}

void play_report(const struct play *play, enum report_type type, uint32_t detail)
{
    reports_send(play->engine, report_of(play, type, detail));
}

struct play *play_post(struct engine *engine, uint32_t key, const struct event_def *event,
                       struct emitter *emitter, double delay_seconds)
{
    if (!reports_have_room(engine))
        return NULL;
    reports_promise(engine);
    struct plays *plays = &engine->plays;
    struct play *play = pool_take(&plays->pool);
    play->engine = engine;
    play->model = engine->model;
    play->event = event;
    play->bus = &engine->buses.all[event->bus];
    play->delay = engine_frames(engine, delay_seconds);
    play->locals.pool = &engine->variables.on_plays;
    play->locals.owner = pool_index(&plays->pool, play);
    for (enum property property = 0; property < PROPERTY_COUNT; property++)
        play->values[property] = glide_resting(plain_voicing.values[property]);

    table_add(&plays->table, &play->entry, key);
    list_append(&plays->all, &play->all);
    list_init(&play->contending);
    refresh_add(play);
    if (emitter)
        emitter_add_play(emitter, play);
    plays->claimed++;
    plays->pending = play;
    return play;
}

static void discard(struct play *play, enum report_type type, uint32_t reason)
{
    struct engine *engine = play->engine;
    reports_keep_promise(engine, report_of(play, type, reason));
    if (play->top)
        node_destroy(play->top);
    ranking_update(play, 0, 0);
    refresh_remove(play);
    heard_free(play);
    locals_clear_all(engine, &play->locals);
    if (play->emitter)
        emitter_drop_play(play->emitter, play);
    table_remove(&engine->plays.table, &play->entry);
    list_remove(&play->all);
    engine->plays.claimed--;
    pool_give(&engine->plays.pool, play);
}

void plays_commit(struct engine *engine)
{
    struct play *play = engine->plays.pending;
    if (!play)
        return;
    engine->plays.pending = NULL;
    if (engine->plays.claimed <= voice_pool_size(engine) && heard_init(play))
        play->top = node_create(play, NULL, NULL, 0);
    if (!play->top) {
        engine->plays.dropped++;
        discard(play, REPORT_DROPPED, DROP_POOL);
        return;
    }
    play_update_pause(play);
    node_launch(play->top, play_now(play) + play->delay);
    nodes_run(engine);
}

void play_begin(struct play *play)
{
    heard_update(play);
    play->started = true;
    play->started_at = play->settles_at = play_now(play);
    for (struct play *old = play_predecessor(play); old; old = play_predecessor(old))
        play_stop(old);
    play_report(play, REPORT_STARTED, 0);
}

void play_finish(struct play *play)
{
    discard(play, REPORT_ENDED, play_is_stopping(play) ? END_STOPPED : END_FINISHED);
}

bool play_take_step(struct play *play, double at)
{
    if (play->stepped_in != play->engine->block_start)
        play->steps = 0;
    play->stepped_in = play->engine->block_start;
    play->steps += at < play_now(play) - 1 ? CATCH_UP_STEP : 1;
    if (play->steps > MAX_STEPS * play->copies) {
        discard(play, REPORT_ENDED, END_RUNAWAY);
        return false;
    }
    if (play->heard_at != play_now(play))
        heard_update(play);
    return true;
}

void play_count_clip(struct play *play, int change, bool loops)
{
    struct plays *plays = &play->engine->plays;
    plays->claimed -= MAX(play->clips, 1);
    play->clips += change;
    plays->claimed += MAX(play->clips, 1);
    plays->loops += loops ? change : 0;
}

void play_stop(struct play *play)
{
    node_stop(play->top);
}

void play_fade_out(struct play *play, double seconds)
{
    double frames = engine_frames(play->engine, seconds);
    if (seconds <= QUICK_FADE_SECONDS || !play->started)
        play_stop(play);
    else
        node_fade_out(play->top, frames);
    refresh_rouse(play);
}

bool play_is_stopping(const struct play *play)
{
    return play->top && play->top->stopping;
}

bool play_is_endless(const struct play *play)
{
    NODE_EACH(node, play->top) {
        if (node->def->passes == PASSES_ENDLESS)
            return true;
    }
    return play->event->persistent;
}

void play_update_pause(struct play *play)
{
    bool paused = play->emitter && play->emitter->paused;
    if (paused == play->paused)
        return;
    if (paused)
        play->paused_at = play->engine->now;
    else
        play->lag += play->engine->now - play->paused_at;
    play->paused = paused;
    NODE_EACH(node, play->top)
        node_schedule(node);
    refresh_pause(play);
}

float play_semitones(const struct play *play, const struct node *root)
{
    struct voicing of_play = voicing_of_play(play);
    if (root->type == &gate_type && root->first_child)
        root = root->first_child;
    struct voicing voicing = voicing_of_node(root, &of_play);
    return voicing_semitones(&voicing);
}

double play_time(const struct play *play)
{
    if (!play->started)
        return play->skip;
    return position_frames(playhead_position(&play->cursor, play_now(play))) / play->engine->rate;
}

void play_seek(struct play *play, double seconds)
{
    if (play->started)
        top_seek(play->top, seconds);
    else
        play->skip = seconds;
}

enum voice_state play_state(const struct play *play)
{
    enum voice_state state = STATE_WAITING;
    NODE_EACH(node, play->top) {
        if (node_is_sounding_clip(node))
            state = MIN(state, clip_state_now(node));
    }
    return state;
}
