/* Moves a timeline's cursor. The cursor does not tick. It wakes at each point where something lies,
 * decides whether to jump, and starts and stops what begins and ends there. */
#include "engine/kinds/timeline.h"

#include "engine/music/joins.h"
#include "engine/nodes/prefetch.h"
#include "engine/nodes/timekeeping.h"
#include "engine/playback/lifecycle.h"
#include "engine/playback/passes.h"
#include "engine/playback/transport.h"

/* With resampled clips the cursor wakes this many frames early, so that they splice cleanly. */
enum { EARLY_WAKE_FRAMES = MAX_SPLICE_LEAD / 2 };

/* Of a play's copies, only the first sends notices. */
static bool sends_notices(const struct node *node)
{
    const struct grid *grid = node_grid(node);
    return !node_is_muted(node) && (tree_of(node->play)->cursor == node ||
                                    (grid->cursor == node && !list_is_empty(&grid->among_grids)));
}

static void note_position(const struct node *node, double position, double at, bool has_notice)
{
    if (node_grid(node)->cursor == node)
        beats_note_position(node_grid(node), position, at, has_notice);
}

static double cursor_position(const struct node *node)
{
    const struct timeline *timeline = timeline_of(node);
    if (timeline->mode != CURSOR_MOVING)
        return timeline->point;
    double time = timebase_time_at(&timeline->time.timebase, play_now(node->play));
    return clamp(time - timeline->origin, timeline->point, timeline->next);
}

/* Moving */

static void wake_at_next_point(struct node *node)
{
    const struct timeline *timeline = timeline_of(node);
    const struct timebase *timebase = &timeline->time.timebase;
    if (timeline->mode != CURSOR_MOVING || timeline->seek >= 0)
        return;
    bool is_early = timeline->wakes_early || timebase_speed(timebase) != 1;
    double at = timebase_frame_of(timebase, timeline->origin + timeline->next);
    double early = is_early ? EARLY_WAKE_FRAMES : 0;
    /* A clip that has just been started must open before the cursor can tell when it ends. */
    if (node->play->event->has_score && node->first_child && !node->first_child->has_begun)
        early = clamp(at - play_now(node->play) - 1, 0, early);
    node_wake(node, at, NEAREST_FRAME + early);
}

static void splice_out(struct node *node, double at, enum fade_shape shape, double frames)
{
    timeline_of(node)->fade_shape = shape;
    timeline_of(node)->fade = frames;
    timeline_splice_out(node, at);
}

static void splice_out_quickly(struct node *node, double at)
{
    splice_out(node, at, SHAPE_LINEAR, play_frames(node->play, QUICK_FADE_SECONDS));
}

/* Sets off from the current point. `has_landed` says that the cursor did not play its way there. */
static void move_on(struct node *node, double at, bool has_landed)
{
    struct timeline *timeline = timeline_of(node);
    if (has_landed)
        timeline->origin = timebase_time_at(&timeline->time.timebase, at) - timeline->point;
    timeline->mode = CURSOR_MOVING;
    timeline_stop_left_behind(node, timeline->point, at);
    timeline_start_synchronous(node, timeline->point, at, has_landed);
    timeline->next = fmin(timeline_next_point(node, timeline->point),
                          grid_next_line(node_grid(node), timeline->point, QUANTIZE_BEAT));
    wake_at_next_point(node);
}

static void sustain(struct node *node, double at, bool has_landed)
{
    timeline_of(node)->mode = CURSOR_SUSTAINED;
    if (has_landed)
        timeline_stop_left_behind(node, timeline_of(node)->point, at);
    splice_out_quickly(node, at);
}

static void send_notices(struct node *node, double position, double at)
{
    const struct timeline_def *def = &node->def->timeline;
    for (uint32_t i = 0; i < def->marker_count; i++) {
        if (play_frames(node->play, def->markers[i].at) == position && sends_notices(node))
            play_report_marker(node->play, model_name(node->play->version->model, NAMES_LABEL,
                                                      def->markers[i].name));
    }
    /* A jump may land just past the line that it was meant for. */
    if (timeline_of(node)->jumped_at == floor(at + 0.5))
        position = fmin(position, grid_line_near(node_grid(node), position));
    note_position(node, position, at,
                  !timeline_starts_over(node, at) && !timeline_is_about_to_jump(node, position));
}

/* Does all that lies at the current point, where no jump applies. */
static void run_point(struct node *node, double at, bool has_landed)
{
    double position = timeline_of(node)->point;
    timeline_start_asynchronous(node, position, at);
    if (timeline_sustains_at(node, position) && !key_off_passes_sustain(node))
        sustain(node, at, has_landed);
    else
        move_on(node, at, has_landed);
    send_notices(node, position, at);
}

static double exact_frame_of_jump(const struct node *node, const struct jump_def *jump, double at)
{
    if (!jump->is_musical)
        return timeline_exact_end_near(node, at);
    return at +
           timeline_jump_remainder(node, jump) / timebase_speed(&timeline_of(node)->time.timebase);
}

static void arrive(struct node *node, double position, double at, enum approach approach)
{
    struct timeline *timeline = timeline_of(node);
    timeline->point_at = at;
    for (const struct jump_def *jump = NULL;; approach = BY_LANDING) {
        timeline->point = position;
        if (!(jump = timeline_find_jump(node, position, approach)))
            break;
        if (floor(at + 0.5) == timeline->jumped_at && approach == BY_LANDING) {
            timeline->mode = CURSOR_BETWEEN_JUMPS;
            node_wake(node, fmax(play_next_block(node->play), at + 1), 0);
            return;
        }
        if (approach == BY_PLAYING) {
            at = timeline->point_at = exact_frame_of_jump(node, jump, at);
            /* Whatever waits for a line takes the one that the cursor leaves from. */
            note_position(node, grid_line_near(node_grid(node), position), at, false);
        }
        splice_out(node, at, SHAPE_EQUAL_POWER, round(node_frames(node, jump->fade)));
        timeline->jumped_at = floor(at + 0.5);
        position = play_frames(node->play, jump->target);
    }
    if (approach == BY_INTERRUPTION)
        move_on(node, at, timeline->mode != CURSOR_MOVING);
    else
        run_point(node, at, approach == BY_LANDING);
}

static void wake(struct node *node, double at)
{
    struct timeline *timeline = timeline_of(node);
    double seek = timeline->seek;
    bool was_interrupted = timeline->is_interrupted;
    timeline->seek = -1;
    timeline->is_interrupted = false;
    if (!play_take_step(node->play, at))
        return;
    if (seek >= 0) {
        node_make_busy(node);
        splice_out_quickly(node, at);
        if (timeline->seeks_in_place)
            move_on(node, at, true);
        else
            arrive(node, seek, at, BY_LANDING);
    } else if (timeline->mode == CURSOR_BETWEEN_JUMPS) {
        arrive(node, timeline->point, at, BY_LANDING);
    } else if (was_interrupted) {
        arrive(node, timeline->next, at, BY_INTERRUPTION);
    } else if (timeline->mode == CURSOR_MOVING) {
        arrive(node, timeline->next, at, BY_PLAYING);
    } else if (key_off_passes_sustain(node)) {
        move_on(node, at, true);
    }
    play_stop_if_orphaned(node);
    if (node->busy_children == 0 && !node->is_idle && timeline_is_past_everything(node))
        node_end_pass(node, at);
}

/* Beginning and ending */

/* A synchronous node is a clip, or the switch that a selector in a clip's path makes. */
static bool may_be_resampled(const struct node_def *def, uint32_t rate)
{
    bool may_be = def->pitch.low != 0 || def->pitch.high != 0 ||
                  (def->kind == NODE_CLIP && def->clip.clip->rate != rate);
    for (uint32_t i = 0; !may_be && i < def->child_count; i++)
        may_be = may_be_resampled(def->children[i], rate);
    return may_be;
}

/* In music the next clip must begin while the last is still there, as music/seams.h tells. */
static bool must_wake_early(const struct node *node)
{
    if (node->play->event->has_score)
        return true;
    for (uint32_t i = 0; i < node->def->child_count; i++) {
        if (timeline_span(node, i)->synchronous &&
            may_be_resampled(node->def->children[i], node->play->world->clock.rate))
            return true;
    }
    return false;
}

/* A timeline that starts in the past lands where it would have got to. But a post's `time` is the
 * cursor's position itself, whatever loops lie before that. */
static void catch_up(struct node *node, double at)
{
    const struct play *play = node->play;
    double now = play_now(play);
    double elapsed = timebase_time_at(&timeline_of(node)->time.timebase, now);
    if (play_is_new(play) && play->settings.start_seconds > 0) {
        elapsed = (now - at) * timebase_speed(&tree_of(play)->timebase);
        arrive(node, floor(elapsed + 0.5), now, BY_LANDING);
    } else {
        arrive(node, timeline_position_after(node, floor(elapsed + 0.5)), now, BY_LANDING);
    }
    /* If that is past the end, the pass has ended when it would have. */
    if (timeline_is_past_everything(node))
        node->busy_until = fmin(at + timeline_last_point(node) * ((now - at) / elapsed), now);
}

static double marker_position(const struct node *node, uint32_t name)
{
    const struct timeline_def *def = &node->def->timeline;
    for (uint32_t i = 0; i < def->marker_count; i++) {
        if (def->markers[i].name == name)
            return play_frames(node->play, def->markers[i].at);
    }
    return 0;
}

static void enter_midway(struct node *node, const struct entry_point *entry, double at)
{
    double position = floor(timebase_time_at(&timeline_of(node)->time.timebase, at) + 0.5);
    if (entry->kind == ENTRY_AT_MARKER)
        position = marker_position(node, entry->marker);
    else if (entry->kind == ENTRY_AFTER_TIME)
        position = timeline_position_after(node, position);
    arrive(node, position, at, BY_LANDING);
}

static bool advance(struct node *node, double at)
{
    (void)at;
    return !timeline_is_past_everything(node);
}

static bool begin(struct node *node, double at)
{
    struct play *play = node->play;
    const struct node *entered = node_being_entered(node);
    double entered_at = entered ? play_frame_of(play, entered->music.entered_at) : -INFINITY;
    *timeline_of(node) = (struct timeline){
        .jumped_at = -1, .entered = -1, .seek = -1, .wakes_early = must_wake_early(node)};
    play_count_watcher(play, 1);
    beats_follow_cursor(node);
    node_start_timebase(node, at);
    if (entered && at < entered_at + (entered->music.entry->kind == ENTRY_AT_MARKER ? 0.5 : -0.5))
        enter_midway(node, entered->music.entry, entered_at);
    else if (at < play_now(play) - 1)
        catch_up(node, at);
    else
        arrive(node, 0, at, BY_LANDING);
    return advance(node, at);
}

static void end(struct node *node)
{
    struct play *play = node->play;
    struct grid *grid = node_grid(node);
    play_count_watcher(play, -1);
    if (tree_of(play)->cursor == node)
        tree_of(play)->cursor = NULL;
    /* Bars that outlast their timeline are counted on from its end. */
    if (grid->cursor == node)
        beats_leave_cursor(grid, play_now(play) + 1,
                           grid_tempo(grid) && grid_tempo(grid)->bars > 0);
}

/* Requests from outside. Each of these only wakes the node. */

static void wake_now(struct node *node)
{
    node_wake(node, fmax(play_now(node->play), timeline_of(node)->point_at),
              NEAREST_FRAME + EARLY_WAKE_FRAMES + 1);
}

static void seek(struct node *node, double seconds)
{
    timeline_of(node)->seek = play_frames(node->play, seconds);
    timeline_of(node)->seeks_in_place = false;
    wake_now(node);
}

/* The cursor stays where it is, and takes up whatever now lies there. */
static void redefine_times(struct node *node)
{
    struct timeline *timeline = timeline_of(node);
    if (timeline->mode == CURSOR_SUSTAINED && timeline_sustains_at(node, timeline->point))
        return;
    seek(node, cursor_position(node) / node->play->world->clock.rate);
    timeline->seeks_in_place =
        timeline->seek == timeline->point && timeline->mode != CURSOR_BETWEEN_JUMPS;
}

static bool is_sustained(const struct node *node)
{
    return timeline_of(node)->mode == CURSOR_SUSTAINED;
}

static void key_off(struct node *node)
{
    if (is_sustained(node))
        wake_now(node);
}

static void watch(struct node *node)
{
    struct timeline *timeline = timeline_of(node);
    double position = cursor_position(node);
    bool is_due_anyway = timeline->mode == CURSOR_MOVING && position == timeline->next;
    if (timeline->mode == CURSOR_BETWEEN_JUMPS || is_due_anyway ||
        !timeline_find_jump(node, position, BY_INTERRUPTION))
        return;
    timeline->next = position;
    timeline->is_interrupted = true;
    wake_now(node);
}

static void on_beat(struct node *node, double at)
{
    (void)at;
    if (node->play->event->has_score)
        watch(node);
}

/* The cursor would go round again, so it stops there. */
static void ring_out(struct node *node, double at, double fade)
{
    if (timeline_is_endless(node))
        splice_out(node, at, SHAPE_LINEAR, fade);
}

static double seconds_in_pass(const struct node *node, double at)
{
    return cursor_position_at(node, at) / node->play->world->clock.rate;
}

static void retime(struct node *node)
{
    if (!timeline_of(node)->is_interrupted)
        wake_at_next_point(node);
}

/* Traits */

/* An asynchronous child starts from its beginning wherever the cursor enters it. */
static void prefetch_position(const struct node *node, double seconds)
{
    for (uint32_t i = 0; i < node->def->child_count; i++) {
        const struct span_def *span = timeline_span(node, i);
        double into = seconds - span->at;
        if (into >= -PREFETCH_HORIZON_SECONDS && seconds < span->end)
            prefetch_node(node, node->def->children[i], span->synchronous ? into : fmin(into, 0));
    }
}

static void prefetch_ahead(const struct node *node)
{
    const struct timeline_def *def = &node->def->timeline;
    prefetch_position(node, cursor_position(node) / node->play->world->clock.rate);
    for (uint32_t i = 0; i < def->jump_count; i++)
        prefetch_position(node, def->jumps[i].target);
}

/* Where a timeline would land depends on its jumps, so a play waits only for its start. A look
 * ahead takes it to land as far in. */
static void prefetch_from(const struct node_def *def, double seconds, struct prefetch *prefetch)
{
    bool is_foreseen = seconds <= 0 || prefetch->purpose == PREFETCH_AHEAD;
    for (uint32_t i = 0; is_foreseen && i < def->child_count; i++) {
        const struct span_def *span = &def->timeline.spans[i];
        double into = seconds - span->at;
        if (into >= -PREFETCH_HORIZON_SECONDS && seconds < span->end &&
            walk_may_visit(&prefetch->walk))
            prefetch_child(def->children[i], span->synchronous ? into : fmin(into, 0), prefetch);
    }
}

static double pass_seconds(const struct node_def *def, struct length_context context)
{
    const struct timeline_def *timeline = &def->timeline;
    if (!context.is_estimate && timeline->jump_count + timeline->sustain_count > 0)
        return INFINITY;
    double speed = length_speed(context), seconds = 0;
    for (uint32_t i = 0; i < timeline->marker_count; i++)
        seconds = fmax(seconds, timeline->markers[i].at / speed);
    for (uint32_t i = 0; i < def->child_count && walk_may_visit(context.walk); i++) {
        const struct span_def *span = &timeline->spans[i];
        bool is_finite = span->end < INFINITY && !span->may_end_sooner;
        if (is_finite)
            seconds = fmax(seconds, span->end / speed);
        if (!is_finite || !(span->synchronous || span->endless))
            seconds = fmax(seconds, span->at / speed + length_of_node(def->children[i], context));
    }
    return seconds;
}

static struct node_timebase *timebase(struct node *node)
{
    return &timeline_of(node)->time;
}

static bool is_synchronous(const struct node *node, uint32_t index)
{
    return timeline_span(node, index)->synchronous;
}

static bool will_stop_child(const struct node *node, uint32_t index)
{
    return timeline_span(node, index)->endless && timeline_span(node, index)->end < INFINITY;
}

static const struct cursor_type cursor = {
    .position = cursor_position,
    .is_sustained = is_sustained,
    .is_synchronous = is_synchronous,
    .child_start = timeline_child_start,
    .will_stop_child = will_stop_child,
    .key_off = key_off,
    .first_stretch = timeline_first_stretch,
    .next_stretch = timeline_next_stretch,
    .foresee_marker = timeline_foresee_marker,
    .foresee_marker_afresh = timeline_foresee_marker_afresh,
};

const struct node_type timeline_node = {
    .begin = begin,
    .advance = advance,
    .wake = wake,
    .end = end,
    .watch = watch,
    .on_beat = on_beat,
    .foresee_end = timeline_foresee_end,
    .foresee_exit = timeline_foresee_exit,
    .seconds_in_pass = seconds_in_pass,
    .ring_out = ring_out,
    .prefetch_ahead = prefetch_ahead,
    .timebase = timebase,
    .retime = retime,
    .seek = seek,
    .cursor = &cursor,
    .is_endless = timeline_is_endless,
    .pass_seconds = pass_seconds,
    .prefetch_from = prefetch_from,
    .has_same_shape = timeline_has_same_shape,
    .has_same_times = timeline_has_same_times,
    .redefine_times = redefine_times,
};
