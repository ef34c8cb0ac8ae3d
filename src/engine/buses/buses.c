#include "engine/buses/buses.h"

#include "engine/buses/channel_strip.h"
#include "engine/modulation/modulation_sum.h"

/* While a bus's gain drifts, its plays are ranked again each time that it has moved by 0.5 dB. */
#define NOTABLE_RATIO 1.06f

bool bus_is_paused(const struct bus *bus)
{
    while (bus && !bus->paused)
        bus = bus->parent;
    return bus != NULL;
}

bool bus_is_within(const struct bus *bus, const struct bus *ancestor)
{
    while (bus && bus != ancestor)
        bus = bus->parent;
    return bus != NULL;
}

void bus_set(struct buses *buses, struct bus *bus, enum property property, float value,
             double seconds)
{
    struct glide *glide = &bus->values[property];
    glide_to(glide, value, buses->clock->now, clock_frames(buses->clock, seconds));
    buses->moving_until = fmax(buses->moving_until, glide->end);
    buses->needs_update = true;
}

void bus_set_send(struct buses *buses, struct bus *bus, uint32_t index, float level)
{
    bus->send_levels[index] = level;
    mixer_bus_set_send(bus->in_mixer, index, gain_from_db(level), buses->clock->jump_blocks);
}

void buses_hold_down(struct buses *buses, double frames)
{
    buses->held_down_until = buses->moving_until = buses->clock->now + frames;
}

/* Effects */

void bus_effect_update(struct buses *buses, struct bus_effect *effect)
{
    effect_modulate(buses->modulators, effect->def, effect->settings, NULL,
                    effect->in_mixer->settings);
}

void buses_update_effects(struct buses *buses)
{
    const struct bus_table *table = buses->table;
    for (uint32_t id = 0; table->has_modulated_effects && id < table->count; id++) {
        const struct bus *bus = &table->all[id];
        for (uint32_t i = 0; i < bus->def->strip.effect_count; i++) {
            if (bus->effects[i].def->modulate)
                bus_effect_update(buses, &bus->effects[i]);
        }
    }
}

/* Gains and cutoffs */

static struct modulation modulation_of(struct buses *buses, const struct bus *bus,
                                       struct listing *explanation)
{
    struct modulation_sum sum = modulation_sum_create(buses->modulators, NULL, explanation);
    for (enum property property = 0; property < MODULATED_COUNT; property++) {
        modulation_sum_begin(&sum, property);
        if (modulation_sum_add(&sum, client_routings(bus->routing)))
            modulation_sum_add(&sum, bus->def->inputs.modulate);
        modulation_sum_end(&sum);
    }
    return sum.result;
}

struct properties bus_properties(struct buses *buses, const struct bus *bus,
                                 struct listing *explanation)
{
    const struct property_inputs *inputs = &bus->def->inputs;
    struct properties properties = properties_neutral(explanation);
    properties_add_glides(&properties, bus->values, buses->clock->now, CAUSE_BUS, bus->def->id);
    if (bus->mute)
        properties_add_gain(&properties, 0, CAUSE_MUTE, bus->def->id);
    for (uint32_t i = 0; i < inputs->curve_count; i++) {
        const struct property_curve *curve = &inputs->curves[i];
        properties_add_curve(&properties, curve,
                             buses->variables->globals[curve->automation.parameter].value);
    }
    properties_add_modulation(&properties, modulation_of(buses, bus, explanation));
    return properties;
}

static void update_mixer(struct buses *buses, const struct bus *bus, uint32_t blocks)
{
    struct properties properties = bus_properties(buses, bus, NULL);
    float gain = properties_gain(&properties);
    if (bus->in_mixer->output->is_sounding && buses->clock->now < buses->held_down_until)
        gain = MIN(gain, bus->in_mixer->volume.target);
    mixer_bus_set(&buses->table->graph, bus->in_mixer, gain, properties.values[PROPERTY_LOWPASS],
                  properties.values[PROPERTY_HIGHPASS], blocks);
}

/* The parent must have been updated first. */
static void update_total_gain(struct buses *buses, struct bus *bus, bool any_solo)
{
    float above = bus->parent ? bus->in_mixer->to_parent.target * bus->parent->total_gain : 1;
    bus->total_gain = fminf(bus->in_mixer->volume.target * above, GAIN_MAX);
    bus->is_under_solo = bus->solo || (bus->parent && bus->parent->is_under_solo);
    bool is_solo_muted = any_solo && !bus->is_under_solo;
    float ratio = buses->needs_update ? 1 : NOTABLE_RATIO;
    if (is_solo_muted != bus->is_solo_muted)
        note_change(buses->changes, CHANGED_ALL_PLAYS);
    bus->is_solo_muted = is_solo_muted;
    if (bus->total_gain > bus->total_gain_then * ratio ||
        bus->total_gain * ratio < bus->total_gain_then) {
        bus->total_gain_then = bus->total_gain;
        bus->changed = note_change(buses->changes, CHANGED_BUS);
    }
}

static bool is_due(const struct buses *buses)
{
    bool is_gliding =
        buses->updated_at < buses->moving_until && buses->updated_at < buses->clock->block_start;
    return buses->needs_update || is_gliding ||
           (buses->table->has_inputs &&
            (changed_since(buses->changes, CHANGED_GLOBAL_VALUE, buses->updated_stamp) ||
             changed_since(buses->changes, CHANGED_MODULATOR, buses->updated_stamp)));
}

void buses_update(struct buses *buses)
{
    if (!is_due(buses))
        return;
    const struct engine_clock *clock = buses->clock;
    const struct bus_table *table = buses->table;
    buses->budget->walk_cost += VISIT_COST * table->count;
    bool has_jumped = buses->needs_update && buses->moving_until <= clock->now;
    bool any_solo = false;
    for (uint32_t id = 0; id < table->count; id++)
        any_solo |= table->all[id].solo;
    for (uint32_t i = table->count; i-- > 0;) {
        struct bus *bus = &table->all[table->graph.order[i]->id];
        update_mixer(buses, bus, has_jumped ? clock->jump_blocks : clock->glide_blocks);
        update_total_gain(buses, bus, any_solo);
    }
    buses->needs_update = false;
    buses->updated_at = clock->now;
    buses->updated_stamp = latest_stamp(buses->changes);
}
