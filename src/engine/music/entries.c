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

/* Returns the child that a node would start with, or NULL if it has several or must draw one. */
static const struct node_def *first_part_of(const struct node *reader, const struct node_def *def)
{
    const struct node_type *type = nodes_of(reader)->types->of_kind[def->kind];
    if (type->first_part)
        return def->child_count > 0 ? type->first_part(def, reader) : NULL;
    return def->child_count == 1 && starts_children_together(reader, def) ? def->children[0] : NULL;
}

/* What a case's definition says of the time of its first part. */
struct outline {
    const struct tempo *tempo; /* This may be NULL. */
    double speed;              /* The part runs this much faster than the case. */
    double pickup;             /* This is in seconds, at the case's own pitch. */
    bool loops;                /* That same part comes round again. */
};

static struct outline outline_of(const struct node *reader, const struct node_def *def)
{
    struct outline outline = {NULL, 1, .loops = def->passes != 1};
    for (const struct node_def *part = NULL;
         !node_tempo(def) && (part = first_part_of(reader, def)) && !node_may_be_skipped(part);
         def = part) {
        outline.speed *= speed_of(part);
        outline.loops = (outline.loops && def->child_count == 1) || part->passes != 1;
    }
    outline.tempo = node_tempo(def);
    double pickup = outline.tempo ? outline.tempo->offset : def->subtree.pickup * speed_of(def);
    outline.pickup =
        play_frames(reader->play, pickup) / reader->play->world->clock.rate / outline.speed;
    return outline;
}

double case_pickup(const struct node *parent, const struct node_def *def)
{
    double longest = node_pickup_of_child(parent, def);
    double foreseen = outline_of(parent, def).pickup * parent->play->world->clock.rate /
                      (speed_from_semitones((float)def->pitch.low) * node_speed(parent));
    /* Only the longest takes in what pitch curves may do. */
    bool chooses = def->subtree.has_tempo && !node_tempo(def);
    return chooses ? fmin(longest, foreseen) : longest;
}

/* Where a case stands */

/* A way down from a case, to the node that says how far it has come. */
struct descent {
    double at;
    /* It goes on into the part of a sequence, a random node or a switch, and notes the choices. */
    bool enters_parts;
    struct entry_point point;
    double pickup; /* Bar 1 of the part is so many of the point's seconds in. */
    bool is_later_part;
    const struct node *segment; /* This is the innermost on the way, or NULL. */
};

/* Returns the child whose own time is the node's at that frame, or NULL. */
static const struct node *child_keeping_time(const struct node *node, const struct descent *descent)
{
    bool plays_one = node->gated || (descent->enters_parts && node->type->passes_bars);
    if (!plays_one && !starts_children_together(node, node->def))
        return NULL;
    CHILD_EACH(child, node) {
        bool is_chosen =
            plays_one || node->def->child_count == 1 || child->def->subtree.timelines > 0;
        if (is_chosen && !child->is_idle && !child->is_replaced &&
            (child->pass > 0 ||
             (child->has_begun && node_pass_start(child) <= descent->at + SAME_MOMENT)))
            return child;
    }
    return NULL;
}

static void note_choice(struct descent *descent, const struct node *node, const struct node *child)
{
    struct entry_point *point = &descent->point;
    if (node->gated || !descent->enters_parts)
        return;
    struct choice *choice = &point->choices[point->choice_count++];
    choice->index = child ? child->index : 0;
    if (node->type->note_choice)
        node->type->note_choice(node, child, choice);
    descent->is_later_part |= choice->turn > 0;
    descent->enters_parts = point->choice_count < MAX_CHOICES;
}

/* Returns the seconds since the pass's pickup began, at the node's pitch. */
static double seconds_by_clock(const struct node *node, double at)
{
    double start = node_pass_start(node);
    if (node->pass > 0 && start > at + SAME_MOMENT)
        start = play_frame_of(node->play, node->music.previous_pass_sounded_at);
    else if (node->music.is_joined)
        start -= node_pickup(node);
    return (at - start) * node_speed(node) / node->play->world->clock.rate;
}

/* At the seam between two passes or parts, this gives the start of the later one. */
static struct descent descend(const struct node *root, double at, bool enters_parts)
{
    struct descent descent = {at, enters_parts, .point.kind = ENTRY_AFTER_TIME};
    const struct play *play = root->play;
    const struct node *node = root;
    double speed = node_speed(root), rate = play->world->clock.rate, delays = 0;
    for (const struct node *child = NULL;; node = child) {
        if (node->type->grid) {
            descent.segment = node;
            descent.pickup = delays + play_frames(play, node_tempo(node->def)->offset) / rate *
                                          speed / node_speed(node);
        }
        if (!(child = node->type->seconds_in_pass ? NULL : child_keeping_time(node, &descent)))
            break;
        note_choice(&descent, node, child);
        delays += node_frames(child, child->drawn.delay) * speed / rate;
    }
    bool tells_itself = node->has_begun && node->type->seconds_in_pass;
    if (tells_itself)
        note_choice(&descent, node, NULL);
    if (tells_itself && node->type->cursor)
        descent.point.kind = ENTRY_AT_POSITION;
    double seconds =
        tells_itself ? node->type->seconds_in_pass(node, at) : seconds_by_clock(node, at);
    descent.point.seconds = delays + seconds * speed / node_speed(node);
    return descent;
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

/* Bars count within the part that is playing. A case with no tempo counts them by the grid above.
 */
struct case_position case_position_at(const struct node *node, double at)
{
    node = below_gate(node);
    struct case_position position = {.is_known = true};
    double rate = node->play->world->clock.rate, speed = node_speed(node);
    bool has_ended = ends_by(node, at);
    struct descent pass = descend(node, at, false), part = descend(node, at, true);
    if (!pass.segment)
        pass.pickup = outline_of(node, node->def).pickup;
    if (!has_ended)
        position.seconds = fmax(pass.point.seconds - pass.pickup, 0) / speed_of(node->def);
    /* A part has no grid until its delay is over. */
    if (part.segment && !part.segment->has_begun)
        return position;

    const struct grid *grid = node_grid(part.segment ? part.segment : node->parent);
    const struct tempo *tempo = grid_tempo(grid);
    if (!tempo)
        return position;
    double seconds = (part.point.seconds - part.pickup) * grid_speed(grid) / speed;
    if (!part.segment && !node->music.is_joined)
        seconds -= tempo->offset; /* The case has the lead-in that its switch's tempo gives. */
    count_bar(&position, tempo, has_ended ? 0 : fmax(seconds, 0), grid_speed(grid) / rate);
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
    struct descent descent = descend(node, at, true);
    struct entry_point point = descent.point;
    double frame_seconds = node_speed(node) / node->play->world->clock.rate;
    bool is_at_start = point.seconds <= descent.pickup + SAME_MOMENT * frame_seconds;
    if (ends_by(node, at) || (is_at_start && !descent.is_later_part))
        return (struct entry_point){0};
    double into_bar = is_at_start ? 0 : frames_into_bar(node->play, at) * frame_seconds;
    point.seconds = fmax(point.seconds - into_bar, descent.pickup);
    bool is_midway = point.seconds > frame_seconds || descent.is_later_part;
    return is_midway ? point : (struct entry_point){0};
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
    return (struct entry_point){ENTRY_AFTER_TIME, .seconds = outline.pickup + seconds};
}

double case_launch_midway(struct node *node, const struct entry_point *point, double at)
{
    double speed = node_speed(node) * (node->gated ? speed_of(node->gated) : 1);
    node->music.entry = point;
    node->music.entered_at = play_time_at(node->play, at);
    node->drawn.delay.seconds = 0;
    double start = at - point->seconds * node->play->world->clock.rate / speed;
    node_launch(node, start);
    return start;
}
