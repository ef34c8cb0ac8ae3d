/* A submix sums a few voices and runs them through effects of their own, before their bus. Once
 * it has been released, it lasts until its voices have ended and its effects have rung out. */
#pragma once

#include "base/list.h"
#include "base/pool.h"
#include "mix/destinations.h"
#include "mix/rooms/room_sends.h"

struct submix {
    struct list link;
    struct submix_pool *pool;
    uint32_t *users; /* The submix counts itself here for as long as it lasts. */
    struct destinations destinations;
    struct mix_input input;
    struct effect_chain effects;
    struct ramp gain;             /* The gain comes after the effects. */
    struct room_sends room_sends; /* These sends leave out that gain, and have their own. */
    struct room_downmix own_downmix, listener_downmix;
    float route_lowpass; /* This is 0 for none. */
    struct filter route_filters[PANNED_CHANNELS];
    uint32_t voice_count;
    bool is_sounding, is_released;
    /* The owner may list its submixes, and tell them apart, by these two. */
    struct list of_owner;
    uint32_t key;
};

/* Has a voice or a submix count itself somewhere else. */
static inline void users_move(uint32_t **users, uint32_t *to)
{
    --**users;
    *users = to;
    ++*to;
}

/* Memory for submixes, each with room for the same amount of effect state. */
struct submix_pool {
    _Atomic uint32_t references;
    struct arena arena;
    struct pool pool;
};

/* Returns the bytes that a submix with these effects needs. */
size_t submix_size(const struct mix_format *format, const struct effect_spec *effects,
                   uint32_t count);

/* Returns a reference to a pool whose submixes have at least `size` bytes, or NULL if memory runs
 * out. That is `before` if it is large enough. These two are not for the audio thread. */
struct submix_pool *submix_pool_create(uint32_t capacity, size_t size, struct submix_pool *before);
void submix_pool_release(struct submix_pool *pool);

struct submix_spec {
    struct submix_pool *pool;
    const struct effect_spec *effects;
    uint32_t effect_count;
    struct destinations destinations;
    uint32_t *users;
};

/* Adds a submix to the list. Returns NULL if the pool is empty. */
struct submix *submix_start(struct list *submixes, const struct mix_format *format,
                            const struct submix_spec *spec);

/* Ramps over that many blocks, or jumps if the submix is silent. A new submix has gains of 0. */
void submix_set_gains(struct submix *submix, float gain, const struct room_send_params *rooms,
                      uint32_t blocks);

/* Between blocks, this says whether the submix has no voices and no tail. */
static inline bool submix_is_idle(const struct submix *submix)
{
    return !submix->is_sounding && submix->voice_count == 0;
}

/* The owner gives a submix up by one of these two. The second is only for one that is idle. */
static inline void submix_release(struct submix *submix)
{
    submix->is_released = true;
}
void submix_free(struct submix *submix);

/* Runs each submix into its destinations, after the voices have been mixed. */
void submixes_render(struct list *submixes, struct bus_graph *graph);
