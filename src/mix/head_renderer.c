#include "mix/head_renderer.h"

#include <string.h>

#include "base/macros.h"
#include "mix/panning/headphone_panner.h"

#define INAUDIBLE 1e-7f

bool head_renderer_init(struct head_renderer *renderer, struct arena *arena,
                        const struct mix_format *format, const struct head *head)
{
    renderer->group_count = 0;
    return ear_mixer_init(&renderer->ears, arena, format->kernels, head, format->block);
}

size_t head_renderer_lane_size(const struct head_renderer *renderer)
{
    const struct ear_mixer *ears = &renderer->ears;
    return sizeof(struct headphone_lane) + DSP_ALIGN +
           (ears->history + ears->frames) * sizeof(float);
}

static float *block_of(const struct head_renderer *renderer, struct headphone_lane *lane)
{
    return (float *)buffer_align(lane + 1) + renderer->ears.history;
}

/* Rendering */

/* Sums the lanes with their former or their present responses, and adds the sum at a gain that
 * moves over the block. */
static void render_queue(struct head_renderer *renderer, struct bus_graph *graph,
                         const struct destinations *destinations, struct lane_queue queue,
                         bool is_former, float from, float to)
{
    if (queue.count == 0)
        return;
    ear_mixer_begin(&renderer->ears, queue.count);
    for (struct headphone_lane *lane = queue.first; lane; lane = lane->next)
        ear_mixer_add(&renderer->ears, block_of(renderer, lane),
                      is_former ? &lane->former : &lane->pan.response);
    const float *sum = ear_mixer_finish(&renderer->ears);

    const struct mix_format *format = &graph->format;
    for (uint32_t ear = 0; ear < EARS; ear++) {
        struct mix_target targets[MAX_DESTINATIONS];
        uint32_t count = destinations_targets(destinations, graph, ear, from, to, targets);
        format->kernels->mix(sum + ear * format->block, targets, count, format->block, NULL);
    }
}

static void render_group(struct head_renderer *renderer, struct bus_graph *graph,
                         const struct lane_group *group)
{
    render_queue(renderer, graph, group->destinations, group->steady, false, 1, 1);
    render_queue(renderer, graph, group->destinations, group->turning, true, 1, 0);
    render_queue(renderer, graph, group->destinations, group->turning, false, 0, 1);
}

void head_renderer_flush(struct head_renderer *renderer, struct bus_graph *graph)
{
    for (uint32_t i = 0; i < renderer->group_count; i++)
        render_group(renderer, graph, &renderer->groups[i]);
    renderer->group_count = 0;
}

/* Collecting */

static void store_block(const struct head_renderer *renderer, struct headphone_lane *lane,
                        const float *samples, const float *next, float from, float to)
{
    uint32_t history = renderer->ears.history, frames = renderer->ears.frames;
    float *block = block_of(renderer, lane), *next_history = block + frames - history;
    memmove(block - history, next_history, history * sizeof *block);
    memset(block, 0, frames * sizeof *block);
    struct mix_target target = {block, from, (to - from) / (float)frames};
    renderer->ears.kernels->mix(samples, &target, 1, frames, next);

    lane->is_ringing = false;
    for (uint32_t i = 0; i < history && !lane->is_ringing; i++)
        lane->is_ringing = fabsf(next_history[i]) > INAUDIBLE;
}

/* Returns NULL if the lane must be rendered alone. A submix has too few voices to gain by a group.
 */
static struct lane_group *group_for(struct head_renderer *renderer,
                                    const struct destinations *destinations)
{
    if (!destinations->bus)
        return NULL;
    struct lane_group *group = renderer->groups;
    for (; group < renderer->groups + renderer->group_count; group++) {
        if (destinations_are_equal(group->destinations, destinations))
            return group;
    }
    if (renderer->group_count == MAX_LANE_GROUPS)
        return NULL;
    renderer->group_count++;
    *group = (struct lane_group){.destinations = destinations};
    return group;
}

static void enqueue(struct lane_group *group, struct headphone_lane *lane, bool is_turning)
{
    struct lane_queue *queue = is_turning ? &group->turning : &group->steady;
    lane->next = queue->first;
    queue->first = lane;
    queue->count++;
}

void head_renderer_add(struct head_renderer *renderer, struct bus_graph *graph,
                       const struct destinations *destinations, struct headphone_lane *lane,
                       const float *samples, const float *next, float from, float to)
{
    bool is_turning = headphone_lane_turn(lane);
    if (from == 0 && to == 0 && !lane->is_ringing)
        return;
    store_block(renderer, lane, samples, next, from, to);
    struct lane_group *group = group_for(renderer, destinations);
    if (group) {
        enqueue(group, lane, is_turning);
        return;
    }
    struct lane_group alone = {.destinations = destinations};
    enqueue(&alone, lane, is_turning);
    render_group(renderer, graph, &alone);
}
