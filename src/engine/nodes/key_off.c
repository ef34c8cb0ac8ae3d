#include "engine/nodes/node.h"

/* Trees share branches, so a look ahead could otherwise visit the same ones very many times. */
enum { MOST_VISITS = 1024 };

static struct key_offs *key_offs_of(const struct play *play)
{
    return &tree_of(play)->key_offs;
}

/* Looking ahead */

struct look_ahead {
    const struct node_types *types;
    int visits_left;
};

/* Returns how many endless loops a node will come to in turn, whatever is drawn or chosen. */
static uint32_t loops_in(const struct node_def *def, struct look_ahead *look)
{
    if (--look->visits_left < 0 || node_may_be_skipped(def))
        return 0;
    const struct node_type *type = look->types->of_kind[def->kind];
    enum child_order order = type->child_order ? type->child_order(def) : CHILDREN_UNCERTAIN;
    uint32_t own = def->passes == PASSES_ENDLESS, least = UINT32_MAX, most = 0, sum = 0;
    if (order == CHILDREN_UNCERTAIN)
        return own;
    for (uint32_t i = 0; i < def->child_count; i++) {
        uint32_t loops = loops_in(def->children[i], look);
        least = MIN(least, loops);
        most = MAX(most, loops);
        sum += loops;
    }
    return MAX(own, order == CHILDREN_ONE_OF ? least : order == CHILDREN_IN_TURN ? sum : most);
}

static uint32_t loops_still_to_come(const struct node *node, struct look_ahead *look)
{
    const struct node_def *child = NULL;
    uint32_t loops = 0;
    for (uint32_t n = 0;
         node->type->upcoming_child && (child = node->type->upcoming_child(node, n)); n++)
        loops += loops_in(child, look);
    return loops;
}

/* Returns how many key-offs the node's branch will have spent when the node ends. */
static uint32_t key_offs_by_end(const struct node *node, struct look_ahead *look)
{
    uint32_t count = node->key_offs_spent;
    if (node->is_stopping || node->type->cursor || node->music.is_tail)
        return count;
    if (!node->has_begun)
        return count + loops_in(node->def, look);
    CHILD_EACH(child, node) {
        uint32_t below = key_offs_by_end(child, look);
        count = MAX(count, below);
    }
    count += loops_still_to_come(node, look);
    uint32_t sent = key_offs_of(node->play)->sent;
    if (node->def->passes == PASSES_ENDLESS)
        count = MAX(count, node->is_last_pass ? MIN(node->key_offs_spent + 1, sent) : sent + 1);
    return count;
}

uint32_t key_offs_needed(const struct play *play)
{
    struct look_ahead look = {tree_of(play)->nodes->types, MOST_VISITS};
    if (!play->event->endless || play->is_stopping)
        return 0;
    return play->clock.has_started ? key_offs_by_end(play->top, &look)
                                   : loops_in(play->event->root, &look);
}

bool key_offs_have_ended_loops(const struct play *play)
{
    const struct key_offs *key_offs = key_offs_of(play);
    return key_offs->has_reached_a_loop && key_offs_needed(play) <= key_offs->sent;
}

/* Sending and spending */

static bool waits_for_key_off(const struct node *node)
{
    if (node->def->passes != PASSES_ENDLESS || node->is_last_pass)
        return false;
    while ((node = node->parent)) {
        if (node->type->cursor)
            return false;
    }
    return true;
}

static void end_loop(struct node *node)
{
    struct play_tree *tree = tree_of(node->play);
    node->is_last_pass = tree->key_offs.has_reached_a_loop = true;
    tree->key_offs.taken_at =
        fmin(tree->key_offs.taken_at, play_time_at(node->play, play_now(node->play)));
    if (node->has_begun && node->type->end_loop)
        node->type->end_loop(node);
}

void key_off_send(struct play *play)
{
    struct key_offs *key_offs = key_offs_of(play);
    bool has_cursor = tree_of(play)->cursor, has_ended_a_loop = false;
    key_offs->has_reached_a_loop |= !has_cursor && key_offs_needed(play) > key_offs->sent;
    key_offs->sent += key_offs->sent < UINT32_MAX;
    key_offs->taken_at = INFINITY;
    play_invalidate_plan(play);
    NODE_EACH(node, play->top) {
        if (node->type->cursor && node_is_running(node))
            node->type->cursor->key_off(node);
        if (waits_for_key_off(node)) {
            end_loop(node);
            has_ended_a_loop = true;
        }
    }
    if (!has_ended_a_loop || has_cursor)
        key_offs->waiting += key_offs->waiting < UINT32_MAX;
}

bool key_off_passes_sustain(const struct node *node)
{
    struct play *play = node->play;
    struct key_offs *key_offs = key_offs_of(play);
    /* The copies of a play's sound share one key-off. */
    if (key_offs->sustain_passed_at == play_now(play) && node != tree_of(play)->cursor)
        return true;
    if (key_offs->waiting == 0)
        return false;
    key_offs->waiting--;
    key_offs->sustain_passed_at = play_now(play);
    return true;
}

void key_off_take(struct node *node)
{
    struct key_offs *key_offs = key_offs_of(node->play);
    if (node->key_offs_spent == key_offs->sent || !waits_for_key_off(node))
        return;
    end_loop(node);
    if (!tree_of(node->play)->cursor)
        key_offs->waiting = MIN(key_offs->waiting, key_offs->sent - node->key_offs_spent - 1);
}

void key_off_pass_to_parent(const struct node *node)
{
    const struct key_offs *key_offs = key_offs_of(node->play);
    struct node *parent = node->parent;
    if (node->is_replaced || !parent->parent)
        return;
    uint32_t spent =
        node->key_offs_spent + (node->is_last_pass && node->key_offs_spent < key_offs->sent);
    if (node->type->cursor && node->has_begun)
        spent = MAX(spent, key_offs->sent - key_offs->waiting);
    parent->key_offs_spent = MAX(parent->key_offs_spent, spent);
}

void key_off_carry_over(struct node *node, bool catches_up)
{
    struct key_offs *key_offs = key_offs_of(node->play);
    for (struct node *below = node_after(node, node); below && key_offs->sent > 0;
         below = node_after(below, node)) {
        if (below->is_last_pass)
            key_offs->taken_at = INFINITY; /* The pass that a successor lands in is its last too. */
        else if (!catches_up && waits_for_key_off(below))
            node->key_offs_spent = key_offs->sent; /* The key-offs sent so far are all used up. */
    }
}
