#include "engine/music/leaving.h"

#include "engine/nodes/fades.h"
#include "engine/nodes/timekeeping.h"

/* Muting */

/* A part follows another unless it is the very first of its parent. */
static bool follows_another_part(const struct node *node)
{
    return node->pass == 0 && (node->parent->pass > 0 ||
                               node_pass_start(node) > node_pass_start(node->parent) + SAME_MOMENT);
}

/* Under a fade, a part with no pickup must sound from its first sample, or the seam would click. */
static bool is_muted_by(const struct node *part, const struct leaving *leaving)
{
    bool is_fade = !leaving->rings_out && leaving->fade > 0;
    return leaving->state != NOT_LEAVING &&
           node_pass_start(part) >= play_frame_of(part->play, leaving->at) - SAME_MOMENT &&
           (!is_fade || (leaving->state != HAS_LEFT && node_pickup(part) > 0));
}

static bool must_be_muted(const struct node *node)
{
    if (!node->music.is_joined || !node->parent->parent || !follows_another_part(node))
        return false;
    const struct node *above = node->parent;
    while (above && !is_muted_by(node, &above->music.leaving))
        above = above->parent;
    return above != NULL;
}

/* Returns whether all that is heard of the parts beside a muted one ends on that frame. */
static bool follows_without_tail(struct node *part, double at)
{
    double end = -INFINITY;
    NODE_EACH(node, part->parent) {
        if (node_is_sounding(node) && !node_is_muted(node))
            end = fmax(end, node->wake_frame == NEVER ? INFINITY : node->wake_at);
    }
    return fabs(end - at) < 2 * SAME_MOMENT;
}

/* A part that would not have been heard yet keeps its attack. Any other fades in. If no tail covers
 * that fade, it must be over by `at`, or the sound would dip. */
static void unmute(struct node *node, double at)
{
    double now = play_now(node->play);
    if (node_pass_start(node) - node_pickup(node) >= at)
        node_unmute(node, at, 0);
    else if (2 * (at - now) >= LEAVE_LEAD && follows_without_tail(node, at))
        node_unmute(node, now, floor(at - now));
    else
        node_unmute(node, at, play_frames(node->play, QUICK_FADE_SECONDS));
    NODE_EACH(below, node) {
        if (node_is_sounding(below))
            player_announce(below);
    }
}

void play_mute_pickups(struct play *play)
{
    NODE_EACH(node, play->top) {
        if (node->is_stopping || must_be_muted(node) == node->music.is_muted)
            continue;
        if (node->music.is_muted)
            unmute(node, play_now(play));
        else
            node_mute(node);
    }
}

/* Ringing out */

/* Nothing from the node up to the case starts anything more. */
static void close_upwards(struct node *node, const struct node *root)
{
    for (; node != root->parent; node = node->parent) {
        node->is_closing |= !node->type->has_player;
        if (node->is_closing && node->busy_children + node->music.tails == 0)
            node_cut(node);
    }
}

/* If the point of leaving was found only as it came, the next pass has just begun. */
static bool is_of_next_pass(const struct node *node, double at)
{
    return node->parent->pass > 0 && !node->music.is_tail &&
           node_pass_start(node->parent) >= at - SAME_MOMENT;
}

static void ring_out(struct node *root, double at, double fade)
{
    NODE_EACH(node, root) {
        bool is_endless =
            node->def->passes == PASSES_ENDLESS ||
            (node->has_begun && node->type->is_endless && node->type->is_endless(node));
        if (node != root && (node->music.is_muted || is_of_next_pass(node, at))) {
            if (!node->is_stopping)
                node_mute(node);
            node_cut(node);
            close_upwards(node->parent, root);
            continue;
        }
        node->is_last_pass |= node->def->passes != 1;
        if (node->has_begun && node->type->ring_out)
            node->type->ring_out(node, at, fade);
        if (is_endless)
            close_upwards(node, root);
    }
}

/* Leaving */

static bool is_within(const struct node *node, const struct node *root)
{
    while (node && node != root)
        node = node->parent;
    return node != NULL;
}

/* The grid above the case goes on from where the case's timeline has brought it. */
static void give_up_cursor(const struct node *node, double at)
{
    struct play_tree *tree = tree_of(node->play);
    struct grid *above = node_grid(node->parent);
    if (is_within(tree->cursor, node))
        tree->cursor = NULL;
    if (is_within(above->cursor, node))
        beats_leave_cursor(above, at, true);
}

void node_leave(struct node *node, enum fade_shape shape)
{
    struct leaving *leaving = &node->music.leaving;
    double at = fmax(play_frame_of(node->play, leaving->at), play_now(node->play));
    leaving->state = HAS_LEFT;
    give_up_cursor(node, at);
    if (leaving->rings_out) {
        ring_out(node, at, leaving->fade);
        return;
    }
    NODE_EACH(below, node) {
        if (below->music.is_muted && !below->is_stopping && !must_be_muted(below))
            unmute(below, at);
    }
    node_crossfade_out(node, shape, at, leaving->fade);
}

bool node_is_ringing_out(const struct node *node)
{
    while (node && !(node->music.leaving.state == HAS_LEFT && node->music.leaving.rings_out))
        node = node->parent;
    return node != NULL;
}
