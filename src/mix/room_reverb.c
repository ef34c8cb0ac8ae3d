#include "mix/room_reverb.h"

#include <string.h>

#include "base/macros.h"
#include "base/units.h"
#include "mix/effect_state.h"

#define CROSSFADE_SECONDS 0.5f
/* A reverb's input opens this many times faster than its output. */
#define INPUT_FADE_SPEED 10.0f

#define LOW_SHELF_HZ 400.0f
#define HIGH_SHELF_HZ 4000.0f
enum { EQ_LOW_SHELF = 1, EQ_HIGH_SHELF };

static const struct effect_type *const stage_types[ROOM_STAGES] = {&eq_effect, &eq_effect,
                                                                   &reverb_effect};

/* Setup */

static uint32_t setting_index(const struct effect_type *type, const char *name)
{
    uint32_t index = 0;
    while (strcmp(type->settings[index].name, name) != 0)
        index++;
    return index;
}

static void set(struct reverb_slot *slot, uint32_t stage, const char *name, float value)
{
    slot->stages[stage].settings[setting_index(stage_types[stage], name)] = value;
}

static void build_slot(struct reverb_slot *slot, const struct arena *arena,
                       const struct mix_format *format, const struct reverb_slot *before)
{
    for (uint32_t stage = 0; stage < ROOM_STAGES; stage++) {
        const struct effect_type *type = stage_types[stage];
        slot->stages[stage].state = before ? effect_state_retain(before->stages[stage].state)
                                           : effect_state_create(type, format, arena);
        for (uint32_t i = 0; i < type->setting_count; i++)
            slot->stages[stage].settings[i] = type->settings[i].initial;
    }
    set(slot, ROOM_LOW_SHELF, "shape", EQ_LOW_SHELF);
    set(slot, ROOM_LOW_SHELF, "frequency", LOW_SHELF_HZ);
    set(slot, ROOM_HIGH_SHELF, "shape", EQ_HIGH_SHELF);
    set(slot, ROOM_HIGH_SHELF, "frequency", HIGH_SHELF_HZ);
    set(slot, ROOM_TAIL, "wet", 0);
    set(slot, ROOM_TAIL, "dry", SILENCE_DB);
}

void room_reverb_init(struct room_reverb *reverb, struct arena *arena,
                      const struct mix_format *format, bool is_wanted,
                      const struct room_reverb *before)
{
    /* Only the audio thread knows whether a tail still rings, so reverbs once built are kept. */
    bool was_built = before && before->scratch;
    if (!is_wanted && !was_built)
        return;
    reverb->scratch = buffer_create(arena, format->channels * format->block);
    reverb->input.samples = buffer_create(arena, format->channels * format->block);
    reverb->gain_setting = setting_index(&eq_effect, "gain");
    reverb->decay_setting = setting_index(&reverb_effect, "decay");
    for (size_t i = 0; i < COUNT_OF(reverb->slots); i++)
        build_slot(&reverb->slots[i], arena, format, was_built ? &before->slots[i] : NULL);
}

void room_reverb_free(struct room_reverb *reverb)
{
    for (size_t i = 0; i < COUNT_OF(reverb->slots); i++) {
        for (uint32_t stage = 0; stage < ROOM_STAGES; stage++)
            effect_state_release(reverb->slots[i].stages[stage].state);
    }
}

void room_reverb_take_over(struct room_reverb *reverb, const struct room_reverb *before,
                           bool has_voices)
{
    /* A reverb that is new must fade in under the voices that are already playing. */
    reverb->had_voices = before->scratch ? before->had_voices : has_voices;
    for (size_t i = 0; i < COUNT_OF(reverb->slots); i++) {
        reverb->slots[i].preset = before->slots[i].preset;
        reverb->slots[i].fade = before->slots[i].fade;
        reverb->slots[i].is_ringing = before->slots[i].is_ringing;
    }
}

/* Crossfading */

static bool presets_are_equal(const struct room_preset *a, const struct room_preset *b)
{
    return a->wet == b->wet && a->decay == b->decay && a->absorption_low == b->absorption_low &&
           a->absorption_mid == b->absorption_mid && a->absorption_high == b->absorption_high;
}

/* Returns the slot that should fade in: the one that has the preset, or is free to take it. If both
 * are busy it is the louder, which holds the level up while the quieter one empties. */
static struct reverb_slot *slot_for(struct room_reverb *reverb, const struct room_preset *preset)
{
    struct reverb_slot *first = &reverb->slots[0], *second = &reverb->slots[1];
    if (preset->wet == 0)
        return NULL;
    if (presets_are_equal(&first->preset, preset))
        return first;
    if (presets_are_equal(&second->preset, preset))
        return second;
    struct reverb_slot *quieter = first->fade <= second->fade ? first : second;
    if (quieter->fade > 0)
        return quieter == first ? second : first;
    quieter->preset = *preset;
    return quieter;
}

void room_reverb_begin_block(struct room_reverb *reverb, const struct mix_format *format,
                             bool has_voices)
{
    if (!reverb->scratch)
        return;
    /* After silence there is nothing to fade from. */
    bool at_once =
        !reverb->slots[0].is_ringing && !reverb->slots[1].is_ringing && !reverb->had_voices;
    if (at_once)
        reverb->slots[0].fade = reverb->slots[1].fade = 0;
    const struct reverb_slot *wanted = slot_for(reverb, &reverb->wanted);
    float step = (float)format->block / (CROSSFADE_SECONDS * (float)format->rate);
    reverb->is_open = false;
    for (size_t i = 0; i < COUNT_OF(reverb->slots); i++) {
        struct reverb_slot *slot = &reverb->slots[i];
        slot->fade = at_once ? slot == wanted : slot->fade;
        slot->next_fade = clampf(slot->fade + (slot == wanted ? step : -step), 0, 1);
        reverb->is_open |= slot->fade > 0 || slot->next_fade > 0;
    }
    reverb->had_voices = has_voices;
}

/* Rendering */

/* Sets the shelves and the decay, and returns the gain of the middle band. */
static float apply_preset(const struct room_reverb *reverb, struct reverb_slot *slot)
{
    const struct room_preset *preset = &slot->preset;
    float tilt = reverb->absorption_tilt, middle = preset->absorption_mid;
    float mean = (preset->absorption_low + middle + preset->absorption_high) / 3;
    slot->stages[ROOM_LOW_SHELF].settings[reverb->gain_setting] =
        tilt * (middle - preset->absorption_low);
    slot->stages[ROOM_HIGH_SHELF].settings[reverb->gain_setting] =
        tilt * (middle - preset->absorption_high);
    slot->stages[ROOM_TAIL].settings[reverb->decay_setting] = preset->decay;
    return gain_from_db(tilt * (mean - middle));
}

static void render_slot(struct room_reverb *reverb, const struct mix_format *format,
                        struct reverb_slot *slot, struct stereo_share stereo, struct mix_input *out)
{
    float gain = slot->preset.wet * apply_preset(reverb, slot);
    struct mix_input own = {reverb->scratch, false};
    input_open(format, &own);
    if (reverb->input.has_signal)
        input_add(format, &own, reverb->input.samples, MIN(slot->fade * INPUT_FADE_SPEED, 1),
                  MIN(slot->next_fade * INPUT_FADE_SPEED, 1));
    bool was_idle = !slot->is_ringing;
    slot->is_ringing = reverb->input.has_signal;
    for (uint32_t stage = 0; stage < ROOM_STAGES; stage++) {
        void *state = slot->stages[stage].state;
        stage_types[stage]->process(state, &(struct effect_block){own.samples, NULL,
                                                                  slot->stages[stage].settings,
                                                                  was_idle, stereo});
        slot->is_ringing |= stage_types[stage]->rings(state);
    }
    input_add(format, out, own.samples, gain * sinf(slot->fade * (float)(PI / 2)),
              gain * sinf(slot->next_fade * (float)(PI / 2)));
}

static void clear_slot(struct reverb_slot *slot, const struct mix_format *format)
{
    struct effect_format own = effect_format_of(format);
    for (uint32_t stage = 0; stage < ROOM_STAGES; stage++)
        stage_types[stage]->start(slot->stages[stage].state, &own);
    slot->is_ringing = false;
}

void room_reverb_render(struct room_reverb *reverb, const struct mix_format *format,
                        struct stereo_share stereo, struct mix_input *out)
{
    if (!reverb->is_open)
        return;
    if (reverb->input.has_signal)
        input_remove_overflow(format, &reverb->input);
    for (size_t i = 0; i < COUNT_OF(reverb->slots); i++) {
        struct reverb_slot *slot = &reverb->slots[i];
        if ((slot->fade > 0 || slot->next_fade > 0) &&
            (reverb->input.has_signal || slot->is_ringing))
            render_slot(reverb, format, slot, stereo, out);
        slot->fade = slot->next_fade;
        if (slot->fade == 0 && slot->is_ringing)
            clear_slot(slot, format);
    }
    reverb->input.has_signal = false;
}
