#include "engine/mixer/rack.h"

#include <string.h>

#include "engine/state.h"

#define BYPASS_SECONDS 0.02f

static float modulation_of(struct engine *engine, const struct routing *routing, struct play *play)
{
    float n = 1;
    for (uint32_t i = 0; i < routing->count; i++) {
        const struct modulator *modulator = &engine->modulation.modulators[routing->modulators[i]];
        if (!modulator->absent)
            n *= modulator->holds && play ? patch_value(engine, routing->modulators[i], play)
                                          : modulator->n;
    }
    return n;
}

float effect_setting(struct engine *engine, const struct effect *effect, uint32_t index,
                     struct play *play)
{
    const struct routing *routing = effect->def->modulate ? &effect->def->modulate[index] : NULL;
    if (!routing || routing->count == 0 || effect->frozen)
        return effect->settings[index];
    float n = modulation_of(engine, routing, play);
    float own =
        effect->settings[index] == FULL_RATE ? (float)engine->rate : effect->settings[index];
    const struct foleyd_setting *setting = &effect->type->settings[index];
    bool in_db = setting->unit == FOLEYD_UNIT_DB || setting->unit == FOLEYD_UNIT_LEVEL;
    float value = !in_db ? own * n : n > 0 ? own + 20 * log10f(n) : setting->min;
    return clampf(value, setting->min, setting->max);
}

void rack_take_samples(struct play *play)
{
    const struct channel_strip *strip = &play->event->strip;
    for (uint32_t i = 0; i < strip->effect_count; i++) {
        const struct effect_def *def = &strip->effects[i];
        refresh_world(play->engine);
        for (uint32_t j = 0; def->modulate && j < effect_types[def->type]->setting_count; j++)
            modulation_of(play->engine, &def->modulate[j], play);
    }
}

void rack_freeze(struct rack *rack, struct play *play)
{
    for (struct effect *effect = rack->effects; effect < rack->effects + rack->count; effect++) {
        for (uint32_t i = 0; i < effect->type->setting_count; i++)
            effect->settings[i] = effect_setting(play->engine, effect, i, play);
        effect->frozen = true;
    }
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

/* A share that moves in a straight line over this block. */
struct sweep {
    float from, to;
};

static float sweep_at(const struct engine *engine, struct sweep sweep, uint32_t frame)
{
    return lerpf(sweep.from, sweep.to, (float)frame / (float)engine->block);
}

static void admit(const struct engine *engine, float *samples, struct sweep intake)
{
    for (uint32_t channel = 0; channel < engine->mixer.speakers.count; channel++) {
        for (uint32_t i = 0; i < engine->block; i++)
            *samples++ *= sweep_at(engine, intake, i);
    }
}

/* What was kept from the effect goes round it. */
static void crossfade(const struct engine *engine, const float *dry, float *samples,
                      struct sweep intake, struct sweep share)
{
    for (uint32_t channel = 0; channel < engine->mixer.speakers.count; channel++) {
        for (uint32_t i = 0; i < engine->block; i++, dry++, samples++)
            *samples =
                *dry + sweep_at(engine, share, i) * (*samples - *dry * sweep_at(engine, intake, i));
    }
}

/* One that returns has its input faded in too, or a delay would repeat the edge at full level. */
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

    float taken = wakes ? 1 : returns ? 0 : effect->intake;
    struct sweep intake = {taken, effect->intake = MIN(taken + step, 1)};
    bool fades = from < 1 || effect->share < 1 || taken < 1;
    if (fades) {
        memcpy(engine->buses.spare, samples, bus_bytes(engine));
        admit(engine, samples, intake);
    }
    process(engine, effect, samples, play, wakes || returns);
    if (fades)
        crossfade(engine, engine->buses.spare, samples, intake,
                  (struct sweep){from, effect->share});
}

void rack_run(struct engine *engine, struct rack *rack, float *samples, struct play *play,
              bool wakes)
{
    for (uint32_t i = 0; i < rack->count; i++)
        run_effect(engine, &rack->effects[i], samples, play, wakes);
}

static bool rings(const struct effect *effect)
{
    return effect->share > 0 && effect->type->rings(effect->state);
}

void rack_idle(struct engine *engine, struct rack *rack)
{
    for (struct effect *effect = rack->effects; effect < rack->effects + rack->count; effect++) {
        uint32_t key = effect->def->sidechain;
        bool keyed = key != NO_ID && engine->buses.all[key].peak > 0;
        if (keyed || (effect->type->rings_silently && rings(effect)))
            run_effect(engine, effect, memset(engine->buses.spare, 0, bus_bytes(engine)), NULL,
                       true);
    }
}

bool rack_rings(const struct rack *rack)
{
    for (struct effect *effect = rack->effects; effect < rack->effects + rack->count; effect++) {
        if (!effect->type->rings_silently && rings(effect))
            return true;
    }
    return false;
}
