/* Plays one child, and never the one that it played last on that emitter. */
#include "engine/state.h"

static uint32_t pick(struct node *node)
{
    struct play *play = node->play;
    uint32_t count = node->def->child_count;
    struct memory *memory = history_recall(
        &play->engine->history, play->emitter ? play->emitter->serial : 0, node->def->id);
    bool avoids = memory->turns > 0 && count > 1;
    uint32_t index = random_below(&play->engine->random, count - avoids);
    memory->last = index + (avoids && index >= memory->last);
    memory->turns = 1;
    return memory->last;
}

static bool begin(struct node *node, double at)
{
    const struct node *chosen = node->twin ? node->twin->first_child : NULL;
    node_spawn(node, chosen ? chosen->index : pick(node), at);
    return false;
}

const struct node_type random_type = {.begin = begin};
