/* The cursor does not tick. It wakes at each point where something lies, decides whether to jump,
 * and starts and stops what begins and ends there. */
#include "engine/nodes/timeline.h"

#include "base/units.h"
#include "engine/fade.h"
#include "engine/pace.h"
#include "engine/state.h"
#include "engine/tempo.h"

/* With resampled clips it wakes this many frames early, so that they join as in a sequence. */
enum { LEAD = CLIP_MAX_LEAD / 2 };

/* Of a play's copies, the first keeps its time and sends its notices. */
static bool leads(const struct node *node)
{
    return node->play->timeline == node;
}

double timeline_cursor(const struct node *node)
{
    const struct timeline_state *state = &node->timeline;
    if (state->mode != CURSOR_MOVES)
        return state->point;
    double cursor = pace_time_at(&state->own.pace, play_now(node->play)) - state->origin;
    return clamp(cursor, state->point, state->next);
}

void timeline_retime(struct node *node)
{
    const struct timeline_state *state = &node->timeline;
    if (state->mode != CURSOR_MOVES || state->seek >= 0)
        return;
    bool early = state->resampled || pace_speed(&state->own.pace) != 1;
    node_wake(node, pace_frame_of(&state->own.pace, state->origin + state->next),
              NEAREST_FRAME + (early ? LEAD : 0));
}

static void set_fade(struct node *node, enum fade_shape shape, double seconds)
{
    node->timeline.fade_shape = shape;
    node->timeline.fade = timeline_frames(node, seconds);
}

static void depart(struct node *node, double at, bool afresh)
{
    struct timeline_state *state = &node->timeline;
    if (afresh)
        state->origin = pace_time_at(&state->own.pace, at) - state->point;
    state->mode = CURSOR_MOVES;
    timeline_stop_left_behind(node, state->point, at);
    timeline_start_synchronous(node, state->point, at, afresh);
    state->next =
        fmin(timeline_next_point(node, state->point), tempo_next_line(node->play, state->point));
    timeline_retime(node);
}

static void announce(struct node *node, double position, double at)
{
    const struct timeline_def *def = &node->def->timeline;
    for (uint32_t i = 0; i < def->marker_count; i++) {
        if (timeline_frames(node, def->markers[i].at) == position)
            play_report(node->play, REPORT_MARKER, def->markers[i].name);
    }
    /* A jump may land just past the line that it was meant for. */
    if (node->timeline.jumped_at == floor(at + 0.5))
        position = fmin(position, tempo_line_near(node->play, position));
    tempo_pass(node->play, position, at,
               !timeline_starts_over(node, at) && !timeline_is_about_to_jump(node, position));
}

static void sustain(struct node *node, double at, bool landed)
{
    node->timeline.mode = CURSOR_SUSTAINED;
    if (landed)
        timeline_stop_left_behind(node, node->timeline.point, at);
    set_fade(node, SHAPE_LINEAR, QUICK_FADE_SECONDS);
    timeline_splice_out(node, at);
}

static void settle(struct node *node, double at, bool landed)
{
    double position = node->timeline.point;
    timeline_start_asynchronous(node, position, at);
    if (timeline_sustains_at(node, position) && !key_off_passes_sustain(node))
        sustain(node, at, landed);
    else
        depart(node, at, landed);
    if (leads(node))
        announce(node, position, at);
}

static void arrive(struct node *node, double position, double at, enum arrival arrival)
{
    struct timeline_state *state = &node->timeline;
    state->point_at = at;
    for (const struct jump_def *jump = NULL;; arrival = BY_LANDING) {
        state->point = position;
        if (!(jump = timeline_find_jump(node, position, arrival)))
            break;
        if (floor(at + 0.5) == state->jumped_at && arrival == BY_LANDING) {
            state->mode = CURSOR_BETWEEN_JUMPS;
            node_wake(node, fmax(play_next_block(node->play), at + 1), 0);
            return;
        }
        if (arrival == BY_PLAYING)
            at = state->point_at = timeline_exact_end_near(node, at);
        /* What waits for a line takes the one that the cursor leaves from, wherever it lands. */
        if (arrival == BY_PLAYING && leads(node))
            tempo_pass(node->play, tempo_line_near(node->play, position), at, false);
        set_fade(node, SHAPE_EQUAL_POWER, jump->fade);
        timeline_splice_out(node, at);
        state->jumped_at = floor(at + 0.5);
        position = timeline_frames(node, jump->target);
    }
    if (arrival == BY_INTERRUPTION)
        depart(node, at, state->mode != CURSOR_MOVES);
    else
        settle(node, at, arrival == BY_LANDING);
}

static void wake(struct node *node, double at)
{
    struct timeline_state *state = &node->timeline;
    double seek = state->seek;
    bool interrupted = state->interrupted;
    state->seek = -1;
    state->interrupted = false;
    if (!play_take_step(node->play, at))
        return;

    if (seek >= 0) {
        node_resume(node);
        set_fade(node, SHAPE_LINEAR, QUICK_FADE_SECONDS);
        timeline_splice_out(node, at);
        if (state->stays)
            depart(node, at, true);
        else
            arrive(node, seek, at, BY_LANDING);
    } else if (state->mode == CURSOR_BETWEEN_JUMPS) {
        arrive(node, state->point, at, BY_LANDING);
    } else if (interrupted) {
        arrive(node, state->next, at, BY_INTERRUPTION);
    } else if (state->mode == CURSOR_MOVES) {
        arrive(node, state->next, at, BY_PLAYING);
    } else if (key_off_passes_sustain(node)) {
        depart(node, at, true);
    }
    play_check_orphan(node);
    if (node->busy_children == 0 && !node->idle && timeline_is_past_everything(node))
        node_finish(node, at);
}

static void wake_now(struct node *node)
{
    node_wake(node, fmax(play_now(node->play), node->timeline.point_at), NEAREST_FRAME + LEAD + 1);
}

void timeline_seek(struct node *node, double seconds)
{
    node->timeline.seek = timeline_frames(node, seconds);
    node->timeline.stays = false;
    wake_now(node);
}

void timeline_redefine(struct node *node)
{
    struct timeline_state *state = &node->timeline;
    if (state->mode == CURSOR_SUSTAINED && timeline_sustains_at(node, state->point))
        return;
    timeline_seek(node, timeline_cursor(node) / node->play->engine->rate);
    state->stays = state->seek == state->point && state->mode != CURSOR_BETWEEN_JUMPS;
}

void timeline_key_off(struct node *node)
{
    if (node->timeline.mode == CURSOR_SUSTAINED)
        wake_now(node);
}

static void watch(struct node *node)
{
    struct timeline_state *state = &node->timeline;
    double cursor = timeline_cursor(node);
    bool due_anyway = state->mode == CURSOR_MOVES && cursor == state->next;
    if (state->mode == CURSOR_BETWEEN_JUMPS || due_anyway ||
        !timeline_find_jump(node, cursor, BY_INTERRUPTION))
        return;
    state->next = cursor;
    state->interrupted = true;
    wake_now(node);
}

static bool has_resampled_clip(const struct node *node)
{
    for (uint32_t i = 0; i < node->def->child_count; i++) {
        const struct node_def *child = node->def->children[i];
        if (node->def->timeline.spans[i].synchronous &&
            (child->clip.clip->rate != node->play->engine->rate || child->pitch.low != 0 ||
             child->pitch.high != 0))
            return true;
    }
    return false;
}

/* It lands where it would have got to; but a post's `time` is the cursor itself, whatever loops lie
 * before it. If that is past its end, the pass has ended when it would have. */
static void catch_up(struct node *node, double at)
{
    const struct play *play = node->play;
    double now = play_now(play), elapsed = pace_time_at(&node->timeline.own.pace, now);
    if (play_is_new(play) && play->skip > 0) {
        elapsed = (now - at) * pace_speed(&play->pace);
        arrive(node, floor(elapsed + 0.5), now, BY_LANDING);
    } else {
        arrive(node, timeline_position_after(node, floor(elapsed + 0.5)), now, BY_LANDING);
    }
    if (timeline_is_past_everything(node))
        node->busy_until = fmin(at + timeline_last_point(node) * ((now - at) / elapsed), now);
}

static bool begin(struct node *node, double at)
{
    struct play *play = node->play;
    node->timeline = (struct timeline_state){
        .jumped_at = -1, .entered = -1, .seek = -1, .resampled = has_resampled_clip(node)};
    refresh_watch(play, 1);
    if (!play->timeline || node_is_stopping(play->timeline))
        tempo_follow(play, node);
    node_pace_start(node, at);
    if (at < play_now(play) - 1)
        catch_up(node, at);
    else
        arrive(node, 0, at, BY_LANDING);
    return !timeline_is_past_everything(node);
}

static bool advance(struct node *node, double at)
{
    (void)at;
    return !timeline_is_past_everything(node);
}

static void anticipate_at(const struct node *node, double position)
{
    struct engine *engine = node->play->engine;
    for (uint32_t i = 0; i < node->def->child_count; i++) {
        if (node->def->timeline.spans[i].synchronous && timeline_span_holds(node, i, position))
            streams_anticipate(engine, node->def->children[i],
                               position / engine->rate - node->def->timeline.spans[i].at);
    }
}

static void anticipate(const struct node *node)
{
    const struct timeline_def *def = &node->def->timeline;
    anticipate_at(node, timeline_cursor(node));
    for (uint32_t i = 0; i < def->jump_count; i++)
        anticipate_at(node, timeline_frames(node, def->jumps[i].target));
}

static void end(struct node *node)
{
    refresh_watch(node->play, -1);
    if (leads(node))
        tempo_follow(node->play, NULL);
}

const struct node_type timeline_type = {
    .begin = begin,
    .advance = advance,
    .wake = wake,
    .watch = watch,
    .anticipate = anticipate,
    .end = end,
};
