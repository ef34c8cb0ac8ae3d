#include "engine/heard.h"

#include "engine/space/built_ins.h"
#include "engine/state.h"

bool heard_init(struct play *play)
{
    struct variables *variables = &play->engine->variables;
    struct heard **link = &play->heard;
    for (uint32_t i = 0; i < play->event->parameter_count; i++) {
        struct heard *heard = pool_take(&variables->heard_pool);
        if (!heard)
            return false;
        heard->use = &play->event->parameters[i];
        table_add(&variables->heard, &heard->entry,
                  table_key(play->locals.owner, heard->use->def->id));
        variables->globals[heard->use->def->id].readers++;
        play->has_built_ins |= variable_is_built_in(heard->use->def);
        *link = heard;
        link = &heard->next;
    }
    return true;
}

static void free_all(struct variables *variables, struct heard *first)
{
    while (first) {
        struct heard *heard = first;
        first = heard->next;
        variables->globals[heard->use->def->id].readers--;
        table_remove(&variables->heard, &heard->entry);
        pool_give(&variables->heard_pool, heard);
    }
}

void heard_free(struct play *play)
{
    free_all(&play->engine->variables, play->heard);
    play->heard = NULL;
}

void heard_renew(struct play *play, const struct model *before)
{
    struct heard *old = play->heard;
    play->heard = NULL;
    play->has_built_ins = false;
    heard_init(play);
    for (struct heard *heard = play->heard; heard; heard = heard->next) {
        const struct heard *was = (const struct heard *)table_find_next(&heard->entry);
        heard->is_new = !was || !variable_is_alike(heard->use->def->id, before, play->model);
        if (!heard->is_new) {
            heard->mover = was->mover;
            heard->value = was->value;
        }
    }
    free_all(&play->engine->variables, old);
    heard_update(play);
}

const struct heard *heard_find(const struct play *play, uint32_t parameter)
{
    uint64_t key = table_key(play->locals.owner, parameter);
    return (const struct heard *)table_find(&play->engine->variables.heard, key);
}

/* What stands when the play itself has no setting. */
static const struct setting *wider_setting(const struct play *play, uint32_t variable)
{
    const struct setting *setting =
        play->emitter ? local_find(play->engine, &play->emitter->locals, variable) : NULL;
    return setting ? setting : &play->engine->variables.globals[variable].setting;
}

const struct setting *heard_setting(const struct play *play, uint32_t variable)
{
    const struct setting *own = local_find(play->engine, &play->locals, variable);
    return own ? own : wider_setting(play, variable);
}

static void head_for_source(struct play *play, struct heard *heard, bool at_once)
{
    const struct variable_def *def = heard->use->def;
    struct engine *engine = play->engine;
    if (variable_is_built_in(def)) {
        float measured = built_in_measure(play, def->type);
        if (!at_once)
            built_in_turn_short_way(&heard->mover, def, measured);
        mover_seek(&heard->mover, def, variable_fit(def, measured), at_once);
    } else if (def->follows.parameter != NO_ID) {
        float source = heard_find(play, def->follows.parameter)->value;
        mover_seek(&heard->mover, def, variable_fit(def, curve_at(&def->follows.curve, source)),
                   at_once);
    } else {
        const struct setting *own = local_find(engine, &play->locals, def->id);
        struct setting setting = *(own ? own : wider_setting(play, def->id));
        setting.timed &= setting.stamp > play->heard_stamp; /* else a clear has uncovered it */
        mover_obey(&heard->mover, def, &setting, own ? play_now(play) : engine->now, engine->rate,
                   at_once);
    }
}

static uint32_t ranges_begun(const struct variable_def *def, float value)
{
    uint32_t count = 0;
    while (count < def->label_count && value >= def->driver.starts[count])
        count++;
    return count;
}

static float drive_selector(const struct play *play, const struct heard *heard, bool at_once)
{
    const struct variable_def *def = heard->use->def;
    float value = heard_find(play, def->driver.parameter)->value;
    float slack = at_once ? 0 : def->driver.hysteresis;
    return clampf(heard->value, ranges_begun(def, value - slack), ranges_begun(def, value + slack));
}

static float move_parameter(struct play *play, struct heard *heard, double seconds, bool starting)
{
    const struct variable_def *def = heard->use->def;
    const struct global *global = &play->engine->variables.globals[def->id];
    if (def->global) {
        play->values_move |= global->moving;
        return play->model == play->engine->model ? global->heard
                                                  : variable_fit(def, global->heard);
    }
    /* A position may follow the post on its frame, but a held value keeps message order. */
    bool at_once = starting || play_now(play) == play->started_at;
    if (def->hold && !starting && !(at_once && variable_is_built_in(def)))
        return heard->value;
    mover_advance(&heard->mover, def, seconds);
    head_for_source(play, heard, at_once);
    play->values_move |= mover_is_moving(&heard->mover, def);
    return variable_fit(def, built_in_wrap(def, heard->mover.value) +
                                 modulation_sway(play->engine, def, play));
}

static void update(struct play *play, bool starting)
{
    if (!play->heard)
        return;
    refresh_world(play->engine);
    int64_t now = play_now(play);
    double seconds = starting ? 0 : (double)(now - play->heard_at) / play->engine->rate;
    play->heard_at = now;
    play->values_move = false;

    for (struct heard *heard = play->heard; heard; heard = heard->next) {
        bool afresh = starting || heard->is_new;
        float value = heard->use->def->type == VARIABLE_SELECTOR
                          ? drive_selector(play, heard, afresh || now == play->started_at)
                          : move_parameter(play, heard, seconds, afresh);
        heard->is_new = false;
        play->values_changed |= value != heard->value;
        heard->value = value;
    }
    play->heard_stamp = play->engine->stamp;
}

void heard_update(struct play *play)
{
    update(play, !play->started);
}

void heard_restart(struct play *play)
{
    update(play, true);
}

void heard_catch_up(struct play *play)
{
    if (play->heard_at != play_now(play) || play->heard_stamp != play->engine->stamp)
        heard_update(play);
}

/* The nearest reference above the node that sets the parameter, and how. */
static const struct override *find_override(const struct node **node, uint32_t parameter)
{
    while ((*node = (*node)->parent)) {
        const struct node_def *def = (*node)->def;
        for (uint32_t i = 0; def->kind == NODE_EVENT && i < def->reference.override_count; i++) {
            if (def->reference.overrides[i].parameter == parameter)
                return &def->reference.overrides[i];
        }
    }
    return NULL;
}

static float automate(const struct node *node, const struct variable_def *def,
                      const struct automation *automation)
{
    return variable_fit(def,
                        curve_at(&automation->curve, heard_value(node, automation->parameter)));
}

float heard_value(const struct node *node, uint32_t parameter)
{
    if (parameter == TIMELINE_PARAMETER)
        return (float)play_time(node->play);
    const struct heard *heard = heard_find(node->play, parameter);
    if (!node->play->event->overrides)
        return heard->value;

    const struct variable_def *def = heard->use->def;
    const struct node *reference = node;
    const struct override *override = find_override(&reference, parameter);
    if (override && override->automation.parameter != NO_ID)
        return automate(reference, def, &override->automation);
    if (override)
        return override->value;
    if (def->follows.parameter == NO_ID)
        return heard->value;
    /* A follower goes with its leader, if that is set here. */
    float leader = heard_value(node, def->follows.parameter);
    bool led_away = leader != heard_find(node->play, def->follows.parameter)->value;
    return led_away ? variable_fit(def, curve_at(&def->follows.curve, leader)) : heard->value;
}

/* The label that the player, an action or the event gives; else NO_ID. */
static uint32_t chosen_label(const struct engine *engine, const struct play *play,
                             const struct emitter *emitter, uint32_t selector)
{
    const struct setting *setting = play ? local_find(engine, &play->locals, selector) : NULL;
    if (!setting && emitter)
        setting = local_find(engine, &emitter->locals, selector);
    if (!setting && play)
        setting = local_find(engine, &engine->plays.events[play->event->id].selected, selector);
    for (uint32_t i = 0; !setting && play && i < play->event->label_count; i++) {
        if (play->event->labels[i].selector == selector)
            return play->event->labels[i].label;
    }
    return setting ? setting->label : NO_ID;
}

static uint32_t label_of_range(const struct variable_def *def, uint32_t begun)
{
    return begun ? def->labels[begun - 1] : NO_ID;
}

uint32_t heard_selector(const struct engine *engine, const struct play *play,
                        const struct emitter *emitter, const struct variable_def *def)
{
    uint32_t label = chosen_label(engine, play, emitter, def->id), driver = def->driver.parameter;
    if (label != NO_ID)
        return label;
    if (driver == NO_ID)
        return engine->variables.globals[def->id].setting.label;
    const struct heard *heard = play ? heard_find(play, def->id) : NULL;
    if (heard && heard->use->def == def)
        return label_of_range(def, (uint32_t)heard->value);
    const struct setting *own = emitter ? local_find(engine, &emitter->locals, driver) : NULL;
    float value =
        own ? glide_at(&own->glide, engine->now) : engine->variables.globals[driver].heard;
    return label_of_range(def, ranges_begun(def, value));
}

uint32_t heard_label(const struct node *node, uint32_t variable)
{
    const struct play *play = node->play;
    const struct variable_def *def = model_definition(play->model, NAMES_VARIABLE, variable);
    if (def->type == VARIABLE_LABELED)
        return def->labels[(uint32_t)heard_value(node, variable)];

    uint32_t driver = def->driver.parameter;
    bool driver_is_set_here = driver != NO_ID && play->event->overrides &&
                              heard_value(node, driver) != heard_find(play, driver)->value;
    if (driver_is_set_here && chosen_label(play->engine, play, play->emitter, variable) == NO_ID)
        return label_of_range(def, ranges_begun(def, heard_value(node, driver)));
    return heard_selector(play->engine, play, play->emitter, def);
}

static bool holds(const struct node *node, const struct condition *condition)
{
    if (!condition->labels) {
        float value = heard_value(node, condition->variable);
        return value >= condition->low && value <= condition->high;
    }
    uint32_t label = heard_label(node, condition->variable);
    for (uint32_t i = 0; i < condition->label_count; i++) {
        if (condition->labels[i] == label)
            return true;
    }
    return false;
}

bool heard_conditions_hold(const struct node *node, const struct conditions *conditions)
{
    for (uint32_t i = 0; i < conditions->count; i++) {
        if (!holds(node, &conditions->items[i]))
            return false;
    }
    return true;
}
