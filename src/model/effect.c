#include "model/effect.h"

#include "base/names.h"

bool effect_matches(const struct effect_def *a, const struct effect_def *b)
{
    return a->type == b->type && a->name_id == b->name_id;
}

uint32_t channel_strip_find_effect(const struct channel_strip *strip, const struct effect_def *like)
{
    for (uint32_t i = 0; i < strip->effect_count; i++) {
        if (effect_matches(&strip->effects[i], like))
            return i;
    }
    return NO_ID;
}

uint32_t channel_strip_find_send(const struct channel_strip *strip, uint32_t bus)
{
    for (uint32_t i = 0; i < strip->send_count; i++) {
        if (strip->sends[i].bus == bus)
            return i;
    }
    return NO_ID;
}
