/* An action node runs one of its event's actions. Being a node, it waits, pauses and is cancelled
 * as any other is. */
#include "engine/kinds/kinds.h"
#include "engine/nodes/timekeeping.h"
#include "engine/playback/lifecycle.h"
#include "engine/playback/passes.h"
#include "engine/playback/transport.h"

static void post(struct play *play, const struct action_def *action)
{
    struct world *world = play->world;
    const struct event_def *event = model_definition(world->model, NAMES_EVENT, action->event);
    if (!event || !reports_have_room(&world->reports, 2)) {
        voice_pool_count_drop(&play->plays->voice_pool);
        return;
    }
    if (event->posts_for_ever && play->emitter && play->emitter->is_removed)
        return; /* Nobody could stop the cycle of posts on that emitter. */
    uint32_t key = link_number_play(world->link);
    reports_reserve(&world->reports);
    reports_send_reserved(&world->reports,
                          (struct report){REPORT_POSTED, key, event->id, play_key(play),
                                          .block_start = world->clock.block_start});
    play_admit(play_post(tree_of(play)->nodes, key, event, play->emitter));
}

static void stop_or_pause(struct play *play, const struct action_def *action)
{
    LIST_EACH(struct play, other, &play->plays->events[action->event].plays, of_event) {
        play->world->budget.walk_cost++;
        if (play->emitter && other->emitter != play->emitter && !action->everywhere)
            continue;
        if (action->type != ACTION_STOP) {
            other->settings.paused = action->type == ACTION_PAUSE;
            play_update_pause(other);
            play_report(other, REPORT_PAUSED, 0);
        } else if (other != play) {
            play_fade_out(other, action->fade.is_musical
                                     ? action->fade.seconds / node_tempo_speed(play->top)
                                     : action->fade.seconds);
        }
    }
}

static void report_change(const struct play *play, enum report_type type, uint32_t id,
                          const struct emitter *emitter)
{
    if (!emitter || !emitter->is_removed)
        reports_send(&play->world->reports,
                     (struct report){type, play_key(play), NO_ID, id,
                                     .emitter = emitter ? emitter->handle : NO_ID});
}

static void set_parameter(struct play *play, const struct action_def *action)
{
    struct variables *variables = &play->world->variables;
    const struct variable_def *def =
        model_definition(play->world->model, NAMES_VARIABLE, action->target);
    struct emitter *emitter = def->global ? NULL : play->emitter;
    struct assignment *assignment = emitter ? local_assign(variables, &emitter->locals, def->id)
                                            : global_assign(variables, def->id);
    if (assignment)
        assignment->glide = glide_resting(action->value);
    if (emitter)
        emitter_invalidate_plays(&play->plays->queues, emitter, STALE_JUMP);
    report_change(play, REPORT_VARIABLE, def->id, emitter);
    if (play_starts_now(play))
        play_parameters_restart(play);
}

static void select_label(struct play *play, const struct action_def *action)
{
    if (action->event != NO_ID) {
        event_select_label(play->plays, action->event, action->target, action->label);
        return;
    }
    global_assign(&play->world->variables, action->target)->label = action->label;
    report_change(play, REPORT_VARIABLE, action->target, NULL);
}

static void set_mix(struct play *play, const struct action_def *action)
{
    struct mixes *mixes = &play->world->mixes;
    bool activates = action->type == ACTION_ACTIVATE;
    mix_set_active(mixes, &mixes->table->all[action->target], activates);
    if (activates)
        report_change(play, REPORT_MIX, action->target, NULL);
}

static void start_generator(struct play *play, const struct action_def *action)
{
    modulators_start_generator(&play->world->modulators, action->target);
}

static bool any_event_will_do(uint32_t id, const struct model *from, const struct model *to)
{
    (void)id, (void)from, (void)to;
    return true;
}

static bool mix_exists(uint32_t id, const struct model *from, const struct model *to)
{
    (void)from;
    return model_definition(to, NAMES_MIX, id) != NULL;
}

static const struct {
    void (*run)(struct play *play, const struct action_def *action);
    /* An old play's action runs only if its target means the same in the latest model. */
    bool (*target_matches)(uint32_t id, const struct model *from, const struct model *to);
} actions[] = {
    [ACTION_POST] = {post, any_event_will_do},
    [ACTION_STOP] = {stop_or_pause, any_event_will_do},
    [ACTION_PAUSE] = {stop_or_pause, any_event_will_do},
    [ACTION_RESUME] = {stop_or_pause, any_event_will_do},
    [ACTION_SET] = {set_parameter, variable_matches},
    [ACTION_SELECT] = {select_label, variable_matches},
    [ACTION_ACTIVATE] = {set_mix, mix_exists},
    [ACTION_DEACTIVATE] = {set_mix, mix_exists},
    [ACTION_START] = {start_generator, modulator_matches},
};

static bool begin(struct node *node, double at)
{
    (void)at;
    struct play *play = node->play;
    const struct action_def *action = &play->event->actions[node->index];
    /* A chain of posts may never end, so a post waits a block once the budget is far exceeded. */
    if (action->type == ACTION_POST && budget_is_spent(&play->world->budget, 4 * WORK_BUDGET)) {
        node_wake(node, play_next_block(play), 0);
        return true;
    }
    const struct model *own = play->version->model, *latest = play->world->model;
    if (!play->is_stopping &&
        (own == latest || actions[action->type].target_matches(action->target, own, latest)))
        actions[action->type].run(play, action);
    return false;
}

static void wake(struct node *node, double at)
{
    if (!begin(node, at))
        node_end_pass(node, at);
}

const struct node_type action_node = {.begin = begin, .wake = wake, .is_action = true};
