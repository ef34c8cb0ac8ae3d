#include "mix/submix.h"

#include <stdlib.h>

#include "base/macros.h"

/* In its pool, a submix is followed by its buffer and then by its effects. */
size_t submix_size(const struct mix_format *format, const struct effect_spec *effects,
                   uint32_t count)
{
    return sizeof(struct submix) + DSP_ALIGN + buffer_bytes(format) +
           effect_chain_size(format, effects, count);
}

struct submix_pool *submix_pool_create(uint32_t capacity, size_t size, struct submix_pool *before)
{
    if (before && size <= before->pool.item_size) {
        atomic_fetch_add(&before->references, 1);
        return before;
    }
    struct submix_pool *pool = calloc(1, sizeof *pool);
    if (!pool)
        return NULL;
    atomic_init(&pool->references, 1);
    if (size == 0 || pool_init(&pool->pool, &pool->arena, capacity, size))
        return pool;
    free(pool);
    return NULL;
}

void submix_pool_release(struct submix_pool *pool)
{
    if (!pool || atomic_fetch_sub(&pool->references, 1) > 1)
        return;
    arena_free(&pool->arena);
    free(pool);
}

struct submix *submix_start(struct list *submixes, const struct mix_format *format,
                            const struct submix_spec *spec)
{
    struct submix *submix = pool_take(&spec->pool->pool);
    if (!submix)
        return NULL;
    submix->pool = spec->pool;
    submix->users = spec->users;
    ++*submix->users;
    submix->destinations = spec->destinations;
    submix->input.samples = buffer_align(submix + 1);
    submix->effects = effect_chain_build(format, spec->effects, spec->effect_count,
                                         (char *)submix->input.samples + buffer_bytes(format));
    list_append(submixes, &submix->link);
    return submix;
}

void submix_set_gains(struct submix *submix, float gain, const struct room_send_params *rooms,
                      uint32_t blocks)
{
    blocks = submix->is_sounding ? MAX(blocks, 1) : 0;
    ramp_to(&submix->gain, gain, blocks);
    submix->route_lowpass = rooms->route_lowpass;
    room_sends_set(&submix->room_sends, rooms, 1, blocks);
    submix->room_sends.has_begun |= submix->is_sounding;
}

void submix_free(struct submix *submix)
{
    list_remove(&submix->link);
    --*submix->users;
    pool_give(&submix->pool->pool, submix);
}

static void run_route_filters(struct submix *submix, const struct mix_format *format,
                              float *samples, bool at_once)
{
    struct filter *filters = submix->route_filters;
    if (submix->route_lowpass == 0 && !filter_is_on(filters))
        return;
    uint32_t channels = MIN(format->channels, PANNED_CHANNELS);
    float cutoff = submix->route_lowpass > 0 ? submix->route_lowpass : LOWPASS_OFF;
    for (uint32_t i = 0; i < channels; i++)
        filter_tune(&format->filters, &filters[i], FILTER_LOWPASS, cutoff, at_once);
    buffer_filter(format, samples, filters, channels, FILTER_LOWPASS);
}

static void render(struct submix *submix, struct bus_graph *graph, bool was_idle)
{
    const struct mix_format *format = &graph->format;
    float *samples = input_open(format, &submix->input);
    input_remove_overflow(format, &submix->input);
    effect_chain_run(&submix->effects, &graph->effect_context, samples, was_idle);
    struct mixer_bus *bus = submix->destinations.bus;
    struct room_sends *sends = &submix->room_sends;
    bool has_sends = !room_sends_are_silent(sends);
    if (has_sends) {
        room_sends_begin_block(sends, graph->rooms.slots, &bus->room_feed, bus->to_rooms.gain);
        room_target_add_buffer(&sends->own, &submix->own_downmix, format, samples);
    }
    run_route_filters(submix, format, samples, was_idle);
    if (has_sends)
        room_target_add_buffer(&sends->listener, &submix->listener_downmix, format, samples);
    destinations_begin_block(&submix->destinations, graph);
    for (uint32_t i = 0; i < format->channels; i++) {
        struct mix_target targets[MAX_DESTINATIONS];
        uint32_t count = destinations_targets(&submix->destinations, graph, i, submix->gain.gain,
                                              ramp_next(&submix->gain), targets);
        format->kernels->mix(samples + i * format->block, targets, count, format->block, NULL);
    }
    ramp_advance(&submix->gain);
    submix->input.has_signal = false;
}

static bool has_tail(const struct submix *submix)
{
    for (uint32_t i = 0; i < PANNED_CHANNELS && filter_is_on(&submix->route_filters[i]); i++) {
        if (filter_rings(&submix->route_filters[i]))
            return true;
    }
    return effect_chain_has_tail(&submix->effects);
}

void submixes_render(struct list *submixes, struct bus_graph *graph)
{
    LIST_EACH(struct submix, submix, submixes, link) {
        bool was_idle = !submix->is_sounding;
        submix->is_sounding = submix->input.has_signal || (!was_idle && has_tail(submix));
        if (submix->is_sounding)
            render(submix, graph, was_idle);
        else if (submix->is_released && submix->voice_count == 0)
            submix_free(submix);
    }
}
