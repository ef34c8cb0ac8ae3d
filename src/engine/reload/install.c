/* Puts an understudy's tables into the live engine, and hands old editions back. */
#include "engine/fade.h"
#include "engine/state.h"
#include "engine/stopping.h"

static void take_tables(struct engine *engine, struct understudy *edition)
{
    const struct engine *understudy = &edition->engine;
    engine->edition = edition;
    engine->model = understudy->model;
    engine->plays.events = understudy->plays.events;
    engine->variables.globals = understudy->variables.globals;
    engine->modulation = understudy->modulation;
    engine->buses = understudy->buses;
    engine->rooms = understudy->rooms;
    engine->streams.any |= understudy->streams.any;
    mixer_take_settings(&engine->mixer, engine->model);
    struct vec3 forward = engine->listeners.world_forward;
    listeners_set_axes(&engine->listeners, engine->model->settings.axes);
    emitters_follow_axes(engine, forward);
}

static void stop_plays_of(struct engine *engine, const struct understudy *edition)
{
    LIST_EACH(struct play, play, &engine->plays.all, all) {
        if (play->edition == edition)
            play_fade_out(play, 0);
    }
}

static void keep_to_limit(struct engine *engine)
{
    uint32_t used = 0;
    for (struct list *link = engine->old_editions.previous; link != &engine->old_editions;
         link = link->previous) {
        struct understudy *edition = CONTAINER_OF(link, struct understudy, among_old);
        if (edition->users > 0 && ++used > MAX_OLD_EDITIONS)
            stop_plays_of(engine, edition);
    }
}

/* A release would be heard by the project's values, however quiet its play had been made. So plays
 * go at once, and no bus comes up until their voices have faded. */
static void cut_all_plays(struct engine *engine)
{
    LIST_EACH(struct play, play, &engine->plays.all, all)
        node_cut(play->top);
    nodes_run(engine);
    struct buses *buses = &engine->buses;
    buses->held_down_until = buses->moving_until =
        engine->now + engine_frames(engine, QUICK_FADE_SECONDS);
}

/* Plays that are heard look at once, and the others in their turns. */
static void tell_everything(struct engine *engine)
{
    engine->variables.restless = engine->modulation.touched = engine->buses.touched = true;
    engine->variables.changed = engine->variables.heard_changed = ++engine->stamp;
    engine->modulation.changed = engine->buses.changed = engine->stamp;
    for (uint32_t id = 0; id < engine->buses.count; id++)
        engine->buses.all[id].changed = engine->stamp;
    refresh_world(engine);
}

void edition_install(struct engine *engine, struct understudy *edition, bool afresh)
{
    if (!engine->edition) {
        take_tables(engine, edition);
        engine->stamp = edition->engine.stamp;
    } else {
        engine->modulation.touched = true;
        refresh_world(engine); /* so that the time until now runs as things were */
        if (afresh) {
            cut_all_plays(engine);
            dormant_forget(engine);
        } else {
            dormant_save(engine, edition);
        }
        plays_take_impressions(engine);
        struct modulation modulation = engine->modulation;
        struct buses buses = engine->buses;
        struct heritage old = {engine->edition,
                               engine->model,
                               engine->plays.events,
                               engine->variables.globals,
                               &modulation,
                               &buses,
                               afresh};
        list_append(&engine->old_editions, &old.edition->among_old);
        take_tables(engine, edition);
        dormant_restore(engine);
        inherit_variables(engine, &old);
        inherit_modulation(engine, &old);
        inherit_buses(engine, &old);
        inherit_rooms(engine, &old);
        tell_everything(engine);
        inherit_plays(engine, &old);
        keep_to_limit(engine);
        if (afresh)
            history_forget(&engine->history);
    }
    tell_everything(engine);
    ranking_restart(engine);
}

void editions_retire(struct engine *engine)
{
    LIST_EACH(struct understudy, edition, &engine->old_editions, among_old) {
        if (edition->users > 0 || !reports_have_room(engine, 1))
            continue;
        list_remove(&edition->among_old);
        reports_promise(engine);
        reports_keep_promise(engine,
                             (struct report){.type = REPORT_RETIRED, .edition = &edition->edition});
    }
}
