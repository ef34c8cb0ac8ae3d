/* Builds the table of modulators, and carries controls and generators over a reload. */
#include <string.h>

#include "base/text.h"
#include "engine/modulation/modulators.h"

static const struct modulator_def *def_in(const struct model *model, uint32_t id)
{
    return model_definition(model, NAMES_MODULATOR, id);
}

static void init_modulator(struct modulator_table *table, struct arena *arena,
                           const struct modulator_def *def)
{
    struct modulator *modulator = &table->all[def->id];
    list_init(&modulator->stages);
    modulator->bypass = def->bypass;
    if (def->type == MODULATOR_CONTROL) {
        modulator->client = contribution_resting(def->kind->neutral, false);
        modulator->client_units = kind_to_units(def->kind, def->kind->rest);
    } else if (def->type == MODULATOR_PATCH) {
        modulator->is_per_play = def->patch.holds;
        for (uint32_t i = 0; i < def->patch.input_count; i++)
            table->reads_parameters |= def->patch.inputs[i].parameter != NO_ID;
    } else {
        modulator->generator = generator_create(arena, def);
        table->has_generators = true;
    }
}

struct modulator_table modulator_table_create(struct arena *arena, const struct model *model)
{
    uint32_t count = model->names[NAMES_MODULATOR].count;
    struct modulator_table table = {model, .all = ARENA_NEW(arena, struct modulator, count)};
    for (uint32_t id = 0; id < count; id++) {
        if (def_in(model, id))
            init_modulator(&table, arena, def_in(model, id));
        else
            table.all[id].is_absent = true; /* Old plays may still name it. */
    }
    for (uint32_t id = 0; id < model->names[NAMES_VARIABLE].count; id++) {
        const struct variable_def *def = model_definition(model, NAMES_VARIABLE, id);
        table.moves_parameters |= def && def->modulator_count > 0;
    }
    table.held_at_load = ARENA_NEW(arena, float, model->held_input_count);
    for (uint32_t i = 0; i < model->held_input_count; i++)
        table.held_at_load[i] = NAN;
    return table;
}

void modulators_set_table(struct modulators *modulators, const struct modulator_table *table)
{
    modulators->table = *table;
    modulators->needs_update = true;
    for (uint32_t id = 0; id < table->model->names[NAMES_MODULATOR].count; id++) {
        struct generator *generator = table->all[id].generator;
        if (generator)
            generator->started_at = generator->ran_until = modulators->clock->now;
    }
}

/* Comparing models */

static bool have_same_range(const struct kind *a, const struct kind *b)
{
    return a->min == b->min && a->max == b->max;
}

bool modulator_matches(uint32_t id, const struct model *from, const struct model *to)
{
    const struct modulator_def *a = def_in(from, id), *b = def_in(to, id);
    if (!a || !b || a->type != b->type)
        return false;
    if (a->type == MODULATOR_GENERATOR)
        return a->generator.type == b->generator.type;
    return a->kind->type == b->kind->type && a->kind->plug_in == b->kind->plug_in &&
           (have_same_range(a->kind, b->kind) || a->kind->name_id == b->kind->name_id);
}

uint64_t modulator_signature(const struct modulator_def *def)
{
    if (!def->kind)
        return (uintptr_t)def->generator.type;
    const float traits[] = {(float)def->type, (float)def->kind->type, def->kind->min,
                            def->kind->max};
    return text_hash((const char *)traits, sizeof traits) + (uintptr_t)def->kind->plug_in;
}

struct contribution contribution_rescaled(struct contribution contribution, const struct kind *from,
                                          const struct kind *to)
{
    if (have_same_range(from, to))
        return contribution;
    if (contribution.presence.from > 0)
        contribution.n.from = kind_from_units(to, kind_to_units(from, contribution.n.from));
    if (contribution.presence.to > 0)
        contribution.n.to = kind_from_units(to, kind_to_units(from, contribution.n.to));
    return contribution;
}

/* Dormant values */

static void save(struct dormant_values *dormant, const struct modulator *modulator,
                 const struct modulator_def *def)
{
    const struct generator *generator = modulator->generator;
    struct dormant_name name = {DORMANT_MODULATOR, def->id, NO_ID, modulator_signature(def)};
    dormant_save(dormant, name, DORMANT_BYPASS, def->bypass, modulator->bypass);
    if (modulator->client.presence.to > 0)
        dormant_save(dormant, name, DORMANT_VALUE, NAN, modulator->client_units);
    if (!generator)
        return;
    dormant_save(dormant, name, DORMANT_ACTIVE, def->generator.autostart, generator->is_running);
    for (uint32_t i = 0; i < def->generator.type->setting_count; i++)
        dormant_save(dormant, name, i, def->generator.settings[i], generator->settings[i]);
}

void modulators_save_dormant(const struct modulators *modulators, const struct reload *reload)
{
    for (uint32_t id = 0; id < reload->from->names[NAMES_MODULATOR].count; id++) {
        if (def_in(reload->from, id))
            save(reload->dormant, &modulators->table.all[id], def_in(reload->from, id));
    }
}

/* Returns whether the modulator exists. */
static bool restore(struct modulators *modulators, const struct dormant_value *value)
{
    const struct modulator_def *def = def_in(modulators->table.model, value->name.id);
    uint64_t signature = value->name.signature;
    if (!def || signature != modulator_signature(def))
        return def != NULL;
    struct modulator *modulator = &modulators->table.all[def->id];
    if (value->field == DORMANT_BYPASS && dormant_applies(value, signature, def->bypass)) {
        modulator->bypass = value->live != 0;
    } else if (value->field == DORMANT_VALUE && dormant_applies(value, signature, NAN)) {
        modulator->client_units = clampf((float)value->live, def->kind->min, def->kind->max);
        modulator->client =
            contribution_resting(kind_from_units(def->kind, modulator->client_units), true);
    } else if (value->field == DORMANT_ACTIVE &&
               dormant_applies(value, signature, def->generator.autostart)) {
        modulators_start_generator(modulators, def->id);
        modulator->generator->is_running = value->live != 0;
    } else if (value->field < DORMANT_BYPASS &&
               dormant_applies(value, signature, def->generator.settings[value->field])) {
        modulator->generator->settings[value->field] = (float)value->live;
    }
    return true;
}

/* Carrying over */

static void carry_generator_over(struct generator *generator, const struct generator *old,
                                 const struct reload *reload)
{
    const struct generator_def *def = generator->def;
    for (uint32_t i = 0; i < def->type->setting_count; i++) {
        if (reload_keeps(reload, old->def->settings[i], def->settings[i]))
            generator->settings[i] = old->settings[i];
    }
    if (!reload_keeps(reload, old->def->autostart, def->autostart))
        return;
    memcpy(generator->state, old->state, def->type->state_size);
    generator->is_running = old->is_running;
    generator->started_at = old->started_at;
    generator->ran_until = old->ran_until;
    generator->starts = old->starts;
}

static void carry_modulator_over(struct modulator *modulator, const struct modulator *old,
                                 uint32_t id, const struct reload *reload)
{
    const struct modulator_def *def = def_in(reload->to, id), *old_def = def_in(reload->from, id);
    modulator->n = old->n; /* Parameters read n before it is next worked out. */
    modulator->is_absent = old->is_absent;
    if (reload_keeps(reload, old_def->bypass, modulator->bypass))
        modulator->bypass = old->bypass;
    if (modulator->generator) {
        carry_generator_over(modulator->generator, old->generator, reload);
    } else if (old->client.presence.to > 0) {
        modulator->client = contribution_rescaled(old->client, old_def->kind, def->kind);
        modulator->client_units = clampf(old->client_units, def->kind->min, def->kind->max);
    }
}

void modulators_carry_over(struct modulators *modulators, const struct modulator_table *previous,
                           const struct reload *reload)
{
    LIST_EACH(struct dormant_value, value, &reload->dormant->all, link) {
        if (value->name.owner == DORMANT_MODULATOR)
            dormant_resolve(reload->dormant, value, restore(modulators, value));
    }
    if (reload->is_reset)
        return;
    for (uint32_t id = 0; id < reload->from->names[NAMES_MODULATOR].count; id++) {
        if (modulator_matches(id, reload->from, reload->to))
            carry_modulator_over(&modulators->table.all[id], &previous->all[id], id, reload);
    }
    for (uint32_t i = 0; i < reload->from->held_input_count; i++)
        modulators->table.held_at_load[i] = previous->held_at_load[i];
    modulators_offset_globals(modulators);
}
