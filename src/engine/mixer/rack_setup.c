/* Finds memory for effects. */
#include <stdlib.h>
#include <string.h>

#include "engine/mixer/effect_state.h"
#include "engine/state.h"

_Static_assert((int)ENGINE_MAX_CHANNELS <= EFFECT_MAX_CHANNELS, "effects take every channel");

static size_t aligned(size_t size)
{
    return ROUND_UP(size, (size_t)DSP_ALIGN);
}

struct effect_format effect_format_of(const struct engine *engine)
{
    const struct speakers *speakers = &engine->mixer.speakers;
    return (struct effect_format){engine->rate, speakers->count, engine->block, speakers->lfe};
}

static size_t state_size(const struct engine *engine, const struct effect_def *def)
{
    struct effect_format format = effect_format_of(engine);
    return aligned(effect_types[def->type]->size(&format));
}

static struct effect *add_effect(struct rack *rack, const struct effect_def *def, void *state)
{
    struct effect *effect = &rack->effects[rack->count++];
    *effect = (struct effect){def, effect_types[def->type], state, .bypass = def->bypass};
    memcpy(effect->settings, def->settings, sizeof effect->settings);
    return effect;
}

static void start(const struct engine *engine, struct effect *effect)
{
    struct effect_format format = effect_format_of(engine);
    effect->type->start(effect->state, &format);
    effect->unused = true;
}

/* For plays */

/* The memory that rack_build() needs, at any alignment. */
static size_t rack_size(const struct engine *engine, const struct channel_strip *strip)
{
    size_t size = DSP_ALIGN + aligned(strip->effect_count * sizeof(struct effect));
    for (uint32_t i = 0; i < strip->effect_count; i++)
        size += state_size(engine, &strip->effects[i]);
    return size;
}

struct rack rack_build(const struct engine *engine, const struct channel_strip *strip, void *memory)
{
    char *bytes = (char *)memory + (-(uintptr_t)memory & (DSP_ALIGN - 1));
    struct rack rack = {(struct effect *)(void *)bytes, 0};
    bytes += aligned(strip->effect_count * sizeof(struct effect));
    for (uint32_t i = 0; i < strip->effect_count; i++) {
        start(engine, add_effect(&rack, &strip->effects[i], bytes));
        bytes += state_size(engine, &strip->effects[i]);
    }
    return rack;
}

/* Each is followed in its pool by its buffer and its rack. 0 if no event has effects. */
static size_t submix_size(const struct engine *engine)
{
    size_t largest = 0;
    for (uint32_t id = 0; id < engine->model->names[NAMES_EVENT].count; id++) {
        const struct event_def *event = model_definition(engine->model, NAMES_EVENT, id);
        if (event && event->strip.effect_count > 0)
            largest = MAX(largest, rack_size(engine, &event->strip));
    }
    return largest ? sizeof(struct submix) + DSP_ALIGN + bus_bytes(engine) + largest : 0;
}

void submixes_init(struct understudy *version, const struct understudy *before)
{
    struct engine *engine = &version->engine;
    size_t size = submix_size(engine);
    bool fits = before && size <= before->submixes->pool.item_size;
    struct submix_store *store = fits ? before->submixes : calloc(1, sizeof *store);
    if (!store)
        longjmp(*engine->arena.on_exhaustion, 1);
    atomic_fetch_add(&store->references, 1);
    version->submixes = store;
    if (!fits && size > 0 &&
        !pool_init(&store->pool, &store->arena, mixer_capacity(engine->model), size))
        longjmp(*engine->arena.on_exhaustion, 1);
}

void submixes_free(struct understudy *version)
{
    if (!version->submixes || atomic_fetch_sub(&version->submixes->references, 1) > 1)
        return;
    arena_free(&version->submixes->arena);
    free(version->submixes);
}

/* For buses */

/* Reloads may follow each other faster than an effect fades out. */
static void add_leaving(struct engine *engine, struct rack *rack, const struct effect *old)
{
    if (old->has_left)
        return;
    struct effect_def *def = ARENA_NEW(&engine->arena, struct effect_def, 1);
    *def = (struct effect_def){"", NO_ID, old->def->type, .bypass = true,
                               .sidechain = old->def->sidechain};
    add_effect(rack, def, effect_state_share(old->state))->leaving = true;
}

/* Its place from `first` on, or NO_ID. Two effects cannot change places and both run on without a
 * click, so the one with less to remember begins anew. */
static uint32_t find_forerunner(const struct engine *engine, const struct rack *before,
                                uint32_t first, const struct channel_strip *strip,
                                const struct effect_def *def)
{
    for (uint32_t i = first; i < before->count; i++) {
        const struct effect_def *old = before->effects[i].def;
        if (effect_matches(old, def))
            return i;
        uint32_t place = channel_strip_find_effect(strip, old);
        if (place != NO_ID && &strip->effects[place] > def &&
            state_size(engine, old) > state_size(engine, def))
            break;
    }
    return NO_ID;
}

void rack_create(struct engine *engine, struct rack *rack, const struct channel_strip *strip,
                 const struct rack *before)
{
    rack->effects = ARENA_NEW(&engine->arena, struct effect, strip->effect_count + before->count);
    uint32_t passed = 0;
    for (uint32_t i = 0; i < strip->effect_count; i++) {
        const struct effect_def *def = &strip->effects[i];
        uint32_t place = find_forerunner(engine, before, passed, strip, def);
        if (place == NO_ID) {
            struct effect_format format = effect_format_of(engine);
            void *state = effect_state_create(effect_types[def->type], &format, &engine->arena);
            add_effect(rack, def, state)->unused = true;
            continue;
        }
        /* Those that have gone fade out where they stood. */
        while (passed < place)
            add_leaving(engine, rack, &before->effects[passed++]);
        add_effect(rack, def, effect_state_share(before->effects[passed++].state));
    }
    while (passed < before->count)
        add_leaving(engine, rack, &before->effects[passed++]);
}

void rack_free(struct rack *rack)
{
    for (uint32_t i = 0; i < rack->count; i++)
        effect_state_free(rack->effects[i].state);
}
