#include "engine/music/entries.h"

#include "engine/music/ends.h"
#include "engine/nodes/timekeeping.h"

static double speed_of(const struct node_def *def)
{
    return speed_from_semitones((float)def->pitch.low);
}

static bool starts_children_together(const struct node *reader, const struct node_def *def)
{
    const struct node_type *type = nodes_of(reader)->types->of_kind[def->kind];
    return type->child_order && type->child_order(def) == CHILDREN_TOGETHER;
}

/* What a case's definition says of its time, through any sounds and references. */
struct outline {
    const struct tempo *tempo; /* This may be NULL. */
    double speed;              /* The tempo runs this much faster than the case. */
    double pickup;             /* This is in seconds, at the case's own pitch. */
    bool loops;
};

static struct outline outline_of(const struct node *reader, const struct node_def *def)
{
    struct outline outline = {NULL, 1, def->subtree.pickup * speed_of(def), def->passes != 1};
    while (!node_tempo(def) && def->child_count == 1 && starts_children_together(reader, def)) {
        def = def->children[0];
        outline.speed *= speed_of(def);
        outline.loops |= def->passes != 1;
    }
    outline.tempo = node_tempo(def);
    if (outline.tempo)
        outline.pickup = play_frames(reader->play, outline.tempo->offset) /
                         reader->play->world->clock.rate / outline.speed;
    return outline;
}

/* Where a case stands */

/* Returns the child whose own time is the node's at that frame, or NULL. */
static const struct node *child_keeping_time(const struct node *node, double at)
{
    if (!node->gated && !starts_children_together(node, node->def))
        return NULL;
    CHILD_EACH(child, node) {
        bool is_chosen = node->def->child_count <= 1 || child->def->subtree.timelines > 0;
        if (is_chosen && child->drawn.delay.seconds == 0 && !child->is_idle &&
            node_pass_start(child) <= at + SAME_MOMENT && (child->has_begun || child->pass > 0))
            return child;
    }
    return NULL;
}

/* At the seam between two passes, this gives the start of the later one. */
static struct entry_point point_in_pass(const struct node *node, double at)
{
    if (node->has_begun && node->type->seconds_in_pass)
        return (struct entry_point){node->type->cursor ? ENTRY_AT_POSITION : ENTRY_AFTER_TIME,
                                    node->type->seconds_in_pass(node, at)};
    const struct node *child = child_keeping_time(node, at);
    if (child) {
        struct entry_point point = point_in_pass(child, at);
        point.seconds *= node_speed(node) / node_speed(child);
        return point;
    }
    double start = node_pass_start(node);
    if (node->pass > 0 && start > at + SAME_MOMENT)
        start = play_frame_of(node->play, node->music.previous_pass_sounded_at);
    else if (node->music.is_joined)
        start -= node_pickup(node);
    return (struct entry_point){ENTRY_AFTER_TIME,
                                (at - start) * node_speed(node) / node->play->world->clock.rate};
}

static const struct node *below_gate(const struct node *node)
{
    return node->gated && node->first_child ? node->first_child : node;
}

static bool ends_by(const struct node *node, double at)
{
    return node_foresee_end(node) <= at + SAME_MOMENT;
}

/* Positions are rounded to frames, so one that is near a beat stands for that beat. */
static void count_bar(struct case_position *position, const struct tempo *tempo, double seconds,
                      double frame_seconds)
{
    double beat = tempo_beat_at_time(tempo, seconds, 1);
    if (fabs(tempo_time_of_beat(tempo, round(beat), 1) - seconds) <= 2 * frame_seconds)
        beat = round(beat);
    position->has_bar = true;
    position->bar = floor(tempo_bar_of_beat(tempo, beat));
    position->beat = beat - tempo_beat_of_bar(tempo, position->bar);
}

struct case_position case_position_at(const struct node *node, double at)
{
    node = below_gate(node);
    struct outline outline = outline_of(node, node->def);
    double own = ends_by(node, at) ? 0 : fmax(point_in_pass(node, at).seconds - outline.pickup, 0);
    struct case_position position = {true, .seconds = own / speed_of(node->def)};
    if (outline.tempo)
        count_bar(&position, outline.tempo, own * outline.speed,
                  node_speed(node) * outline.speed / node->play->world->clock.rate);
    return position;
}

/* A stem that has no tempo of its own is taken to begin as early as the grid's node does. */
struct case_position grid_position_for_case(const struct node *parent, double at)
{
    const struct grid *grid = play_leading_grid(parent->play, at);
    if (!grid)
        return (struct case_position){0};
    double rate = parent->play->world->clock.rate, speed = grid_speed(grid);
    double frames = grid_position_at(grid, at), first = grid_position_of_beat(grid, 0);
    struct case_position position = {true, .seconds = frames / speed * node_speed(parent) / rate};
    count_bar(&position, grid_tempo(grid), fmax(frames - first, 0) / rate, speed / rate);
    return position;
}

/* Returns how many frames before `at` the bar began, on the grid that leads up to there. */
static double frames_into_bar(const struct play *play, double at)
{
    const struct grid *grid = play_leading_grid(play, at - 2 * SAME_MOMENT);
    if (!grid)
        return 0;
    const struct tempo *tempo = grid_tempo(grid);
    double position = grid_position_at(grid, at), speed = grid_speed(grid);
    double bar =
        floor(tempo_bar_of_beat(tempo, grid_beat_at(grid, position + SAME_MOMENT * speed)));
    return (position - grid_position_of_beat(grid, tempo_beat_of_bar(tempo, bar))) / speed;
}

struct entry_point case_resume_point(const struct node *node, double at)
{
    node = below_gate(node);
    struct entry_point point = point_in_pass(node, at);
    double frame_seconds = node_speed(node) / node->play->world->clock.rate;
    double pickup = outline_of(node, node->def).pickup;
    if (ends_by(node, at) || point.seconds <= pickup + SAME_MOMENT * frame_seconds)
        return (struct entry_point){0};
    point.seconds = fmax(point.seconds - frames_into_bar(node->play, at) * frame_seconds, pickup);
    return point.seconds > frame_seconds || pickup > 0 ? point : (struct entry_point){0};
}

/* Entering */

struct entry_point case_same_point(const struct node *parent, const struct node_def *def,
                                   struct case_position position)
{
    if (!position.is_known)
        return (struct entry_point){0};
    struct outline outline = outline_of(parent, def);
    const struct tempo *tempo = outline.tempo;
    double seconds = position.seconds * speed_of(def);
    if (tempo && position.has_bar) {
        double bar =
            outline.loops && tempo->bars > 0 ? fmod(position.bar, tempo->bars) : position.bar;
        seconds = tempo_time_of_beat(tempo, tempo_beat_in_bar(tempo, bar, position.beat), 1) /
                  outline.speed;
    } else if (tempo && outline.loops && tempo->bars > 0) {
        seconds = fmod(seconds, tempo_end(tempo, 1) / outline.speed);
    }
    return (struct entry_point){ENTRY_AFTER_TIME, outline.pickup + seconds};
}

void case_launch_midway(struct node *node, struct entry_point point, double at)
{
    double speed = node_speed(node) * (node->gated ? speed_of(node->gated) : 1);
    node->music.entry = point.kind;
    node->music.entered_at = play_time_at(node->play, at);
    node->drawn.delay.seconds = 0;
    node_launch(node, at - point.seconds * node->play->world->clock.rate / speed);
}
