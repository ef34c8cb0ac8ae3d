#include "load/extent.h"

#include <math.h>

static bool names_a_modulator(const struct property_inputs *inputs)
{
    for (int property = 0; inputs->modulate && property < MODULATED_COUNT; property++) {
        if (inputs->modulate[property].count > 0)
            return true;
    }
    return false;
}

static bool reads_time(const struct property_inputs *inputs)
{
    for (uint32_t i = 0; i < inputs->curve_count; i++) {
        if (inputs->curves[i].automation.parameter == TIMELINE_PARAMETER)
            return true;
    }
    return false;
}

/* Whether the cursor may never get to the end. */
static bool may_hold_cursor(const struct timeline_def *timeline)
{
    for (uint32_t i = 0; i < timeline->jump_count; i++) {
        if (timeline->jumps[i].target <= timeline->jumps[i].to)
            return true;
    }
    return timeline->sustain_count > 0;
}

/* From the sum of its children's running nodes, and the most that one of them has. */
static uint64_t running_below(const struct node_def *node, uint64_t sum, uint64_t most)
{
    switch (node->kind) {
    case NODE_LAYERS:
    case NODE_BLEND:
    case NODE_TIMELINE:
        return sum;
    case NODE_SWITCH:
        return node->switch_.on_change == CHANGE_NEXT_PLAY ? most : 2 * most;
    default:
        return most;
    }
}

static struct extent measure(struct loader *loader, const struct node_def *node)
{
    bool is_timeline = node->kind == NODE_TIMELINE;
    struct extent extent = {
        .endless =
            node->passes == PASSES_ENDLESS || (is_timeline && may_hold_cursor(&node->timeline)),
        .modulated = names_a_modulator(&node->inputs),
        .overrides = node->kind == NODE_EVENT && node->reference.override_count > 0,
        .reads_time = reads_time(&node->inputs),
    };
    uint64_t sum = 0, most = 0, timelines = is_timeline;
    for (uint32_t i = 0; i < node->child_count; i++) {
        struct extent child = extent_of(loader, node->children[i]);
        sum += child.running;
        most = MAX(most, child.running);
        timelines += child.timelines;
        extent.depth = MAX(extent.depth, child.depth);
        extent.endless |= child.endless && (!is_timeline || isinf(node->timeline.spans[i].end));
        extent.modulated |= child.modulated;
        extent.overrides |= child.overrides;
        extent.reads_time |= child.reads_time;
    }
    extent.running = (uint32_t)MIN(1 + running_below(node, sum, most), UINT32_MAX);
    extent.timelines = (uint32_t)MIN(timelines, UINT32_MAX);
    extent.depth++;
    return extent;
}

struct extent extent_of(struct loader *loader, const struct node_def *node)
{
    struct extent extent =
        *ARRAY_REACH(&loader->extents, &loader->scratch, struct extent, node->serial);
    if (extent.running == 0) {
        extent = measure(loader, node);
        ((struct extent *)loader->extents.items)[node->serial] = extent;
    }
    return extent;
}
