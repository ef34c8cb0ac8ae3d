/* Carries parameters and labels over a reload. */
#include "engine/state.h"

/* A labeled parameter's is known by its label. */
static double initial_of(const struct variable_def *def)
{
    return def->type == VARIABLE_SELECTOR  ? def->label
           : def->type == VARIABLE_LABELED ? def->labels[(uint32_t)def->initial]
                                           : (double)def->initial;
}

/* It stays as the understudy has worked it out, but is news to plays. */
static void start_afresh(struct engine *engine, struct global *global)
{
    global->setting.stamp = global->mover.stamp = ++engine->stamp;
}

static void inherit_global(struct engine *engine, const struct heritage *old, uint32_t id)
{
    const struct variable_def *def = model_definition(engine->model, NAMES_VARIABLE, id);
    const struct variable_def *old_def = model_definition(old->model, NAMES_VARIABLE, id);
    struct global *global = &engine->variables.globals[id], was = old->globals[id];
    global->readers = was.readers;
    was.has_returned = false;
    if (!def) {
        *global = was; /* old plays may still read it */
    } else if (old_def && heritage_keeps(old, initial_of(old_def), initial_of(def)) &&
               setting_update(&was.setting, id, old->model, engine->model)) {
        bool alike = variable_is_alike(id, old->model, engine->model);
        *global = was;
        global->setting.stamp = alike ? was.setting.stamp : ++engine->stamp;
        global->moving = true;
    } else {
        start_afresh(engine, global);
    }
}

static void revise_locals(struct engine *engine, const struct heritage *old)
{
    for (uint32_t handle = 0; handle < MAX_EMITTERS; handle++) {
        if (engine->emitters.by_handle[handle])
            locals_revise(engine, &engine->emitters.by_handle[handle]->locals, old->model);
    }
    LIST_EACH(struct play, play, &engine->plays.all, all)
        locals_revise(engine, &play->locals, old->model);
}

void inherit_variables(struct engine *engine, const struct heritage *old)
{
    uint32_t known = old->model->names[NAMES_VARIABLE].count;
    for (uint32_t id = 0; id < engine->model->names[NAMES_VARIABLE].count; id++) {
        struct global *global = &engine->variables.globals[id];
        if (id < known)
            inherit_global(engine, old, id);
        else
            start_afresh(engine, global);
        const struct variable_def *def = model_definition(engine->model, NAMES_VARIABLE, id);
        if (def && def->follows.parameter != NO_ID)
            global->mover.stamp = 0; /* a follower obeys no setting */
    }
    if (engine->version->variables_differ)
        revise_locals(engine, old);

    for (uint32_t id = 0; engine->plays.any_selected && id < old->model->names[NAMES_EVENT].count;
         id++) {
        struct locals *selected = &engine->plays.events[id].selected;
        *selected = old->events[id].selected;
        if (old->afresh)
            locals_clear_all(engine, selected);
        else
            locals_revise(engine, selected, old->model);
    }
}
