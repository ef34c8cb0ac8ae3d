/* A `clip` node plays an audio file. nodes/player.c does the work. */
#include "engine/kinds/kinds.h"
#include "engine/music/joins.h"
#include "engine/music/seams.h"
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
    const struct choice *resumed = node_resumed_choice(node);
    if (resumed)
        return (uint32_t)clamp((double)resumed->seed, clip->start, clip->latest_start);
    return clip->start +
           random_below(&nodes_of(node)->random, clip->latest_start - clip->start + 1);
}

static bool begin(struct node *node, double at)
{
    node->pass_began_at = seam_close(node, at);
    return player_begin(node, track_from(node->def, draw_start(node)));
}

static void wake(struct node *node, double at)
{
    player_reach_end(node);
    node_end_pass(node, at);
}

/* A clip that has only just begun ends its loop as it opens. */
static void end_loop(struct node *node)
{
    if (node->player.has_speed)
        player_end_loop(node, last_pass_frame(node->play));
}

/* Music */

/* `at` is the seam itself, which a rounding might put in the next pass. */
static void ring_out(struct node *node, double at, double fade)
{
    (void)fade;
    if (node->player.has_speed && node->def->passes != 1)
        player_end_loop(node, at - 2 * SAME_MOMENT);
}

static void note_choice(const struct node *node, const struct node *child, struct choice *choice)
{
    (void)child;
    choice->seed = node->player.track.first;
}

static double foresee_end(const struct node *node)
{
    return node->player.has_speed ? node->wake_at : INFINITY;
}

static double foresee_exit(const struct node *node, double from)
{
    const struct player *player = &node->player;
    if (!player->has_speed)
        return INFINITY;
    int64_t frame = playhead_position(&player->playhead, (int64_t)ceil(from - SAME_MOMENT)).frame;
    int64_t seam = track_next_seam(&player->track, frame);
    double at = seam < 0 ? node->wake_at : playhead_time_of(&player->playhead, seam) + player->skew;
    return at >= from - SAME_MOMENT ? at : INFINITY;
}

static double seconds_in_pass(const struct node *node, double at)
{
    const struct player *player = &node->player;
    const struct track *track = &player->track;
    if (!player->has_speed)
        return 0;
    /* A frame just before a seam stands for the seam. */
    int64_t ahead = playhead_position(&player->playhead, (int64_t)floor(at + 0.5) + 1).frame;
    double early = (playhead_time_of(&player->playhead, ahead) + player->skew - at) *
                   (double)player->playhead.step / (double)STEP_ONE;
    struct track_run run = track_run_at(track, ahead);
    double frame = (double)(run.is_silent ? ahead : run.in_clip) - early;
    if (frame < track->first - SAME_MOMENT && !run.is_silent && ahead >= track->loop_end)
        frame += track->loop_end - track->loop_first; /* The loop begins before `start`. */
    return fmax(frame - track->first, 0) / track->clip->rate;
}

/* Looking ahead */

static double pass_seconds(const struct node_def *def, struct length_context context)
{
    struct track track = track_of(def);
    return (double)(track_end(&track) - track.first) / track.clip->rate / length_speed(context);
}

static void prefetch_from(const struct node_def *def, double seconds, struct prefetch *prefetch)
{
    struct track track = track_of(def);
    prefetch_track(&track, seconds, prefetch);
    if (prefetch->purpose != PREFETCH_QUERY || !track.clip->is_streamed)
        return;
    /* A stream is ready only if it is so wherever its start may be drawn. */
    for (uint32_t start = def->clip.start; start < def->clip.latest_start && !prefetch->late;) {
        start = MIN(start + PAGE_FRAMES, def->clip.latest_start);
        track = track_from(def, start);
        prefetch_track(&track, seconds, prefetch);
    }
}

static bool has_same_shape(const struct node_def *old, const struct node_def *new)
{
    return old->clip.clip == new->clip.clip;
}

const struct node_type clip_node = {
    .begin = begin,
    .wake = wake,
    .end = player_end,
    .end_loop = end_loop,
    .ring_out = ring_out,
    .note_choice = note_choice,
    .foresee_end = foresee_end,
    .foresee_exit = foresee_exit,
    .seconds_in_pass = seconds_in_pass,
    .pass_seconds = pass_seconds,
    .prefetch_from = prefetch_from,
    .has_same_shape = has_same_shape,
    .has_player = true,
};
