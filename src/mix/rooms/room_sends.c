#include "mix/rooms/room_sends.h"

#include <math.h>

#include "base/macros.h"
#include "base/units.h"

/* A downmix forgets all but 1/e of a channel's energy in this time. */
#define DOWNMIX_SECONDS 0.05f

void room_sends_set(struct room_sends *sends, const struct room_send_params *params, float scale,
                    uint32_t blocks)
{
    ramp_to(&sends->to_listener, params->to_listener * scale, blocks);
    ramp_to(&sends->to_own, params->to_own * scale, blocks);
    if (params->to_own > 0)
        sends->room = params->room;
}

static struct room_target target_in(struct room_feed *feed, const struct mix_format *format,
                                    uint32_t row, struct block_gain gain)
{
    return (struct room_target){
        block_gain_is_silent(gain) ? NULL : room_feed_open(feed, format, row), gain};
}

/* Returns the slot that the own send goes to in this block, or NULL, and sets its fade. */
static const struct room_slot *follow_room(struct room_sends *sends, const struct room_slots *slots,
                                           struct block_gain *fade)
{
    const struct room_slot *wanted = room_slots_find_room(slots, sends->room);
    const struct room_slot *slot = room_slots_find_serial(slots, sends->slot_serial);
    if (!slot || sends->slot_fade == 0) {
        /* If all slots have been replaced, the send goes on as it was, and the slots crossfade. */
        slot = wanted;
        sends->slot_serial = slot ? slot->serial : 0;
        sends->slot_fade = !slot ? 0 : sends->has_begun ? sends->slot_fade : 1;
    }
    float step = 1 / (float)slots->context.format.crossfade_blocks;
    fade->from = sends->slot_fade;
    fade->to = sends->slot_fade =
        clampf(fade->from + (slot && slot == wanted ? step : -step), 0, 1);
    return slot;
}

void room_sends_begin_block(struct room_sends *sends, const struct room_slots *slots,
                            struct room_feed *feed, struct block_gain of_bus)
{
    const struct mix_format *format = &slots->context.format;
    struct block_gain arriving = block_gain_times(ramp_take_block(&sends->to_listener), of_bus);
    struct block_gain own = block_gain_times(ramp_take_block(&sends->to_own), of_bus), fade;
    const struct room_slot *slot = follow_room(sends, slots, &fade);
    bool has_listener = slot && slot->listener_share.from == 1 && slot->listener_share.to == 1;

    sends->own_is_new = !sends->own.row;
    sends->listener = target_in(feed, format, LISTENER_ROW, arriving);
    sends->own = slot && !has_listener ? target_in(feed, format, room_slot_row(slots, slot),
                                                   block_gain_times(own, fade))
                                       : (struct room_target){0};
    sends->has_begun = true;
}

static float energy_of(const float *samples, uint32_t count)
{
    float sums[SUBBLOCK] = {0}, energy = 0;
    for (uint32_t at = 0; at < count; at += SUBBLOCK) {
        for (int i = 0; i < SUBBLOCK; i++)
            sums[i] += samples[at + i] * samples[at + i];
    }
    for (int i = 0; i < SUBBLOCK; i++)
        energy += sums[i];
    return energy;
}

void room_target_add_buffer(const struct room_target *target, struct room_downmix *downmix,
                            const struct mix_format *format, const float *samples)
{
    uint32_t channels = MIN(format->channels, PANNED_CHANNELS);
    float kept = expf(-(float)format->block / (DOWNMIX_SECONDS * (float)format->rate));
    float before = 0, total = 0;
    for (uint32_t channel = 0; channel < channels; channel++) {
        float *energy = &downmix->energies[channel];
        before += *energy;
        *energy = *energy * kept + energy_of(samples + channel * format->block, format->block);
        total += *energy;
    }
    for (uint32_t channel = 0; channel < channels && total > 0; channel++) {
        float to = sqrtf(downmix->energies[channel] / total);
        struct block_gain weight = {before > 0 ? downmix->weights[channel] : to, to};
        downmix->weights[channel] = to;
        room_target_add(&(struct room_target){target->row, block_gain_times(target->gain, weight)},
                        format, samples + channel * format->block);
    }
}
