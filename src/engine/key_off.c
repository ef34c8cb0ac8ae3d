#include "engine/key_off.h"

#include "engine/endless.h"
#include "engine/state.h"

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
    node->last_pass = play->key_offs.end_loops = true;
    play->key_offs.taken_at =
        fmin(play->key_offs.taken_at, pace_time_at(&play->pace, play_now(play)));
    if (node_is_sounding_clip(node))
        clip_end_loop(node);
}

void key_off_send(struct play *play)
{
    struct key_offs *key_offs = &play->key_offs;
    bool ended_a_loop = false;
    key_offs->end_loops |= !play->timeline && play_key_offs_needed(play) > key_offs->sent;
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
    return play->key_offs.end_loops && play_key_offs_needed(play) <= play->key_offs.sent;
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
