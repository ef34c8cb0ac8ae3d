/* Puts an understudy's tables into the live engine, and hands old versions back. */
#include "engine/fade.h"
#include "engine/state.h"
#include "engine/stopping.h"

static void take_tables(struct engine *engine, struct understudy *version)
{
    const struct engine *understudy = &version->engine;
    engine->version = version;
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

static void stop_plays_of(struct engine *engine, const struct understudy *version)
{
    LIST_EACH(struct play, play, &engine->plays.all, all) {
        if (play->version == version)
            play_fade_out(play, 0);
    }
}

static void keep_to_limit(struct engine *engine)
{
    uint32_t used = 0;
    for (struct list *link = engine->old_versions.previous; link != &engine->old_versions;
         link = link->previous) {
        struct understudy *version = CONTAINER_OF(link, struct understudy, among_old);
        if (version->users > 0 && ++used > MAX_OLD_VERSIONS)
            stop_plays_of(engine, version);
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

void version_install(struct engine *engine, struct understudy *version, bool afresh)
{
    if (!engine->version) {
        take_tables(engine, version);
        engine->stamp = version->engine.stamp;
    } else {
        engine->modulation.touched = true;
        refresh_world(engine); /* so that the time until now runs as things were */
        if (afresh) {
            cut_all_plays(engine);
            dormant_forget(engine);
        } else {
            dormant_save(engine, version);
        }
        plays_take_impressions(engine);
        struct modulation modulation = engine->modulation;
        struct buses buses = engine->buses;
        struct heritage old = {engine->version,
                               engine->model,
                               engine->plays.events,
                               engine->variables.globals,
                               &modulation,
                               &buses,
                               afresh};
        list_append(&engine->old_versions, &old.version->among_old);
        take_tables(engine, version);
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

void versions_retire(struct engine *engine)
{
    LIST_EACH(struct understudy, version, &engine->old_versions, among_old) {
        if (version->users > 0 || !reports_have_room(engine, 1))
            continue;
        list_remove(&version->among_old);
        reports_promise(engine);
        reports_keep_promise(engine,
                             (struct report){.type = REPORT_RETIRED, .version = &version->version});
    }
}
