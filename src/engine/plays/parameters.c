#include "engine/plays/play.h"
#include "engine/space/built_ins.h"

enum { EXPECTED_PER_PLAY = 4 };

void parameter_store_init(struct parameter_store *store, struct arena *arena, uint32_t plays,
                          uint32_t capacity)
{
    pool_init(&store->pool, arena, capacity, sizeof(struct play_parameter));
    table_init(&store->table, arena, EXPECTED_PER_PLAY * plays);
}

bool play_parameters_create(struct play *play)
{
    struct parameter_store *store = &play->plays->parameters;
    struct play_parameter **link = &play->parameters.first;
    for (uint32_t i = 0; i < play->event->parameter_count; i++) {
        struct play_parameter *parameter = pool_take(&store->pool);
        if (!parameter)
            return false;
        const struct variable_def *def = parameter->def = play->event->parameters[i].def;
        table_add(&store->table, &parameter->entry,
                  table_key(play->settings.locals.owner, def->id));
        global_count_reader(&play->world->variables, def->id, 1);
        play->parameters.has_built_ins |= variable_is_built_in(def);
        *link = parameter;
        link = &parameter->next;
    }
    return true;
}

static void free_list(struct play *play, struct play_parameter *first)
{
    struct parameter_store *store = &play->plays->parameters;
    while (first) {
        struct play_parameter *parameter = first;
        first = parameter->next;
        global_count_reader(&play->world->variables, parameter->def->id, -1);
        table_remove(&store->table, &parameter->entry);
        pool_give(&store->pool, parameter);
    }
}

void play_parameters_free(struct play *play)
{
    free_list(play, play->parameters.first);
    play->parameters.first = NULL;
}

void play_parameters_redefine(struct play *play, const struct model *before)
{
    struct play_parameter *old_list = play->parameters.first;
    play->parameters.first = NULL;
    play->parameters.has_built_ins = false;
    play_parameters_create(play);
    for (struct play_parameter *each = play->parameters.first; each; each = each->next) {
        const struct play_parameter *old = (struct play_parameter *)table_find_next(&each->entry);
        each->is_new = !old || !variable_matches(each->def->id, before, play->version->model);
        if (!each->is_new) {
            each->slew = old->slew;
            each->value = old->value;
        }
    }
    free_list(play, old_list);
    play_parameters_update(play);
}

const struct play_parameter *play_parameter(const struct play *play, uint32_t id)
{
    return (struct play_parameter *)table_find(&play->plays->parameters.table,
                                               table_key(play->settings.locals.owner, id));
}

const struct assignment *assignment_in_force(const struct variables *variables,
                                             const struct play *play, const struct emitter *emitter,
                                             uint32_t id)
{
    const struct assignment *found =
        play ? local_find(variables, &play->settings.locals, id) : NULL;
    if (!found && emitter)
        found = local_find(variables, &emitter->locals, id);
    return found ? found : &variables->globals[id].assignment;
}

/* Updating */

static void follow_assignment(const struct play *play, struct play_parameter *parameter,
                              bool at_once)
{
    const struct world *world = play->world;
    uint32_t id = parameter->def->id;
    const struct assignment *own = local_find(&world->variables, &play->settings.locals, id);
    struct assignment assignment =
        *(own ? own : assignment_in_force(&world->variables, NULL, play->emitter, id));
    /* An older assignment has only been uncovered by a clear, so its time no longer applies. */
    assignment.has_time &= assignment.stamp > play->parameters.updated_stamp;
    slew_follow(&parameter->slew, parameter->def, &assignment,
                own ? play_now(play) : world->clock.now, world->clock.rate, at_once);
}

static void set_target(const struct play *play, struct play_parameter *parameter, bool at_once)
{
    const struct variable_def *def = parameter->def;
    if (variable_is_built_in(def)) {
        float measured = built_in_measure(&play->world->space.listeners, &play->source, def->type);
        if (!at_once)
            built_in_take_short_way(&parameter->slew, def, measured);
        slew_seek(&parameter->slew, def, variable_fit(def, measured), at_once);
    } else if (def->follows.parameter != NO_ID) {
        float leader = play_parameter(play, def->follows.parameter)->value;
        slew_seek(&parameter->slew, def, variable_fit(def, curve_at(&def->follows.curve, leader)),
                  at_once);
    } else {
        follow_assignment(play, parameter, at_once);
    }
}

static float next_value(struct play *play, struct play_parameter *parameter, double seconds,
                        bool is_starting)
{
    const struct variable_def *def = parameter->def;
    struct world *world = play->world;
    if (def->global) {
        const struct global *global = &world->variables.globals[def->id];
        play->parameters.are_moving |= global->is_moving;
        return play->version == play->plays->version ? global->value
                                                     : variable_fit(def, global->value);
    }
    /* A held parameter keeps the value that it had at the start. Only a held built-in one is
     * measured again on that frame, since its position may be set just after the post. */
    bool at_once = is_starting || play_starts_now(play);
    if (def->hold && !is_starting && !(at_once && variable_is_built_in(def)))
        return parameter->value;
    slew_advance(&parameter->slew, def, seconds);
    set_target(play, parameter, at_once);
    play->parameters.are_moving |= slew_is_moving(&parameter->slew, def);
    return variable_fit(def, built_in_wrap(def, parameter->slew.value) +
                                 parameter_offset(&world->modulators, def, &play->samples));
}

static uint32_t ranges_begun(const struct variable_def *def, float value)
{
    uint32_t count = 0;
    while (count < def->label_count && value >= def->driver.starts[count])
        count++;
    return count;
}

static float next_range(const struct play *play, const struct play_parameter *selector,
                        bool at_once)
{
    const struct variable_def *def = selector->def;
    float value = play_parameter(play, def->driver.parameter)->value;
    float hysteresis = at_once ? 0 : def->driver.hysteresis;
    return clampf(selector->value, ranges_begun(def, value - hysteresis),
                  ranges_begun(def, value + hysteresis));
}

static void update(struct play *play, bool is_starting)
{
    struct play_parameters *parameters = &play->parameters;
    if (!parameters->first)
        return;
    world_update_values(play->world);
    int64_t now = play_now(play);
    double seconds =
        is_starting ? 0 : (double)(now - parameters->updated_at) / play->world->clock.rate;
    parameters->updated_at = now;
    parameters->are_moving = false;
    for (struct play_parameter *each = parameters->first; each; each = each->next) {
        bool is_fresh = is_starting || each->is_new;
        float value = each->def->type == VARIABLE_SELECTOR
                          ? next_range(play, each, is_fresh || play_starts_now(play))
                          : next_value(play, each, seconds, is_fresh);
        each->is_new = false;
        parameters->have_changed |= value != each->value;
        each->value = value;
    }
    parameters->updated_stamp = latest_stamp(&play->world->changes);
}

void play_parameters_update(struct play *play)
{
    update(play, !play->clock.has_started);
}

void play_parameters_restart(struct play *play)
{
    update(play, true);
}

void play_parameters_catch_up(struct play *play)
{
    const struct play_parameters *parameters = &play->parameters;
    if (parameters->first && (parameters->updated_at != play_now(play) ||
                              parameters->updated_stamp != latest_stamp(&play->world->changes)))
        play_parameters_update(play);
}

/* Selectors */

uint32_t selector_event_label(const struct plays *plays, const struct event_def *event, uint32_t id)
{
    const struct assignment *selected =
        local_find(&plays->world->variables, &plays->events[event->id].selected, id);
    for (uint32_t i = 0; !selected && i < event->label_count; i++) {
        if (event->labels[i].selector == id)
            return event->labels[i].label;
    }
    return selected ? selected->label : NO_ID;
}

uint32_t selector_local_label(const struct variables *variables, const struct play *play,
                              const struct emitter *emitter, uint32_t id)
{
    const struct assignment *found =
        play ? local_find(variables, &play->settings.locals, id) : NULL;
    if (!found && emitter)
        found = local_find(variables, &emitter->locals, id);
    if (found)
        return found->label;
    return play ? selector_event_label(play->plays, play->event, id) : NO_ID;
}

static uint32_t label_of_range(const struct variable_def *def, uint32_t begun)
{
    return begun ? def->labels[begun - 1] : NO_ID;
}

uint32_t selector_label_at(const struct variable_def *def, float value)
{
    return label_of_range(def, ranges_begun(def, value));
}

uint32_t selector_label(const struct variables *variables, const struct play *play,
                        const struct emitter *emitter, const struct variable_def *def)
{
    uint32_t label = selector_local_label(variables, play, emitter, def->id);
    uint32_t driver = def->driver.parameter;
    if (label != NO_ID)
        return label;
    if (driver == NO_ID)
        return variables->globals[def->id].assignment.label;
    const struct play_parameter *driven = play ? play_parameter(play, def->id) : NULL;
    if (driven && driven->def == def)
        return label_of_range(def, (uint32_t)driven->value);
    const struct assignment *own = emitter ? local_find(variables, &emitter->locals, driver) : NULL;
    return selector_label_at(def, own ? glide_at(&own->glide, variables->clock->now)
                                      : variables->globals[driver].value);
}
