#include "engine/variables.h"

#include "engine/heard.h"
#include "engine/state.h"

/* Room for plays' values. Only what is used of it takes memory. */
enum { VALUES_PER_PLAY = 256, MAX_PLAY_VALUES = 1 << 20, EXPECTED_PER_PLAY = 4 };

struct local {
    struct table_entry entry;
    struct local *next;
    struct setting setting;
};

void variables_init(struct engine *engine)
{
    struct variables *variables = &engine->variables;
    struct arena *arena = &engine->arena;
    uint32_t plays = engine->plays.pool.capacity;
    uint32_t on_plays =
        MIN((uint64_t)VALUES_PER_PLAY * MAX(plays, 1024), (uint64_t)MAX_PLAY_VALUES);
    pool_init(&variables->on_emitters, arena, MAX_EMITTER_VALUES, sizeof(struct local));
    pool_init(&variables->on_plays, arena, on_plays, sizeof(struct local));
    pool_init(&variables->heard_pool, arena, on_plays, sizeof(struct heard));
    table_init(&variables->locals, arena, MAX_EMITTER_VALUES / 4);
    table_init(&variables->heard, arena, EXPECTED_PER_PLAY * plays);
}

void globals_init(struct engine *engine)
{
    struct variables *variables = &engine->variables;
    struct arena *arena = &engine->arena;
    uint32_t count = engine->model->names[NAMES_VARIABLE].count;
    variables->globals = ARENA_NEW(arena, struct global, count);
    for (uint32_t id = 0; id < count; id++) {
        const struct variable_def *def = model_definition(engine->model, NAMES_VARIABLE, id);
        if (def) {
            struct setting *setting = global_change(engine, id);
            setting->glide = glide_resting(def->initial);
            setting->label = def->label;
        }
    }
    variables->updated_at = -1;
    globals_update(engine);
}

float global_value(struct engine *engine, const struct variable_def *def)
{
    double value = engine->variables.globals[def->id].mover.value;
    return variable_fit(def, value + modulation_sway(engine, def, NULL));
}

static bool update_global(struct engine *engine, const struct variable_def *def, double seconds,
                          bool first)
{
    struct global *globals = engine->variables.globals, *global = &globals[def->id];
    if (def->hold && def->global)
        seconds = 0;
    if (!global->moving && global->mover.stamp == global->setting.stamp &&
        def->modulator_count == 0)
        return false; /* never true of a follower, which obeys no setting */
    mover_advance(&global->mover, def, seconds);
    if (def->follows.parameter != NO_ID && (first || !def->hold || !def->global)) {
        float target = curve_at(&def->follows.curve, globals[def->follows.parameter].heard);
        mover_seek(&global->mover, def, variable_fit(def, target), first);
    } else if (def->follows.parameter == NO_ID) {
        mover_obey(&global->mover, def, &global->setting, engine->now, engine->rate, first);
    }

    float heard = global_value(engine, def);
    if (heard != global->heard) {
        global->heard = heard;
        engine->variables.heard_changed = ++engine->stamp;
        if (global->readers > 0)
            engine->variables.changed = engine->stamp;
    }
    return global->moving = !(def->hold && def->global) && mover_is_moving(&global->mover, def);
}

void globals_update(struct engine *engine)
{
    struct variables *variables = &engine->variables;
    bool first = variables->updated_at < 0;
    double seconds = first ? 0 : (double)(engine->now - variables->updated_at) / engine->rate;
    variables->updated_at = engine->now;
    if (!variables->restless)
        return;

    variables->restless = false;
    const struct id_order *order = &engine->model->parameter_order;
    engine->glances += order->count;
    for (uint32_t i = 0; i < order->count; i++) {
        const struct variable_def *def =
            model_definition(engine->model, NAMES_VARIABLE, order->ids[i]);
        variables->restless |= update_global(engine, def, seconds, first);
    }
}

struct setting *global_change(struct engine *engine, uint32_t id)
{
    const struct variable_def *def = model_definition(engine->model, NAMES_VARIABLE, id);
    struct global *global = &engine->variables.globals[id];
    global->setting.timed = false;
    global->setting.stamp = ++engine->stamp;
    engine->variables.restless = true;
    if (global->readers > 0 || def->type == VARIABLE_SELECTOR)
        engine->variables.changed = engine->stamp;
    return &global->setting;
}

static struct local *find(const struct engine *engine, const struct locals *locals, uint32_t id)
{
    if (!locals->first)
        return NULL;
    return (struct local *)table_find(&engine->variables.locals, table_key(locals->owner, id));
}

const struct setting *local_find(const struct engine *engine, const struct locals *locals,
                                 uint32_t id)
{
    const struct local *local = find(engine, locals, id);
    return local ? &local->setting : NULL;
}

struct setting *local_change(struct engine *engine, struct locals *locals, uint32_t id)
{
    struct local *local = find(engine, locals, id);
    if (!local) {
        local = pool_take(locals->pool);
        if (!local)
            return NULL;
        table_add(&engine->variables.locals, &local->entry, table_key(locals->owner, id));
        local->next = locals->first;
        locals->first = local;
    }
    local->setting.timed = false;
    local->setting.stamp = ++engine->stamp;
    return &local->setting;
}

static void drop(struct engine *engine, struct locals *locals, struct local **link)
{
    struct local *local = *link;
    *link = local->next;
    table_remove(&engine->variables.locals, &local->entry);
    pool_give(locals->pool, local);
}

void local_clear(struct engine *engine, struct locals *locals, uint32_t id)
{
    for (struct local **link = &locals->first; *link; link = &(*link)->next) {
        if ((*link)->entry.key == table_key(locals->owner, id)) {
            drop(engine, locals, link);
            return;
        }
    }
}

/* A variable that has come back as it left is not in the model before, so the new one describes its
 * settings. Some ids are those of patches' held samples, and have no variable. */
static const struct model *model_that_had(const struct engine *engine, uint32_t id,
                                          const struct model *before)
{
    bool has_returned = model_definition(engine->model, NAMES_VARIABLE, id) &&
                        engine->variables.globals[id].has_returned;
    return has_returned ? engine->model : before;
}

void locals_revise(struct engine *engine, struct locals *locals, const struct model *before)
{
    for (struct local **link = &locals->first; *link;) {
        uint32_t id = (uint32_t)(*link)->entry.key;
        if (variable_is_alike(id, before, engine->model)) {
            link = &(*link)->next; /* a new stamp would start its drift again */
        } else if (setting_update(&(*link)->setting, id, model_that_had(engine, id, before),
                                  engine->model)) {
            (*link)->setting.stamp = ++engine->stamp;
            link = &(*link)->next;
        } else {
            drop(engine, locals, link);
        }
    }
}

void locals_clear_all(struct engine *engine, struct locals *locals)
{
    while (locals->first)
        drop(engine, locals, &locals->first);
}
