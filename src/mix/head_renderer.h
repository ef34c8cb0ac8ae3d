/* Renders lanes through the head, into their destinations. Lanes that have the same destinations
 * are collected and rendered together, since many cost far less each than a few. */
#pragma once

#include "dsp/binaural/ear_mixer.h"
#include "mix/destinations.h"
#include "mix/panning/headphone_lane.h"

/* Lanes with yet other destinations are rendered one by one. */
enum { MAX_LANE_GROUPS = 32 };

struct lane_queue {
    struct headphone_lane *first;
    uint32_t count;
};

struct lane_group {
    const struct destinations *destinations;
    struct lane_queue steady, turning;
};

struct head_renderer {
    struct ear_mixer ears;
    struct lane_group groups[MAX_LANE_GROUPS];
    uint32_t group_count;
};

/* Borrows the head. It is not for the audio thread. Returns false if memory runs out. */
bool head_renderer_init(struct head_renderer *renderer, struct arena *arena,
                        const struct mix_format *format, const struct head *head);

/* Returns the bytes that a headphone lane needs, with its samples. */
size_t head_renderer_lane_size(const struct head_renderer *renderer);

/* Copies a block into the lane, at a gain that moves over the block. The lane and the destinations
 * must last until the next flush. `next` is a block to prefetch meanwhile, or NULL. */
void head_renderer_add(struct head_renderer *renderer, struct bus_graph *graph,
                       const struct destinations *destinations, struct headphone_lane *lane,
                       const float *samples, const float *next, float from, float to);
void head_renderer_flush(struct head_renderer *renderer, struct bus_graph *graph);
