#include "engine/variables/variables.h"

#include "link/command.h"

void variables_init(struct variables *variables, struct arena *arena, uint32_t play_values)
{
    pool_init(&variables->on_emitters, arena, MAX_EMITTER_VALUES, sizeof(struct local));
    pool_init(&variables->on_plays, arena, play_values, sizeof(struct local));
    table_init(&variables->locals, arena, MAX_EMITTER_VALUES / 4);
}

/* Globals */

/* Returns whether the parameter is still moving. */
static bool update_global(struct variables *variables, const struct variable_def *def,
                          double seconds)
{
    struct global *globals = variables->globals, *global = &globals[def->id];
    /* A follower never has its assignment's stamp, so it is never skipped here. */
    if (!global->is_moving && global->slew.stamp == global->assignment.stamp &&
        def->modulator_count == 0)
        return false;
    bool is_held = def->hold && def->global;
    slew_advance(&global->slew, def, is_held ? 0 : seconds);
    if (def->follows.parameter == NO_ID) {
        slew_follow(&global->slew, def, &global->assignment, variables->clock->now,
                    variables->clock->rate, false);
    } else if (!is_held) {
        float target = curve_at(&def->follows.curve, globals[def->follows.parameter].value);
        slew_seek(&global->slew, def, variable_fit(def, target), false);
    }
    float value = variable_fit(def, global->slew.value + global->offset);
    if (value != global->value) {
        global->value = value;
        note_change(variables->changes, CHANGED_GLOBAL_VALUE);
        if (global->readers > 0)
            note_change(variables->changes, CHANGED_PLAY_INPUT);
    }
    return global->is_moving = !is_held && slew_is_moving(&global->slew, def);
}

void variables_update(struct variables *variables)
{
    const struct engine_clock *clock = variables->clock;
    int64_t elapsed = clock->now - variables->updated_at;
    variables->updated_at = clock->now;
    if (!variables->needs_update)
        return;
    variables->needs_update = false;
    const struct id_order *order = &variables->model->parameter_order;
    variables->budget->walk_cost += order->count;
    for (uint32_t i = 0; i < order->count; i++) {
        const struct variable_def *def =
            model_definition(variables->model, NAMES_VARIABLE, order->ids[i]);
        variables->needs_update |= update_global(variables, def, (double)elapsed / clock->rate);
    }
}

struct assignment *global_assign(struct variables *variables, uint32_t id)
{
    const struct variable_def *def = model_definition(variables->model, NAMES_VARIABLE, id);
    struct global *global = &variables->globals[id];
    bool is_read = global->readers > 0 || def->type == VARIABLE_SELECTOR;
    global->assignment.has_time = false;
    global->assignment.stamp =
        note_change(variables->changes, is_read ? CHANGED_PLAY_INPUT : CHANGED_ANYTHING);
    variables->needs_update = true;
    return &global->assignment;
}

/* Locals */

static struct local *find(const struct variables *variables, const struct locals *locals,
                          uint32_t id)
{
    if (!locals->first)
        return NULL;
    return (struct local *)table_find(&variables->locals, table_key(locals->owner, id));
}

const struct assignment *local_find(const struct variables *variables, const struct locals *locals,
                                    uint32_t id)
{
    const struct local *local = find(variables, locals, id);
    return local ? &local->assignment : NULL;
}

struct assignment *local_assign(struct variables *variables, struct locals *locals, uint32_t id)
{
    struct local *local = find(variables, locals, id);
    if (!local) {
        local = pool_take(locals->pool);
        if (!local)
            return NULL;
        table_add(&variables->locals, &local->entry, table_key(locals->owner, id));
        local->next = locals->first;
        locals->first = local;
    }
    local->assignment.has_time = false;
    local->assignment.stamp = note_change(variables->changes, CHANGED_ANYTHING);
    return &local->assignment;
}

static void drop(struct variables *variables, struct locals *locals, struct local **link)
{
    struct local *local = *link;
    *link = local->next;
    table_remove(&variables->locals, &local->entry);
    pool_give(locals->pool, local);
}

void local_clear(struct variables *variables, struct locals *locals, uint32_t id)
{
    for (struct local **link = &locals->first; *link; link = &(*link)->next) {
        if ((*link)->entry.key == table_key(locals->owner, id)) {
            drop(variables, locals, link);
            return;
        }
    }
}

void locals_clear_all(struct variables *variables, struct locals *locals)
{
    while (locals->first)
        drop(variables, locals, &locals->first);
}
