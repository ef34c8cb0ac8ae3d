#include "engine/music/joins.h"

#include "engine/nodes/fades.h"
#include "engine/nodes/timekeeping.h"

static bool ends_with_its_child(const struct node *node)
{
    return node->type->passes_bars && !node->is_closing &&
           !(node->type->holds_child && node->type->holds_child(node));
}

/* Returns whether one of the parts that the node has yet to start is sure to play. */
static bool add_upcoming_parts(struct sequel *sequel, const struct node *node)
{
    const struct node_def *part = NULL;
    for (uint32_t n = 0; node->type->upcoming_child && (part = node->type->upcoming_child(node, n));
         n++) {
        sequel->exists = true;
        sequel->pickup = fmax(sequel->pickup, node_pickup_of_child(node, part));
        if (!node_may_be_skipped(part))
            return true;
    }
    return false;
}

struct sequel node_sequel(const struct node *node, double at)
{
    struct sequel sequel = {0};
    while (node_is_busy(node) && !node->is_stopping && ends_with_its_child(node->parent)) {
        node = node->parent;
        if (node->type->rest_after_child && !sequel.exists)
            sequel.rest += node->type->rest_after_child(node);
        if (add_upcoming_parts(&sequel, node))
            break;
        if (node_has_another_pass(node, at)) {
            sequel.exists = true;
            sequel.pickup = fmax(sequel.pickup, node_pickup(node));
            break;
        }
    }
    return sequel;
}

void node_become_tail(struct node *node)
{
    struct node *parent = node->parent;
    if (node->music.is_tail)
        return;
    parent->busy_children -= !node->is_idle;
    parent->music.tails++;
    node->is_idle = false;
    node->music.is_tail = true;
    uint32_t newer = 0;
    CHILD_EACH(child, parent) {
        if (child->music.is_tail && ++newer > MAX_TAILS)
            node_cut(child);
    }
}

/* Whatever starts a whole branch in the past has given that a fade of its own, or an exact splice.
 */
static bool is_catching_up(const struct node *node)
{
    double now = play_now(node->play);
    for (const struct node *above = node; above; above = above->parent) {
        if (above->fade.from == 0 && above->fade.to == 1 && above->fade.start >= now)
            return true;
    }
    return play_starts_now(node->play) && node->play->settings.start_seconds > 0;
}

void node_fade_in_if_late(struct node *node, double start)
{
    double now = play_now(node->play);
    if (start < now - SAME_MOMENT && !is_catching_up(node))
        node_fade_in(node, SHAPE_LINEAR, now, play_frames(node->play, QUICK_FADE_SECONDS));
}

const struct node *node_being_entered(const struct node *node)
{
    for (; node; node = node->parent) {
        if (node->music.entry &&
            play_frame_of(node->play, node->music.entered_at) >= play_now(node->play) - SAME_MOMENT)
            return node;
    }
    return NULL;
}

bool node_is_past_its_bars(const struct node *node)
{
    for (; node->parent && node->play->event->has_score; node = node->parent) {
        bool is_one_of_several = node->music.is_tail || node->parent->def->passes != 1;
        if (node->type->grid && is_one_of_several &&
            grid_foresee_end(node->type->grid(node)) <= play_now(node->play) + SAME_MOMENT)
            return true;
    }
    return false;
}

const struct choice *node_resumed_choice(const struct node *node)
{
    const struct node *entered = node->play->event->has_score ? node_being_entered(node) : NULL;
    if (!entered || node->depth - entered->depth >= entered->music.entry->choice_count)
        return NULL;
    const struct choice *choices = entered->music.entry->choices;
    for (const struct node *each = node; each != entered; each = each->parent) {
        const struct node *parent = each->parent;
        if (parent->pass > 0 ||
            (!parent->gated && each->index != choices[parent->depth - entered->depth].index))
            return NULL;
    }
    return node->pass == 0 ? &choices[node->depth - entered->depth] : NULL;
}
