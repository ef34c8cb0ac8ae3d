/* Layers that run in step, each weighted and pitched by one parameter. */
#include "engine/fade.h"
#include "engine/heard.h"
#include "engine/state.h"

#define SILENT_WEIGHT 0.001f /* -60 dB */

static float weight_at(const struct blend_layer *layer, enum fade_shape shape, float value)
{
    if (layer->level.count)
        return curve_at(&layer->level, value);
    if (value < layer->from || value > layer->to)
        return 0;
    float weight = 1;
    if (value < layer->full_from)
        weight *= fade_shaped(shape, (value - layer->from) / (layer->full_from - layer->from));
    if (value > layer->full_to)
        weight *= fade_shaped(shape, (layer->to - value) / (layer->to - layer->full_to));
    return weight;
}

static void weigh(const struct node *node, uint32_t index, struct voicing *voicing)
{
    const struct blend_def *def = &node->def->blend;
    const struct blend_layer *layer = &def->layers[index];
    float value = heard_value(node, def->parameter);
    float weight = weight_at(layer, def->shape, value);
    voicing_scale(voicing, weight, CAUSE_BLEND, def->parameter);
    if (weight < SILENT_WEIGHT)
        *(def->keep_playing ? &voicing->keeps_playing : &voicing->silent_layer) = true;
    if (layer->follow_range > 0) {
        float semitones = value > 0 ? 12 * log2f(value / layer->root) : -INFINITY;
        voicing->values[PROPERTY_PITCH] +=
            clampf(semitones, -layer->follow_range, layer->follow_range);
    }
}

const struct node_type blend_type = {.begin = layers_begin, .weigh = weigh};
