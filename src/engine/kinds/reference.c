/* A `sound` or an `event` node plays its one child. An `event` node may also set parameters for it.
 */
#include "engine/kinds/kinds.h"
#include "engine/nodes/length.h"

static const struct override *find_override(const struct node_def *def, uint32_t parameter)
{
    for (uint32_t i = 0; i < def->reference.override_count; i++) {
        if (def->reference.overrides[i].parameter == parameter)
            return &def->reference.overrides[i];
    }
    return NULL;
}

static double pass_seconds(const struct node_def *def, struct length_context context)
{
    const struct reference_chain chain = {def, context.references};
    if (def->reference.override_count > 0)
        context.references = &chain;
    context.semitones += length_fader_semitones(def->reference.event, context);
    return length_of_longest_child(def, context);
}

const struct node_type sound_node = {.begin = start_all_children, .child_order = children_together};

const struct node_type event_node = {
    .begin = start_all_children,
    .child_order = children_together,
    .pass_seconds = pass_seconds,
    .find_override = find_override,
};
