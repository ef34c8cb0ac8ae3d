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
        play->has_built_ins |= variable_is_built_in(heard->use->def);
        *link = heard;
        link = &heard->next;
    }
    return true;
}

void heard_free(struct play *play)
{
    struct variables *variables = &play->engine->variables;
    while (play->heard) {
        struct heard *heard = play->heard;
        play->heard = heard->next;
        table_remove(&variables->heard, &heard->entry);
        pool_give(&variables->heard_pool, heard);
    }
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
        mover_obey(&heard->mover, def, own ? own : wider_setting(play, def->id),
                   own ? play_now(play) : engine->now, engine->rate, at_once);
    }
}

void heard_update(struct play *play)
{
    if (!play->heard)
        return;
    globals_update(play->engine);
    int64_t now = play_now(play);
    double seconds = play->started ? (double)(now - play->heard_at) / play->engine->rate : 0;
    bool at_once = !play->started || now == play->started_at;
    play->heard_at = now;
    play->values_move = false;

    for (struct heard *heard = play->heard; heard; heard = heard->next) {
        const struct variable_def *def = heard->use->def;
        const struct global *global = &play->engine->variables.globals[def->id];
        float value = global->heard;
        if (def->global) {
            play->values_move |= global->moving;
        } else {
            /* A position may follow the post on its frame, but a held value keeps message order. */
            if (def->hold && play->started && !(at_once && variable_is_built_in(def)))
                continue;
            mover_advance(&heard->mover, def, seconds);
            head_for_source(play, heard, at_once);
            play->values_move |= mover_is_moving(&heard->mover, def);
            value = variable_fit(def, built_in_wrap(def, heard->mover.value));
        }
        play->values_changed |= value != heard->value;
        heard->value = value;
    }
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

uint32_t heard_label(const struct node *node, uint32_t variable)
{
    const struct variable_def *def = model_definition(node->play->model, NAMES_VARIABLE, variable);
    if (def->type == VARIABLE_LABELED)
        return def->labels[(uint32_t)heard_value(node, variable)];
    return heard_setting(node->play, variable)->label;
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
