/* One of an event's actions. Its node's index says which. */
#include "engine/heard.h"
#include "engine/modulation/generator.h"
#include "engine/modulation/mixes.h"
#include "engine/state.h"

static void post(struct play *play, const struct action_def *action)
{
    struct engine *engine = play->engine;
    const struct event_def *event = model_definition(engine->model, NAMES_EVENT, action->event);
    if (!event || !reports_have_room(engine, 2)) {
        engine->plays.dropped++;
        return;
    }
    if (event->posts_for_ever && play->emitter && play->emitter->removed)
        return; /* nobody could stop it there */
    uint32_t key = link_number_play(engine->link);
    reports_promise(engine);
    reports_keep_promise(engine,
                         (struct report){REPORT_POSTED, key, event->id, (uint32_t)play->entry.key,
                                         .block_start = engine->block_start});
    play_post(engine, key, event, play->emitter);
    plays_admit(engine);
}

static void reach_plays(struct play *play, const struct action_def *action)
{
    LIST_EACH(struct play, other, &play->engine->plays.events[action->event].plays, of_event) {
        play->engine->glances++;
        if (play->emitter && other->emitter != play->emitter && !action->everywhere)
            continue;
        if (action->type != ACTION_STOP) {
            other->told_to_pause = action->type == ACTION_PAUSE;
            play_update_hush(other);
            play_report(other, REPORT_PAUSED, 0);
        } else if (other != play) {
            play_fade_out(other, action->fade);
        }
    }
}

static void report_change(const struct play *play, enum report_type type, uint32_t id,
                          const struct emitter *emitter)
{
    if (!emitter || !emitter->removed)
        reports_send(play->engine, (struct report){type, (uint32_t)play->entry.key, NO_ID, id,
                                                   .emitter = emitter ? emitter->handle : NO_ID});
}

static void set(struct play *play, const struct action_def *action)
{
    struct engine *engine = play->engine;
    const struct variable_def *def =
        model_definition(engine->model, NAMES_VARIABLE, action->target);
    bool on_emitter = play->emitter && !def->global;
    struct setting *setting = on_emitter ? local_change(engine, &play->emitter->locals, def->id)
                                         : global_change(engine, def->id);
    if (setting)
        setting->glide = glide_resting(action->value);
    if (on_emitter)
        emitter_rouse(engine, play->emitter);
    report_change(play, REPORT_VARIABLE, def->id, on_emitter ? play->emitter : NULL);
    if (play_now(play) == play->started_at)
        heard_restart(play);
}

static void select_label(struct play *play, const struct action_def *action)
{
    struct engine *engine = play->engine;
    if (action->event == NO_ID) {
        global_change(engine, action->target)->label = action->label;
        report_change(play, REPORT_VARIABLE, action->target, NULL);
        return;
    }
    struct locals *selected = &engine->plays.events[action->event].selected;
    selected->pool = &engine->variables.on_plays;
    engine->plays.any_selected = true;
    struct setting *setting = local_change(engine, selected, action->target);
    if (action->label == NO_ID)
        local_clear(engine, selected, action->target);
    else if (setting)
        setting->label = action->label;
    engine->variables.changed = ++engine->stamp;
}

static void run(struct play *play, const struct action_def *action)
{
    struct engine *engine = play->engine;
    switch (action->type) {
    case ACTION_POST:
        post(play, action);
        break;
    case ACTION_STOP:
    case ACTION_PAUSE:
    case ACTION_RESUME:
        reach_plays(play, action);
        break;
    case ACTION_SET:
        set(play, action);
        break;
    case ACTION_SELECT:
        select_label(play, action);
        break;
    case ACTION_ACTIVATE:
    case ACTION_DEACTIVATE:
        mix_set_active(engine, &engine->modulation.mixes[action->target],
                       action->type == ACTION_ACTIVATE);
        if (action->type == ACTION_ACTIVATE)
            report_change(play, REPORT_MIX, action->target, NULL);
        break;
    case ACTION_START:
        generator_start(engine, engine->modulation.modulators[action->target].generator);
        break;
    }
}

/* Posts that post could fill any amount of time, so well past the budget they wait their turn. */
static bool begin(struct node *node, double at)
{
    (void)at;
    struct play *play = node->play;
    const struct action_def *action = &play->event->actions[node->index];
    if (action->type == ACTION_POST && engine_is_overworked(play->engine, 4 * WORK_BUDGET)) {
        node_wake(node, play_next_block(play), 0);
        return true;
    }
    const struct model *latest = play->engine->model;
    if (!play_is_stopping(play) &&
        (play->model == latest || action_still_applies(action, play->model, latest)))
        run(play, action);
    return false;
}

static void wake(struct node *node, double at)
{
    if (!begin(node, at))
        node_finish(node, at);
}

const struct node_type action_type = {.begin = begin, .wake = wake};
