/* Carries the settings and tails of a bus's effects over a reload. */
#include "engine/state.h"

static void inherit_settings(const struct heritage *old, struct effect *effect,
                             const struct effect *was)
{
    for (uint32_t i = 0; i < effect->type->setting_count; i++) {
        if (heritage_keeps(old, was->def->settings[i], effect->def->settings[i]))
            effect->settings[i] = was->settings[i];
    }
    if (heritage_keeps(old, was->def->bypass, effect->def->bypass))
        effect->bypass = was->bypass;
}

static void inherit_state(struct engine *engine, struct effect *effect, const struct effect *was)
{
    effect->share = was->share;
    effect->intake = was->intake;
    effect->unused = was->unused;
    for (uint32_t i = 0; effect->leaving && i < effect->type->setting_count; i++)
        effect->settings[i] = effect_setting(engine, was, i, NULL);
}

static bool old_plays_may_use(const struct engine *engine, uint32_t bus)
{
    LIST_EACH(struct understudy, version, &engine->old_versions, among_old) {
        if (version->users > 0 && model_definition(version->engine.model, NAMES_BUS, bus))
            return true;
    }
    return false;
}

/* A bus that is removed keeps its effects for old plays, or a return would give them back dry. */
void inherit_rack(struct engine *engine, const struct heritage *old, struct bus *bus,
                  const struct bus *was)
{
    const struct rack *rack = &bus->rack, *before = &was->rack;
    bool lingers = rack->count > 0 && !model_definition(engine->model, NAMES_BUS, bus->def->id) &&
                   old_plays_may_use(engine, bus->def->id);
    for (struct effect *effect = rack->effects; effect < rack->effects + rack->count; effect++) {
        for (uint32_t i = 0; i < before->count; i++) {
            const struct effect *other = &before->effects[i];
            if (effect->state == other->state) {
                inherit_state(engine, effect, other);
                effect->bypass = lingers ? other->bypass : effect->bypass;
            }
            if (!effect->leaving && effect_matches(effect->def, other->def))
                inherit_settings(old, effect, other);
        }
        effect->has_left =
            effect->leaving && effect->bypass && (effect->share == 0 || !was->sounding);
    }
}
