/* Finds the plays that need refreshing at the start of a block, and refreshes them. */
#include "engine/space/smoothing.h"
#include "engine/update/cache_prefetch.h"
#include "engine/update/dependencies.h"
#include "engine/update/sound.h"
#include "engine/update/updater.h"
#include "engine/update/virtualization.h"
#include "engine/update/watch.h"

/* Positions that come at most this far apart count as one movement. */
#define SLOWEST_MOVEMENT_SECONDS 0.045

/* If no more virtual plays than this have to look for changes, all of them do so in one block. */
enum { LEAST_TURNS = 256 };
/* A block refreshes this many virtual plays that are stopping or paused, and the others wait. */
enum { MOST_IDLE_REFRESHES = 1024 };

/* Chooses how long a jump is ramped for. Positions that come at a game's frame rate are each ramped
 * until the next is due, or the steps between them would be heard. Long ramps would make a glide
 * lag, so while the play has one only its placement is smoothed. */
static void spread_jump(struct play *play, bool is_gliding)
{
    const struct engine_clock *clock = &play->world->clock;
    int64_t now = play_now(play), block = clock->block;
    int64_t frames = clock->jump_blocks * block, gap = now - play->refresh.jumped_at;
    bool is_movement = play->is_spatial && gap <= clock_frames(clock, SLOWEST_MOVEMENT_SECONDS);
    if (is_movement)
        frames = MAX(frames, gap + block);
    if (is_gliding && play->is_spatial && source_can_be_smoothed(&play->source))
        source_smooth_until(&play->source, clock->now + frames);
    else if (!is_gliding || (is_movement && !play->event->environmental))
        play->refresh.ramps_until = now + frames;
    play->refresh.jumped_at = now;
}

static uint32_t ramp_blocks(const struct play *play)
{
    const struct engine_clock *clock = &play->world->clock;
    int64_t left = play->refresh.ramps_until - play_now(play);
    return left <= 0 ? clock->glide_blocks
                     : (uint32_t)MAX(left / clock->block, clock->glide_blocks);
}

static void refresh_fully(struct play *play)
{
    struct play_refresh *refresh = &play->refresh;
    const struct world *world = play->world;
    if (!play->clock.has_started)
        return;
    list_remove(&refresh->unranked);
    play_parameters_catch_up(play);
    if (refresh->watchers > 0)
        play_run_watchers(play);
    if (refresh->has_jumped)
        spread_jump(play, play_is_gliding(play));
    bool is_ramping = sound_refresh(play, ramp_blocks(play)).is_ramping;
    refresh->has_jumped = play->parameters.have_changed = false;

    bool is_moving = play_is_gliding(play) || play->is_stopping;
    bool parameters_are_modulated =
        play->parameters.first && world->modulators.table.moves_parameters;
    refresh->has_steady_values = !is_moving && !play->clock.is_paused && !parameters_are_modulated;
    refresh->has_steady_placement = world->clock.now >= play->source.moving_until;
    play_request_voices(play);
    play_assign_voices(play);
    if ((is_moving || is_ramping) && !play->clock.is_paused)
        play_invalidate(play, STALE_MODULATION);
}

static void finish_partial_refresh(struct play *play, struct refreshed_sound sound)
{
    if (sound.is_ramping)
        play_invalidate(play, STALE_MODULATION);
    if (play->refresh.has_steady_rank) {
        ranking_set_importance(play, play_importance(play, sound.loudest));
        voice_pool_reorder(play);
    } else {
        play_request_voices(play);
        play_assign_voices(play);
    }
}

static void refresh_placement(struct play *play)
{
    struct play_refresh *refresh = &play->refresh;
    list_remove(&refresh->unranked);
    if (refresh->has_jumped)
        spread_jump(play, false);
    struct refreshed_sound sound = sound_refresh_placement(play, ramp_blocks(play));
    refresh->has_jumped = false;
    refresh->has_steady_placement = play->world->clock.now >= play->source.moving_until;
    /* The source may have begun to glide from one of its positions to another. */
    refresh->has_steady_values = play_now(play) >= play->source.choice.glide_end;
    sound.is_ramping |= !refresh->has_steady_values;
    finish_partial_refresh(play, sound);
}

/* Begins at the first stage whose inputs have changed. Built-in parameters and watching nodes turn
 * a change of position into one of values. */
static void refresh(struct play *play)
{
    const struct play_refresh *state = &play->refresh;
    bool is_in_place = !state->has_jumped && state->has_steady_placement;
    if (state->has_steady_values && is_in_place)
        finish_partial_refresh(play, sound_refresh_modulation(play, ramp_blocks(play)));
    else if (state->has_steady_values && !play->parameters.has_built_ins && state->watchers == 0)
        refresh_placement(play);
    else
        refresh_fully(play);
}

/* Returns whether the play needed refreshing. */
static bool refresh_if_stale(struct play *play)
{
    uint64_t round = play->plays->queues.round;
    if (play->refresh.round == round)
        return false;
    bool is_stale = play_take_changes(play) || !list_is_empty(&play->refresh.stale);
    if (is_stale) {
        list_remove(&play->refresh.stale);
        play->refresh.round = round;
        refresh(play);
    }
    if (!play->refresh.is_polled_every_block)
        play_note_turn(play);
    return is_stale;
}

static void run_timers(struct refresh_queues *queues, int64_t now)
{
    while (heap_least_key(&queues->timers) <= now) {
        struct play *play = CONTAINER_OF(heap_first(&queues->timers), struct play, refresh.timer);
        heap_remove(&queues->timers, &play->refresh.timer);
        play_invalidate(play, STALE_MODULATION);
    }
}

/* Neither such a play's sound nor its time depends on when it is refreshed. */
static bool refresh_can_wait(const struct play *play)
{
    return !play->refresh.is_polled_every_block && (play->is_stopping || play->clock.is_paused);
}

/* A play that is invalidated again goes to the back, and waits there for the next round. */
static void refresh_invalidated(struct refresh_queues *queues)
{
    struct list waiting;
    list_init(&waiting);
    for (uint32_t idle = 0; !list_is_empty(&queues->stale);) {
        struct play *play = CONTAINER_OF(queues->stale.next, struct play, refresh.stale);
        if (play->refresh.round == queues->round)
            break;
        if (refresh_can_wait(play) && ++idle > MOST_IDLE_REFRESHES) {
            list_remove(&play->refresh.stale);
            list_append(&waiting, &play->refresh.stale);
        } else {
            PREFETCH_NEXT_PLAYS(&queues->stale, play, refresh.stale);
            refresh_if_stale(play);
        }
    }
    list_prepend_all(&queues->stale, &waiting);
}

/* Prefetching pays only while the plays turn out to be stale. */
static void poll_every_block(struct refresh_queues *queues)
{
    bool was_stale = false;
    LIST_EACH(struct play, play, &queues->every_block, refresh.every_block) {
        if (was_stale)
            PREFETCH_NEXT_PLAYS(&queues->every_block, play, refresh.every_block);
        was_stale = refresh_if_stale(play);
    }
}

/* Goes round the pool, until every index has been passed since the latest change. Only a play that
 * has to look uses up one of the block's turns. */
static void poll_in_turn(struct updater *updater)
{
    struct plays *plays = updater->plays;
    uint32_t turns = MAX(plays->pool.used / turn_blocks(&updater->world->clock) + 1, LEAST_TURNS);
    for (bool was_stale = false; turns > 0 && updater->indices_owed > 0; updater->indices_owed--) {
        uint32_t index = updater->next_index < plays->pool.touched ? updater->next_index : 0;
        updater->next_index = index + 1;
        bool all_must_look = updater->indices_owed_by_all > 0;
        updater->indices_owed_by_all -= all_must_look;
        double heeds_from = plays->queues.heeds_listeners_from[index];
        if (isnan(heeds_from) ||
            !(all_must_look || updater->world->space.listeners.moved >= heeds_from))
            continue;
        struct play *play = pool_item(&plays->pool, index);
        if (was_stale)
            prefetch_plays_in_pool(plays, index, USE_ALL);
        was_stale = refresh_if_stale(play);
        turns--;
    }
}

void updater_refresh_plays(struct updater *updater)
{
    struct world *world = updater->world;
    struct refresh_queues *queues = &updater->plays->queues;
    world_update(world);
    run_timers(queues, world->clock.now);
    refresh_queues_end_round(queues);
    bool must_poll = plays_may_be_stale(world, updater->polled_stamp);
    if (all_plays_must_look(world, updater->polled_stamp))
        updater->indices_owed_by_all = updater->plays->pool.touched;
    updater->polled_stamp = latest_stamp(&world->changes);
    refresh_invalidated(queues);
    if (must_poll) {
        updater->indices_owed = updater->plays->pool.touched;
        poll_every_block(queues);
    }
    poll_in_turn(updater);
    updater_run_nodes(updater);
    updater_end_frame(updater);
}
