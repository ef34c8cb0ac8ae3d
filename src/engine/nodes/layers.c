/* Starts all its children on one frame. */
#include "engine/state.h"

bool layers_begin(struct node *node, double at)
{
    for (uint32_t i = 0; i < node->def->child_count; i++)
        node_spawn(node, i, at);
    return false;
}

const struct node_type layers_type = {.begin = layers_begin};
