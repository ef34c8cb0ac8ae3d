#include "load/nodes/subtree.h"

#include "load/nodes/kinds.h"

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

/* Shared branches can double the counts at every level, so the counts saturate. */
static uint32_t add_counts(uint32_t a, uint32_t b)
{
    return MIN(a + b, UINT32_C(1) << 30);
}

static struct subtree_facts measure(const struct node_def *node)
{
    const struct node_reader *reader = node_reader_of(node);
    struct subtree_facts subtree = {
        .endless = node->passes == PASSES_ENDLESS,
        .modulated = names_a_modulator(&node->inputs),
        .reads_time = reads_time(&node->inputs),
        .has_unscattered_clip = node->child_count == 0,
    };
    for (uint32_t i = 0; i < node->child_count; i++) {
        struct subtree_facts child = subtree_of(node->children[i]);
        subtree.running = reader->plays_all_children ? add_counts(subtree.running, child.running)
                                                     : MAX(subtree.running, child.running);
        subtree.timelines = add_counts(subtree.timelines, child.timelines);
        subtree.depth = MAX(subtree.depth, child.depth);
        subtree.endless |= child.endless && !(reader->cuts_child && reader->cuts_child(node, i));
        subtree.modulated |= child.modulated;
        subtree.overrides |= child.overrides;
        subtree.scatters |= child.scatters;
        subtree.has_unscattered_clip |= child.has_unscattered_clip;
        subtree.reads_time |= child.reads_time;
    }
    if (reader->measure)
        reader->measure(node, &subtree);
    subtree.running = add_counts(subtree.running, 1);
    subtree.depth++;
    return subtree;
}

struct subtree_facts subtree_of(const struct node_def *node)
{
    if (node->subtree.depth == 0)
        ((struct node_def *)node)->subtree = measure(node);
    return node->subtree;
}
