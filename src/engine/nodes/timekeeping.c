#include "engine/nodes/timekeeping.h"

#include "engine/nodes/node_properties.h"

static int64_t step_of(float semitones, float doppler)
{
    return semitones == 0 && doppler == 1
               ? STEP_ONE
               : step_from_speed(speed_from_semitones(semitones) * doppler);
}

/* A play's timebase */

static float semitones_at_root(const struct play *play, const struct node *root)
{
    if (root->gated && root->first_child)
        root = root->first_child;
    if (node_is_sounding(root) && root->player.has_speed)
        return root->player.semitones;
    struct properties of_play = play_properties(play, NULL);
    struct properties properties = node_properties(root, &of_play);
    return properties_semitones(&properties);
}

/* The event's pitch is that of the newest first copy of its sound. If that is over, it is the
 * top's.
 */
static float event_semitones(const struct play *play)
{
    CHILD_EACH(copy, play->top) {
        if (copy->index == 0 && !copy->type->is_action)
            return semitones_at_root(play, copy);
    }
    return semitones_at_root(play, play->top);
}

static void start(struct timebase *timebase, float semitones, double at, double time)
{
    timebase->semitones = semitones;
    timebase->skew =
        playhead_start(&timebase->playhead, (int64_t)floor(time + 0.5), at, step_of(semitones, 1));
}

void play_start_timebase(struct play *play, const struct node *root, double at, double time)
{
    start(&tree_of(play)->timebase, semitones_at_root(play, root), at, time);
}

bool play_follow_pitch(struct play *play, uint32_t blocks)
{
    struct timebase *timebase = &tree_of(play)->timebase;
    float semitones = event_semitones(play);
    if (semitones == timebase->semitones && !playhead_is_ramping(&timebase->playhead))
        return false;
    int64_t now = play_now(play);
    if (blocks == 0) {
        start(timebase, semitones, now, timebase_time_at(timebase, now));
    } else {
        timebase->semitones = semitones;
        playhead_ramp(&timebase->playhead, step_of(semitones, 1), blocks, now,
                      play->world->clock.block);
    }
    play_invalidate_plan(play);
    return playhead_is_ramping(&timebase->playhead);
}

float play_pitch_lag(const struct play *play)
{
    const struct timebase *timebase = &tree_of(play)->timebase;
    float own = playhead_is_ramping(&timebase->playhead) ? 12 * log2(timebase_speed(timebase))
                                                         : timebase->semitones;
    return own - event_semitones(play);
}

bool play_share_ramp(const struct play *play, int64_t step, struct playhead *speed)
{
    const struct timebase *timebase = &tree_of(play)->timebase;
    float semitones = event_semitones(play);
    if (semitones == timebase->semitones && !playhead_is_ramping(&timebase->playhead))
        return false;
    *speed =
        playhead_scaled_speed(&timebase->playhead, (double)step / (double)step_of(semitones, 1));
    return true;
}

/* A node's timebase */

static bool leads_grid(const struct node *node)
{
    return node->type->cursor && grid_tempo(node_grid(node));
}

static bool is_within_bars(const struct node *node)
{
    for (; node && node->play->event->has_score; node = node->parent) {
        if (node_tempo(node->def) && node_tempo(node->def)->bars > 0)
            return true;
    }
    return false;
}

static bool ignores_doppler(const struct node *node)
{
    return node->type->grid || leads_grid(node) || is_within_bars(node);
}

/* A gate, or a switch that a path has made, may stand between the clip and the cursor. */
bool node_is_held_to_grid(const struct node *node)
{
    if (!node->play->event->has_tempo)
        return false;
    const struct node *child = node;
    while (child->parent && !child->parent->type->cursor)
        child = child->parent;
    return is_within_bars(node) ||
           (child->parent && leads_grid(child->parent) &&
            child->parent->type->cursor->is_synchronous(child->parent, child->index));
}

/* A clip that starts in the past has come at this step. See start_playhead() in player.c. */
static int64_t past_step(const struct play *play, float semitones)
{
    return step_of(semitones + play_pitch_lag(play), 1);
}

void node_start_timebase(struct node *node, double at)
{
    const struct play *play = node->play;
    struct node_timebase *own = node->type->timebase(node);
    struct timebase *timebase = &own->timebase;
    struct properties properties;
    struct placement placement;
    node_sound_now(node, &properties, &placement);
    timebase->semitones = properties_semitones(&properties);
    own->doppler = ignores_doppler(node) ? 1 : placement.doppler;

    /* The event's pitch may be partway through a ramp, which the node must share. */
    double ratio = (double)step_of(timebase->semitones, own->doppler) /
                   (double)step_of(event_semitones(play), 1);
    struct playhead speed = playhead_scaled_speed(&tree_of(play)->timebase.playhead, ratio);
    int64_t step = at < play_now(play) - 1 ? past_step(play, timebase->semitones) : speed.step;
    timebase->skew = playhead_start(&timebase->playhead, 0, at, step);
    playhead_set_speed(&timebase->playhead, &speed, play_now(play));
    /* If that ramp has yet to begin, so has the node's. */
    if (tree_of(play)->timebase.semitones != event_semitones(play))
        timebase->semitones = NAN;
}

static bool follow(struct node *node, struct node_timebase *own, float doppler, uint32_t blocks)
{
    const struct play *play = node->play;
    struct timebase *timebase = &own->timebase;
    float semitones = clampf(own->unmodulated_semitones + node_modulation(node, NULL).semitones,
                             -PITCH_LIMIT, PITCH_LIMIT);
    bool is_steady = semitones == timebase->semitones && doppler == own->doppler &&
                     !playhead_is_ramping(&timebase->playhead);
    if (is_steady || (blocks == 0 && !play_is_new(play)))
        return false;
    timebase->semitones = semitones;
    own->doppler = doppler;
    struct playhead speed = playhead_constant_speed(step_of(semitones, doppler));
    if (play_is_new(play))
        playhead_set_speed(&timebase->playhead, &speed, play_now(play));
    else
        playhead_ramp(&timebase->playhead, speed.step, blocks, play_now(play),
                      play->world->clock.block);
    if (node->type->retime)
        node->type->retime(node);
    play_invalidate_plan(play);
    return playhead_is_ramping(&timebase->playhead);
}

static struct node_timebase *running_timebase(struct node *node)
{
    return node->has_begun && node->type->timebase ? node->type->timebase(node) : NULL;
}

void node_take_pitch(struct node *node, const struct properties *of_copy)
{
    struct node_timebase *own = running_timebase(node);
    if (own)
        own->unmodulated_semitones =
            node_properties_unmodulated(node, of_copy).values[PROPERTY_PITCH];
}

bool node_follow_doppler(struct node *node, float doppler, uint32_t blocks)
{
    struct node_timebase *own = running_timebase(node);
    return own && follow(node, own, ignores_doppler(node) ? 1 : doppler, blocks);
}

bool node_follow_modulation(struct node *node, uint32_t blocks)
{
    struct node_timebase *own = running_timebase(node);
    return own && follow(node, own, own->doppler, blocks);
}

double node_start_for_time(struct node *node, double time)
{
    const struct timebase *timebase = &node->type->timebase(node)->timebase;
    double now = play_now(node->play), frame = timebase_frame_of(timebase, time);
    if (frame >= now - 1)
        return frame;
    struct properties properties;
    struct placement placement;
    node_sound_now(node, &properties, &placement);
    double speed =
        (double)past_step(node->play, properties_semitones(&properties)) / (double)STEP_ONE;
    return now - (timebase_time_at(timebase, now) - time) / speed;
}

/* Times in tempo */

double node_speed(const struct node *node)
{
    const struct play *play = node->play;
    struct properties of_play = play_properties(play, NULL);
    struct properties properties = node_properties(node, &of_play);
    float lag = play->clock.has_started ? play_pitch_lag(play) : 0;
    return (double)step_of(properties_semitones(&properties) + lag, 1) / (double)STEP_ONE;
}

double node_tempo_speed(const struct node *node)
{
    while (node->parent && !node_tempo(node->def))
        node = node->parent;
    return node->parent ? node_speed(node) : timebase_speed(&tree_of(node->play)->timebase);
}

double node_frames(const struct node *node, struct duration duration)
{
    return duration.is_musical
               ? duration.seconds * node->play->world->clock.rate / node_tempo_speed(node)
               : play_frames(node->play, duration.seconds);
}

double node_pickup_of_child(const struct node *node, const struct node_def *def)
{
    float pickup = def->subtree.pickup;
    return pickup > 0 ? play_frames(node->play, pickup) / node_speed(node) : 0;
}

double node_pickup(const struct node *node)
{
    return node_pickup_of_child(node->parent, node_written_def(node));
}
