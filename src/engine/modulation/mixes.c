#include "engine/modulation/mixes.h"

#include "engine/state.h"

enum { MAX_ADDED_STAGES = 65536 };

static void load_mix(struct engine *engine, struct mix *mix)
{
    list_init(&mix->stages);
    mix->active = mix->def->active;
    for (uint32_t i = 0; i < mix->def->stage_count; i++) {
        const struct stage_def *def = &mix->def->stages[i];
        struct stage *stage = mix_add_stage(engine, mix, def->control);
        /* To five decimals, which gives back the number that the designer typed. */
        stage->units = round(stage->kind->to_units(def->n) * 1e5) / 1e5;
        stage->attack = def->attack;
        stage->release = def->release;
        if (mix->active)
            stage->heard = glide_resting(def->n);
    }
}

void mixes_init(struct engine *engine)
{
    struct modulation *modulation = &engine->modulation;
    uint32_t count = engine->model->names[NAMES_MIX].count, authored = 0;
    modulation->mixes = ARENA_NEW(&engine->arena, struct mix, count);
    for (uint32_t id = 0; id < count; id++) {
        const struct mix_def *def = model_definition(engine->model, NAMES_MIX, id);
        modulation->mixes[id].def = def;
        authored += def ? def->stage_count : 0;
    }
    pool_init(&modulation->stages, &engine->arena, authored + MAX_ADDED_STAGES,
              sizeof(struct stage));
    table_init(&modulation->stage_table, &engine->arena, authored + 4096);
    for (uint32_t id = 0; id < count; id++) {
        if (modulation->mixes[id].def)
            load_mix(engine, &modulation->mixes[id]);
    }
}

void mix_set_active(struct engine *engine, struct mix *mix, bool active)
{
    if (mix->active == active)
        return;
    mix->active = active;
    LIST_EACH(struct stage, stage, &mix->stages, on_mix) {
        if (active)
            mix_set_stage(engine, mix, stage, stage->units, stage->attack);
        else
            modulation_glide(engine, &stage->heard, stage->kind->neutral, stage->release);
    }
}

struct stage *mix_find_stage(const struct engine *engine, const struct mix *mix, uint32_t control)
{
    uint64_t key = table_key(mix->def->id, control);
    return (struct stage *)table_find(&engine->modulation.stage_table, key);
}

struct stage *mix_add_stage(struct engine *engine, struct mix *mix, uint32_t control)
{
    struct modulation *modulation = &engine->modulation;
    struct stage *stage = pool_take(&modulation->stages);
    if (!stage)
        return NULL;
    const struct modulator_def *def = model_definition(engine->model, NAMES_MODULATOR, control);
    stage->kind = def->control.kind;
    stage->attack = mix->def->attack;
    stage->release = mix->def->release;
    stage->heard = glide_resting(stage->kind->neutral);
    table_add(&modulation->stage_table, &stage->entry, table_key(mix->def->id, control));
    list_append(&mix->stages, &stage->on_mix);
    list_append(&modulation->modulators[control].stages, &stage->on_control);
    return stage;
}

void mix_set_stage(struct engine *engine, const struct mix *mix, struct stage *stage, float units,
                   double seconds)
{
    stage->units = units;
    if (mix->active)
        modulation_glide(engine, &stage->heard, stage->kind->from_units(units),
                         seconds < 0 ? stage->attack : seconds);
}
