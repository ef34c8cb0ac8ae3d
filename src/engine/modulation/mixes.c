#include "engine/modulation/mixes.h"

/* Activating */

void mix_start_duration(struct mixes *mixes, struct mix *mix)
{
    mix->expires_at = mixes->clock->now + clock_frames(mixes->clock, mix->def->duration);
    mixes->next_expiry = fmin(mixes->next_expiry, mix->expires_at);
}

static void release(struct mixes *mixes, struct stage *stage)
{
    contribution_glide(mixes->modulators, &stage->input.contribution, stage->kind->neutral, false,
                       stage->values.release);
}

static void move_stages(struct mixes *mixes, struct mix *mix, bool was_active, bool reports)
{
    if (mix_is_active(mix) == was_active || !mix->def)
        return;
    if (reports)
        reports_send(mixes->reports, (struct report){REPORT_MIX, NO_ID, .detail = mix->def->id});
    LIST_EACH(struct stage, stage, &mix->stages, in_mix) {
        if (stage->is_removed)
            continue;
        if (was_active)
            release(mixes, stage);
        else
            mix_set_stage(mixes, mix, stage, stage->values.value, NO_SECONDS);
    }
}

static void deactivate_rest_of_group(struct mixes *mixes, struct mix *mix)
{
    if (mix->def->group == NO_ID)
        return;
    struct mix **latest = &mixes->table->latest_in_group[mix->def->group];
    if (*latest && *latest != mix && (*latest)->is_activated)
        mix_set_active(mixes, *latest, false);
    *latest = mix;
}

static void set_active(struct mixes *mixes, struct mix *mix, bool active, bool reports)
{
    bool was_active = mix_is_active(mix);
    mix->is_activated = active;
    move_stages(mixes, mix, was_active, reports);
    if (active) {
        mix_start_duration(mixes, mix);
        deactivate_rest_of_group(mixes, mix);
    }
}

void mix_set_active(struct mixes *mixes, struct mix *mix, bool active)
{
    set_active(mixes, mix, active, true);
}

void mix_set_active_as_asked(struct mixes *mixes, struct mix *mix, bool active)
{
    set_active(mixes, mix, active, false);
}

void mix_solo(struct mixes *mixes, struct mix *mix)
{
    mixes->budget->walk_cost += mixes->table->count;
    for (uint32_t id = 0; id < mixes->table->count; id++) {
        struct mix *other = &mixes->table->all[id];
        if (other != mix && other->is_activated)
            mix_set_active(mixes, other, false);
    }
    mix_set_active(mixes, mix, true);
}

void mix_hold(struct mixes *mixes, struct mix *mix, bool held)
{
    bool was_active = mix_is_active(mix);
    mix->holds += held ? 1 : -1;
    move_stages(mixes, mix, was_active, true);
    if (!was_active && mix->def)
        deactivate_rest_of_group(mixes, mix);
}

void mixes_expire(struct mixes *mixes)
{
    mixes->next_expiry = INFINITY;
    for (uint32_t id = 0; id < mixes->table->count; id++) {
        struct mix *mix = &mixes->table->all[id];
        if (mix->is_activated && mix->expires_at <= mixes->clock->now)
            mix_set_active(mixes, mix, false);
        else if (mix->is_activated)
            mixes->next_expiry = fmin(mixes->next_expiry, mix->expires_at);
    }
}

/* Stages */

static struct stage *find_even_if_removed(const struct mix_table *table, const struct mix *mix,
                                          uint32_t control)
{
    return (struct stage *)table_find(&table->stages, table_key(mix->def->id, control));
}

struct stage *mix_find_stage(const struct mix_table *table, const struct mix *mix, uint32_t control)
{
    struct stage *stage = find_even_if_removed(table, mix, control);
    return stage && !stage->is_removed ? stage : NULL;
}

struct stage *mix_add_stage(struct mix_table *table, const struct modulator_table *modulators,
                            struct mix *mix, uint32_t control)
{
    struct stage *stage = find_even_if_removed(table, mix, control);
    if (!stage && (stage = pool_take(&table->stage_pool))) {
        const struct modulator_def *def =
            model_definition(modulators->model, NAMES_MODULATOR, control);
        stage->kind = def->kind;
        stage->input.contribution = contribution_resting(def->kind->neutral, false);
        table_add(&table->stages, &stage->entry, table_key(mix->def->id, control));
        list_append(&mix->stages, &stage->in_mix);
        list_append(&modulators->all[control].stages, &stage->input.link);
    }
    if (stage) {
        stage->values = (struct stage_def){control, 0, mix->def->attack, mix->def->release};
        stage->is_removed = false;
    }
    return stage;
}

void mix_set_stage(struct mixes *mixes, const struct mix *mix, struct stage *stage, float units,
                   double seconds)
{
    mixes->budget->walk_cost++;
    stage->values.value = units;
    if (mix_is_active(mix))
        contribution_glide(mixes->modulators, &stage->input.contribution,
                           kind_from_units(stage->kind, units), true,
                           seconds < 0 ? stage->values.attack : seconds);
}

bool mix_replace_stages(struct mixes *mixes, struct mix *mix, const struct stage_def *stages,
                        uint32_t count)
{
    uint32_t missing = 0;
    for (uint32_t i = 0; i < count; i++)
        missing += !find_even_if_removed(mixes->table, mix, stages[i].control);
    if (missing > pool_room(&mixes->table->stage_pool))
        return false;
    LIST_EACH(struct stage, stage, &mix->stages, in_mix)
        stage->is_removed = true;
    for (uint32_t i = 0; i < count; i++) {
        struct stage *stage =
            mix_add_stage(mixes->table, &mixes->modulators->table, mix, stages[i].control);
        stage->values = stages[i];
        mix_set_stage(mixes, mix, stage, stages[i].value, NO_SECONDS);
    }
    LIST_EACH(struct stage, stage, &mix->stages, in_mix) {
        if (stage->is_removed && stage->input.contribution.presence.to > 0)
            release(mixes, stage);
    }
    return true;
}
