/* Starts and stops a timeline's children, as its cursor comes to them and leaves them. */
#include "engine/kinds/timeline.h"
#include "engine/music/ends.h"
#include "engine/nodes/fades.h"
#include "engine/nodes/timekeeping.h"

/* Points are whole frames, so a clip may outlast its own span by less than this. */
enum { ROUNDING_FRAMES = 2 };

double timeline_child_start(struct node *node, uint32_t index)
{
    if (!timeline_span(node, index)->synchronous)
        return play_now(node->play);
    return node_start_for_time(node, timeline_of(node)->origin +
                                         play_frames(node->play, timeline_span(node, index)->at));
}

static bool clip_ends_before(const struct node *node, double at)
{
    return node_is_sounding(node) && node->wake_frame != NEVER && node->wake_at < at;
}

/* A clip that has a tempo lies below its segment, and must have ended along with its bars. */
static bool ends_before(const struct node *child, double at)
{
    if (!node_tempo(child->def))
        return clip_ends_before(child, at);
    for (const struct node *below = child; below; below = node_after(below, child)) {
        if (node_is_sounding(below) && !clip_ends_before(below, at))
            return false;
    }
    return node_foresee_end(child) < at;
}

double timeline_exact_end_near(const struct node *node, double at)
{
    CHILD_EACH(child, node) {
        if (timeline_span(node, child->index)->synchronous && clip_ends_before(child, INFINITY) &&
            fabs(child->wake_at - at) * timebase_speed(&timeline_of(node)->time.timebase) < 0.99)
            return child->wake_at;
    }
    return at;
}

/* A clip that ends there anyway is left to ring out. */
void timeline_splice_out(struct node *node, double at)
{
    const struct timeline *timeline = timeline_of(node);
    double margin = node->play->event->has_score ? 1.5 : 0.5; /* See music/seams.h. */
    CHILD_EACH(child, node) {
        if (timeline_span(node, child->index)->synchronous && !ends_before(child, at + margin))
            node_crossfade_out(child, timeline->fade_shape, at, timeline->fade);
    }
}

void timeline_stop_left_behind(struct node *node, double position, double at)
{
    CHILD_EACH(child, node) {
        const struct span_def *span = timeline_span(node, child->index);
        if (span->synchronous && !child->is_stopping &&
            clip_ends_before(child, at + ROUNDING_FRAMES))
            player_save_splice(child); /* The next clip starts before this one has woken. */
        bool plays_out = !span->synchronous && !span->endless && !child->is_idle;
        if (plays_out || child->is_stopping || ends_before(child, at + ROUNDING_FRAMES) ||
            timeline_span_holds(node, child->index, position))
            continue;
        if (span->cuts_clip && position == play_frames(node->play, span->end))
            tree_of(node->play)->cut_at = at;
        /* A container runs on through its fade, unless the next pass would be late for it. */
        if (child->type->has_player ||
            (node_has_another_pass(node, at) && timeline_is_past_everything(node)))
            node_stop_promptly(child, at);
        else
            node_stop(child);
    }
}

static bool child_is_running(const struct node *node, uint32_t index)
{
    CHILD_EACH(child, node) {
        if (child->index == index && !child->is_stopping &&
            (timeline_span(node, index)->endless || child->is_idle))
            return true;
    }
    return false;
}

/* A child that is placed by its bar 1 may have a shorter pickup than its span has room for. */
static void start_asynchronous(struct node *node, uint32_t index, double position, double at)
{
    const struct span_def *span = timeline_span(node, index);
    struct node *child = node_create(node, node->def->children[index], index);
    if (!child)
        return;
    child->music.is_joined = span->downbeat >= 0 && position == play_frames(node->play, span->at);
    if (child->music.is_joined)
        at += (play_frames(node->play, span->downbeat) - position) /
              timebase_speed(&timeline_of(node)->time.timebase);
    node_launch(child, at);
}

void timeline_start_asynchronous(struct node *node, double position, double at)
{
    for (uint32_t i = 0; i < node->def->child_count; i++) {
        bool enters = timeline_span_holds(node, i, position) &&
                      !timeline_span_holds(node, i, timeline_of(node)->entered);
        if (!timeline_span(node, i)->synchronous &&
            (enters || position == play_frames(node->play, timeline_span(node, i)->at)) &&
            !child_is_running(node, i))
            start_asynchronous(node, i, position, at);
    }
    timeline_of(node)->entered = position;
}

/* The clips that a path's selector chooses from all have the same keys. */
static bool starts_abruptly(const struct node_def *def)
{
    if (def->envelope && def->envelope->attack.seconds > 0)
        return false;
    return def->kind == NODE_CLIP ? def->clip.latest_start > 0
                                  : def->child_count > 0 && starts_abruptly(def->children[0]);
}

static bool will_cut_clip(const struct node *node, double at)
{
    const struct timeline *timeline = timeline_of(node);
    CHILD_EACH(child, node) {
        const struct span_def *span = timeline_span(node, child->index);
        double end = timeline->origin + play_frames(node->play, span->end);
        if (span->cuts_clip && !child->is_replaced &&
            fabs(timebase_frame_of(&timeline->time.timebase, end) - at) < ROUNDING_FRAMES)
            return true;
    }
    return false;
}

/* Returns whether a span of any of the play's timelines cuts its clip short on that frame. A part
 * that is joined to another begins before that one has come to its cut. */
static bool play_cuts_clip(struct play *play, double at)
{
    NODE_EACH(node, play->top) {
        if (node->type == &timeline_node && node->has_begun && will_cut_clip(node, at))
            return true;
    }
    return tree_of(play)->cut_at > 0 && fabs(tree_of(play)->cut_at - at) < ROUNDING_FRAMES;
}

void timeline_start_synchronous(struct node *node, double position, double at, bool all)
{
    const struct timeline *timeline = timeline_of(node);
    for (uint32_t i = 0; i < node->def->child_count; i++) {
        bool from_start = position == play_frames(node->play, timeline_span(node, i)->at);
        if (!timeline_span(node, i)->synchronous || !timeline_span_holds(node, i, position) ||
            !(all || from_start))
            continue;
        struct node *child = node_start_child(node, i, timeline_child_start(node, i));
        /* A seek's fade is only against clicks, so it leaves a clip's own attack alone. */
        bool crossfades = timeline->fade > 0 && timeline->fade_shape != SHAPE_LINEAR;
        if (child && all && (!from_start || crossfades))
            node_fade_in(child, timeline->fade_shape, at, timeline->fade);
        /* A clip that is cut fades out, so one that takes over midway through its file fades in. */
        else if (child && starts_abruptly(node->def->children[i]) && play_cuts_clip(node->play, at))
            node_fade_in(child, SHAPE_LINEAR, at, play_frames(node->play, QUICK_FADE_SECONDS));
    }
}

bool timeline_starts_over(const struct node *node, double at)
{
    CHILD_EACH(child, node) {
        if (!child->is_idle && child->cut_frame > at + 1 &&
            !ends_before(child, at + ROUNDING_FRAMES))
            return false;
    }
    return node_has_another_pass(node, at) && timeline_is_past_everything(node);
}
