/* Builds the table of mixes, and carries mixes and their stages over a reload. */
#include "engine/modulation/mixes.h"

enum { MAX_ADDED_STAGES = CAPACITY_OF(65536) };

/* A mix that is active from the start has its stages at their full values. */
static void init_mix(struct mix_table *table, const struct modulator_table *modulators,
                     struct mix *mix)
{
    mix->is_activated = mix->def->active;
    if (mix->is_activated && mix->def->group != NO_ID)
        table->latest_in_group[mix->def->group] = mix;
    for (uint32_t i = 0; i < mix->def->stage_count; i++) {
        const struct stage_def *def = &mix->def->stages[i];
        struct stage *stage = mix_add_stage(table, modulators, mix, def->control);
        stage->values = *def;
        stage->authored = def;
        if (mix->is_activated)
            stage->input.contribution =
                contribution_resting(kind_from_units(stage->kind, def->value), true);
    }
}

struct mix_table *mix_table_create(struct arena *arena, const struct modulator_table *modulators)
{
    struct mix_table *table = ARENA_NEW(arena, struct mix_table, 1);
    uint32_t authored = 0;
    table->count = modulators->model->names[NAMES_MIX].count;
    table->all = ARENA_NEW(arena, struct mix, table->count);
    for (uint32_t id = 0; id < table->count; id++) {
        struct mix *mix = &table->all[id];
        mix->def = model_definition(modulators->model, NAMES_MIX, id);
        list_init(&mix->stages);
        authored += mix->def ? mix->def->stage_count : 0;
        if (mix->def && mix->def->group != NO_ID)
            table->group_count = MAX(table->group_count, mix->def->group + 1);
    }
    table->latest_in_group = ARENA_NEW(arena, struct mix *, table->group_count);
    pool_init(&table->stage_pool, arena, authored + MAX_ADDED_STAGES, sizeof(struct stage));
    table_init(&table->stages, arena, authored + 4096);
    for (uint32_t id = 0; id < table->count; id++) {
        if (table->all[id].def)
            init_mix(table, modulators, &table->all[id]);
    }
    return table;
}

void mixes_set_table(struct mixes *mixes, struct mix_table *table)
{
    mixes->table = table;
    mixes->next_expiry = INFINITY;
    for (uint32_t id = 0; id < table->count; id++) {
        if (table->all[id].is_activated)
            mix_start_duration(mixes, &table->all[id]);
    }
}

/* Dormant values */

/* A stage that a client made has no value in the project, and has its mix's times. */
static struct stage_def authored_stage(const struct mix *mix, const struct stage *stage)
{
    return stage && stage->authored
               ? *stage->authored
               : (struct stage_def){NO_ID, NAN, mix->def->attack, mix->def->release};
}

static void save(const struct mix *mix, const struct reload *reload)
{
    struct dormant_values *dormant = reload->dormant;
    /* A mix with a duration would have ended by itself, so it does not come back active. */
    if (!mix->is_activated || isinf(mix->def->duration))
        dormant_save(dormant, (struct dormant_name){DORMANT_MIX, mix->def->id, NO_ID, 0},
                     DORMANT_ACTIVE, mix->def->active, mix->is_activated);
    LIST_EACH(struct stage, stage, &mix->stages, in_mix) {
        uint32_t control = stage->values.control;
        struct dormant_name name = {
            DORMANT_STAGE, mix->def->id, control,
            modulator_signature(model_definition(reload->from, NAMES_MODULATOR, control))};
        struct stage_def authored = authored_stage(mix, stage);
        dormant_save(dormant, name, DORMANT_VALUE, authored.value,
                     stage->is_removed ? NAN : stage->values.value);
        dormant_save(dormant, name, DORMANT_ATTACK, authored.attack, stage->values.attack);
        dormant_save(dormant, name, DORMANT_RELEASE, authored.release, stage->values.release);
    }
}

void mixes_save_dormant(const struct mixes *mixes, const struct reload *reload)
{
    for (uint32_t id = 0; id < mixes->table->count; id++) {
        if (mixes->table->all[id].def)
            save(&mixes->table->all[id], reload);
    }
}

static bool group_has_active_mix(const struct mix_table *table, uint32_t group)
{
    const struct mix *latest = group < table->group_count ? table->latest_in_group[group] : NULL;
    return latest && latest->is_activated;
}

void mixes_deactivate_displaced_dormant(const struct mixes *mixes, const struct reload *reload)
{
    LIST_EACH(struct dormant_value, value, &reload->dormant->all, link) {
        if (value->name.owner != DORMANT_MIX)
            continue;
        const struct mix_def *def = model_definition(reload->to, NAMES_MIX, value->name.id);
        if (def && group_has_active_mix(mixes->table, def->group))
            value->live = 0;
    }
}

/* The next two return whether the value's name exists. */

static bool restore_mix(struct mixes *mixes, const struct dormant_value *value)
{
    struct mix *mix = &mixes->table->all[value->name.id];
    if (mix->def && dormant_applies(value, 0, mix->def->active))
        mix->is_activated = value->live != 0;
    return mix->def != NULL;
}

static bool restore_stage(struct mixes *mixes, const struct dormant_value *value)
{
    const struct modulator_table *modulators = &mixes->modulators->table;
    struct mix *mix = &mixes->table->all[value->name.id];
    const struct modulator_def *control =
        model_definition(modulators->model, NAMES_MODULATOR, value->name.member);
    if (!mix->def || !control)
        return false;
    struct stage *stage = mix_find_stage(mixes->table, mix, control->id);
    struct stage_def authored = authored_stage(mix, stage);
    uint64_t signature = modulator_signature(control);
    if (value->field == DORMANT_VALUE && dormant_applies(value, signature, authored.value)) {
        stage = stage ? stage : mix_add_stage(mixes->table, modulators, mix, control->id);
        if (stage && !(stage->is_removed = isnan(value->live)))
            stage->values.value = clampf((float)value->live, stage->kind->min, stage->kind->max);
    } else if (stage && value->field == DORMANT_ATTACK &&
               dormant_applies(value, signature, authored.attack)) {
        stage->values.attack = (float)value->live;
    } else if (stage && value->field == DORMANT_RELEASE &&
               dormant_applies(value, signature, authored.release)) {
        stage->values.release = (float)value->live;
    }
    return stage || value->field != DORMANT_VALUE || isnan(value->authored);
}

/* Carrying over */

static void carry_stage_values_over(struct stage *stage, const struct stage *old,
                                    const struct reload *reload)
{
    const struct stage_def *authored = stage->authored, *was_authored = old->authored;
    if (!authored != !was_authored) {
        stage->is_removed = !authored;
        return;
    }
    if (!authored || reload_keeps(reload, was_authored->value, authored->value)) {
        stage->values.value = clampf(old->values.value, stage->kind->min, stage->kind->max);
        stage->is_removed = old->is_removed;
    }
    if (!authored || reload_keeps(reload, was_authored->attack, authored->attack))
        stage->values.attack = old->values.attack;
    if (!authored || reload_keeps(reload, was_authored->release, authored->release))
        stage->values.release = old->values.release;
}

static void carry_stages_over(struct mixes *mixes, struct mix *mix, const struct mix *old_mix,
                              const struct reload *reload)
{
    /* A stage that the edit has added starts from nothing. */
    LIST_EACH(struct stage, stage, &mix->stages, in_mix)
        stage->input.contribution = contribution_resting(stage->kind->neutral, false);
    LIST_EACH(struct stage, old, &old_mix->stages, in_mix) {
        uint32_t control = old->values.control;
        bool is_over = old->is_removed && !old->authored &&
                       !glide_is_moving(&old->input.contribution.n, mixes->clock->now);
        if (is_over || !modulator_matches(control, reload->from, reload->to))
            continue;
        struct stage *stage = mix_find_stage(mixes->table, mix, control);
        stage =
            stage ? stage : mix_add_stage(mixes->table, &mixes->modulators->table, mix, control);
        if (!stage)
            continue;
        carry_stage_values_over(stage, old, reload);
        stage->input.contribution =
            contribution_rescaled(old->input.contribution, old->kind, stage->kind);
    }
}

/* A stage that is already on its way to the right value carries on. */
static void retarget_stage(struct mixes *mixes, const struct mix *mix, struct stage *stage)
{
    struct contribution *contribution = &stage->input.contribution;
    bool is_on = mix_is_active(mix) && !stage->is_removed;
    float n = is_on ? kind_from_units(stage->kind, stage->values.value) : stage->kind->neutral;
    if (n != contribution->n.to || is_on != (contribution->presence.to > 0))
        contribution_glide(mixes->modulators, contribution, n, is_on,
                           is_on ? stage->values.attack : stage->values.release);
}

static void carry_mix_over(struct mixes *mixes, struct mix *mix, const struct mix *old,
                           const struct reload *reload)
{
    mix->holds = old->holds;
    if (!mix->def)
        return;
    if (old->def && reload_keeps(reload, old->def->active, mix->def->active))
        mix->is_activated = old->is_activated;
    mix_start_duration(mixes, mix);
    if (old->def && old->is_activated &&
        reload_keeps(reload, old->def->duration, mix->def->duration))
        mix->expires_at = old->expires_at;
    if (old->def && !reload->is_reset)
        carry_stages_over(mixes, mix, old, reload);
    LIST_EACH(struct stage, stage, &mix->stages, in_mix)
        retarget_stage(mixes, mix, stage);
}

/* An edit can leave a group with several active mixes. The one that the project activates wins, as
 * it is its group's latest already, and otherwise the first does. */
static void keep_one_active_in_each_group(struct mixes *mixes)
{
    struct mix_table *table = mixes->table;
    for (uint32_t id = 0; id < table->count; id++) {
        struct mix *mix = &table->all[id];
        if (!mix->is_activated || mix->def->group == NO_ID)
            continue;
        if (!group_has_active_mix(table, mix->def->group))
            table->latest_in_group[mix->def->group] = mix;
        else if (table->latest_in_group[mix->def->group] != mix)
            mix_set_active(mixes, mix, false);
    }
}

void mixes_carry_over(struct mixes *mixes, const struct mix_table *previous,
                      const struct reload *reload)
{
    LIST_EACH(struct dormant_value, value, &reload->dormant->all, link) {
        if (value->name.owner == DORMANT_MIX)
            dormant_resolve(reload->dormant, value, restore_mix(mixes, value));
        else if (value->name.owner == DORMANT_STAGE)
            dormant_resolve(reload->dormant, value, restore_stage(mixes, value));
    }
    for (uint32_t id = 0; id < mixes->table->count; id++)
        carry_mix_over(mixes, &mixes->table->all[id],
                       id < previous->count ? &previous->all[id] : &(struct mix){0}, reload);
    keep_one_active_in_each_group(mixes);
    mixes_expire(mixes);
}
