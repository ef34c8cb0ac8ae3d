#include "engine/key_off.h"

#include "engine/state.h"

/* Trees share branches, so a look ahead could otherwise visit the same ones very many times. */
enum { MOST_NODES_AHEAD = 1024 };

/* Looking ahead */

static bool plays_every_child(const struct node_def *def)
{
    return def->kind == NODE_LAYERS || def->kind == NODE_SOUND || def->kind == NODE_EVENT ||
           (def->kind == NODE_SEQUENCE && !def->sequence.step);
}

/* How many endless loops a node that has yet to start will come to in turn, whatever is chosen. */
static uint32_t loops_in(const struct node_def *def, int *budget)
{
    if (--*budget < 0 || def->probability < 1 || def->when.count > 0 || def->during.count > 0)
        return 0;
    uint32_t own = def->passes == PASSES_ENDLESS, least = UINT32_MAX, most = 0, sum = 0;
    bool plays_one = def->kind == NODE_RANDOM || (def->kind == NODE_SEQUENCE && def->sequence.step);
    if (!plays_one && !plays_every_child(def))
        return own;
    for (uint32_t i = 0; i < def->child_count; i++) {
        uint32_t loops = loops_in(def->children[i], budget);
        least = MIN(least, loops);
        most = MAX(most, loops);
        sum += loops;
    }
    return MAX(own, plays_one ? least : def->kind == NODE_SEQUENCE ? sum : most);
}

static uint32_t loops_still_to_come(const struct node *node, int *budget)
{
    const struct node_def *def = node->def;
    if (node->type != &sequence_type || def->sequence.step)
        return 0;
    uint32_t loops = 0;
    for (uint32_t place = node->sequence.place + 1; place < sequence_length(def); place++)
        loops +=
            loops_in(def->children[sequence_child_at(def, place, node->sequence.seed)], budget);
    return loops;
}

/* How many key-offs its branch will have spent when it ends. Loops on a timeline take none. */
static uint32_t key_offs_by_end(const struct node *node, int *budget)
{
    uint32_t count = node->key_offs_spent;
    if (node->stopping || node->type == &timeline_type)
        return count;
    if (!node->begun)
        return count + loops_in(node->def, budget);
    CHILD_EACH(child, node) {
        uint32_t below = key_offs_by_end(child, budget);
        count = MAX(count, below);
    }
    count += loops_still_to_come(node, budget);
    uint32_t sent = node->play->key_offs.sent;
    if (node->def->passes == PASSES_ENDLESS)
        count = MAX(count, node->last_pass ? MIN(node->key_offs_spent + 1, sent) : sent + 1);
    return count;
}

uint32_t key_offs_needed(const struct play *play)
{
    int budget = MOST_NODES_AHEAD;
    if (!play->event->endless || play_is_stopping(play))
        return 0;
    return play->started ? key_offs_by_end(play->top, &budget)
                         : loops_in(play->event->root, &budget);
}

/* Sending and spending */

static bool awaits_key_off(const struct node *node)
{
    if (node->def->passes != PASSES_ENDLESS || node->last_pass)
        return false;
    while ((node = node->parent)) {
        if (node->type == &timeline_type)
            return false;
    }
    return true;
}

static void end_loop(struct node *node)
{
    struct play *play = node->play;
    node->last_pass = play->key_offs.has_reached_a_loop = true;
    play->key_offs.taken_at =
        fmin(play->key_offs.taken_at, pace_time_at(&play->pace, play_now(play)));
    if (node_is_sounding_clip(node))
        clip_end_loop(node);
}

void key_off_send(struct play *play)
{
    struct key_offs *key_offs = &play->key_offs;
    bool ended_a_loop = false;
    key_offs->has_reached_a_loop |= !play->timeline && key_offs_needed(play) > key_offs->sent;
    key_offs->sent += key_offs->sent < UINT32_MAX;
    key_offs->taken_at = INFINITY;
    NODE_EACH(node, play->top) {
        if (node_is_running_timeline(node))
            timeline_key_off(node);
        if (awaits_key_off(node)) {
            end_loop(node);
            ended_a_loop = true;
        }
    }
    if (!ended_a_loop || play->timeline)
        key_offs->waiting += key_offs->waiting < UINT32_MAX;
}

bool key_off_has_ended_loops(const struct play *play)
{
    return play->key_offs.has_reached_a_loop && key_offs_needed(play) <= play->key_offs.sent;
}

bool key_off_passes_sustain(const struct node *timeline)
{
    struct play *play = timeline->play;
    struct key_offs *key_offs = &play->key_offs;
    /* A play's copies share one. */
    if (key_offs->sustain_passed_at == play_now(play) && timeline != play->timeline)
        return true;
    if (key_offs->waiting == 0)
        return false;
    key_offs->waiting--;
    key_offs->sustain_passed_at = play_now(play);
    return true;
}

void key_off_take(struct node *node)
{
    struct key_offs *key_offs = &node->play->key_offs;
    if (node->key_offs_spent == key_offs->sent || !awaits_key_off(node))
        return;
    end_loop(node);
    if (!node->play->timeline)
        key_offs->waiting = MIN(key_offs->waiting, key_offs->sent - node->key_offs_spent - 1);
}

void key_off_hand_back(const struct node *node)
{
    const struct key_offs *key_offs = &node->play->key_offs;
    struct node *parent = node->parent;
    if (node->handing_over || !parent->parent)
        return;
    uint32_t spent =
        node->key_offs_spent + (node->last_pass && node->key_offs_spent < key_offs->sent);
    if (node->type == &timeline_type && node->begun)
        spent = MAX(spent, key_offs->sent - key_offs->waiting);
    parent->key_offs_spent = MAX(parent->key_offs_spent, spent);
}

void key_off_carry_over(struct node *node, bool catches_up)
{
    struct key_offs *key_offs = &node->play->key_offs;
    for (struct node *below = node_after(node, node); below && key_offs->sent > 0;
         below = node_after(below, node)) {
        if (below->last_pass)
            key_offs->taken_at = INFINITY; /* so the pass that they land in is the last too */
        else if (!catches_up && awaits_key_off(below))
            node->key_offs_spent = key_offs->sent; /* they only led on to this loop */
    }
}

double key_off_frame(const struct play *play)
{
    return fmin(play_now(play), floor(pace_frame_of(&play->pace, play->key_offs.taken_at) + 0.5));
}
