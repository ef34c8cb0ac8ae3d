#include "engine/modulation/mixes.h"

#include "engine/state.h"

enum { MAX_ADDED_STAGES = CAPACITY_OF(65536) };

static uint32_t mix_count(const struct engine *engine)
{
    return engine->model->names[NAMES_MIX].count;
}

void mix_start_duration(struct engine *engine, struct mix *mix)
{
    mix->expires_at = engine->now + engine_frames(engine, mix->def->duration);
    engine->modulation.next_expiry = fmin(engine->modulation.next_expiry, mix->expires_at);
}

/* One that is active from the start is at its full value. */
static void load_mix(struct engine *engine, struct mix *mix)
{
    mix_replace_stages(engine, mix, mix->def->stages, mix->def->stage_count);
    for (uint32_t i = 0; i < mix->def->stage_count; i++)
        mix_find_stage(engine, mix, mix->def->stages[i].control)->authored = &mix->def->stages[i];
    if (!mix->def->active)
        return;
    mix->activated = true;
    mix_start_duration(engine, mix);
    LIST_EACH(struct stage, stage, &mix->stages, on_mix)
        stage->heard =
            contribution_resting(kind_from_units(stage->kind, stage->values.value), true);
}

void mixes_init(struct engine *engine)
{
    struct modulation *modulation = &engine->modulation;
    uint32_t authored = 0;
    modulation->next_expiry = INFINITY;
    modulation->mixes = ARENA_NEW(&engine->arena, struct mix, mix_count(engine));
    for (uint32_t id = 0; id < mix_count(engine); id++) {
        const struct mix_def *def = model_definition(engine->model, NAMES_MIX, id);
        modulation->mixes[id].def = def;
        list_init(&modulation->mixes[id].stages);
        authored += def ? def->stage_count : 0;
    }
    pool_init(&modulation->stages, &engine->arena, authored + MAX_ADDED_STAGES,
              sizeof(struct stage));
    table_init(&modulation->stage_table, &engine->arena, authored + 4096);
    for (uint32_t id = 0; id < mix_count(engine); id++) {
        if (modulation->mixes[id].def)
            load_mix(engine, &modulation->mixes[id]);
    }
}

/* Activating */

static void release(struct engine *engine, struct stage *stage)
{
    contribution_glide(engine, &stage->heard, stage->kind->neutral, false, stage->values.release);
}

static void move_stages(struct engine *engine, struct mix *mix, bool was_active)
{
    if (mix_is_active(mix) == was_active || !mix->def)
        return;
    if (mix != engine->modulation.told)
        reports_send(engine, (struct report){REPORT_MIX, NO_ID, .detail = mix->def->id});
    LIST_EACH(struct stage, stage, &mix->stages, on_mix) {
        if (stage->removed)
            continue;
        if (was_active)
            release(engine, stage);
        else
            mix_set_stage(engine, mix, stage, stage->values.value, NO_SECONDS);
    }
}

static void deactivate_others(struct engine *engine, const struct mix *mix, bool in_group_only)
{
    engine->glances += mix_count(engine);
    for (uint32_t id = 0; id < mix_count(engine); id++) {
        struct mix *other = &engine->modulation.mixes[id];
        if (other != mix && other->activated &&
            (!in_group_only || other->def->group == mix->def->group))
            mix_set_active(engine, other, false);
    }
}

void mix_deactivate_rivals(struct engine *engine, const struct mix *mix)
{
    if (mix->def->group != NO_ID)
        deactivate_others(engine, mix, true);
}

void mix_set_active(struct engine *engine, struct mix *mix, bool active)
{
    bool was_active = mix_is_active(mix);
    mix->activated = active;
    move_stages(engine, mix, was_active);
    if (active) {
        mix_start_duration(engine, mix);
        mix_deactivate_rivals(engine, mix);
    }
}

void mix_solo(struct engine *engine, struct mix *mix)
{
    deactivate_others(engine, mix, false);
    mix_set_active(engine, mix, true);
}

void mix_hold(struct engine *engine, struct mix *mix, bool held)
{
    bool was_active = mix_is_active(mix);
    mix->holds += held ? 1 : -1;
    move_stages(engine, mix, was_active);
    if (!was_active && mix->def)
        mix_deactivate_rivals(engine, mix);
}

void mixes_expire(struct engine *engine)
{
    engine->modulation.next_expiry = INFINITY;
    for (uint32_t id = 0; id < mix_count(engine); id++) {
        struct mix *mix = &engine->modulation.mixes[id];
        if (mix->activated && mix->expires_at <= engine->now)
            mix_set_active(engine, mix, false);
        else if (mix->activated)
            engine->modulation.next_expiry = fmin(engine->modulation.next_expiry, mix->expires_at);
    }
}

/* Stages */

static struct stage *find_even_if_removed(const struct engine *engine, const struct mix *mix,
                                          uint32_t control)
{
    uint64_t key = table_key(mix->def->id, control);
    return (struct stage *)table_find(&engine->modulation.stage_table, key);
}

struct stage *mix_find_stage(const struct engine *engine, const struct mix *mix, uint32_t control)
{
    struct stage *stage = find_even_if_removed(engine, mix, control);
    return stage && !stage->removed ? stage : NULL;
}

struct stage *mix_add_stage(struct engine *engine, struct mix *mix, uint32_t control)
{
    struct modulation *modulation = &engine->modulation;
    struct stage *stage = find_even_if_removed(engine, mix, control);
    if (!stage && (stage = pool_take(&modulation->stages))) {
        const struct modulator_def *def = model_definition(engine->model, NAMES_MODULATOR, control);
        stage->kind = def->kind;
        stage->heard = contribution_resting(def->kind->neutral, false);
        table_add(&modulation->stage_table, &stage->entry, table_key(mix->def->id, control));
        list_append(&mix->stages, &stage->on_mix);
        list_append(&modulation->modulators[control].stages, &stage->on_control);
    }
    if (stage) {
        stage->values = (struct stage_def){control, 0, mix->def->attack, mix->def->release};
        stage->removed = false;
    }
    return stage;
}

void mix_set_stage(struct engine *engine, const struct mix *mix, struct stage *stage, float units,
                   double seconds)
{
    engine->glances++;
    stage->values.value = units;
    if (mix_is_active(mix))
        contribution_glide(engine, &stage->heard, kind_from_units(stage->kind, units), true,
                           seconds < 0 ? stage->values.attack : seconds);
}

bool mix_replace_stages(struct engine *engine, struct mix *mix, const struct stage_def *stages,
                        uint32_t count)
{
    uint32_t missing = 0;
    for (uint32_t i = 0; i < count; i++)
        missing += !find_even_if_removed(engine, mix, stages[i].control);
    if (missing > pool_room(&engine->modulation.stages))
        return false;

    LIST_EACH(struct stage, stage, &mix->stages, on_mix)
        stage->removed = true;
    for (uint32_t i = 0; i < count; i++) {
        struct stage *stage = mix_add_stage(engine, mix, stages[i].control);
        stage->values = stages[i];
        mix_set_stage(engine, mix, stage, stages[i].value, NO_SECONDS);
    }
    LIST_EACH(struct stage, stage, &mix->stages, on_mix) {
        bool pulls = stage->heard.presence.to > 0;
        if (stage->removed && pulls)
            release(engine, stage);
    }
    return true;
}
