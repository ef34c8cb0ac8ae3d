#include "engine/nodes/node.h"

enum { NODES_PER_PLAY = 16 };

void nodes_init(struct nodes *nodes, struct arena *arena, struct plays *plays,
                const struct node_types *types, uint64_t seed)
{
    /* A play that waits in a queue has only its top node. */
    uint32_t capacity = NODES_PER_PLAY * (plays->pool.capacity - MAX_QUEUED_IN_ALL) +
                        MAX_QUEUED_IN_ALL + 4 * MAX_RUNNING_NODES;
    nodes->plays = plays;
    nodes->types = types;
    nodes->random.state = seed;
    pool_init(&nodes->pool, arena, capacity, sizeof(struct node));
    heap_init(&nodes->timers, arena, capacity);
    list_init(&nodes->ready);
    list_init(&nodes->just_ready);
    bookmarks_init(&nodes->bookmarks, arena);
    list_init(&nodes->with_tempo);
    list_init(&nodes->unplanned);
    list_init(&nodes->with_lines_due);
    list_init(&nodes->prefetching);
    list_init(&nodes->held);
    list_init(&nodes->streaming);
    list_init(&nodes->fading);
    list_init(&nodes->with_cues);
}

struct play *tree_create(struct nodes *nodes, uint32_t key, const struct event_def *event,
                         struct emitter *emitter)
{
    struct play *play = play_create(nodes->plays, key, event, emitter);
    tree_of(play)->nodes = nodes;
    tree_of(play)->key_offs = no_key_offs;
    list_init(&tree_of(play)->among_held);
    list_init(&tree_of(play)->among_unplanned);
    list_init(&tree_of(play)->beats.among_due);
    list_init(&tree_of(play)->grids);
    list_init(&tree_of(play)->bookmarks);
    /* Appending before the first makes this play the first. */
    list_append(nodes->prefetching.next, &tree_of(play)->among_prefetching);
    quantize_add(play);
    return play;
}

void tree_free(struct play *play)
{
    struct node *top = play->top;
    play->top = NULL;
    if (top)
        node_destroy(top);
    list_remove(&tree_of(play)->among_prefetching);
    list_remove(&tree_of(play)->among_held);
    list_remove(&tree_of(play)->among_unplanned);
    list_remove(&tree_of(play)->beats.among_due);
    bookmarks_free(play);
    quantize_remove(play);
    play_free(play);
}
