#include "engine/refresh.h"

#include "engine/foresight.h"
#include "engine/heard.h"
#include "engine/sound.h"
#include "engine/state.h"

#define JUMP_SECONDS 0.025   /* at most */
#define FLOW_SECONDS 0.005   /* at least */
#define SLOWEST_STREAM 0.045 /* seconds between positions that still count as one movement */

/* Virtual plays all get a turn within this time, and all at once if they are few. With a ranking
 * after it, one that has become important is real within 100 ms. */
#define TURN_SECONDS 0.06
enum { LEAST_TURNS = 256 };

void refresh_init(struct engine *engine)
{
    struct refresh *refresh = &engine->refresh;
    struct list *lists[] = {&refresh->attentive, &refresh->resting,   &refresh->roused,
                            &refresh->watching,  &refresh->unsettled, &refresh->fresh,
                            &refresh->in_doubt};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        list_init(lists[i]);
    double blocks_a_second = (double)engine->rate / engine->block;
    refresh->flow_blocks = (uint32_t)ceil(FLOW_SECONDS * blocks_a_second);
    refresh->jump_blocks = MAX((uint32_t)(JUMP_SECONDS * blocks_a_second), refresh->flow_blocks);
    refresh->turn_blocks = MAX((uint32_t)(TURN_SECONDS * blocks_a_second), 1);
    refresh->round = 1;
    heap_init(&refresh->appointments, &engine->arena, engine->plays.pool.capacity);
}

static void enlist(struct list *list, struct list *link)
{
    if (list_is_empty(link))
        list_append(list, link);
}

void refresh_add(struct play *play)
{
    list_init(&play->roused);
    list_init(&play->in_doubt);
    list_init(&play->unsettled);
    list_init(&play->fresh);
    list_init(&play->watching);
    list_append(&play->engine->refresh.resting, &play->attention);
    play->engine->refresh.play_count++;
    play->jolted_at = INT64_MIN / 2;
    play->seen = play->engine->stamp;
}

void refresh_remove(struct play *play)
{
    list_remove(&play->attention);
    list_remove(&play->roused);
    list_remove(&play->in_doubt);
    list_remove(&play->unsettled);
    list_remove(&play->fresh);
    list_remove(&play->watching);
    heap_remove(&play->engine->refresh.appointments, &play->appointment);
    play->engine->refresh.play_count--;
}

void refresh_rouse(struct play *play)
{
    play->jolted = true;
    play->engine->refresh.watchers_due |= play->watchers > 0;
    enlist(&play->engine->refresh.roused, &play->roused);
    enlist(&play->engine->refresh.in_doubt, &play->in_doubt);
}

void refresh_after(struct play *play, double frame)
{
    struct engine *engine = play->engine;
    heap_put(&engine->refresh.appointments, &play->appointment,
             (int64_t)frame + play->lag + engine->refresh.turn_blocks * engine->block);
}

static void keep_appointments(struct engine *engine)
{
    struct heap *appointments = &engine->refresh.appointments;
    while (heap_least_key(appointments) <= engine->now) {
        struct play *play = CONTAINER_OF(heap_first(appointments), struct play, appointment);
        heap_remove(appointments, &play->appointment);
        enlist(&engine->refresh.roused, &play->roused);
    }
}

void refresh_unsettle(struct play *play)
{
    enlist(&play->engine->refresh.unsettled, &play->unsettled);
}

static void choose_attention(struct play *play)
{
    struct refresh *refresh = &play->engine->refresh;
    bool attentive = play->granted || play->watchers > 0;
    if (attentive == play->attentive)
        return;
    play->attentive = attentive;
    list_remove(&play->attention);
    list_append(attentive ? &refresh->attentive : &refresh->resting, &play->attention);
    /* Either way, it may have missed a change in the other list. */
    enlist(&refresh->roused, &play->roused);
}

void refresh_watch(struct play *play, int change)
{
    play->watchers += change;
    if (play->watchers > 0)
        enlist(&play->engine->refresh.watching, &play->watching);
    else
        list_remove(&play->watching);
}

void refresh_voices(struct play *play)
{
    sound_assign_voices(play);
    choose_attention(play);
}

void refresh_world(struct engine *engine)
{
    globals_update(engine);
    modulation_update(engine);
    buses_update(engine);
}

static void watch(struct play *play)
{
    NODE_EACH(node, play->top) {
        if (node->begun && !node->closing && node->type->watch)
            node->type->watch(node);
    }
}

/* Within a block */

static void open_clips(struct play *play)
{
    if (!play->started)
        return;
    refresh_world(play->engine);
    heard_catch_up(play);
    play->rides = false;
    if (sound_open_clips(play))
        enlist(&play->engine->refresh.fresh, &play->fresh);
    sound_contend(play);
    refresh_voices(play);
    enlist(&play->engine->refresh.roused, &play->roused);
}

void refresh_settle(struct engine *engine)
{
    LIST_EACH(struct play, play, &engine->refresh.unsettled, unsettled) {
        list_remove(&play->unsettled);
        open_clips(play);
    }
    admission_keep_to_pool(engine);
}

void refresh_watchers(struct engine *engine)
{
    struct refresh *refresh = &engine->refresh;
    bool everyone = MAX(engine->variables.changed, engine->listeners.changed) > refresh->watched;
    if (!everyone && !refresh->watchers_due)
        return;
    refresh->watchers_due = false;
    refresh->watched = engine->stamp;
    LIST_EACH(struct play, play, &refresh->watching, watching) {
        engine->glances++;
        if (everyone || play->jolted) {
            engine->glances += VISIT;
            heard_update(play);
            watch(play);
        }
    }
    nodes_run(engine);
}

void refresh_end_frame(struct engine *engine)
{
    struct refresh *refresh = &engine->refresh;
    LIST_EACH(struct play, play, &refresh->fresh, fresh)
        refresh_unsettle(play);
    nodes_run(engine);
    LIST_EACH(struct play, play, &refresh->fresh, fresh)
        list_remove(&play->fresh);
    ranking_end_frame(engine);
}

/* At the start of a block */

static bool is_gliding(const struct play *play)
{
    const struct emitter *emitter = play->emitter;
    double now = play_now(play);
    for (enum property property = 0; property < PROPERTY_COUNT; property++) {
        if (glide_is_moving(&play->values[property], now))
            return true;
    }
    return play->values_move || play->event->reads_time || now < play->handover.end ||
           (emitter && (glide_is_moving(&emitter->volume, play->engine->now) ||
                        glide_is_moving(&emitter->lowpass, play->engine->now)));
}

/* Positions that come at a game's frame rate are spread until the next is due, or the steps between
 * them would be heard. A glide must not lag, so beside one only the placement is spread. */
static void absorb_jolt(struct play *play)
{
    const struct engine *engine = play->engine;
    int64_t now = play_now(play), block = engine->block;
    int64_t frames = engine->refresh.jump_blocks * block, gap = now - play->jolted_at;
    bool streams = play->spatial && gap <= engine_frames(engine, SLOWEST_STREAM);
    if (streams)
        frames = MAX(frames, gap + block);
    bool glides = is_gliding(play);
    if (glides && easing_serves(play))
        play->easing.placed_at = engine->now + frames;
    else if (!glides || (streams && !play->event->environmental))
        play->settles_at = now + frames;
    play->jolted_at = now;
}

static uint32_t smoothing_blocks(const struct play *play)
{
    const struct engine *engine = play->engine;
    int64_t left = play->settles_at - play_now(play);
    return left <= 0 ? engine->refresh.flow_blocks
                     : (uint32_t)MAX(left / engine->block, engine->refresh.flow_blocks);
}

static void refresh_play(struct play *play)
{
    struct engine *engine = play->engine;
    list_remove(&play->roused);
    play->refreshed_in = engine->refresh.round;
    play->seen = engine->stamp;
    if (!play->started)
        return;

    list_remove(&play->in_doubt);
    heard_catch_up(play);
    if (play->watchers > 0)
        watch(play);
    if (play->jolted)
        absorb_jolt(play);
    bool turns = sound_refresh(play, smoothing_blocks(play));
    play->jolted = play->values_changed = false;
    bool glides = is_gliding(play);
    play->rides = play_is_modulated(play) && !glides && !play_is_stopping(play) &&
                  engine->now >= play->restless_until && !play->paused &&
                  !(play->heard && engine->modulation.sways_parameters);
    sound_contend(play);
    refresh_voices(play);
    if ((glides || turns || play_is_stopping(play)) && !play->paused)
        enlist(&engine->refresh.roused, &play->roused);
}

static void ride(struct play *play)
{
    struct refresh *refresh = &play->engine->refresh;
    list_remove(&play->roused);
    play->refreshed_in = refresh->round;
    play->seen = play->engine->stamp;
    if (sound_ride(play, smoothing_blocks(play)))
        enlist(&refresh->roused, &play->roused);
    if (play->is_steady)
        return;
    sound_contend(play);
    refresh_voices(play);
}

/* Returns whether anything but a modulator has changed for it, and notes if that was a jump. */
static bool has_news(struct play *play)
{
    const struct engine *engine = play->engine;
    uint64_t seen = play->seen;
    if (play->heard && engine->variables.changed > seen) {
        bool was_moving = play->values_move;
        heard_update(play);
        play->jolted |= play->values_changed && !was_moving;
    }
    bool moved =
        engine->listeners.changed > seen &&
        (play->has_built_ins || (play->spatial && engine->listeners.travelled >= play->far_until));
    moved |= engine->rooms->changed > seen && play->spatial &&
             (play->exposure || !list_is_empty(&play->trails) || engine->rooms->began > seen);
    play->jolted |= moved;
    return moved || play->values_changed || play->values_move || play->bus->changed > seen;
}

static void attend(struct play *play)
{
    struct engine *engine = play->engine;
    if (play->refreshed_in == engine->refresh.round)
        return;
    bool is_due = !list_is_empty(&play->roused) ||
                  (engine->modulation.changed > play->seen && play_is_modulated(play));
    if (has_news(play) || (is_due && (play->jolted || !play->rides)))
        refresh_play(play);
    else if (is_due)
        ride(play);
    else
        play->seen = engine->stamp;
}

/* Fetching ahead pays only while the plays turn out to have news. */
static void attend_all(struct refresh *refresh)
{
    bool had_news = false;
    LIST_EACH(struct play, play, &refresh->attentive, attention) {
        if (had_news)
            FORESEE(&refresh->attentive, play, attention);
        uint64_t refreshed_in = play->refreshed_in;
        attend(play);
        had_news = play->refreshed_in != refreshed_in;
    }
}

static void take_turns(struct engine *engine)
{
    struct refresh *refresh = &engine->refresh;
    uint32_t turns = MAX(refresh->play_count / refresh->turn_blocks + 1, LEAST_TURNS);
    turns = MIN(turns, refresh->turns_owed);
    refresh->turns_owed -= turns;
    for (; turns > 0 && !list_is_empty(&refresh->resting); turns--) {
        struct play *play = CONTAINER_OF(refresh->resting.next, struct play, attention);
        list_remove(&play->attention);
        list_append(&refresh->resting, &play->attention);
        attend(play);
    }
}

void refresh_block(struct engine *engine)
{
    struct refresh *refresh = &engine->refresh;
    refresh_world(engine);
    keep_appointments(engine);
    refresh->round++;
    uint64_t changed = MAX(MAX(engine->variables.changed, engine->modulation.changed),
                           MAX(engine->listeners.changed, engine->buses.changed));
    changed = MAX(changed, engine->rooms->changed);

    /* Those that are roused again go to the back, already refreshed in this round. */
    while (!list_is_empty(&refresh->roused)) {
        struct play *play = CONTAINER_OF(refresh->roused.next, struct play, roused);
        if (play->refreshed_in == refresh->round)
            break;
        FORESEE(&refresh->roused, play, roused);
        attend(play);
    }
    if (changed > refresh->seen) {
        refresh->seen = changed;
        refresh->turns_owed = refresh->play_count;
        attend_all(refresh);
    }
    take_turns(engine);
    nodes_run(engine);
    refresh_end_frame(engine);
}
