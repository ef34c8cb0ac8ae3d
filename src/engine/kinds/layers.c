/* A `layers` node starts all its children on one frame. */
#include "engine/kinds/kinds.h"

bool start_all_children(struct node *node, double at)
{
    for (uint32_t i = 0; i < node->def->child_count; i++)
        node_start_child(node, i, at);
    return false;
}

enum child_order children_together(const struct node_def *def)
{
    (void)def;
    return CHILDREN_TOGETHER;
}

const struct node_type layers_node = {.begin = start_all_children,
                                      .child_order = children_together};
