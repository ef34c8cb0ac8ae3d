/* Finds memory for effects, and passes their states from one bus graph to the next. */
#include <string.h>

#include "base/macros.h"
#include "mix/effect_chain.h"
#include "mix/effect_state.h"

#define NOT_FOUND UINT32_MAX

static size_t aligned(size_t size)
{
    return ROUND_UP(size, (size_t)DSP_ALIGN);
}

static size_t state_size(const struct mix_format *format, const struct effect_type *type)
{
    struct effect_format own = effect_format_of(format);
    return aligned(type->size(&own));
}

static struct effect *add_effect(struct effect_chain *chain, const struct effect_spec *spec,
                                 void *state)
{
    struct effect *effect = &chain->effects[chain->count++];
    *effect = (struct effect){.type = spec->type,
                              .state = state,
                              .name = spec->name,
                              .impulse = spec->impulse,
                              .sidechain = spec->sidechain,
                              .bypass = spec->bypass};
    if (spec->settings)
        memcpy(effect->settings, spec->settings, spec->type->setting_count * sizeof(float));
    return effect;
}

/* Submixes */

size_t effect_chain_size(const struct mix_format *format, const struct effect_spec *specs,
                         uint32_t count)
{
    size_t size = DSP_ALIGN + aligned(count * sizeof(struct effect));
    for (uint32_t i = 0; i < count; i++)
        size += state_size(format, specs[i].type);
    return size;
}

struct effect_chain effect_chain_build(const struct mix_format *format,
                                       const struct effect_spec *specs, uint32_t count,
                                       void *memory)
{
    struct effect_format own = effect_format_of(format);
    struct effect_chain chain = {.effects = buffer_align(memory)};
    char *state = (char *)chain.effects + aligned(count * sizeof(struct effect));
    for (uint32_t i = 0; i < count; i++) {
        add_effect(&chain, &specs[i], state)->is_clean = true;
        specs[i].type->start(state, &own);
        state += state_size(format, specs[i].type);
    }
    return chain;
}

/* Buses */

/* Graphs may follow each other faster than an effect fades out, so it may be passed on again. */
static void add_removed(struct effect_chain *chain, const struct effect *old, bool is_replaced)
{
    if (old->has_faded_out)
        return;
    struct effect_spec spec = {old->type, .sidechain = old->sidechain, .bypass = true};
    struct effect *effect = add_effect(chain, &spec, effect_state_retain(old->state));
    effect->is_removed = true;
    effect->is_replaced = is_replaced || old->is_replaced;
}

static bool is_same_effect(const struct effect *old, const struct effect_spec *spec)
{
    return !old->is_removed && old->type == spec->type && old->name == spec->name;
}

/* Returns the index in `before`, from `first` on, of the effect that `specs[0]` continues. Two
 * effects cannot swap and both run on without a click, so the one with less state starts again. */
static uint32_t find_predecessor(const struct mix_format *format, const struct effect_chain *before,
                                 uint32_t first, const struct effect_spec *specs, uint32_t count)
{
    for (uint32_t i = first; i < before->count; i++) {
        const struct effect *old = &before->effects[i];
        if (is_same_effect(old, &specs[0]))
            return i;
        for (uint32_t later = 1; later < count; later++) {
            if (is_same_effect(old, &specs[later]) &&
                state_size(format, old->type) > state_size(format, specs[0].type))
                return NOT_FOUND;
        }
    }
    return NOT_FOUND;
}

static void add_new(struct effect_chain *chain, struct arena *arena,
                    const struct mix_format *format, const struct effect_spec *spec)
{
    void *state = effect_state_create(spec->type, spec->impulse, format, arena);
    add_effect(chain, spec, state)->is_clean = true;
}

static void make_room_for_replaced(struct effect_chain *chain, struct arena *arena,
                                   const struct mix_format *format)
{
    for (uint32_t i = 0; i < chain->count && !chain->replaced_sum; i++) {
        if (!chain->effects[i].is_replaced)
            continue;
        chain->replaced_signal = buffer_create(arena, format->channels * format->block);
        chain->replaced_sum = buffer_create(arena, format->channels * format->block);
    }
}

void effect_chain_create(struct effect_chain *chain, struct arena *arena,
                         const struct mix_format *format, const struct effect_spec *specs,
                         uint32_t count, const struct effect_chain *before)
{
    chain->effects = ARENA_NEW(arena, struct effect, count + before->count);
    uint32_t passed = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = find_predecessor(format, before, passed, specs + i, count - i);
        if (index == NOT_FOUND) {
            add_new(chain, arena, format, &specs[i]);
            continue;
        }
        /* Removed effects fade out where they stood in the chain. */
        while (passed < index)
            add_removed(chain, &before->effects[passed++], false);
        const struct effect *old = &before->effects[passed++];
        if (impulse_equals(old->impulse, specs[i].impulse)) {
            add_effect(chain, &specs[i], effect_state_retain(old->state));
        } else {
            add_removed(chain, old, true);
            add_new(chain, arena, format, &specs[i]);
        }
    }
    while (passed < before->count)
        add_removed(chain, &before->effects[passed++], false);
    make_room_for_replaced(chain, arena, format);
}

void effect_chain_free(struct effect_chain *chain)
{
    for (uint32_t i = 0; i < chain->count; i++)
        effect_state_release(chain->effects[i].state);
}

static void continue_effect(struct effect *effect, const struct effect *old, bool keeps_removed)
{
    effect->wet = old->wet;
    effect->input_gain = old->input_gain;
    effect->is_clean = old->is_clean;
    if (!effect->is_removed)
        return;
    memcpy(effect->settings, old->settings, sizeof effect->settings);
    effect->bypass = keeps_removed || effect->is_replaced ? old->bypass : true;
    effect->replaced_frames = old->replaced_frames;
    effect->has_faded_out = old->has_faded_out;
    /* The successor is as far from its bypass as this one was, so that no dry sound slips by. */
    if (effect->is_replaced && !old->is_replaced) {
        effect[1].wet = old->wet;
        effect[1].input_gain = old->input_gain;
    }
}

void effect_chain_take_over(struct effect_chain *chain, const struct effect_chain *before,
                            bool was_sounding, bool keeps_removed)
{
    for (uint32_t i = 0; i < chain->count; i++) {
        struct effect *effect = &chain->effects[i];
        for (uint32_t j = 0; j < before->count; j++) {
            if (effect->state == before->effects[j].state)
                continue_effect(effect, &before->effects[j], keeps_removed);
        }
        if (effect->is_replaced)
            effect->has_faded_out = effect->has_faded_out || !was_sounding;
        else
            effect->has_faded_out =
                effect->is_removed && effect->bypass && (effect->wet == 0 || !was_sounding);
    }
}
