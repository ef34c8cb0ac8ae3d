/* Reads a timeline's definition in frames. Nothing here changes anything. */
#include "engine/heard.h"
#include "engine/state.h"
#include "engine/tempo.h"

double timeline_frames(const struct node *node, double seconds)
{
    return engine_frames(node->play->engine, seconds);
}

bool timeline_is_grid(const struct node *node)
{
    return node->type == &timeline_type && node->play->event->tempo.bpm > 0;
}

struct search {
    double after, next, last;
};

static void consider(const struct node *node, double seconds, struct search *search)
{
    double point = timeline_frames(node, seconds);
    if (point > search->after && point < search->next)
        search->next = point;
    if (point > search->last && point < INFINITY)
        search->last = point;
}

static struct search search_points(const struct node *node, double after)
{
    const struct timeline_def *def = &node->def->timeline;
    struct search search = {after, INFINITY, 0};
    for (uint32_t i = 0; i < node->def->child_count; i++) {
        consider(node, def->spans[i].at, &search);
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
        double to = timeline_frames(node, jump->to), target = timeline_frames(node, jump->target);
        if (jump->from == jump->to && target < to && to <= frames && to < first &&
            heard_conditions_hold(node, &jump->when)) {
            first = to;
            position = target + fmod(frames - to, to - target);
        }
    }
    return position;
}

bool timeline_span_holds(const struct node *node, uint32_t index, double position)
{
    const struct span_def *span = &node->def->timeline.spans[index];
    return position >= timeline_frames(node, span->at) &&
           position < timeline_frames(node, span->end);
}

bool timeline_sustains_at(const struct node *node, double position)
{
    const struct timeline_def *def = &node->def->timeline;
    for (uint32_t i = 0; i < def->sustain_count; i++) {
        if (timeline_frames(node, def->sustains[i]) == position)
            return true;
    }
    return false;
}

bool timeline_can_hold(const struct node *node)
{
    const struct timeline_def *def = &node->def->timeline;
    double point = node->timeline.point;
    for (uint32_t i = 0; i < def->jump_count; i++) {
        const struct jump_def *jump = &def->jumps[i];
        bool is_ahead =
            timeline_frames(node, jump->to) > point || node->timeline.mode == CURSOR_BETWEEN_JUMPS;
        if (jump->target <= jump->to && is_ahead && heard_conditions_hold(node, &jump->when))
            return true;
    }
    uint32_t sustains_ahead = 0;
    for (uint32_t i = 0; i < def->sustain_count; i++)
        sustains_ahead += timeline_frames(node, def->sustains[i]) > point;
    return node->timeline.mode == CURSOR_SUSTAINED || sustains_ahead > node->play->key_offs.waiting;
}

static bool is_quantized(const struct node *node, const struct jump_def *jump)
{
    return jump->quantize != QUANTIZE_NONE && node->play->event->tempo.bpm > 0;
}

static bool is_on_its_line(const struct node *node, const struct jump_def *jump, double position,
                           bool roughly)
{
    double to = timeline_frames(node, jump->to);
    double line = roughly || position == to ? tempo_line_near(node->play, position) : position;
    return fmax(position, line) >= timeline_frames(node, jump->from) &&
           fmin(position, line) <= to && tempo_has_line_at(node->play, line, jump->quantize);
}

static bool is_in_place(const struct node *node, const struct jump_def *jump, double position,
                        enum arrival arrival)
{
    double from = timeline_frames(node, jump->from), to = timeline_frames(node, jump->to);
    /* A section's start is often the end of the loop before it, so landing there is no repeat. */
    if (jump->from == jump->to)
        return position == to &&
               (arrival == BY_PLAYING || (arrival == BY_LANDING && !jump->is_loop));
    if (!is_quantized(node, jump))
        return position >= from && position < to;
    return arrival == BY_PLAYING && is_on_its_line(node, jump, position, false);
}

/* A loop's two ends are one moment, so a jump that waits for a line takes one at either. */
static const struct jump_def *jump_at_seam(const struct node *node, const struct jump_def *loop)
{
    for (const struct jump_def *jump = node->def->timeline.jumps; jump < loop; jump++) {
        if (is_quantized(node, jump) &&
            (is_on_its_line(node, jump, timeline_frames(node, loop->to), true) ||
             is_on_its_line(node, jump, timeline_frames(node, loop->target), true)) &&
            heard_conditions_hold(node, &jump->when))
            return jump;
    }
    return loop;
}

const struct jump_def *timeline_find_jump(const struct node *node, double position,
                                          enum arrival arrival)
{
    const struct timeline_def *def = &node->def->timeline;
    for (uint32_t i = 0; i < def->jump_count; i++) {
        const struct jump_def *jump = &def->jumps[i];
        if (is_in_place(node, jump, position, arrival) && heard_conditions_hold(node, &jump->when))
            return jump->is_loop ? jump_at_seam(node, jump) : jump;
    }
    return NULL;
}

bool timeline_is_about_to_jump(const struct node *node, double position)
{
    const struct timeline_def *def = &node->def->timeline;
    for (uint32_t i = 0; i < def->jump_count; i++) {
        double to = timeline_frames(node, def->jumps[i].to);
        if (to > position && tempo_line_near(node->play, to) == position &&
            timeline_find_jump(node, to, BY_PLAYING))
            return true;
    }
    return false;
}

bool timeline_is_past_everything(const struct node *node)
{
    return node->timeline.mode == CURSOR_MOVES &&
           timeline_next_point(node, node->timeline.point) == INFINITY;
}
