/* A segment lays its tempo's grid over its one child. If the tempo has `bars`, the segment lasts at
 * least as long as they do, and hands over to whatever follows them. It is then one pass of the
 * node above it, which is its loop. */
#include "engine/kinds/kinds.h"
#include "engine/music/ends.h"
#include "engine/music/joins.h"
#include "engine/nodes/prefetch.h"
#include "engine/nodes/timekeeping.h"
#include "engine/playback/passes.h"

struct segment {
    struct node_timebase time;
    struct grid grid;
};
ASSERT_NODE_STATE_FITS(struct segment);

struct segment_loop {
    double rank; /* A later pass does not take the lead back, so it has the first one's rank. */
};
ASSERT_NODE_STATE_FITS(struct segment_loop);

static struct grid *grid_of(const struct node *node)
{
    return &((struct segment *)node_state(node))->grid;
}

static struct node_timebase *timebase(struct node *node)
{
    return &((struct segment *)node_state(node))->time;
}

static bool has_bars(const struct node *node)
{
    return node->def->segment.tempo->bars > 0;
}

/* Beginning */

static void begin_grid(struct node *node, double origin)
{
    const struct node *entered = node_being_entered(node);
    struct grid *grid = grid_of(node);
    double entered_at = entered ? entered->music.entered_at : -INFINITY;
    grid_begin(grid, node, &timebase(node)->timebase, origin, entered_at);
    beats_restart(grid, fmax(play_now(node->play), play_frame_of(node->play, entered_at)) - 0.5);
    if (!has_bars(node))
        return;
    struct segment_loop *loop = node_state(node->parent);
    if (node->parent->pass == 0)
        loop->rank = grid->rank;
    grid->rank = fmax(loop->rank, entered_at);
}

static bool begin(struct node *node, double at)
{
    bool is_joined = node->music.is_joined;
    double origin = is_joined ? -play_frames(node->play, node->def->segment.tempo->offset) : 0;
    node_start_timebase(node, at);
    begin_grid(node, origin);

    double start = is_joined ? node_start_for_time(node, origin) : at;
    node->music.joins_children = false;
    struct node *content = node_create(node, node->def->children[0], 0);
    if (content && is_joined)
        node_fade_in_if_late(content, start);
    if (content)
        node_launch_in_tempo(content, start);
    return has_bars(node);
}

static void end(struct node *node)
{
    grid_end(grid_of(node));
}

/* Ending */

/* What the segment's timer is for. */
struct next_step {
    double end; /* The last bar ends on this frame. */
    double at, lead;
    bool hands_over;
};

/* A muted part may never be heard, so nothing is started after it. The timer runs at the last bar
 * in any case, since another grid then takes the lead. */
static struct next_step next_step(const struct node *node)
{
    double end = grid_foresee_end(grid_of(node));
    struct sequel sequel = node_is_muted(node) ? (struct sequel){0} : node_sequel(node, end);
    if (sequel.exists)
        return (struct next_step){end, end + sequel.rest,
                                  sequel.pickup + tree_of(node->play)->foresight + JOIN_LEAD, true};
    bool is_ahead = floor(end + 0.5) > play_now(node->play);
    return (struct next_step){end, is_ahead || node->busy_children == 0 ? end : INFINITY,
                              .lead = NEAREST_FRAME};
}

static bool is_due(const struct node *node, struct next_step step)
{
    return floor(step.at - step.lead) <= play_now(node->play);
}

static bool keeps_bars(const struct node *node)
{
    return has_bars(node) && !node->is_idle && !node->music.is_over;
}

static void plan_join(struct node *node)
{
    if (!keeps_bars(node))
        return;
    struct next_step step = next_step(node);
    node_wake(node, step.at, step.lead);
}

static void wake(struct node *node, double at)
{
    (void)at;
    struct next_step step = next_step(node);
    if (!keeps_bars(node) || !is_due(node, step))
        return;
    if (step.hands_over)
        node_hand_over(node, step.end);
    else if (node->busy_children == 0)
        node_end_pass(node, fmax(step.end, node->busy_until));
}

/* With bars, the segment ends only by its timer. */
static bool advance(struct node *node, double at)
{
    (void)at;
    return has_bars(node);
}

/* A reload may have moved the last bar into the past. */
static void redefine_times(struct node *node)
{
    struct grid *grid = grid_of(node);
    double now = play_now(node->play), end = grid_foresee_end(grid);
    if (end < now && !grid->cursor && !node->music.is_tail && node_sequel(node, now).exists)
        grid->origin += (now - end) * grid_speed(grid);
    beats_restart(grid, fmax(now, floor(grid->line.at + 0.5) + 1));
}

/* Looking ahead */

static double foresee_end(const struct node *node)
{
    return has_bars(node) ? grid_foresee_end(grid_of(node)) : foresee_end_of_children(node);
}

/* A timeline's own loop may keep it from ever reaching the last bar. */
static double foresee_exit(const struct node *node, double from)
{
    double end = grid_foresee_end(grid_of(node));
    if (isinf(end))
        return foresee_exit_of_children(node, from);
    return end >= from - SAME_MOMENT ? end : INFINITY;
}

static double pass_seconds(const struct node_def *def, struct length_context context)
{
    const struct tempo *tempo = def->segment.tempo;
    double speed = length_speed(context), skipped = context.is_joined ? tempo->offset / speed : 0;
    double bars = tempo->bars > 0 ? (tempo->offset + tempo_end(tempo, 1)) / speed : 0;
    if (tempo->bars > 0 && context.stops_at_last_bar)
        return bars - skipped;
    context.is_joined = false;
    return fmax(length_of_node(def->children[0], context), bars) - skipped;
}

/* The pass before may still be ringing, and the next may be about to begin. */
static void prefetch_loop_from(const struct node_def *def, double seconds,
                               struct prefetch *prefetch)
{
    double bars = tempo_end(def->segment.tempo, 1);
    double passes = clamp(floor(seconds / bars), 0, def->passes - 1);
    if (passes > 0)
        prefetch_child(def->children[0], seconds - (passes - 1) * bars, prefetch);
    prefetch_child(def->children[0], seconds - passes * bars, prefetch);
    if (passes + 1 < def->passes)
        prefetch_child(def->children[0], seconds - (passes + 1) * bars, prefetch);
}

static bool has_same_times(const struct node_def *old, const struct node_def *new)
{
    return tempo_equals(old->segment.tempo, new->segment.tempo);
}

const struct node_type segment_node = {
    .begin = begin,
    .advance = advance,
    .wake = wake,
    .end = end,
    .timebase = timebase,
    .grid = grid_of,
    .passes_bars = true,
    .holds_child = has_bars,
    .plan_join = plan_join,
    .foresee_end = foresee_end,
    .foresee_exit = foresee_exit,
    .child_order = children_together,
    .pass_seconds = pass_seconds,
    .has_same_times = has_same_times,
    .redefine_times = redefine_times,
};

const struct node_type segment_loop_node = {
    .begin = start_all_children,
    .passes_bars = true,
    .child_order = children_together,
    .prefetch_from = prefetch_loop_from,
};
