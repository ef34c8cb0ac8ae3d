#include "engine/reload/versions.h"

#include "engine/nodes/fades.h"
#include "engine/playback/lifecycle.h"
#include "engine/playback/transport.h"
#include "engine/reload/plays_reload.h"
#include "engine/rooms/room_map.h"
#include "engine/update/virtualization.h"

void versions_init(struct versions *versions, struct arena *arena, struct updater *updater)
{
    versions->updater = updater;
    list_init(&versions->old);
    dormant_init(&versions->dormant, arena);
}

static void set_tables(struct versions *versions, struct model_tables *tables)
{
    struct world *world = versions->updater->world;
    struct plays *plays = versions->updater->plays;
    const struct model *model = tables->version.model;
    struct world_tables *shared = tables->world;
    bool are_new = !versions->current || versions->current->world != shared;
    versions->current = tables;
    plays->version = &tables->version;
    world_set_model(world, model);
    if (are_new) {
        plays->events = shared->events;
        variables_set_table(&world->variables, shared->globals, shared->model);
        modulators_set_table(&world->modulators, &shared->modulators);
        mixes_set_table(&world->mixes, shared->mixes);
        buses_set_table(&world->buses, &shared->buses);
    }
    rooms_set_map(&world->space.rooms, tables->room_map, model);
}

/* If all plays are concerned, the real ones look at the new values at once, and the others in their
 * turns. */
static void finish_installing(struct versions *versions, bool concerns_all_plays)
{
    if (concerns_all_plays)
        note_change(&versions->updater->world->changes, CHANGED_ALL_PLAYS);
    world_invalidate(versions->updater->world);
    plays_apply_grants(ranking_restart(&versions->updater->plays->ranking));
}

void versions_install_first(struct versions *versions, struct model_tables *tables)
{
    set_tables(versions, tables);
    finish_installing(versions, true);
}

/* A release would be heard at the project's levels, however quiet its play had been made. So the
 * plays end at once, and no bus comes up until their voices have faded. */
static void end_all_plays(struct updater *updater)
{
    struct world *world = updater->world;
    LIST_EACH(struct play, play, &updater->plays->all, among_all)
        node_cut(play->top);
    updater_run_nodes(updater);
    buses_hold_down(&world->buses, clock_frames(&world->clock, QUICK_FADE_SECONDS));
}

static void save_dormant(const struct world *world, const struct reload *reload)
{
    buses_save_dormant(&world->buses, reload);
    variables_save_dormant(&world->variables, reload);
    modulators_save_dormant(&world->modulators, reload);
    mixes_save_dormant(&world->mixes, reload);
}

static bool has_old_plays(const struct versions *versions)
{
    LIST_EACH(struct model_tables, old, &versions->old, among_old) {
        if (old->has_kept_plays && old->version.users > 0)
            return true;
    }
    return false;
}

static bool old_plays_may_use_bus(const struct versions *versions, uint32_t id)
{
    LIST_EACH(struct model_tables, old, &versions->old, among_old) {
        if (old->version.users > 0 && model_definition(old->version.model, NAMES_BUS, id))
            return true;
    }
    return false;
}

/* Without its effects, a removed reverb bus would pass the sends of old plays on dry. */
static void keep_effects_for_old_plays(const struct versions *versions, struct bus_graph *graph)
{
    for (struct mixer_bus *bus = graph->buses; bus < graph->buses + graph->count; bus++)
        bus->keeps_effects =
            bus->is_removed && bus->effects.count > 0 && old_plays_may_use_bus(versions, bus->id);
}

static void carry_world_over(struct versions *versions, struct world_tables *previous,
                             const struct reload *reload)
{
    struct world *world = versions->updater->world;
    variables_carry_over(&world->variables, previous->globals, reload);
    plays_carry_locals_over(versions->updater->plays, previous->events,
                            versions->current->differences, reload);
    modulators_carry_over(&world->modulators, &previous->modulators, reload);
    mixes_carry_over(&world->mixes, previous->mixes, reload);
    buses_restore_dormant(&world->buses, reload);
    world_update(world);
    keep_effects_for_old_plays(versions, &versions->current->world->buses.graph);
    buses_carry_over(&world->buses, &previous->buses, reload);
}

static void stop_plays_of(struct plays *plays, const struct live_version *version)
{
    LIST_EACH(struct play, play, &plays->all, among_all) {
        if (play->version == version)
            play_fade_out(play, 0);
    }
}

static void limit_old_versions(struct versions *versions)
{
    uint32_t used = 0;
    for (struct list *link = versions->old.previous; link != &versions->old;
         link = link->previous) {
        const struct model_tables *old = CONTAINER_OF(link, struct model_tables, among_old);
        if (old->has_kept_plays && old->version.users > 0 && ++used > MAX_OLD_VERSIONS)
            stop_plays_of(versions->updater->plays, &old->version);
    }
}

void versions_install(struct versions *versions, struct model_tables *tables,
                      enum install_kind kind)
{
    bool is_reset = kind == INSTALL_RESET;
    struct world *world = versions->updater->world;
    struct plays *plays = versions->updater->plays;
    struct model_tables *previous = versions->current;
    struct reload reload = {world->model, tables->version.model, is_reset, &versions->dormant,
                            kind == INSTALL_SAME};
    struct succession succession = {&previous->version,
                                    &tables->version,
                                    tables->differences,
                                    previous->world->events,
                                    .has_new_tables = tables->world != previous->world,
                                    .has_new_map = tables->room_map != previous->room_map,
                                    .keeps_play_values = kind == INSTALL_SAME};

    /* The time until now must run by the old model. */
    modulators_invalidate(&world->modulators);
    world_update(world);
    if (is_reset) {
        end_all_plays(versions->updater);
        dormant_clear(&versions->dormant);
        history_forget_picks(&plays->history);
    } else if (succession.has_new_tables) {
        mixes_deactivate_displaced_dormant(&world->mixes, &reload);
        if (tables->differences->removes_names)
            save_dormant(world, &reload);
    }
    if (!is_reset && tables->differences->removes_names)
        rooms_save_dormant(&world->space.rooms, &reload);
    plays_note_sound(plays, &succession);

    list_append(&versions->old, &previous->among_old);
    set_tables(versions, tables);
    if (succession.has_new_tables)
        carry_world_over(versions, previous->world, &reload);
    event_faders_carry_over(&world->faders, &reload, has_old_plays(versions));
    rooms_carry_over(&world->space.rooms, previous->room_map, &reload);
    world_invalidate(world);
    previous->has_kept_plays = plays_carry_over(plays, &succession);
    limit_old_versions(versions);
    plays_follow_new_groups(plays, is_reset);
    finish_installing(versions,
                      succession_concerns_all(&succession) && !succession.keeps_play_values);
}

void versions_retire(struct versions *versions)
{
    struct reports *reports = &versions->updater->world->reports;
    LIST_EACH(struct model_tables, old, &versions->old, among_old) {
        if (old->version.users > 0 || !reports_have_room(reports, 1))
            continue;
        list_remove(&old->among_old);
        reports_reserve(reports);
        reports_send_reserved(reports,
                              (struct report){.type = REPORT_RETIRED, .version = &old->handle});
    }
}
