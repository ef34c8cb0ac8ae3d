#include "engine/nodes/node.h"

/* Noting lines */

/* A jump's two ends are one moment, so their lines count as one. */
static void merge(struct line *line, struct line later)
{
    line->kind = MAX(line->kind, later.kind);
    line->at = later.at;
    line->count = later.has_notice ? later.count : line->count;
    line->has_notice |= later.has_notice;
}

/* A cursor notes its lines a little early. In a score they wait for their frame all the same, since
 * a transition may yet come between. */
static bool has_line_due(const struct grid *grid)
{
    const struct play *play = grid->node->play;
    return grid->line.kind != QUANTIZE_NONE &&
           (!play->event->has_score || floor(grid->line.at + 0.5) <= play_now(play));
}

static void queue_if_due(const struct grid *grid)
{
    struct play_tree *tree = tree_of(grid->node->play);
    if (has_line_due(grid))
        list_append_once(&tree->nodes->with_lines_due, &tree->beats.among_due);
}

static void note_beat(struct grid *grid, double beat, double at, bool has_notice)
{
    const struct tempo *tempo = grid_tempo(grid);
    merge(&grid->line,
          (struct line){tempo_line_kind(tempo, beat), at, has_notice, tempo_count(tempo, beat)});
    queue_if_due(grid);
}

void beats_restart(struct grid *grid, double at)
{
    if (grid_tempo(grid))
        grid->next_beat =
            grid_beat_from(grid, floor(timebase_time_at(grid->timebase, at) - grid->origin + 0.5));
    play_invalidate_plan(grid->node->play);
}

static double next_tick_of(const struct grid *grid)
{
    const struct tempo *tempo = grid_tempo(grid);
    if (grid->cursor ||
        (tempo->bars > 0 && tempo_bar_of_beat(tempo, grid->next_beat) >= tempo->bars))
        return INFINITY;
    return timebase_frame_of(grid->timebase,
                             grid->origin + grid_position_of_beat(grid, grid->next_beat));
}

double beats_plan(const struct play *play)
{
    double at = INFINITY;
    LIST_EACH(struct grid, grid, &tree_of(play)->grids, among_grids) {
        at = fmin(at, next_tick_of(grid));
        queue_if_due(grid);
        if (grid->line.kind != QUANTIZE_NONE && !has_line_due(grid))
            at = fmin(at, grid->line.at);
    }
    return at;
}

void beats_tick(struct play *play)
{
    LIST_EACH(struct grid, grid, &tree_of(play)->grids, among_grids) {
        double at = next_tick_of(grid);
        if (floor(at + 0.5) <= play_now(play))
            note_beat(grid, grid->next_beat++, at, true);
    }
}

/* Cursors */

static bool may_be_replaced(const struct node *cursor)
{
    return !cursor || node_or_ancestor_is_stopping(cursor) || node_is_within_tail(cursor);
}

void beats_follow_cursor(struct node *cursor)
{
    struct play_tree *tree = tree_of(cursor->play);
    struct grid *grid = node_grid(cursor);
    if (may_be_replaced(tree->cursor))
        tree->cursor = cursor;
    if (may_be_replaced(grid->cursor))
        grid->cursor = cursor;
}

void beats_leave_cursor(struct grid *grid, double at, bool keeps_position)
{
    if (keeps_position)
        grid->origin = timebase_time_at(grid->timebase, at) - grid_position_at(grid, at);
    grid->cursor = NULL;
    /* The cursor may have noted a line a little ahead of time. */
    beats_restart(grid, fmax(at, floor(grid->line.at + 0.5) + 1));
}

void beats_note_position(struct grid *grid, double position, double at, bool has_notice)
{
    if (!list_is_empty(&grid->among_grids) && grid_has_line_at(grid, position, QUANTIZE_BEAT))
        note_beat(grid, grid_beat_from(grid, position), at, has_notice);
}

/* Passing lines */

bool play_is_on_line(const struct play *play, enum quantize kind)
{
    const struct line *line = &tree_of(play)->beats.line;
    return kind != QUANTIZE_NONE && line->kind >= kind && !play->clock.is_paused &&
           floor(line->at + 0.5) >= play_now(play);
}

static void announce(struct play *play)
{
    struct beats *beats = &tree_of(play)->beats;
    if (!beats->is_unannounced)
        return;
    struct report report = play_report_of(play, REPORT_BEAT, 0);
    report.beat.bar = beats->line.count.bar;
    report.beat.beat = beats->line.count.beat;
    if (beats->line.has_notice)
        play_send_report(play, report);
    beats->is_unannounced = false;
    quantize_pass_line(play, beats->line.kind, beats->line.at);
}

/* Returns whether the leading grid had a line. */
static bool take_lines(struct play *play)
{
    struct beats *beats = &tree_of(play)->beats;
    bool has_line = false;
    LIST_EACH(struct grid, grid, &tree_of(play)->grids, among_grids) {
        struct line line = grid->line;
        if (!has_line_due(grid))
            continue;
        grid->line = (struct line){.at = line.at};
        if (!grid_keeps_time(grid, line.at))
            continue;
        if (fabs(line.at - beats->line.at) > SAME_MOMENT)
            announce(play);
        if (!beats->is_unannounced)
            beats->line = (struct line){0};
        merge(&beats->line, line);
        beats->leader = grid;
        has_line = beats->is_unannounced = true;
    }
    return has_line;
}

/* A switch may change on the line, to a case whose bar 1 is then what clients must hear of. So the
 * play stays due until its nodes have run. */
bool beats_pass_next(struct nodes *nodes)
{
    if (list_is_empty(&nodes->with_lines_due))
        return false;
    struct play_tree *tree =
        CONTAINER_OF(nodes->with_lines_due.next, struct play_tree, beats.among_due);
    struct play *play = &tree->play;
    if (!take_lines(play)) {
        list_remove(&tree->beats.among_due);
        announce(play);
        return true;
    }
    for (struct node *node = play->top; node && play->refresh.watchers > 0;
         node = node_after(node, play->top)) {
        if (node_is_running(node) && node->type->on_beat)
            node->type->on_beat(node, tree->beats.line.at);
    }
    return true;
}

/* A frame that is nearest to a line counts as on it, as it does for /on/beat. */
bool play_count_beat(const struct play *play, struct bar_and_beat *count)
{
    const struct grid *grid = play_grid(play);
    if (!grid)
        return false;
    double now = fmax(play_now(play), play_frame_of(play, grid->entered_at));
    double beat = grid_beat_at(grid, grid_position_at(grid, now));
    double line = floor(grid_beat_at(grid, grid_position_at(grid, now + 0.5)));
    *count = tempo_count(grid_tempo(grid), fmax(beat, line));
    count->bpm *= (float)grid_speed(grid);
    return true;
}
