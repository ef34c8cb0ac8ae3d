#include "engine/voicing.h"

#include "engine/heard.h"
#include "engine/state.h"

const struct voicing plain_voicing = {
    .values = {[PROPERTY_LOWPASS] = LOWPASS_OFF, [PROPERTY_HIGHPASS] = HIGHPASS_OFF},
    .scale = 1,
};

static inline void combine(struct voicing *voicing, enum property property, float value)
{
    float *total = &voicing->values[property];
    if (property == PROPERTY_LOWPASS)
        *total = MIN(*total, value);
    else if (property == PROPERTY_HIGHPASS)
        *total = MAX(*total, value);
    else if (property == PROPERTY_VOLUME && value <= SILENCE_DB)
        voicing->scale = 0; /* no boost elsewhere brings silence back */
    else
        *total += value;
}

static void combine_blend(struct voicing *voicing, enum property property,
                          const struct blend *blend)
{
    if (!blend->any)
        return;
    if (property == PROPERTY_VOLUME)
        voicing->scale *= blend->n;
    else
        combine(voicing, property, blend->kind->to_units(clampf(blend->n, 0, 1)));
}

struct voicing voicing_of_play(const struct play *play)
{
    struct voicing voicing = plain_voicing;
    double now = play_now(play);
    for (enum property property = 0; property < PROPERTY_COUNT; property++)
        combine(&voicing, property, glide_at(&play->values[property], now));
    if (play->emitter) {
        now = play->engine->now;
        combine(&voicing, PROPERTY_VOLUME, glide_at(&play->emitter->volume, now));
        combine(&voicing, PROPERTY_LOWPASS, glide_at(&play->emitter->lowpass, now));
    }
    return voicing;
}

static void combine_node(struct voicing *voicing, const struct node *node)
{
    const struct node_def *def = node->def;
    combine(voicing, PROPERTY_VOLUME, node->drawn.volume);
    combine(voicing, PROPERTY_PITCH, node->drawn.pitch);
    combine(voicing, PROPERTY_PAN, def->pan);
    combine(voicing, PROPERTY_LOWPASS, def->lowpass);
    combine(voicing, PROPERTY_HIGHPASS, def->highpass);
    for (uint32_t i = 0; i < def->dynamics.curve_count; i++) {
        const struct property_curve *curve = &def->dynamics.curves[i];
        float x = heard_value(node, curve->automation.parameter);
        combine(voicing, curve->property, curve_at(&curve->automation.curve, x));
    }
}

static void modulate_node(struct voicing *voicing, const struct node *node, enum property property)
{
    struct modulation *modulation = &node->play->engine->modulation;
    struct blend blend = blend_start(modulation, property);
    for (; node; node = node->parent) {
        const struct routing *routings = node->def->dynamics.modulate;
        if (routings && !blend_add(modulation, &blend, &routings[property]))
            break;
    }
    combine_blend(voicing, property, &blend);
}

struct voicing voicing_of_node(const struct node *node, const struct voicing *of_play)
{
    struct voicing voicing = *of_play;
    for (const struct node *at = node; at->parent; at = at->parent)
        combine_node(&voicing, at);
    if (node->play->event->modulated) {
        for (enum property property = 0; property < MODULATED_COUNT; property++)
            modulate_node(&voicing, node, property);
    }
    return voicing;
}

struct voicing voicing_of_bus(struct engine *engine, const struct bus *bus)
{
    const struct dynamics *dynamics = &bus->def->dynamics;
    struct voicing voicing = plain_voicing;
    for (enum property property = 0; property < PROPERTY_COUNT; property++)
        combine(&voicing, property, glide_at(&bus->values[property], engine->now));
    for (uint32_t i = 0; i < dynamics->curve_count; i++) {
        const struct property_curve *curve = &dynamics->curves[i];
        float x = engine->variables.globals[curve->automation.parameter].heard;
        combine(&voicing, curve->property, curve_at(&curve->automation.curve, x));
    }
    for (enum property property = 0; dynamics->modulate && property < MODULATED_COUNT; property++) {
        struct blend blend = blend_start(&engine->modulation, property);
        blend_add(&engine->modulation, &blend, &dynamics->modulate[property]);
        combine_blend(&voicing, property, &blend);
    }
    return voicing;
}

float voicing_gain(const struct voicing *voicing)
{
    float gain = gain_from_db(voicing->values[PROPERTY_VOLUME]);
    return MIN(gain, GAIN_MAX) * voicing->scale;
}

float voicing_semitones(const struct voicing *voicing)
{
    return clampf(voicing->values[PROPERTY_PITCH], -PITCH_LIMIT, PITCH_LIMIT);
}
