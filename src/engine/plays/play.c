#include "engine/plays/play.h"

#include "engine/space/placement.h"

void plays_init(struct plays *plays, struct arena *arena, struct world *world, size_t play_size)
{
    struct capacities capacities = capacities_for(&world->model->settings);
    plays->world = world;
    pool_init(&plays->pool, arena, capacities.plays, play_size);
    table_init(&plays->table, arena, capacities.plays);
    list_init(&plays->all);
    list_init(&plays->with_submix);
    refresh_queues_init(&plays->queues, arena, capacities.plays);
    parameter_store_init(&plays->parameters, arena, capacities.plays, capacities.play_values);
    ranking_init(&plays->ranking, arena, world, capacities.plays);
    voice_pool_init(&plays->voice_pool, arena, capacities.plays);
    groups_init(&plays->groups, arena, world, capacities.plays);
    history_init(&plays->history, arena);
    travel_init(&plays->travel, arena, capacities.plays);
}

struct event_state *event_states_create(struct arena *arena, uint32_t count)
{
    struct event_state *events = ARENA_NEW(arena, struct event_state, count);
    for (uint32_t id = 0; id < count; id++) {
        list_init(&events[id].plays);
        events[id].selected.owner = UINT32_MAX - id; /* No play or emitter has so high a number. */
    }
    return events;
}

void event_select_label(struct plays *plays, uint32_t event, uint32_t selector, uint32_t label)
{
    struct variables *variables = &plays->world->variables;
    struct locals *selected = &plays->events[event].selected;
    selected->pool = &variables->on_plays;
    plays->has_selections = true;
    struct assignment *assignment = local_assign(variables, selected, selector);
    if (label == NO_ID)
        local_clear(variables, selected, selector);
    else if (assignment)
        assignment->label = label;
    note_change(&plays->world->changes, CHANGED_PLAY_INPUT);
}

/* Only the audio thread writes the count. */
static void count_play(const struct event_def *event, int change)
{
    _Atomic uint32_t *plays = &((struct event_def *)event)->plays;
    uint32_t count = atomic_load_explicit(plays, memory_order_relaxed) + (uint32_t)change;
    atomic_store_explicit(plays, count, memory_order_release);
}

static void set_event(struct play *play, const struct event_def *event)
{
    count_play(event, 1);
    if (play->event)
        count_play(play->event, -1);
    play->version = play->plays->version;
    play->version->users++;
    play->event = event;
    play->bus = bus_of(&play->world->buses, event->bus);
    source_set_event(&play->source, event, play->version->model);
}

struct play *play_create(struct plays *plays, uint32_t key, const struct event_def *event,
                         struct emitter *emitter)
{
    struct play *play = pool_take(&plays->pool);
    play->serial = ++plays->posted;
    play->plays = plays;
    play->world = plays->world;
    play->emitter = emitter;
    set_event(play, event);
    play->is_binaural = event->binaural;
    play->clock.posted_at = plays->world->clock.now;

    struct play_settings *settings = &play->settings;
    struct properties neutral = properties_neutral(NULL);
    for (enum property property = 0; property < PROPERTY_COUNT; property++)
        settings->values[property] = glide_resting(neutral.values[property]);
    settings->quantize = event->quantize;
    settings->locals.pool = &plays->world->variables.on_plays;
    settings->locals.owner = pool_index(&plays->pool, play);
    play->samples.locals = &settings->locals;

    list_init(&play->strip.submixes);
    source_init(&play->source, emitter);
    list_init(&play->travel.commands);
    refresh_queues_add(play);
    table_add(&plays->table, &play->entry, key);
    list_append(&plays->all, &play->among_all);
    list_append(&plays->events[event->id].plays, &play->of_event);
    if (emitter)
        list_append(&emitter->plays, &play->on_emitter);
    return play;
}

void play_free(struct play *play)
{
    struct plays *plays = play->plays;
    struct world *world = play->world;
    space_drop_source(&world->space, &play->source);
    ranking_update(play, 0, 0);
    travel_drop_all(play);
    play_hold_mix(play, false);
    play_release_submix(play);
    if (play->settings.routing)
        pool_give(&world->client_routings, play->settings.routing);
    refresh_queues_remove(play);
    play_parameters_free(play);
    locals_clear_all(&world->variables, &play->settings.locals);
    if (play->emitter)
        emitter_remove_play(&world->space.emitters, play->emitter, &play->on_emitter);
    table_remove(&plays->table, &play->entry);
    list_remove(&play->among_all);
    list_remove(&play->of_event);
    play->serial = 0;
    count_play(play->event, -1);
    play->version->users--;
    pool_give(&plays->pool, play);
}

/* The first of an event's plays to move takes the others' list along, which keeps their order. */
void play_move_to_new_tables(struct play *play, struct event_state *previous_states)
{
    struct event_state *previous = &previous_states[play->event->id];
    struct event_state *state = &play->plays->events[play->event->id];
    if (!list_is_empty(&previous->plays))
        state->counted = previous->counted;
    list_prepend_all(&state->plays, &previous->plays);
    play->bus = bus_of(&play->world->buses, play->bus->def->id);
}

void play_move_to_latest_version(struct play *play)
{
    play->version->users--;
    play->version = play->plays->version;
    play->version->users++;
    if (play->event->strip.effect_count > 0)
        play_redefine_submix(play);
}

void play_redefine(struct play *play, const struct event_def *event)
{
    const struct model *before = play->version->model;
    if (event->mix != play->event->mix)
        play_hold_mix(play, false);
    voice_pool_before_redefining(play, event);
    play->version->users--;
    set_event(play, event);
    voice_pool_after_redefining(play);
    play_redefine_submix(play);
    play_parameters_redefine(play, before);
}

/* Names */

struct play *play_find(const struct plays *plays, uint32_t key)
{
    return (struct play *)table_find(&plays->table, key);
}

struct play *play_predecessor(const struct play *play)
{
    play->world->budget.walk_cost++;
    return (struct play *)table_find_next(&play->entry);
}

void play_give_up_name(struct play *play)
{
    struct plays *plays = play->plays;
    uint32_t unique = 1 + pool_index(&plays->pool, play);
    table_remove(&plays->table, &play->entry);
    table_add(&plays->table, &play->entry, table_key(unique, play_key(play)));
}

void play_hold_mix(struct play *play, bool holds)
{
    if (play->event->mix == NO_ID || holds == play->holds_mix)
        return;
    struct mixes *mixes = &play->world->mixes;
    play->holds_mix = holds;
    mix_hold(mixes, &mixes->table->all[play->event->mix], holds);
}

/* Time */

void play_start_clock(struct play *play)
{
    play->clock.has_started = true;
    play->clock.started_at = play_now(play);
    play->samples.is_holding = true;
}

void play_pause_clock(struct play *play, bool is_paused)
{
    struct play_clock *clock = &play->clock;
    if (is_paused)
        clock->paused_at = play->world->clock.now;
    else
        clock->lag += play->world->clock.now - clock->paused_at;
    clock->is_paused = is_paused;
    travel_schedule(play);
}

/* Sound */

struct properties play_properties(const struct play *play, struct listing *explanation)
{
    struct properties properties = properties_neutral(explanation);
    properties_add_glides(&properties, play->settings.values, play_now(play), CAUSE_PLAY, NO_ID);
    const struct emitter *emitter = play->emitter;
    if (emitter) {
        double now = play->world->clock.now;
        properties_add(&properties, PROPERTY_VOLUME, glide_at(&emitter->volume, now), CAUSE_EMITTER,
                       NO_ID);
        properties_add(&properties, PROPERTY_LOWPASS, glide_at(&emitter->lowpass, now),
                       CAUSE_EMITTER, NO_ID);
    }
    return properties;
}

void plays_take_space_changes(struct plays *plays)
{
    for (struct source *source = NULL; (source = space_next_changed_source(&plays->world->space));)
        play_invalidate(CONTAINER_OF(source, struct play, source), STALE_JUMP);
}

struct placement play_placement(struct play *play, struct play_part part)
{
    int64_t now = play_now(play);
    struct source_status status = {.now = now,
                                   .is_new = play_is_new(play),
                                   .has_run = now > play->clock.started_at,
                                   .is_paused = play->clock.is_paused,
                                   .is_stopping = play->is_stopping};
    struct placement placement =
        part.point ? source_placement_at(&play->world->space, &play->source, &status, part.point)
                   : source_placement(&play->world->space, &play->source, &status, part.copy);
    plays_take_space_changes(play->plays);
    return placement;
}

struct placement play_query_placement(struct play *play, struct play_part part)
{
    struct position_choice choice = play->source.choice;
    struct placement placement = play_placement(play, part);
    play->source.choice = choice;
    return placement;
}
