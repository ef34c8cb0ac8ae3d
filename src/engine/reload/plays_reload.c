#include "engine/reload/plays_reload.h"

#include <string.h>

#include "engine/nodes/node_properties.h"
#include "engine/playback/endless.h"
#include "engine/playback/transport.h"
#include "engine/update/cache_prefetch.h"

static uint32_t bits_of(float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* The hash covers all that the play's voices are set by. */
static uint64_t sound_hash(const struct play *play)
{
    uint64_t hash = 0;
    NODE_EACH(node, play->top) {
        if (!node_is_sounding(node))
            continue;
        struct properties properties;
        struct placement placement;
        node_sound_now(node, &properties, &placement);
        struct voice_params params = player_params(node, &properties, &placement);
        struct pan_direction direction = params.panning.direction;
        float values[] = {params.gain,
                          params.lowpass,
                          params.highpass,
                          direction.right,
                          direction.ahead,
                          params.panning.spread,
                          placement.gain,
                          placement.doppler,
                          properties_semitones(&properties),
                          params.rooms.to_listener,
                          params.rooms.to_own};
        for (size_t i = 0; i < COUNT_OF(values); i++)
            hash = scramble(hash + bits_of(values[i]));
    }
    return hash;
}

/* A play follows the definition in its own bank, whichever a post would take. */
static const struct event_def *successor_of(const struct play *play, const struct model *model)
{
    return model_event_in(model, play->event->bank, play->event->id);
}

static bool is_untouched(const struct play *play, const struct succession *succession)
{
    return !succession_concerns_all(succession) && play->version == succession->previous &&
           successor_of(play, succession->next->model) == play->event &&
           differences_of_event(succession->differences, play->event, play->event) == 0;
}

void plays_note_sound(struct plays *plays, const struct succession *succession)
{
    if (succession->keeps_play_values)
        return;
    LIST_EACH(struct play, play, &plays->queues.every_block, refresh.every_block) {
        if (succession_concerns_all(succession))
            PREFETCH_NEXT_PLAYS(&plays->queues.every_block, play, refresh.every_block);
        if (!is_untouched(play, succession))
            tree_of(play)->sound_hash = sound_hash(play);
    }
}

void plays_carry_locals_over(struct plays *plays, const struct event_state *previous,
                             const struct model_differences *differences,
                             const struct reload *reload)
{
    struct variables *variables = &plays->world->variables;
    if (differences->variables_differ) {
        struct emitter **emitters = plays->world->space.emitters.by_handle;
        for (uint32_t handle = 0; handle < MAX_EMITTERS; handle++) {
            if (emitters[handle])
                locals_carry_over(variables, &emitters[handle]->locals, reload);
        }
        LIST_EACH(struct play, play, &plays->all, among_all)
            locals_carry_over(variables, &play->settings.locals, reload);
    }
    for (uint32_t id = 0; plays->has_selections && id < reload->from->names[NAMES_EVENT].count;
         id++) {
        struct locals *selected = &plays->events[id].selected;
        *selected = previous[id].selected;
        if (reload->is_reset)
            locals_clear_all(variables, selected);
        else
            locals_carry_over(variables, selected, reload);
    }
}

static void move_voices(const struct play *play)
{
    if (play->real_voices == 0)
        return;
    NODE_EACH(node, play->top) {
        if (node_is_sounding(node) && node->player.voice)
            users_move(&node->player.voice->users, &play->version->users);
    }
}

static void redefine_branch(struct node *node, const struct node_def *def, unsigned differences)
{
    node_redefine(node, def);
    CHILD_EACH(child, node)
        redefine_branch(child, node->gated ? def : def->children[child->index], differences);
    if (differences & DIFFERS_IN_TIME && node_is_running(node) && node->type->redefine_times)
        node->type->redefine_times(node);
}

/* The voices fade out by the old signal path, and new ones come in by the new path. */
static void replace_voices(struct play *play)
{
    NODE_EACH(node, play->top) {
        if (node_is_sounding(node))
            player_release_voice(node, play_frames(play, QUICK_FADE_SECONDS));
    }
    play_release_submix(play);
    play_invalidate(play, STALE_NODES);
}

static void redefine(struct play *play, const struct event_def *event, unsigned differences)
{
    if (differences & DIFFERS_IN_SIGNAL_PATH)
        replace_voices(play);
    play_redefine(play, event);
    move_voices(play);
    node_redefine(play->top, event->classes);
    CHILD_EACH(copy, play->top) {
        if (!copy->type->is_action)
            redefine_branch(copy, event->root, differences);
    }
    if (differences & DIFFERS_IN_TIME && play->clock.has_started)
        beats_restart(&tree_of(play)->grid, play_now(play) + 1);
    play_invalidate_plan(play);
}

static void carry_play_over(struct play *play, const struct succession *succession)
{
    if (is_untouched(play, succession)) {
        play_move_to_latest_version(play);
        move_voices(play);
        return;
    }
    const struct event_def *event = successor_of(play, succession->next->model);
    unsigned differences = differences_of_event(succession->differences, play->event, event);
    if (succession->has_new_tables)
        play_move_to_new_tables(play, succession->previous_states);
    if (play->version == succession->previous && !(differences & DIFFERS_IN_SHAPE) &&
        pool_room(&play->plays->parameters.pool) >= event->parameter_count)
        redefine(play, event, differences);
    if (play->clock.is_paused || bus_is_paused(play->bus))
        play_update_pause(play);
    if (succession->keeps_play_values)
        return;
    if (play->refresh.is_polled_every_block && sound_hash(play) != tree_of(play)->sound_hash)
        play_invalidate(play, STALE_JUMP);
    else if (!succession_concerns_all(succession))
        play_invalidate(play, STALE_VALUES); /* Otherwise all plays look, each in its turn. */
}

/* A play that turns endless later is stopped then, by play_stop_if_orphaned(). */
static void stop_if_unloaded(struct play *play, const struct model *model)
{
    if (!model_has_loaded(model, play->event->bank) && play_is_endless(play))
        play_stop(play);
}

bool plays_carry_over(struct plays *plays, const struct succession *succession)
{
    bool some_stay = false;
    enum play_use use = succession_concerns_all(succession) ? USE_DEFINITIONS : USE_VERSION;
    for (uint32_t index = 0; index < plays->pool.touched; index++) {
        struct play *play = pool_item(&plays->pool, index);
        prefetch_plays_in_pool(plays, index, use);
        if (play->serial == 0)
            continue;
        carry_play_over(play, succession);
        stop_if_unloaded(play, succession->next->model);
        some_stay |= play->version == succession->previous;
    }
    return some_stay;
}
