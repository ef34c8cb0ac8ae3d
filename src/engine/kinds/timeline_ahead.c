/* Foresees the way of a timeline's cursor, from jump to jump, as conditions now stand. */
#include "engine/kinds/timeline.h"
#include "engine/music/ends.h"
#include "engine/nodes/timekeeping.h"

/* A look ahead follows so many jumps. */
enum { MOST_JUMPS = 8 };

/* Where the cursor next leaves its straight way. */
struct turn {
    double from;   /* This is infinite if it runs on to the end. */
    double target; /* This is negative if it stays there, at a sustain point. */
    double early;  /* It lands this many frames before it would in whole frames. */
};

static struct turn next_turn(const struct node *node, double after)
{
    struct turn turn = {timeline_next_sustain(node, after), .target = -1};
    double position = 0;
    const struct jump_def *jump = timeline_next_jump(node, after, &position);
    if (jump && position <= turn.from)
        turn = (struct turn){position, play_frames(node->play, jump->target),
                             -timeline_jump_remainder(node, jump)};
    if (isinf(turn.from) && node_has_another_pass(node, INFINITY))
        turn = (struct turn){fmax(timeline_last_point(node), after), .target = 0};
    return turn;
}

struct stretch timeline_first_stretch(const struct node *node)
{
    const struct timeline *timeline = timeline_of(node);
    const struct timebase *timebase = &timeline->time.timebase;
    double point = timeline->point, speed = timebase_speed(timebase);
    if (timeline->mode != CURSOR_MOVING)
        return (struct stretch){point, point, timeline->point_at - point / speed, speed,
                                MOST_JUMPS};
    return (struct stretch){point, next_turn(node, point).from,
                            timebase_frame_of(timebase, timeline->origin), .speed = speed};
}

bool timeline_next_stretch(const struct node *node, struct stretch *stretch)
{
    struct turn turn =
        stretch->jumps < MOST_JUMPS ? next_turn(node, stretch->from) : (struct turn){.target = -1};
    if (turn.target < 0)
        return false;
    stretch->origin_at += (turn.from - turn.target - turn.early) / stretch->speed;
    stretch->from = turn.target;
    stretch->to =
        timeline_sustains_at(node, turn.target) ? turn.target : next_turn(node, turn.target).from;
    stretch->jumps = stretch->to > stretch->from ? stretch->jumps + 1 : MOST_JUMPS;
    return true;
}

static double first_marker(const struct node *node, struct stretch stretch,
                           struct label_list markers, double from)
{
    const struct timeline_def *def = &node->def->timeline;
    double first = INFINITY;
    do {
        for (uint32_t i = 0; i < def->marker_count; i++) {
            double position = play_frames(node->play, def->markers[i].at);
            double at = stretch_frame_of(&stretch, position);
            if (position >= stretch.from && position <= stretch.to && at >= from - 0.5 &&
                label_list_has(markers, def->markers[i].name))
                first = fmin(first, at);
        }
    } while (isinf(first) && timeline_next_stretch(node, &stretch));
    return first;
}

double timeline_foresee_marker(const struct node *node, struct label_list markers, double from)
{
    /* A timeline that is waiting to begin is taken to run straight on. */
    struct stretch stretch = {0, INFINITY, node->wake_at, node_speed(node), MOST_JUMPS};
    return first_marker(node, node->has_begun ? timeline_first_stretch(node) : stretch, markers,
                        from);
}

double timeline_foresee_marker_afresh(const struct node *node, double start,
                                      struct label_list markers, double from)
{
    struct stretch stretch = {0, next_turn(node, 0).from, start, .speed = node_speed(node)};
    return first_marker(node, stretch, markers, from);
}

/* A child that the cursor does not stop may outlast the last point, by a time that is known only
 * once it has started. */
static bool may_outlast_points(const struct span_def *span)
{
    return span->may_end_sooner || isinf(span->end) || !(span->synchronous || span->endless);
}

static double end_of_last_stretch(const struct node *node, const struct stretch *stretch)
{
    double end = stretch_frame_of(stretch, timeline_last_point(node));
    for (uint32_t i = 0; i < node->def->child_count; i++) {
        const struct span_def *span = timeline_span(node, i);
        bool is_ahead = play_frames(node->play, span->at) > stretch->from || stretch->jumps > 0;
        if (is_ahead && may_outlast_points(span))
            return INFINITY;
    }
    CHILD_EACH(child, node) {
        if (node_is_busy(child) && !child->is_stopping &&
            may_outlast_points(timeline_span(node, child->index)))
            end = fmax(end, node_foresee_end(child));
    }
    return end;
}

static bool is_last_of_pass(const struct node *node, const struct stretch *stretch)
{
    double position = 0;
    return timeline_of(node)->mode == CURSOR_MOVING &&
           isinf(timeline_next_sustain(node, stretch->from - (stretch->jumps > 0))) &&
           !timeline_next_jump(node, stretch->from, &position);
}

double timeline_foresee_end(const struct node *node)
{
    struct stretch stretch = timeline_first_stretch(node);
    while (!is_last_of_pass(node, &stretch)) {
        if (!timeline_next_stretch(node, &stretch))
            return INFINITY;
    }
    return end_of_last_stretch(node, &stretch);
}

/* A jump back is the end of a pass too. */
double timeline_foresee_exit(const struct node *node, double from)
{
    struct stretch stretch = timeline_first_stretch(node);
    for (;;) {
        double to = stretch.to;
        double at = is_last_of_pass(node, &stretch) ? end_of_last_stretch(node, &stretch)
                                                    : stretch_frame_of(&stretch, to);
        bool goes_on = timeline_next_stretch(node, &stretch);
        if (at >= from - SAME_MOMENT && (goes_on ? stretch.from <= to : isinf(to)))
            return at;
        if (!goes_on)
            return INFINITY;
    }
}
