#include "engine/plays/labels.h"

static uint32_t global_label(const struct variables *variables, const struct variable_def *def)
{
    return def->type == VARIABLE_LABELED ? def->labels[(uint32_t)variables->globals[def->id].value]
                                         : selector_label(variables, NULL, NULL, def);
}

uint32_t event_label(const struct plays *plays, const struct event_def *event,
                     const struct variable_def *def)
{
    uint32_t label = selector_event_label(plays, event, def->id);
    return label != NO_ID ? label : global_label(&plays->world->variables, def);
}

uint32_t play_label(const struct play *play, const struct variable_def *def)
{
    const struct variables *variables = &play->world->variables;
    if (def->type == VARIABLE_SELECTOR)
        return selector_label(variables, play, play->emitter, def);
    const struct play_parameter *own = play_parameter(play, def->id);
    if (own && own->def == def)
        return def->labels[(uint32_t)own->value];
    const struct assignment *on_emitter =
        play->emitter ? local_find(variables, &play->emitter->locals, def->id) : NULL;
    return on_emitter ? def->labels[(uint32_t)variable_fit(def, (float)on_emitter->glide.to)]
                      : global_label(variables, def);
}

/* Labels in use */

void labels_note_taken(struct world *world, const struct variable_def *def, uint32_t label)
{
    _Atomic bool *is_in_use = &def->in_use->has[variable_label_index_or_none(def, label)];
    if (atomic_load(is_in_use))
        return;
    atomic_store(is_in_use, true);
    pages_note_new_labels(&world->link->pages);
}

static bool note_global(struct world *world, const struct variable_def *def)
{
    uint32_t index = variable_label_index_or_none(def, global_label(&world->variables, def));
    if (atomic_exchange(&def->in_use->global, index) == index)
        return false;
    for (uint32_t i = 0; i <= def->label_count; i++)
        atomic_store(&def->in_use->has[i], i == index);
    pages_note_new_labels(&world->link->pages);
    return true;
}

bool labels_note_globals(struct world *world)
{
    bool has_changed = false;
    for (uint32_t id = 0; id < world->model->names[NAMES_VARIABLE].count; id++) {
        const struct variable_def *def = model_definition(world->model, NAMES_VARIABLE, id);
        if (def && def->in_use && atomic_load(&def->in_use->matters))
            has_changed |= note_global(world, def);
    }
    return has_changed;
}
