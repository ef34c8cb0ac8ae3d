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

static struct subtree measure(struct loader *loader, const struct node_def *node)
{
    const struct node_reader *reader = node_readers[node->kind];
    struct subtree subtree = {
        .endless = node->passes == PASSES_ENDLESS,
        .modulated = names_a_modulator(&node->inputs),
        .reads_time = reads_time(&node->inputs),
    };
    for (uint32_t i = 0; i < node->child_count; i++) {
        struct subtree child = subtree_of(loader, node->children[i]);
        subtree.running = reader->plays_all_children ? subtree.running + child.running
                                                     : MAX(subtree.running, child.running);
        subtree.timelines += child.timelines;
        subtree.depth = MAX(subtree.depth, child.depth);
        subtree.endless |= child.endless && !(reader->cuts_child && reader->cuts_child(node, i));
        subtree.modulated |= child.modulated;
        subtree.overrides |= child.overrides;
        subtree.reads_time |= child.reads_time;
    }
    if (reader->measure)
        reader->measure(node, &subtree);
    /* Shared branches can double the counts at every level, so the counts saturate. */
    subtree.running = MIN(subtree.running + 1, UINT32_MAX);
    subtree.timelines = MIN(subtree.timelines, UINT32_MAX);
    subtree.depth++;
    return subtree;
}

struct subtree subtree_of(struct loader *loader, const struct node_def *node)
{
    struct subtree subtree =
        *ARRAY_REACH(&loader->subtrees, &loader->yaml->scratch, struct subtree, node->serial);
    if (subtree.depth == 0) { /* The node has not been measured. */
        subtree = measure(loader, node);
        ((struct subtree *)loader->subtrees.items)[node->serial] = subtree;
    }
    return subtree;
}
