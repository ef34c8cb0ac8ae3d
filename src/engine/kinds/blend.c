/* A `blend` node runs its layers in step, and one parameter sets the level and pitch of each. */
#include "engine/kinds/kinds.h"
#include "engine/nodes/fade_level.h"
#include "engine/nodes/length.h"
#include "engine/nodes/node_inputs.h"

/* A layer below -60 dB counts as silent. */
#define SILENT_WEIGHT 0.001f

static float weight_at(const struct blend_layer *layer, enum fade_shape shape, float value)
{
    if (layer->level.count)
        return curve_at(&layer->level, value);
    if (value < layer->from || value > layer->to)
        return 0;
    float weight = 1;
    if (value < layer->full_from)
        weight *= fade_shape_at(shape, (value - layer->from) / (layer->full_from - layer->from));
    if (value > layer->full_to)
        weight *= fade_shape_at(shape, (layer->to - value) / (layer->to - layer->full_to));
    return weight;
}

static void add_child_properties(const struct node *node, uint32_t index,
                                 struct properties *properties)
{
    const struct blend_def *def = &node->def->blend;
    const struct blend_layer *layer = &def->layers[index];
    float value = node_parameter(node, def->parameter);
    float weight = weight_at(layer, def->shape, value);
    properties_add_gain(properties, weight, CAUSE_BLEND, def->parameter);
    if (weight < SILENT_WEIGHT)
        *(def->keep_playing ? &properties->keeps_playing : &properties->is_silent_layer) = true;
    if (layer->follow_range > 0) {
        float semitones = value > 0 ? 12 * log2f(value / layer->root) : -INFINITY;
        properties->values[PROPERTY_PITCH] +=
            clampf(semitones, -layer->follow_range, layer->follow_range);
    }
}

static double pass_seconds(const struct node_def *def, struct length_context context)
{
    for (uint32_t i = 0; !context.is_estimate && i < def->child_count; i++) {
        if (def->blend.layers[i].follow_range > 0)
            return INFINITY;
    }
    return length_of_longest_child(def, context);
}

const struct node_type blend_node = {
    .begin = start_all_children,
    .add_child_properties = add_child_properties,
    .pass_seconds = pass_seconds,
};
