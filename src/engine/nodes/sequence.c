/* Plays its children one after another; or, if it steps, the next one each time that it starts. */
#include "engine/state.h"

uint32_t sequence_length(const struct node_def *def)
{
    bool returns = def->sequence.order == ORDER_PING_PONG && def->child_count > 1;
    return returns ? 2 * def->child_count - 2 : def->child_count;
}

uint32_t sequence_child_at(const struct node_def *def, uint32_t place, uint64_t seed)
{
    uint32_t last = def->child_count - 1;
    if (def->sequence.order == ORDER_RANDOM)
        return shuffled(place, def->child_count, seed);
    if (def->sequence.order == ORDER_REVERSE)
        return last - place;
    return place <= last ? place : 2 * last - place;
}

static void take_step(struct node *node, double at)
{
    const struct node_def *def = node->def;
    struct engine *engine = node->play->engine;
    struct memory *memory = history_recall(node->play, def->id);
    if (at + node->play->lag - memory->at >= def->sequence.reset_after * engine->rate)
        memory->turns = 0;
    memory->at = INFINITY; /* it does not rest until its child has ended */
    node->sequence.index = def->sequence.order == ORDER_RANDOM
                               ? memory_shuffle(memory, &engine->random, def->child_count)
                               : sequence_child_at(def, memory->turns++ % sequence_length(def), 0);
    node->sequence.place = memory->turns;
}

static bool begin(struct node *node, double at)
{
    struct sequence_state *state = &node->sequence;
    const struct node *twin = node->twin && node->twin->begun ? node->twin : NULL;
    *state = (struct sequence_state){0};
    if (node->def->sequence.step && twin) {
        *state = twin->sequence;
    } else if (node->def->sequence.step) {
        take_step(node, at);
    } else {
        if (node->def->sequence.order == ORDER_RANDOM)
            state->seed = twin ? twin->sequence.seed : random_bits(&node->play->engine->random);
        state->index = sequence_child_at(node->def, 0, state->seed);
    }
    node_spawn(node, state->index, at);
    return false;
}

static bool is_at_end(const struct node *node)
{
    return node->def->sequence.step || node->sequence.place + 1 >= sequence_length(node->def);
}

static bool play_next(struct node *node, double at)
{
    if (is_at_end(node))
        return false;
    while (node->first_child)
        node_destroy(node->first_child); /* it has moved on from any `while` that still waits */
    node->sequence.index =
        sequence_child_at(node->def, ++node->sequence.place, node->sequence.seed);
    return node_spawn(node, node->sequence.index, at) != NULL;
}

static bool advance(struct node *node, double at)
{
    const double *delays = node->def->sequence.delays_after;
    double rest = delays ? engine_frames(node->play->engine, delays[node->sequence.index]) : 0;
    if (rest == 0)
        return play_next(node, at);
    node_wake(node, at + rest, 0);
    return true;
}

static void wake(struct node *node, double at)
{
    if (node->busy_children == 0 && !play_next(node, at))
        node_finish(node, at);
}

/* Steps may overlap, and an earlier one's end is no rest while the latest still sounds. */
static void end(struct node *node)
{
    if (!node->def->sequence.step)
        return;
    struct memory *memory = history_recall(node->play, node->def->id);
    if (memory->turns == node->sequence.place || memory->at < INFINITY)
        memory->at = node->play->engine->now;
}

const struct node_type sequence_type = {
    .begin = begin, .advance = advance, .wake = wake, .end = end};
