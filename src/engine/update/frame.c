/* Deals with all that must be settled on the frame on which it happens. */
#include "engine/playback/admission.h"
#include "engine/playback/passes.h"
#include "engine/playback/transport.h"
#include "engine/update/dependencies.h"
#include "engine/update/sound.h"
#include "engine/update/updater.h"
#include "engine/update/virtualization.h"
#include "engine/update/watch.h"

static void open_clips(struct play *play)
{
    if (!play->clock.has_started)
        return;
    if (play->loading.awaited && !play->clock.is_paused)
        play_update_pause(play);
    world_update(play->world);
    play_parameters_catch_up(play);
    if (sound_open_clips(play)) {
        play->world->budget.cost += OPENING_COST;
        list_append_once(&play->plays->queues.opening, &play->refresh.opening);
    }
    play_request_voices(play);
    play_assign_voices(play);
    play_invalidate(play, STALE_VALUES);
}

/* A clip that has just opened may turn out to be over already, which makes its node ready again. */
void updater_run_nodes(struct updater *updater)
{
    do {
        nodes_step_ready(updater->nodes);
        LIST_EACH(struct play, play, &updater->plays->queues.nodes_changed, refresh.nodes_changed) {
            list_remove(&play->refresh.nodes_changed);
            open_clips(play);
        }
        admission_enforce_pool(updater->plays);
    } while (!list_is_empty(&updater->nodes->just_ready) ||
             !list_is_empty(&updater->nodes->unplanned));
}

void updater_run_watchers(struct updater *updater)
{
    struct world *world = updater->world;
    struct refresh_queues *queues = &updater->plays->queues;
    bool is_for_all = watchers_may_be_stale(world, updater->watched_stamp);
    if (!is_for_all && !queues->watchers_are_due)
        return;
    queues->watchers_are_due = false;
    updater->watched_stamp = latest_stamp(&world->changes);
    LIST_EACH(struct play, play, &queues->watching, refresh.watching) {
        world->budget.walk_cost++;
        if (is_for_all || play->refresh.has_jumped) {
            world->budget.walk_cost += VISIT_COST;
            play_parameters_update(play);
            play_run_watchers(play);
        }
    }
    updater_run_nodes(updater);
}

void updater_end_frame(struct updater *updater)
{
    struct list *opening = &updater->plays->queues.opening;
    LIST_EACH(struct play, play, opening, refresh.opening)
        play_invalidate(play, STALE_NODES);
    updater_run_nodes(updater);
    plays_apply_grants(ranking_end_frame(&updater->plays->ranking));
    LIST_EACH(struct play, play, opening, refresh.opening) {
        list_remove(&play->refresh.opening);
        tracer_note_opened(&updater->tracer, play);
    }
}
