/* Makes headphones, off the audio thread. */
#include <stdio.h>
#include <stdlib.h>

#include "assets/sofa.h"
#include "base/macros.h"
#include "dsp/binaural/head_design.h"
#include "mix/headphones.h"
#include "os/memory.h"

/* Every living lane takes a headphone lane in the first block, which must not fault on each. Twice
 * as many are mapped, and a few more, since voices go on starting while the head is read. */
static void warm_lanes(struct pool *lanes, const struct pool *voice_lanes)
{
    uint32_t touched = atomic_load_explicit(&voice_lanes->touched, memory_order_relaxed);
    memory_warm(lanes->items, MIN(2 * touched + 64, lanes->capacity) * lanes->item_size);
}

struct headphones *headphones_create(const struct voices *voices,
                                     const struct measurements *measurements)
{
    struct headphones *headphones = calloc(1, sizeof *headphones);
    if (!headphones)
        return NULL;
    struct arena *arena = &headphones->arena;
    headphones->format = *voices->format;
    const struct head *head = head_design(arena, measurements, headphones->format.rate);
    if (!head || !head_renderer_init(&headphones->renderer, arena, &headphones->format, head) ||
        !pool_init(&headphones->lanes, arena, voices->lane_pool.capacity,
                   head_renderer_lane_size(&headphones->renderer))) {
        headphones_free(headphones);
        return NULL;
    }
    headphone_panner_init(&headphones->panner, head, headphones->format.rate,
                          headphones->format.block);
    warm_lanes(&headphones->lanes, &voices->lane_pool);
    return headphones;
}

struct headphones *headphones_load(const struct voices *voices, const char *path, char *cause,
                                   size_t size)
{
    if (voices->format->channels < EARS) {
        snprintf(cause, size, "headphones need two channels, and the output has one");
        return NULL;
    }
    path = path ? path : sofa_default_path();
    struct arena arena = {0};
    struct sofa sofa;
    char fault[128] = "out of memory";
    struct headphones *headphones = NULL;
    if (sofa_read(&sofa, &arena, path, fault, sizeof fault))
        headphones = headphones_create(voices, &(struct measurements){sofa.rate, sofa.count,
                                                                      sofa.length, sofa.positions,
                                                                      sofa.responses, sofa.delays});
    arena_free(&arena);
    memory_give_back();
    if (!headphones)
        snprintf(cause, size, "cannot read the head %s: %s", path, fault);
    return headphones;
}

void headphones_free(struct headphones *headphones)
{
    if (headphones)
        arena_free(&headphones->arena);
    free(headphones);
}
