#include "engine/modulation/modulation_sum.h"

void modulation_sum_begin(struct modulation_sum *sum, enum property property)
{
    sum->property = property;
    sum->serial = ++sum->modulators->sums;
    sum->n = built_in_kinds[property].neutral;
}

bool modulation_sum_add(struct modulation_sum *sum, const struct routing *routings)
{
    if (!routings)
        return true;
    const struct routing *routing = &routings[sum->property];
    for (uint32_t i = 0; i < routing->count; i++) {
        uint32_t id = routing->modulators[i];
        struct modulator *modulator = &sum->modulators->table.all[id];
        if (modulator->last_sum == sum->serial || modulator->is_absent)
            continue;
        modulator->last_sum = sum->serial;
        float n = modulator_value(sum->modulators, id, sum->samples);
        sum->result.is_per_play |= modulator->is_per_play && sum->samples;
        sum->n = kind_mix(&built_in_kinds[sum->property], sum->n, n);
        if (sum->explanation && sum->property == PROPERTY_VOLUME)
            explain_level(sum->explanation, db_from_gain(n), CAUSE_MODULATOR, id);
    }
    return !routing->replaces;
}

void modulation_sum_end(struct modulation_sum *sum)
{
    const struct kind *kind = &built_in_kinds[sum->property];
    if (sum->n == kind->neutral)
        return;
    if (sum->property == PROPERTY_VOLUME)
        sum->result.gain = sum->n;
    else if (sum->property == PROPERTY_PITCH)
        sum->result.semitones = kind_to_units(kind, sum->n);
    else if (sum->property == PROPERTY_LOWPASS)
        sum->result.lowpass = kind_to_units(kind, sum->n);
    else
        sum->result.highpass = kind_to_units(kind, sum->n);
}
