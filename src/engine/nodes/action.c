/* One of an event's actions. Its node's index says which. */
#include "engine/heard.h"
#include "engine/modulation/generator.h"
#include "engine/modulation/mixes.h"
#include "engine/state.h"

static void post(struct play *play, const struct action_def *action)
{
    struct engine *engine = play->engine;
    const struct event_def *event = model_definition(engine->model, NAMES_EVENT, action->event);
    if (!reports_have_room(engine, 2)) {
        engine->plays.dropped++;
        return;
    }
    uint32_t key = link_number_play(engine->link);
    reports_promise(engine);
    reports_keep_promise(engine, (struct report){.type = REPORT_POSTED, .play = key});
    play_post(engine, key, event, play->emitter);
    plays_admit(engine);
}

static void reach_plays(struct play *play, const struct action_def *action)
{
    LIST_EACH(struct play, other, &play->engine->plays.events[action->event].plays, of_event) {
        if (play->emitter && other->emitter != play->emitter && !action->everywhere)
            continue;
        if (action->type != ACTION_STOP) {
            other->told_to_pause = action->type == ACTION_PAUSE;
            play_update_hush(other);
        } else if (other != play) {
            play_fade_out(other, action->fade);
        }
    }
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
    if (play_now(play) == play->started_at)
        heard_restart(play);
}

static void select_label(struct engine *engine, const struct action_def *action)
{
    if (action->event == NO_ID) {
        global_change(engine, action->target)->label = action->label;
        return;
    }
    struct locals *selected = &engine->plays.events[action->event].selected;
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
        select_label(engine, action);
        break;
    case ACTION_ACTIVATE:
    case ACTION_DEACTIVATE:
        mix_set_active(engine, &engine->modulation.mixes[action->target],
                       action->type == ACTION_ACTIVATE);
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
    if (action->type == ACTION_POST && play->engine->work > 4 * WORK_BUDGET) {
        node_wake(node, play_next_block(play), 0);
        return true;
    }
    if (!play_is_stopping(play))
        run(play, action);
    return false;
}

static void wake(struct node *node, double at)
{
    if (!begin(node, at))
        node_finish(node, at);
}

const struct node_type action_type = {.begin = begin, .wake = wake};
