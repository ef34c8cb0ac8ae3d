#include "engine/stopping.h"

#include "engine/fade.h"
#include "engine/state.h"

static void cut_at(struct node *node, int64_t frame)
{
    node->stopping = frame != NEVER;
    node->cut_frame = frame;
    node_schedule(node);
    refresh_unsettle(node->play);
}

void node_cut(struct node *node)
{
    cut_at(node, play_now(node->play));
}

static void fade_and_cut(struct node *node, enum fade_shape shape, double at, double frames)
{
    int64_t cut = (int64_t)(floor(at + 0.5) + frames);
    if (cut >= node->cut_frame)
        return;
    fade_to(node, 0, shape, at, frames);
    cut_at(node, cut);
}

void node_fade_out(struct node *node, double frames)
{
    fade_and_cut(node, SHAPE_LINEAR, play_now(node->play), frames);
}

static bool is_audible(struct node *node)
{
    NODE_EACH(below, node) {
        if (node_is_sounding_clip(below) && below->clip.voice &&
            below->clip.opened_at < play_now(node->play))
            return true;
    }
    return false;
}

/* A node that is virtual or between two clips fades all the same: it may be back in time, and what
 * follows it must not come sooner. Only in a pause would quick fades pile up. */
static bool needs_fade(struct node *node, double frames)
{
    const struct play *play = node->play;
    bool is_under_way = node->parent && (node->begun || node->pass > 0) && !node->idle &&
                        node->started_at < play_now(play) && fade_own(node, play_now(play)) > 0;
    bool is_quick = frames <= engine_frames(play->engine, QUICK_FADE_SECONDS);
    return is_audible(node) || (is_under_way && !(is_quick && play->paused));
}

void node_hand_over(struct node *node, enum fade_shape shape, double at, double frames)
{
    NODE_EACH(below, node) {
        if (node_is_sounding_clip(below) && !node->handing_over)
            joins_bequeath(below);
    }
    node->handing_over = true;
    fade_and_cut(node, shape, at, needs_fade(node, frames) ? frames : 0);
}

void node_take_back(struct node *node, enum fade_shape shape, double at, double frames)
{
    node->handing_over = false;
    fade_to(node, 1, shape, at, frames);
    cut_at(node, NEVER);
}

static bool has_release(const struct node *node)
{
    return node->begun && !node->idle && node->def->envelope && node->def->envelope->release > 0;
}

static bool has_release_within(struct node *node)
{
    NODE_EACH(below, node) {
        if (has_release(below))
            return true;
    }
    return false;
}

/* Under a release, containers run on, and only further releases are left to start. */
static void stop(struct node *node, bool under_release)
{
    const struct engine *engine = node->play->engine;
    if (has_release(node)) {
        fade_hold_envelope(node);
        node_fade_out(node, engine_frames(engine, node->def->envelope->release));
        under_release = true;
    } else if (!under_release && has_release_within(node)) {
        node->stopping = node->closing = true;
        refresh_unsettle(node->play);
    } else if (!under_release) {
        double quick = engine_frames(engine, QUICK_FADE_SECONDS);
        node_fade_out(node, needs_fade(node, quick) ? quick : 0);
        return;
    }
    CHILD_EACH(child, node)
        stop(child, under_release);
}

void node_stop(struct node *node)
{
    if (node->play->paused)
        node_cut(node); /* a release or a fade would never end */
    else
        stop(node, false);
}

void node_stop_promptly(struct node *node, double at)
{
    if (has_release_within(node))
        node_stop(node);
    else
        cut_at(node, MIN((int64_t)floor(at + 0.5), node->cut_frame));
}
