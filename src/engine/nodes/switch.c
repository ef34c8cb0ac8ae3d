/* Plays the child for the label that is in force when it starts. */
#include "engine/heard.h"
#include "engine/state.h"

/* NO_ID if there is neither a case nor a default. */
static uint32_t case_in_force(const struct node *node)
{
    const struct switch_def *def = &node->def->switch_;
    uint32_t label = heard_label(node, def->selector);
    for (uint32_t i = 0; i < node->def->child_count; i++) {
        if (def->labels[i] == label || def->labels[i] == NO_ID)
            return i;
    }
    return NO_ID;
}

static bool begin(struct node *node, double at)
{
    const struct node *chosen = node->twin ? node->twin->first_child : NULL;
    uint32_t index = chosen ? chosen->index : case_in_force(node);
    if (index != NO_ID)
        node_spawn(node, index, at);
    return false;
}

const struct node_type switch_type = {.begin = begin};
