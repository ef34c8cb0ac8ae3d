/* A `scatter` node starts its child again and again, each time at a place of its own, until a
 * key-off ends its one endless pass. */
#include "engine/kinds/kinds.h"
#include "engine/nodes/node_inputs.h"
#include "engine/nodes/prefetch.h"
#include "engine/nodes/timekeeping.h"
#include "engine/playback/passes.h"
#include "engine/space/placement.h"

/* The node's own time runs `rate` times as fast as its play's. */
struct scatter {
    double left;  /* This much of it was left until the next start, in frames. */
    double since; /* That was at this frame of the play. */
    float rate;
};
ASSERT_NODE_STATE_FITS(struct scatter);

static double draw_between(const struct node *node, double low, double high)
{
    return random_between(&nodes_of(node)->random, low, high);
}

/* Time */

static float rate_now(const struct node *node)
{
    const struct automation *rate = node->def->scatter.rate;
    float speed = node->def->scatter.every.is_musical ? (float)node_tempo_speed(node) : 1;
    return rate ? speed * curve_at(&rate->curve, node_parameter(node, rate->parameter)) : speed;
}

static void wait_for(struct node *node, double frames, double since)
{
    struct scatter *scatter = node_state(node);
    *scatter = (struct scatter){frames, since, rate_now(node)};
    node_wake(node, scatter->rate > 0 ? since + frames / scatter->rate : INFINITY, 0);
}

static double draw_interval(const struct node *node)
{
    const struct scatter_def *def = &node->def->scatter;
    return draw_between(node, def->every.low, def->every.high) * node->play->world->clock.rate;
}

/* Goes on at the present rate, with no longer to wait than the definition allows. */
static void follow_rate(struct node *node)
{
    const struct scatter *scatter = node_state(node);
    double now = fmax(play_now(node->play), scatter->since);
    double longest = node->def->scatter.every.high * node->play->world->clock.rate;
    if (!node->is_last_pass)
        wait_for(node, clamp(scatter->left - (now - scatter->since) * scatter->rate, 0, longest),
                 now);
}

static void watch(struct node *node)
{
    const struct scatter *scatter = node_state(node);
    if (rate_now(node) != scatter->rate)
        follow_rate(node);
}

/* Children */

static struct source_point centre_of(const struct node *node)
{
    const struct listeners *listeners = &node->play->world->space.listeners;
    struct play_part part = node_part(node);
    if (!node->def->scatter.is_around_listener &&
        (part.point || play_pose(node->play).position_count > 0))
        return play_query_placement(node->play, part).from;
    if (listeners->active_count == 0)
        return (struct source_point){.zone = NO_ID};
    const struct listener *listener = &listeners->all[listeners->active[0]];
    return (struct source_point){listener->vectors[VECTOR_POSITION], .zone = listener->zone};
}

static struct vec3 draw_offset(const struct node *node)
{
    const struct scatter_def *def = &node->def->scatter;
    const struct listeners *listeners = &node->play->world->space.listeners;
    float bearing = (float)draw_between(node, 0, 2 * PI);
    float radius = (float)draw_between(node, def->radius.low, def->radius.high);
    float height = (float)draw_between(node, def->height.low, def->height.high);
    struct vec3 side = vec3_cross(listeners->world_up, listeners->world_forward);
    struct vec3 level = vec3_add(vec3_scale(listeners->world_forward, radius * cosf(bearing)),
                                 vec3_scale(side, radius * sinf(bearing)));
    return vec3_add(level, vec3_scale(listeners->world_up, height));
}

/* A zone that a game has named holds only for the centre itself. */
static void place_child(const struct node *node, struct node *child)
{
    struct source_point centre = centre_of(node);
    struct vec3 offset = draw_offset(node);
    node_set_place(child, vec3_add(centre.position, offset),
                   vec3_length(offset) == 0 ? centre.zone : NO_ID);
}

/* The play may have waited for part of the child's travel time already. */
static double further_travel(const struct node *child)
{
    struct play *play = child->play;
    if (!play->event->attenuation->travel)
        return 0;
    struct placement placement = play_placement(play, node_part(child));
    double frames = play_frames(play, placement_travel_seconds(&play->source, &placement));
    return fmax(frames - (double)play->travel.frames, 0);
}

static void start_child(struct node *node, double at)
{
    node_destroy_idle_children(node); /* They would otherwise stay for ever. */
    if (node->busy_children >= node->def->scatter.overlap)
        return;
    struct node *child = node_create(node, node->def->children[0], 0);
    if (!child)
        return;
    if (event_is_positional(node->play->event))
        place_child(node, child);
    node_launch(child, floor(at + (node->def->scatter.every.is_musical ? 0.5 : 0)) +
                           further_travel(child));
}

/* Running */

/* A seek finds nothing to catch up with, since no child belongs at any one time. */
static bool begin(struct node *node, double at)
{
    if (node->def->scatter.rate)
        play_count_watcher(node->play, 1);
    if (node->is_last_pass)
        return false;
    double first = draw_between(node, 0, draw_interval(node));
    wait_for(node, first, fmax(at, play_now(node->play)));
    return true;
}

static void wake(struct node *node, double at)
{
    if (!node->is_last_pass) {
        at = fmax(at, play_now(node->play));
        start_child(node, at);
        wait_for(node, draw_interval(node), at);
    } else if (node->busy_children == 0) {
        node_end_pass(node, at);
    }
}

static bool advance(struct node *node, double at)
{
    (void)at;
    return !node->is_last_pass;
}

static void end_loop(struct node *node)
{
    node_wake(node, play_now(node->play), 0);
}

static void end(struct node *node)
{
    if (node->def->scatter.rate)
        play_count_watcher(node->play, -1);
}

static void prefetch_ahead(const struct node *node)
{
    if (!node->is_last_pass)
        prefetch_node(node, node->def->children[0], 0);
}

static bool has_same_shape(const struct node_def *old, const struct node_def *new)
{
    return !old->scatter.rate == !new->scatter.rate;
}

static bool has_same_times(const struct node_def *old, const struct node_def *new)
{
    return old->scatter.every.high == new->scatter.every.high && !new->scatter.rate;
}

const struct node_type scatter_node = {
    .begin = begin,
    .advance = advance,
    .wake = wake,
    .end = end,
    .end_loop = end_loop,
    .watch = watch,
    .plan_join = watch,
    .prefetch_ahead = prefetch_ahead,
    .has_same_shape = has_same_shape,
    .has_same_times = has_same_times,
    .redefine_times = follow_rate,
};
