/* Reads a timeline's definition in frames. */
#include "engine/kinds/timeline.h"
#include "engine/nodes/node_inputs.h"

struct point_search {
    double after, next, last;
};

static void consider(const struct node *node, double seconds, struct point_search *search)
{
    double point = play_frames(node->play, seconds);
    if (point > search->after && point < search->next)
        search->next = point;
    if (point > search->last && point < INFINITY)
        search->last = point;
}

static struct point_search search_points(const struct node *node, double after)
{
    const struct timeline_def *def = &node->def->timeline;
    struct point_search search = {after, INFINITY, 0};
    for (uint32_t i = 0; i < node->def->child_count; i++) {
        consider(node, def->spans[i].at, &search);
        if (!def->spans[i].may_end_sooner)
            consider(node, def->spans[i].end, &search);
    }
    for (uint32_t i = 0; i < def->jump_count; i++) {
        consider(node, def->jumps[i].from, &search);
        consider(node, def->jumps[i].to, &search);
    }
    for (uint32_t i = 0; i < def->marker_count; i++)
        consider(node, def->markers[i].at, &search);
    for (uint32_t i = 0; i < def->sustain_count; i++)
        consider(node, def->sustains[i], &search);
    return search;
}

double timeline_next_point(const struct node *node, double after)
{
    return search_points(node, after).next;
}

double timeline_last_point(const struct node *node)
{
    return search_points(node, 0).last;
}

double timeline_position_after(const struct node *node, double frames)
{
    const struct timeline_def *def = &node->def->timeline;
    double position = frames, first = INFINITY;
    for (uint32_t i = 0; i < def->jump_count; i++) {
        const struct jump_def *jump = &def->jumps[i];
        double to = play_frames(node->play, jump->to),
               target = play_frames(node->play, jump->target);
        if (jump->from == jump->to && target < to && to <= frames && to < first &&
            node_conditions_hold(node, &jump->when)) {
            first = to;
            position = target + fmod(frames - to, to - target);
        }
    }
    return position;
}

bool timeline_span_holds(const struct node *node, uint32_t index, double position)
{
    const struct span_def *span = timeline_span(node, index);
    return position >= play_frames(node->play, span->at) &&
           position < play_frames(node->play, span->end);
}

bool timeline_sustains_at(const struct node *node, double position)
{
    const struct timeline_def *def = &node->def->timeline;
    for (uint32_t i = 0; i < def->sustain_count; i++) {
        if (play_frames(node->play, def->sustains[i]) == position)
            return true;
    }
    return false;
}

bool timeline_is_endless(const struct node *node)
{
    const struct timeline_def *def = &node->def->timeline;
    double point = timeline_of(node)->point;
    for (uint32_t i = 0; i < def->jump_count; i++) {
        const struct jump_def *jump = &def->jumps[i];
        bool is_ahead = play_frames(node->play, jump->to) > point ||
                        timeline_of(node)->mode == CURSOR_BETWEEN_JUMPS;
        if (jump->target <= jump->to && is_ahead && node_conditions_hold(node, &jump->when))
            return true;
    }
    uint32_t sustains_ahead = 0;
    for (uint32_t i = 0; i < def->sustain_count; i++)
        sustains_ahead += play_frames(node->play, def->sustains[i]) > point;
    return timeline_of(node)->mode == CURSOR_SUSTAINED ||
           sustains_ahead > tree_of(node->play)->key_offs.waiting;
}

static bool is_quantized(const struct node *node, const struct jump_def *jump)
{
    return jump->quantize != QUANTIZE_NONE &&
           (grid_tempo(node_grid(node)) || play_grid(node->play));
}

/* The lines of the grid that follows the cursor lie on the timeline. Any other's interrupt it. The
 * copies of a decorrelated play have grids of their own, with the same tempo. */
static bool has_own_lines(const struct node *node)
{
    const struct tempo *own = grid_tempo(node_grid(node));
    if (!own || !node->play->event->has_score)
        return own != NULL;
    /* Whether the grid has bars left depends on the cursor's jumps, so this cannot ask that. */
    const struct grid *leader = tree_of(node->play)->beats.leader;
    return !leader || grid_tempo(leader) == own;
}

static bool is_on_its_line(const struct node *node, const struct jump_def *jump, double position,
                           bool roughly)
{
    double to = play_frames(node->play, jump->to);
    double line = roughly || position == to ? grid_line_near(node_grid(node), position) : position;
    return fmax(position, line) >= play_frames(node->play, jump->from) &&
           fmin(position, line) <= to && grid_has_line_at(node_grid(node), line, jump->quantize);
}

static bool is_at_jump(const struct node *node, const struct jump_def *jump, double position,
                       enum approach approach)
{
    double from = play_frames(node->play, jump->from), to = play_frames(node->play, jump->to);
    /* A section often starts at the end of the loop before it, so landing there is no repeat. */
    if (jump->from == jump->to)
        return position == to &&
               (approach == BY_PLAYING || (approach == BY_LANDING && !jump->is_loop));
    if (!is_quantized(node, jump))
        return position >= from && position < to;
    if (!has_own_lines(node))
        return approach == BY_INTERRUPTION && position >= from && position <= to &&
               play_is_on_line(node->play, jump->quantize) &&
               timeline_of(node)->jumped_at < play_now(node->play);
    return approach == BY_PLAYING && is_on_its_line(node, jump, position, false);
}

/* A loop's two ends are one moment, so a quantized jump takes a line at either of them. */
static const struct jump_def *jump_at_seam(const struct node *node, const struct jump_def *loop)
{
    for (const struct jump_def *jump = node->def->timeline.jumps; jump < loop; jump++) {
        if (is_quantized(node, jump) && has_own_lines(node) &&
            (is_on_its_line(node, jump, play_frames(node->play, loop->to), true) ||
             is_on_its_line(node, jump, play_frames(node->play, loop->target), true)) &&
            node_conditions_hold(node, &jump->when))
            return jump;
    }
    return loop;
}

const struct jump_def *timeline_find_jump(const struct node *node, double position,
                                          enum approach approach)
{
    const struct timeline_def *def = &node->def->timeline;
    for (uint32_t i = 0; i < def->jump_count; i++) {
        const struct jump_def *jump = &def->jumps[i];
        if (is_at_jump(node, jump, position, approach) && node_conditions_hold(node, &jump->when))
            return jump->is_loop ? jump_at_seam(node, jump) : jump;
    }
    return NULL;
}

/* Returns the first position after `after` at which the jump could apply, or infinity. */
static double first_chance(const struct node *node, const struct jump_def *jump, double after)
{
    double from = play_frames(node->play, jump->from), to = play_frames(node->play, jump->to);
    if (jump->from < jump->to && is_quantized(node, jump) && has_own_lines(node))
        from = fmin(grid_next_line(node_grid(node), fmax(after, from - 1), jump->quantize), to);
    return from > after ? from : INFINITY;
}

const struct jump_def *timeline_next_jump(const struct node *node, double after, double *position)
{
    const struct timeline_def *def = &node->def->timeline;
    const struct jump_def *first = NULL;
    *position = INFINITY;
    for (uint32_t i = 0; i < def->jump_count; i++) {
        double chance = first_chance(node, &def->jumps[i], after);
        if (chance >= *position || !node_conditions_hold(node, &def->jumps[i].when))
            continue;
        const struct jump_def *jump = timeline_find_jump(node, chance, BY_PLAYING);
        first = jump ? jump : first;
        *position = jump ? chance : *position;
    }
    return first;
}

double timeline_next_sustain(const struct node *node, double after)
{
    const struct timeline_def *def = &node->def->timeline;
    uint32_t passed = 0;
    for (uint32_t i = 0; i < def->sustain_count; i++) {
        double position = play_frames(node->play, def->sustains[i]);
        if (position > after && passed++ >= tree_of(node->play)->key_offs.waiting)
            return position;
    }
    return INFINITY;
}

double timeline_jump_remainder(const struct node *node, const struct jump_def *jump)
{
    const struct play *play = node->play;
    double exact = (jump->to - jump->target) * play->world->clock.rate;
    double whole = play_frames(play, jump->to) - play_frames(play, jump->target);
    return jump->is_musical ? exact - whole : 0;
}

bool timeline_is_about_to_jump(const struct node *node, double position)
{
    const struct timeline_def *def = &node->def->timeline;
    for (uint32_t i = 0; i < def->jump_count; i++) {
        double to = play_frames(node->play, def->jumps[i].to);
        if (to > position && grid_line_near(node_grid(node), to) == position &&
            timeline_find_jump(node, to, BY_PLAYING))
            return true;
    }
    return false;
}

bool timeline_is_past_everything(const struct node *node)
{
    return timeline_of(node)->mode == CURSOR_MOVING &&
           timeline_next_point(node, timeline_of(node)->point) == INFINITY;
}

bool timeline_has_same_shape(const struct node_def *old, const struct node_def *new)
{
    for (uint32_t i = 0; i < old->child_count; i++) {
        if (old->timeline.spans[i].synchronous != new->timeline.spans[i].synchronous)
            return false;
    }
    return true;
}

bool timeline_has_same_times(const struct node_def *old, const struct node_def *new)
{
    const struct timeline_def *a = &old->timeline, *b = &new->timeline;
    bool same = a->marker_count == b->marker_count && a->jump_count == b->jump_count &&
                a->sustain_count == b->sustain_count;
    for (uint32_t i = 0; same && i < new->child_count; i++)
        same = a->spans[i].at == b->spans[i].at && a->spans[i].end == b->spans[i].end;
    for (uint32_t i = 0; same && i < a->marker_count; i++)
        same = a->markers[i].at == b->markers[i].at;
    for (uint32_t i = 0; same && i < a->jump_count; i++)
        same = a->jumps[i].from == b->jumps[i].from && a->jumps[i].to == b->jumps[i].to;
    for (uint32_t i = 0; same && i < a->sustain_count; i++)
        same = a->sustains[i] == b->sustains[i];
    return same;
}
