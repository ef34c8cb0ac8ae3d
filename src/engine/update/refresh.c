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

/* If there are no more virtual plays than this, all of them take their turns in one block. */
enum { LEAST_TURNS = 256 };
/* If no more virtual plays than this are invalidated, all of them are refreshed in the next block.
 */
enum { LEAST_VIRTUAL_REFRESHES = 1024 };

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
        ranking_update(play, play->rank.wanted, play_importance(play, sound.loudest));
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

/* Built-in parameters and watching nodes turn a change of position into one of values. */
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
    if (play->refresh.round == round ||
        !(play_take_changes(play) || !list_is_empty(&play->refresh.stale)))
        return false;
    list_remove(&play->refresh.stale);
    play->refresh.round = round;
    refresh(play);
    if (!play->refresh.is_polled_every_block)
        play_note_turn(play);
    return true;
}

static void run_timers(struct refresh_queues *queues, int64_t now)
{
    while (heap_least_key(&queues->timers) <= now) {
        struct play *play = CONTAINER_OF(heap_first(&queues->timers), struct play, refresh.timer);
        heap_remove(&queues->timers, &play->refresh.timer);
        play_invalidate(play, STALE_MODULATION);
    }
}

static uint32_t turns_in_a_block(const struct plays *plays)
{
    return plays->pool.touched / turn_blocks(&plays->world->clock) + 1;
}

/* A play that is invalidated again goes to the back, and waits there for the next round. Returns
 * false if there were so many virtual plays that the rest must wait too. */
static bool refresh_invalidated(struct plays *plays)
{
    struct refresh_queues *queues = &plays->queues;
    uint32_t virtual_left = MAX(turns_in_a_block(plays), LEAST_VIRTUAL_REFRESHES);
    while (!list_is_empty(&queues->stale) && virtual_left > 0) {
        struct play *play = CONTAINER_OF(queues->stale.next, struct play, refresh.stale);
        if (play->refresh.round == queues->round)
            break;
        PREFETCH_NEXT_PLAYS(&queues->stale, play, refresh.stale);
        virtual_left -= !play->refresh.is_polled_every_block;
        refresh_if_stale(play);
    }
    return virtual_left > 0;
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

static void poll_in_turn(struct updater *updater)
{
    struct plays *plays = updater->plays;
    uint32_t count = plays->pool.touched;
    uint32_t turns = MIN(MAX(turns_in_a_block(plays), LEAST_TURNS), updater->turns_owed);
    updater->turns_owed -= turns;
    for (bool was_stale = false; turns > 0; turns--) {
        uint32_t index = updater->next_turn < count ? updater->next_turn : 0;
        updater->next_turn = index + 1;
        double moved = updater->far_turns_owed ? INFINITY : updater->world->space.listeners.moved;
        updater->far_turns_owed -= updater->far_turns_owed > 0;
        if (moved >= plays->queues.turns[index]) {
            struct play *play = pool_item(&plays->pool, index);
            if (was_stale)
                prefetch_plays_in_pool(plays, index, USE_ALL);
            was_stale = refresh_if_stale(play);
            play_note_turn(play);
        }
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
    if (far_plays_may_be_stale(world, updater->polled_stamp))
        updater->far_turns_owed = updater->plays->pool.touched;
    updater->polled_stamp = latest_stamp(&world->changes);
    if (must_poll)
        updater->turns_owed = updater->plays->pool.touched;
    if (!refresh_invalidated(updater->plays) || must_poll)
        poll_every_block(queues);
    poll_in_turn(updater);
    updater_run_nodes(updater);
    updater_end_frame(updater);
}
