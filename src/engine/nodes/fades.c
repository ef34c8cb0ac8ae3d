#include "engine/nodes/fades.h"

#include "engine/nodes/cues.h"
#include "engine/nodes/fade_level.h"
#include "engine/nodes/gain_line.h"
#include "engine/nodes/timekeeping.h"

/* What the voices below have been through in this block must be drawn before a fade is changed. */
static void draw_gain_lines(struct node *node)
{
    NODE_EACH(below, node) {
        if (node_is_sounding(below) && below->player.voice)
            gain_line_draw(below, node->play->world->clock.now);
    }
}

/* Fades to 0 or 1 from the level that has been reached. `at` is now or a little later. A fade that
 * is under way is taken over at once, since it would otherwise jump to its level at `at`. */
static void fade_to(struct node *node, float level, enum fade_shape shape, double at, double frames)
{
    draw_gain_lines(node);
    at = floor(at + 0.5);
    double now = play_now(node->play);
    double from = node->fade.start < now && now < node->fade.end ? fmin(now, at) : at;
    node->fade = (struct glide){fade_shape_inverse(shape, node_fade_at(node, from)), level, from,
                                at + frames};
    node->fade_shape = shape;
}

void node_fade_in(struct node *node, enum fade_shape shape, double at, double frames)
{
    node->fade = glide_resting(0);
    fade_to(node, 1, shape, at, frames);
}

/* Cutting */

static void set_stopping(struct node *node, bool is_stopping)
{
    node->is_stopping = is_stopping;
    if (!node->parent)
        node->play->is_stopping = is_stopping;
    play_invalidate(node->play, STALE_NODES);
}

static void cut_at(struct node *node, int64_t frame)
{
    node->cut_frame = frame;
    node_schedule(node);
    set_stopping(node, frame != NEVER);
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
        if (node_is_sounding(below) && below->player.voice &&
            below->player.opened_at < play_now(node->play))
            return true;
    }
    return false;
}

/* A node that is virtual or between two clips fades all the same. It may be heard again in time,
 * and what follows it must not come sooner. Only during a pause would quick fades pile up. */
static bool needs_fade(struct node *node, double frames)
{
    const struct play *play = node->play;
    bool is_under_way = node->parent && (node->has_begun || node->pass > 0) && !node->is_idle &&
                        node->started_at < play_now(play) && node_fade_at(node, play_now(play)) > 0;
    bool is_quick = frames <= play_frames(play, QUICK_FADE_SECONDS);
    return is_audible(node) || (is_under_way && !(is_quick && play->clock.is_paused));
}

void node_fade_in_after_gap(struct node *node, double at)
{
    while (node->parent && node->parent->parent && !node->parent->is_stopping &&
           !is_audible(node->parent))
        node = node->parent;
    if (!node->is_stopping && !node->music.is_muted)
        node_fade_in(node, SHAPE_LINEAR, at, play_frames(node->play, QUICK_FADE_SECONDS));
}

/* Muting */

/* A joined clip opens a little before its first sample. */
static bool has_been_heard(struct node *node)
{
    NODE_EACH(below, node) {
        if (node_is_sounding(below) && below->pass_began_at < play_now(node->play) - 0.5)
            return is_audible(node);
    }
    return false;
}

void node_mute(struct node *node)
{
    double quick = play_frames(node->play, QUICK_FADE_SECONDS);
    fade_to(node, 0, SHAPE_LINEAR, play_now(node->play), has_been_heard(node) ? quick : 0);
    node->music.is_muted = true;
}

void node_unmute(struct node *node, double at, double frames)
{
    fade_to(node, 1, SHAPE_LINEAR, at, frames);
    node->music.is_muted = false;
}

/* Crossfading */

void node_crossfade_out(struct node *node, enum fade_shape shape, double at, double frames)
{
    NODE_EACH(below, node) {
        if (!node_is_sounding(below) || node->is_replaced)
            continue;
        player_save_splice(below);
        cues_report_until(below, at);
    }
    node->is_replaced = true;
    fade_and_cut(node, shape, at, needs_fade(node, frames) ? frames : 0);
}

void node_crossfade_back(struct node *node, enum fade_shape shape, double at, double frames)
{
    node->is_replaced = false;
    fade_to(node, 1, shape, at, frames);
    cut_at(node, NEVER);
}

/* Releasing */

static bool has_release(const struct node *node)
{
    const struct envelope *envelope = node->def->envelope;
    return node->has_begun && !node->is_idle && envelope && envelope->release.seconds > 0;
}

static bool has_release_within(struct node *node)
{
    NODE_EACH(below, node) {
        if (has_release(below))
            return true;
    }
    return false;
}

/* The envelope holds where it is, and the fade falls from there. */
static void release(struct node *node)
{
    draw_gain_lines(node);
    node->released_at = fmin(node->released_at, play_now(node->play));
    node_fade_out(node, round(node_frames(node, node->def->envelope->release)));
}

/* Under a release, containers run on, and only further releases are left to start. */
static void stop(struct node *node, bool is_under_release)
{
    if (has_release(node)) {
        release(node);
        is_under_release = true;
    } else if (!is_under_release && has_release_within(node)) {
        node->is_closing = true;
        set_stopping(node, true);
    } else if (!is_under_release) {
        double quick = play_frames(node->play, QUICK_FADE_SECONDS);
        node_fade_out(node, needs_fade(node, quick) ? quick : 0);
        return;
    }
    CHILD_EACH(child, node)
        stop(child, is_under_release);
}

void node_stop(struct node *node)
{
    if (node->play->clock.is_paused)
        node_cut(node); /* A release or a fade would never end. */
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
