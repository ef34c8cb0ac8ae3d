#include "mix/effect_chain.h"

#include <string.h>

#include "base/macros.h"
#include "base/units.h"
#include "mix/effect_state.h"

#define BYPASS_SECONDS 0.02f

/* A replaced effect loses its input over the first time, and then its tail over the second. */
#define HANDOVER_SECONDS 0.05f
#define REPLACED_TAIL_SECONDS 0.5f

static float gain_at(const struct mix_format *format, struct block_gain gain, uint32_t frame)
{
    return lerpf(gain.from, gain.to, (float)frame / (float)format->block);
}

static void apply_gain(const struct mix_format *format, float *samples, struct block_gain gain)
{
    for (uint32_t channel = 0; channel < format->channels; channel++) {
        for (uint32_t i = 0; i < format->block; i++)
            *samples++ *= gain_at(format, gain, i);
    }
}

/* Crossfades between dry and wet. The share of the input that the effect was not given stays
 * dry. */
static void mix_with_dry(const struct mix_format *format, const float *dry, float *samples,
                         struct block_gain input, struct block_gain wet)
{
    for (uint32_t channel = 0; channel < format->channels; channel++) {
        for (uint32_t i = 0; i < format->block; i++, dry++, samples++)
            *samples =
                *dry + gain_at(format, wet, i) * (*samples - *dry * gain_at(format, input, i));
    }
}

static const float *sidechain_of(const struct effect *effect, const struct effect_context *context)
{
    if (effect->sidechain == NO_BUS)
        return NULL;
    const struct bus_output *output = &context->sidechains[effect->sidechain];
    return output->is_sounding ? output->samples : context->silence;
}

/* After a bypass the input is faded in too, or a delay would repeat the edge at full level. */
static void run_effect(struct effect *effect, const struct effect_context *context, float *samples,
                       bool was_idle)
{
    const struct mix_format *format = context->format;
    float step = (float)format->block / (BYPASS_SECONDS * (float)format->rate);
    bool was_bypassed = effect->wet == 0;
    struct block_gain wet = {.from = was_idle ? !effect->bypass : effect->wet};
    wet.to = effect->wet = clampf(effect->bypass ? wet.from - step : wet.from + step, 0, 1);
    if (wet.from == 0 && wet.to == 0)
        return;
    if (was_bypassed && !effect->is_clean) {
        struct effect_format own = effect_format_of(format);
        effect->type->start(effect->state, &own);
    }
    bool at_once = was_idle || was_bypassed || effect->is_clean;
    effect->is_clean = false;
    struct block_gain input = {.from = was_idle ? 1 : was_bypassed ? 0 : effect->input_gain};
    input.to = effect->input_gain = MIN(input.from + step, 1);
    bool is_fading = wet.from < 1 || wet.to < 1 || input.from < 1;
    if (is_fading) {
        memcpy(context->scratch, samples, buffer_bytes(format));
        apply_gain(format, samples, input);
    }
    effect->type->process(effect->state,
                          &(struct effect_block){samples, sidechain_of(effect, context),
                                                 effect->settings, at_once, context->stereo});
    if (is_fading)
        mix_with_dry(format, context->scratch, samples, input, wet);
}

/* Returns a gain that falls from 1 to 0 over `length` seconds, which begin `start` seconds after
 * the effect was replaced. */
static struct block_gain replaced_fade(const struct effect *effect, const struct mix_format *format,
                                       float start, float length)
{
    float from = (float)effect->replaced_frames / (float)format->rate - start;
    float to = (float)(effect->replaced_frames + format->block) / (float)format->rate - start;
    return (struct block_gain){clampf(1 - from / length, 0, 1), clampf(1 - to / length, 0, 1)};
}

/* Takes the effect's share out of the samples, and adds what it makes of that to the sum. */
static void run_replaced(struct effect *effect, const struct effect_context *context,
                         float *samples, float *own, struct mix_input *sum)
{
    const struct mix_format *format = context->format;
    struct block_gain share = replaced_fade(effect, format, 0, HANDOVER_SECONDS);
    struct block_gain tail = replaced_fade(effect, format, HANDOVER_SECONDS, REPLACED_TAIL_SECONDS);
    apply_gain(format, memcpy(own, samples, buffer_bytes(format)), share);
    apply_gain(format, samples, (struct block_gain){1 - share.from, 1 - share.to});
    run_effect(effect, context, own, false);
    input_add(format, sum, own, tail.from, tail.to);
    effect->replaced_frames += format->block;
    effect->has_faded_out = tail.to == 0;
}

void effect_chain_run(struct effect_chain *chain, const struct effect_context *context,
                      float *samples, bool was_idle)
{
    struct mix_input replaced = {chain->replaced_sum, false};
    for (uint32_t i = 0; i < chain->count; i++) {
        struct effect *effect = &chain->effects[i];
        if (!effect->is_replaced)
            run_effect(effect, context, samples, was_idle);
        else if (was_idle)
            effect->has_faded_out = true;
        else if (!effect->has_faded_out)
            run_replaced(effect, context, samples, chain->replaced_signal, &replaced);
        if (replaced.has_signal && (!effect->is_replaced || i + 1 == chain->count)) {
            input_add(context->format, &(struct mix_input){samples, true}, replaced.samples, 1, 1);
            replaced.has_signal = false;
        }
    }
}

static bool rings(const struct effect *effect)
{
    return effect->wet > 0 && !effect->has_faded_out && effect->type->rings(effect->state);
}

void effect_chain_run_idle(struct effect_chain *chain, const struct effect_context *context)
{
    for (uint32_t i = 0; i < chain->count; i++) {
        struct effect *effect = &chain->effects[i];
        bool is_keyed =
            effect->sidechain != NO_BUS && context->sidechains[effect->sidechain].peak > 0;
        if (is_keyed || (effect->type->rings_silently && rings(effect)))
            run_effect(effect, context, memset(context->scratch, 0, buffer_bytes(context->format)),
                       true);
    }
}

bool effect_chain_has_tail(const struct effect_chain *chain)
{
    for (uint32_t i = 0; i < chain->count; i++) {
        if (!chain->effects[i].type->rings_silently && rings(&chain->effects[i]))
            return true;
    }
    return false;
}
