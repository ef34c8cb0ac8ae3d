#include "engine/buses/channel_strip.h"

_Static_assert((int)MAX_SENDS <= MIX_MAX_SENDS, "the mixer takes every send");
_Static_assert(NO_ID == NO_BUS, "the mixer and the model agree on a missing bus");

const struct effect_spec *strip_effect_specs(const struct channel_strip *strip,
                                             struct effect_spec specs[MAX_EFFECTS])
{
    for (uint32_t i = 0; i < strip->effect_count; i++) {
        const struct effect_def *def = &strip->effects[i];
        specs[i] =
            (struct effect_spec){effect_types[def->type], def->name_id, def->sidechain, def->bypass,
                                 def->settings,           def->impulse};
    }
    return specs;
}

const struct send_spec *strip_send_specs(const struct channel_strip *strip,
                                         struct send_spec specs[MAX_SENDS])
{
    for (uint32_t i = 0; i < strip->send_count; i++)
        specs[i] = (struct send_spec){strip->sends[i].bus, gain_from_db(strip->sends[i].level)};
    return specs;
}

/* The product of the modulators scales the setting, or its gain if the setting is in dB. */
static float modulate_setting(struct modulators *modulators, const struct routing *routing,
                              const struct foleyd_setting *setting, float value,
                              struct patch_samples *samples)
{
    float n = 1;
    for (uint32_t i = 0; i < routing->count; i++) {
        if (!modulators->table.all[routing->modulators[i]].is_absent)
            n *= modulator_value(modulators, routing->modulators[i], samples);
    }
    value = value == FULL_RATE ? (float)modulators->clock->rate : value;
    bool is_db = setting->unit == FOLEYD_UNIT_DB || setting->unit == FOLEYD_UNIT_LEVEL;
    value = !is_db ? value * n : n > 0 ? value + 20 * log10f(n) : setting->min;
    return clampf(value, setting->min, setting->max);
}

void effect_modulate(struct modulators *modulators, const struct effect_def *def,
                     const float *settings, struct patch_samples *samples, float *modulated)
{
    const struct effect_type *type = effect_types[def->type];
    for (uint32_t i = 0; i < type->setting_count; i++) {
        modulated[i] = settings[i];
        if (def->modulate && def->modulate[i].count > 0)
            modulated[i] = modulate_setting(modulators, &def->modulate[i], &type->settings[i],
                                            settings[i], samples);
    }
}
