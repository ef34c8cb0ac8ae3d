#include "engine/reload/room_slots_reload.h"

#include <stdlib.h>

/* The zones of unloaded banks count too, so that loading one cuts no tail. Returns whether any zone
 * has a reverb. */
static bool collect_impulses(const struct model *model, const struct impulse **impulses,
                             uint32_t *count)
{
    bool has_reverb = false;
    for (uint32_t i = 0; i < model->zones.count; i++) {
        const struct preset_def *preset =
            &((const struct zone_def *)model->zones.items[i].def)->preset;
        bool is_new = preset->wet > 0 && preset->impulse;
        for (uint32_t known = 0; is_new && known < *count; known++)
            is_new = impulses[known] != preset->impulse;
        if (is_new)
            impulses[(*count)++] = preset->impulse;
        has_reverb |= preset->wet > 0;
    }
    return has_reverb;
}

bool room_slots_for_model(struct room_slots **slots, const struct model *model,
                          const struct mix_format *format, struct room_slots *previous)
{
    const struct impulse **impulses =
        calloc(model->zones.count + 1, sizeof(const struct impulse *));
    if (!impulses)
        return false;
    struct room_slots_spec spec = {model->acoustics.max_reverbs, impulses, 0};
    bool is_needed = collect_impulses(model, impulses, &spec.impulse_count) || previous;
    if (previous && room_slots_suit(previous, &spec))
        *slots = room_slots_retain(previous);
    else
        *slots = is_needed ? room_slots_create(&spec, format) : NULL;
    free(impulses);
    return *slots || !is_needed;
}
