/* A `clip` node plays an audio file. nodes/player.c does the work. */
#include "engine/kinds/kinds.h"
#include "engine/nodes/prefetch.h"
#include "engine/playback/passes.h"

_Static_assert(PASSES_ENDLESS == UINT32_MAX, "tracks and the model agree on an endless loop");

static struct track track_from(const struct node_def *def, uint32_t start)
{
    const struct clip_def *clip = &def->clip;
    return track_create(clip->clip, start, clip->loop_first, clip->loop_end, def->passes);
}

/* Looking ahead goes by the earliest start, which gives the longest clip. */
static struct track track_of(const struct node_def *def)
{
    return track_from(def, def->clip.start);
}

static uint32_t draw_start(const struct node *node)
{
    const struct clip_def *clip = &node->def->clip;
    if (clip->latest_start == clip->start)
        return clip->start;
    if (node->original && node->original->has_begun)
        return (uint32_t)node->original->player.track.first;
    return clip->start +
           random_below(&nodes_of(node)->random, clip->latest_start - clip->start + 1);
}

static bool begin(struct node *node, double at)
{
    (void)at;
    return player_begin(node, track_from(node->def, draw_start(node)));
}

static void wake(struct node *node, double at)
{
    player_reach_end(node);
    node_end_pass(node, at);
}

static double pass_seconds(const struct node_def *def, struct length_context context)
{
    struct track track = track_of(def);
    return (double)(track_end(&track) - track.first) / track.clip->rate / length_speed(context);
}

static void prefetch_from(const struct node_def *def, double seconds, struct prefetch *prefetch)
{
    struct track track = track_of(def);
    prefetch_track(&track, seconds, prefetch);
}

static bool has_same_shape(const struct node_def *old, const struct node_def *new)
{
    return old->clip.clip == new->clip.clip;
}

const struct node_type clip_node = {
    .begin = begin,
    .wake = wake,
    .end = player_end,
    .end_loop = player_end_loop,
    .pass_seconds = pass_seconds,
    .prefetch_from = prefetch_from,
    .has_same_shape = has_same_shape,
    .has_player = true,
};
