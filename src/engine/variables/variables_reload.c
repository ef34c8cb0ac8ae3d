/* Builds the table of globals, and carries parameters and labels over a reload. */
#include <string.h>

#include "base/text.h"
#include "engine/variables/variables.h"

static const struct variable_def *def_in(const struct model *model, uint32_t id)
{
    return model_definition(model, NAMES_VARIABLE, id);
}

struct global *globals_create(struct arena *arena, const struct model *model)
{
    uint32_t count = model->names[NAMES_VARIABLE].count;
    struct global *globals = ARENA_NEW(arena, struct global, count);
    for (uint32_t id = 0; id < count; id++) {
        const struct variable_def *def = def_in(model, id);
        if (def)
            globals[id].assignment =
                (struct assignment){glide_resting(def->initial), .label = def->label};
    }
    for (uint32_t i = 0; i < model->parameter_order.count; i++) {
        const struct variable_def *def = def_in(model, model->parameter_order.ids[i]);
        struct global *global = &globals[def->id];
        uint32_t leader = def->follows.parameter;
        float initial =
            leader == NO_ID
                ? def->initial
                : variable_fit(def, curve_at(&def->follows.curve, globals[leader].value));
        slew_seek(&global->slew, def, initial, true);
        global->value = variable_fit(def, global->slew.value + global->offset);
        global->is_moving = !(def->hold && def->global) && slew_is_moving(&global->slew, def);
    }
    return globals;
}

static bool is_follower(const struct variable_def *def)
{
    return def && def->follows.parameter != NO_ID;
}

void variables_set_table(struct variables *variables, struct global *globals,
                         const struct model *model)
{
    variables->globals = globals;
    variables->model = model;
    /* The initial values are new to the plays, but the globals have already reached them. */
    for (uint32_t id = 0; id < model->names[NAMES_VARIABLE].count; id++) {
        globals[id].assignment.stamp = note_change(variables->changes, CHANGED_ANYTHING);
        globals[id].slew.stamp = is_follower(def_in(model, id)) ? 0 : globals[id].assignment.stamp;
    }
}

/* Comparing models */

bool variable_matches(uint32_t id, const struct model *from, const struct model *to)
{
    const struct variable_def *a = def_in(from, id), *b = def_in(to, id);
    if (!a || !b || a->type != b->type || a->label_count != b->label_count)
        return false;
    return a->label_count == 0 ||
           memcmp(a->labels, b->labels, a->label_count * sizeof *a->labels) == 0;
}

bool assignment_convert(struct assignment *assignment, uint32_t id, const struct model *from,
                        const struct model *to)
{
    const struct variable_def *old = def_in(from, id), *def = def_in(to, id);
    if (!def)
        return true; /* Old plays may still read a variable that has been removed. */
    if (!old || (old->label_count > 0) != (def->label_count > 0) ||
        (old->type == VARIABLE_SELECTOR) != (def->type == VARIABLE_SELECTOR))
        return false;
    if (def->type == VARIABLE_SELECTOR)
        return assignment->label == NO_ID || variable_label_index(def, assignment->label) != NO_ID;
    if (def->type != VARIABLE_LABELED || variable_matches(id, from, to))
        return true;
    uint32_t label = old->labels[(uint32_t)variable_fit(old, assignment->glide.to)];
    uint32_t index = variable_label_index(def, label);
    assignment->glide = glide_resting((float)index);
    return index != NO_ID;
}

/* Dormant values */

static uint64_t signature_of(const struct variable_def *def)
{
    if (def->type != VARIABLE_LABELED)
        return def->type == VARIABLE_SELECTOR;
    return text_hash((const char *)def->labels, def->label_count * sizeof *def->labels);
}

static double authored_value(const struct variable_def *def)
{
    return def->type == VARIABLE_SELECTOR ? (double)def->label : def->initial;
}

/* Even a variable at the project's value is saved, since its signature decides whether its local
 * assignments still apply when it returns. */
void variables_save_dormant(const struct variables *variables, const struct reload *reload)
{
    for (uint32_t id = 0; id < reload->from->names[NAMES_VARIABLE].count; id++) {
        const struct variable_def *def = def_in(reload->from, id);
        if (!def || def_in(reload->to, id))
            continue;
        const struct assignment *live = &variables->globals[id].assignment;
        dormant_add(reload->dormant,
                    (struct dormant_name){DORMANT_VARIABLE, id, NO_ID, signature_of(def)},
                    DORMANT_VALUE, authored_value(def),
                    def->type == VARIABLE_SELECTOR ? (double)live->label : live->glide.to);
    }
}

/* Returns whether the variable exists. */
static bool restore(struct variables *variables, const struct dormant_value *value)
{
    const struct variable_def *def = def_in(variables->model, value->name.id);
    if (!def)
        return false;
    struct global *global = &variables->globals[def->id];
    global->has_returned = value->name.signature == signature_of(def);
    if (!dormant_applies(value, signature_of(def), authored_value(def)) || def->read_only ||
        (def->hold && def->global))
        return true;
    if (def->type != VARIABLE_SELECTOR) {
        global->assignment.glide = glide_resting(variable_fit(def, (float)value->live));
        slew_seek(&global->slew, def, global->assignment.glide.to, true);
        global->is_moving = true; /* The next update then works out its value. */
    } else if (value->live == NO_ID || variable_label_index(def, (uint32_t)value->live) != NO_ID) {
        global->assignment.label = (uint32_t)value->live;
    }
    return true;
}

/* Carrying over */

/* A labeled parameter's initial value is compared by its label, since labels may be reordered. */
static double initial_of(const struct variable_def *def)
{
    return def->type == VARIABLE_LABELED ? def->labels[(uint32_t)def->initial]
                                         : authored_value(def);
}

static void carry_global_over(struct variables *variables, uint32_t id, struct global old,
                              const struct reload *reload)
{
    const struct variable_def *def = def_in(reload->to, id), *old_def = def_in(reload->from, id);
    struct global *global = &variables->globals[id];
    global->readers = old.readers;
    old.has_returned = false;
    if (!def) {
        *global = old; /* Old plays may still read it. */
    } else if (old_def && reload_keeps(reload, initial_of(old_def), initial_of(def)) &&
               assignment_convert(&old.assignment, id, reload->from, reload->to)) {
        *global = old;
        global->is_moving = true;
        if (!variable_matches(id, reload->from, reload->to))
            global->assignment.stamp = note_change(variables->changes, CHANGED_ANYTHING);
        if (is_follower(def))
            global->slew.stamp = 0;
    }
}

void variables_carry_over(struct variables *variables, const struct global *previous,
                          const struct reload *reload)
{
    LIST_EACH(struct dormant_value, value, &reload->dormant->all, link) {
        if (value->name.owner == DORMANT_VARIABLE)
            dormant_resolve(reload->dormant, value, restore(variables, value));
    }
    for (uint32_t id = 0; id < reload->from->names[NAMES_VARIABLE].count; id++)
        carry_global_over(variables, id, previous[id], reload);
}

void locals_carry_over(struct variables *variables, struct locals *locals,
                       const struct reload *reload)
{
    for (struct local *local = locals->first, *next = NULL; local; local = next) {
        next = local->next;
        uint32_t id = (uint32_t)local->entry.key;
        if (variable_matches(id, reload->from, reload->to))
            continue; /* A new stamp would start its drift again. */
        /* A variable that has returned as it left is missing from the previous model, so the new
         * model describes its assignments. The ids of patches' held samples have no variable. */
        bool has_returned = def_in(reload->to, id) && variables->globals[id].has_returned;
        if (assignment_convert(&local->assignment, id, has_returned ? reload->to : reload->from,
                               reload->to))
            local->assignment.stamp = note_change(variables->changes, CHANGED_ANYTHING);
        else
            local_clear(variables, locals, id);
    }
}
