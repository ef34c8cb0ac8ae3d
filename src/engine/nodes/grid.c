#include "engine/nodes/node.h"

/* A look ahead goes past so many changes of leader. */
enum { MOST_LEADERS = 8 };

static double rate_of(const struct grid *grid)
{
    return grid->node->play->world->clock.rate;
}

static double tolerance_of(const struct grid *grid)
{
    return play_frames(grid->node->play, BEAT_TOLERANCE_SECONDS);
}

const struct tempo *grid_tempo(const struct grid *grid)
{
    const struct node *node = grid->node;
    return node->parent ? node_tempo(node->def) : node->play->event->tempo;
}

struct grid *node_grid(const struct node *node)
{
    while (!node->type->grid)
        node = node->parent;
    return node->type->grid(node);
}

/* Positions */

double grid_position_of_beat(const struct grid *grid, double beat)
{
    const struct tempo *tempo = grid_tempo(grid);
    return play_frames(grid->node->play, tempo->offset) +
           tempo_time_of_beat(tempo, beat, rate_of(grid));
}

double grid_beat_at(const struct grid *grid, double position)
{
    return tempo_beat_at_time(grid_tempo(grid), position - grid_position_of_beat(grid, 0),
                              rate_of(grid));
}

static double whole_position_of(const struct grid *grid, double beat)
{
    return floor(grid_position_of_beat(grid, beat) + 0.5);
}

double grid_beat_from(const struct grid *grid, double position)
{
    double beat = fmax(floor(grid_beat_at(grid, position)), 0);
    while (whole_position_of(grid, beat) < position)
        beat++;
    return beat;
}

double grid_next_line(const struct grid *grid, double position, enum quantize kind)
{
    const struct tempo *tempo = grid_tempo(grid);
    if (!tempo)
        return INFINITY;
    double beat = grid_beat_from(grid, floor(position) + 1);
    return whole_position_of(grid, tempo_line_from(tempo, beat, kind));
}

double grid_line_near(const struct grid *grid, double position)
{
    double line = grid_next_line(grid, position - tolerance_of(grid) - 1, QUANTIZE_BEAT);
    return line <= position + tolerance_of(grid) ? line : position;
}

bool grid_has_line_at(const struct grid *grid, double position, enum quantize kind)
{
    return grid_next_line(grid, ceil(position) - 1, kind) == position;
}

/* Looking ahead */

/* Without a cursor, the grid runs on in one stretch. */
static struct stretch first_stretch(const struct grid *grid)
{
    if (grid->cursor)
        return grid->cursor->type->cursor->first_stretch(grid->cursor);
    return (struct stretch){-INFINITY, INFINITY, timebase_frame_of(grid->timebase, grid->origin),
                            .speed = timebase_speed(grid->timebase)};
}

static bool next_stretch(const struct node *cursor, struct stretch *stretch)
{
    return cursor && cursor->type->cursor->next_stretch(cursor, stretch);
}

static double position_at(const struct node *cursor, struct stretch stretch, double at)
{
    while (at > stretch_frame_of(&stretch, stretch.to) - SAME_MOMENT &&
           next_stretch(cursor, &stretch))
        continue;
    return clamp((at - stretch.origin_at) * stretch.speed, stretch.from, stretch.to);
}

double cursor_position_at(const struct node *cursor, double at)
{
    return position_at(cursor, cursor->type->cursor->first_stretch(cursor), at);
}

double grid_position_at(const struct grid *grid, double at)
{
    return position_at(grid->cursor, first_stretch(grid), at);
}

double grid_speed(const struct grid *grid)
{
    return first_stretch(grid).speed;
}

static double end_position(const struct grid *grid)
{
    return grid_position_of_beat(grid, 0) + tempo_end(grid_tempo(grid), rate_of(grid));
}

/* A jump or a sustain point at the very end holds the cursor within the bars. */
double grid_foresee_end(const struct grid *grid)
{
    double end = end_position(grid);
    if (isinf(end))
        return INFINITY;
    struct stretch stretch = first_stretch(grid);
    do {
        if (end < stretch.to - tolerance_of(grid))
            return stretch_frame_of(&stretch, stretch.jumps > 0 ? fmax(end, stretch.from) : end);
    } while (next_stretch(grid->cursor, &stretch));
    return INFINITY;
}

static double foresee_line(const struct grid *grid, enum quantize kind, double from)
{
    struct stretch stretch = first_stretch(grid);
    do {
        double position =
            fmax((from - 0.5 - stretch.origin_at) * stretch.speed, stretch.from - 0.5);
        double beat = fmax(ceil(grid_beat_at(grid, position)), 0);
        double line = grid_position_of_beat(grid, tempo_line_from(grid_tempo(grid), beat, kind));
        double at = stretch_frame_of(&stretch, fmin(line, stretch.to));
        if (line <= stretch.to + tolerance_of(grid) && at >= from - SAME_MOMENT)
            return at;
    } while (next_stretch(grid->cursor, &stretch));
    return INFINITY;
}

/* Leading */

/* Returns the frame of the grid's bar 1. A seek may have taken its cursor past that sooner. */
static double start_of(const struct grid *grid)
{
    const struct play *play = grid->node->play;
    double first = grid_position_of_beat(grid, 0);
    double at = timebase_frame_of(grid->timebase, grid->origin + first);
    if (grid->cursor && grid->cursor->type->cursor->position(grid->cursor) > first)
        at = fmin(at, play_now(play));
    return fmax(at, play_frame_of(play, grid->entered_at));
}

/* Returns the frame at which the grid's bars end, or at which its node is left. */
static double stop_of(const struct grid *grid)
{
    const struct node *node = grid->node;
    if (node->is_idle || node->music.is_over)
        return -INFINITY;
    double at = grid_foresee_end(grid);
    for (; node->parent; node = node->parent) {
        if (node->music.leaving.state >= WILL_LEAVE)
            at = fmin(at, play_frame_of(node->play, node->music.leaving.at));
        else if (node->is_stopping)
            return -INFINITY;
    }
    return at;
}

/* The copies of a decorrelated play are spread in time, so only the first may lead. */
void grid_begin(struct grid *grid, struct node *node, const struct timebase *timebase,
                double origin, double entered_at)
{
    *grid = (struct grid){.node = node, .timebase = timebase, origin, entered_at};
    list_init(&grid->among_grids);
    if (!grid_tempo(grid) || (node->parent && node_part(node).copy > 0))
        return;
    grid->rank = play_time_at(node->play, start_of(grid));
    list_append(&tree_of(node->play)->grids, &grid->among_grids);
}

void grid_end(struct grid *grid)
{
    struct beats *beats = &tree_of(grid->node->play)->beats;
    list_remove(&grid->among_grids);
    if (beats->leader == grid)
        beats->leader = NULL;
}

static bool outranks(const struct grid *grid, const struct grid *other)
{
    double margin = SAME_MOMENT * timebase_speed(&tree_of(grid->node->play)->timebase);
    if (fabs(grid->rank - other->rank) > margin)
        return grid->rank > other->rank;
    return !other->node->parent || (grid->node->parent && grid->node->depth >= other->node->depth);
}

const struct grid *play_leading_grid(const struct play *play, double at)
{
    const struct grid *leader = NULL;
    LIST_EACH(struct grid, grid, &tree_of(play)->grids, among_grids) {
        if ((!leader || outranks(grid, leader)) && start_of(grid) <= at + SAME_MOMENT &&
            stop_of(grid) > at + SAME_MOMENT)
            leader = grid;
    }
    return leader;
}

/* Returns the first grid to start after that frame, or NULL. */
static const struct grid *next_grid(const struct play *play, double at)
{
    const struct grid *next = NULL;
    LIST_EACH(struct grid, grid, &tree_of(play)->grids, among_grids) {
        double start = start_of(grid);
        if (start > at + SAME_MOMENT && stop_of(grid) > start + SAME_MOMENT &&
            (!next || start < start_of(next)))
            next = grid;
    }
    return next;
}

const struct grid *play_grid(const struct play *play)
{
    const struct grid *leader = play_leading_grid(play, play_now(play));
    return leader ? leader : next_grid(play, play_now(play));
}

bool grid_keeps_time(const struct grid *grid, double at)
{
    const struct grid *leader = play_leading_grid(grid->node->play, at);
    return leader ? leader == grid : stop_of(grid) > at + SAME_MOMENT;
}

double play_foresee_line(const struct play *play, enum quantize kind, double from)
{
    for (int i = 0; i < MOST_LEADERS && from < INFINITY; i++) {
        const struct grid *leader = play_leading_grid(play, from), *next = next_grid(play, from);
        double change = fmin(leader ? stop_of(leader) : INFINITY, next ? start_of(next) : INFINITY);
        double line = leader ? foresee_line(leader, kind, from) : INFINITY;
        if (line < change - SAME_MOMENT)
            return line;
        /* The end of the last bar is a line too, unless another grid leads from there. */
        if (leader && grid_foresee_end(leader) == change && !play_leading_grid(play, change))
            return change;
        from = change - 0.5;
    }
    return INFINITY;
}
