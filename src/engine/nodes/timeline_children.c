/* Starts and stops a timeline's children, as its cursor comes to them and leaves them. */
#include "engine/fade.h"
#include "engine/pace.h"
#include "engine/state.h"
#include "engine/stopping.h"

/* Points are whole frames, so a clip may outlast its own span by less than this. */
enum { ROUNDING = 2 };

static const struct span_def *span_of(const struct node *node, uint32_t index)
{
    return &node->def->timeline.spans[index];
}

double timeline_start_of(struct node *node, uint32_t index)
{
    if (!span_of(node, index)->synchronous)
        return play_now(node->play);
    return node_pace_start_for(node, node->timeline.origin +
                                         timeline_frames(node, span_of(node, index)->at));
}

bool timeline_holds_to_grid(const struct node *clip)
{
    const struct node *child = clip->parent->type == &gate_type ? clip->parent : clip;
    return timeline_is_grid(child->parent) && span_of(child->parent, child->index)->synchronous;
}

static bool ends_before(const struct node *child, double at)
{
    return node_is_sounding_clip(child) && child->wake_frame != NEVER && child->wake_at < at;
}

double timeline_exact_end_near(const struct node *node, double at)
{
    CHILD_EACH(child, node) {
        if (span_of(node, child->index)->synchronous && ends_before(child, INFINITY) &&
            fabs(child->wake_at - at) * pace_speed(&node->timeline.own.pace) < 0.99)
            return child->wake_at;
    }
    return at;
}

/* A clip that ends there anyway is left to ring out. */
void timeline_splice_out(struct node *node, double at)
{
    const struct timeline_state *state = &node->timeline;
    CHILD_EACH(child, node) {
        if (span_of(node, child->index)->synchronous && !ends_before(child, at + 0.5))
            node_hand_over(child, state->fade_shape, at, state->fade);
    }
}

void timeline_stop_left_behind(struct node *node, double position, double at)
{
    CHILD_EACH(child, node) {
        const struct span_def *span = span_of(node, child->index);
        if (span->synchronous && !child->stopping && ends_before(child, at + ROUNDING))
            joins_bequeath(child); /* the next one starts before this one has woken to its end */
        bool plays_out = !span->synchronous && !span->endless && !child->idle;
        if (plays_out || child->stopping || ends_before(child, at + ROUNDING) ||
            timeline_span_holds(node, child->index, position))
            continue;
        /* A container runs on through its fade, unless the next pass would be late for it. */
        if (child->type == &clip_type ||
            (node_goes_round(node, at) && timeline_is_past_everything(node)))
            node_stop_promptly(child, at);
        else
            node_stop(child);
    }
}

static bool is_running(const struct node *node, uint32_t index)
{
    CHILD_EACH(child, node) {
        if (child->index == index && !child->stopping &&
            (span_of(node, index)->endless || child->idle))
            return true;
    }
    return false;
}

void timeline_start_asynchronous(struct node *node, double position, double at)
{
    for (uint32_t i = 0; i < node->def->child_count; i++) {
        bool enters = timeline_span_holds(node, i, position) &&
                      !timeline_span_holds(node, i, node->timeline.entered);
        if (!span_of(node, i)->synchronous &&
            (enters || position == timeline_frames(node, span_of(node, i)->at)) &&
            !is_running(node, i))
            node_spawn(node, i, at);
    }
    node->timeline.entered = position;
}

void timeline_start_synchronous(struct node *node, double position, double at, bool all)
{
    const struct timeline_state *state = &node->timeline;
    for (uint32_t i = 0; i < node->def->child_count; i++) {
        bool from_start = position == timeline_frames(node, span_of(node, i)->at);
        if (!span_of(node, i)->synchronous || !timeline_span_holds(node, i, position) ||
            !(all || from_start))
            continue;
        struct node *child = node_spawn(node, i, timeline_start_of(node, i));
        /* A seek's fade is only against clicks, so it leaves a clip's own attack alone. */
        bool crossfades = state->fade > 0 && state->fade_shape != SHAPE_LINEAR;
        if (child && all && (!from_start || crossfades))
            fade_in(child, state->fade_shape, at, state->fade);
    }
}

bool timeline_starts_over(const struct node *node, double at)
{
    CHILD_EACH(child, node) {
        if (!child->idle && child->cut_frame > at + 1 && !ends_before(child, at + ROUNDING))
            return false;
    }
    return node_goes_round(node, at) && timeline_is_past_everything(node);
}
