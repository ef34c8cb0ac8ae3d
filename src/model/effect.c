#include "model/effect.h"

#include "base/names.h"

bool effect_is_alike(const struct effect_def *a, const struct effect_def *b)
{
    return a->type == b->type && a->name_id == b->name_id;
}

uint32_t treatment_find_effect(const struct treatment *treatment, const struct effect_def *like)
{
    for (uint32_t i = 0; i < treatment->effect_count; i++) {
        if (effect_is_alike(&treatment->effects[i], like))
            return i;
    }
    return NO_ID;
}

uint32_t treatment_find_send(const struct treatment *treatment, uint32_t bus)
{
    for (uint32_t i = 0; i < treatment->send_count; i++) {
        if (treatment->sends[i].bus == bus)
            return i;
    }
    return NO_ID;
}
