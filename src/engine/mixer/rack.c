#include "engine/mixer/rack.h"

#include <string.h>

#include "engine/state.h"

#define BYPASS_SECONDS 0.02f

float effect_setting(struct engine *engine, const struct effect *effect, uint32_t index,
                     struct play *play)
{
    const struct routing *routing = effect->def->modulate ? &effect->def->modulate[index] : NULL;
    if (!routing || routing->count == 0)
        return effect->settings[index];
    float n = 1;
    for (uint32_t i = 0; i < routing->count; i++) {
        const struct modulator *modulator = &engine->modulation.modulators[routing->modulators[i]];
        if (!modulator->absent)
            n *= modulator->holds && play ? patch_value(engine, routing->modulators[i], play)
                                          : modulator->n;
    }
    const struct foleyd_setting *setting = &effect->type->settings[index];
    bool in_db = setting->unit == FOLEYD_UNIT_DB || setting->unit == FOLEYD_UNIT_LEVEL;
    float value = !in_db  ? effect->settings[index] * n
                  : n > 0 ? effect->settings[index] + 20 * log10f(n)
                          : setting->min;
    return clampf(value, setting->min, setting->max);
}

static void process(struct engine *engine, struct effect *effect, float *samples, struct play *play,
                    bool at_once)
{
    float settings[FOLEYD_MAX_SETTINGS];
    for (uint32_t i = 0; i < effect->type->setting_count; i++)
        settings[i] = effect_setting(engine, effect, i, play);
    uint32_t sidechain = effect->def->sidechain;
    const struct bus *key = sidechain == NO_ID ? NULL : &engine->buses.all[sidechain];
    const float *key_samples = !key ? NULL : key->sounding ? key->output : engine->buses.silence;
    effect->type->process(effect->state,
                          &(struct effect_block){samples, key_samples, settings, at_once});
}

static void crossfade(const struct engine *engine, const float *dry, float *samples, float from,
                      float to)
{
    float slope = (to - from) / (float)engine->block;
    for (uint32_t channel = 0; channel < engine->mixer.speakers.count; channel++) {
        for (uint32_t i = 0; i < engine->block; i++, dry++, samples++)
            *samples = lerpf(*dry, *samples, from + slope * (float)i);
    }
}

static void run_effect(struct engine *engine, struct effect *effect, float *samples,
                       struct play *play, bool wakes)
{
    float step = (float)engine->block / (BYPASS_SECONDS * (float)engine->rate);
    float from = wakes ? !effect->bypass : effect->share;
    bool returns = effect->share == 0;
    effect->share = clampf(effect->bypass ? from - step : from + step, 0, 1);
    if (from == 0 && effect->share == 0)
        return;
    if (returns && !effect->unused) {
        struct effect_format format = effect_format_of(engine);
        effect->type->start(effect->state, &format);
    }
    effect->unused = false;

    bool fades = from < 1 || effect->share < 1;
    if (fades)
        memcpy(engine->buses.spare, samples, bus_bytes(engine));
    process(engine, effect, samples, play, wakes || returns);
    if (fades)
        crossfade(engine, engine->buses.spare, samples, from, effect->share);
}

void rack_run(struct engine *engine, struct rack *rack, float *samples, struct play *play,
              bool wakes)
{
    for (uint32_t i = 0; i < rack->count; i++)
        run_effect(engine, &rack->effects[i], samples, play, wakes);
}

bool rack_rings(const struct rack *rack)
{
    for (uint32_t i = 0; i < rack->count; i++) {
        if (rack->effects[i].share > 0 && rack->effects[i].type->rings(rack->effects[i].state))
            return true;
    }
    return false;
}
