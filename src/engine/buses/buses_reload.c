/* Builds the table of buses with its bus graph, and carries the buses' values over a reload. */
#include <string.h>

#include "engine/buses/buses.h"
#include "engine/buses/channel_strip.h"

_Static_assert((int)MASTER_BUS == MIX_MASTER, "the mixer and the model agree on the master");

static const struct bus_def *def_of_removed_bus(struct arena *arena, uint32_t id)
{
    struct bus_def *def = ARENA_NEW(arena, struct bus_def, 1);
    *def = (struct bus_def){id, MASTER_BUS, .lowpass = LOWPASS_OFF, .highpass = HIGHPASS_OFF,
                            .voices = UINT32_MAX};
    return def;
}

static void init_effects(struct bus_table *table, struct arena *arena, struct bus *bus)
{
    const struct channel_strip *strip = &bus->def->strip;
    struct effect *in_mixer = bus->in_mixer->effects.effects;
    bus->effects = ARENA_NEW(arena, struct bus_effect, strip->effect_count);
    for (uint32_t i = 0; i < strip->effect_count; i++) {
        while (in_mixer->is_removed)
            in_mixer++;
        struct bus_effect *effect = &bus->effects[i];
        effect->def = &strip->effects[i];
        effect->in_mixer = in_mixer++;
        memcpy(effect->settings, effect->def->settings, sizeof effect->settings);
        table->has_modulated_effects |= effect->def->modulate != NULL;
    }
}

static void add_bus(struct bus_table *table, struct arena *arena, const struct bus_def *def,
                    bool is_removed, const struct bus_graph *previous)
{
    struct send_spec sends[MAX_SENDS];
    struct effect_spec effects[MAX_EFFECTS];
    struct bus_spec spec = {.id = def->id,
                            .parent = def->parent,
                            .is_removed = is_removed,
                            .sends = strip_send_specs(&def->strip, sends),
                            .effects = strip_effect_specs(&def->strip, effects),
                            .send_count = def->strip.send_count,
                            .effect_count = def->strip.effect_count};
    struct bus *bus = &table->all[def->id];
    bus->def = def;
    bus->parent = def->parent == NO_ID ? NULL : &table->all[def->parent];
    bus->in_mixer = bus_graph_add(&table->graph, arena, &spec, previous);
    bus->values[PROPERTY_VOLUME] = glide_resting(fmaxf(def->volume, SILENCE_DB));
    bus->values[PROPERTY_LOWPASS] = glide_resting(def->lowpass);
    bus->values[PROPERTY_HIGHPASS] = glide_resting(def->highpass);
    bus->mute = def->mute;
    for (uint32_t i = 0; i < def->strip.send_count; i++)
        bus->send_levels[i] = fmaxf(def->strip.sends[i].level, SILENCE_DB);
    init_effects(table, arena, bus);
    table->has_inputs |= def->inputs.curve_count > 0 || def->inputs.modulate;
}

void bus_table_init(struct bus_table *table, struct arena *arena, const struct model *model,
                    const struct mix_format *format, struct room_slots *room_slots,
                    const struct bus_table *previous)
{
    const struct bus_graph *graph_before = previous ? &previous->graph : NULL;
    table->count = model->names[NAMES_BUS].count;
    table->all = ARENA_NEW(arena, struct bus, table->count);
    bus_graph_begin(&table->graph, arena, format, table->count);
    for (uint32_t id = 0; id < table->count; id++) {
        if (!model_definition(model, NAMES_BUS, id))
            add_bus(table, arena, def_of_removed_bus(arena, id), true, graph_before);
    }
    for (uint32_t i = 0; i < model->bus_order.count; i++)
        add_bus(table, arena, model_definition(model, NAMES_BUS, model->bus_order.ids[i]), false,
                graph_before);
    bus_graph_finish(&table->graph, arena);
    if (room_slots)
        bus_graph_add_rooms(&table->graph, arena, room_slots, model->acoustics.bus, graph_before);
}

void bus_table_free(struct bus_table *table)
{
    bus_graph_free(&table->graph);
}

void buses_set_table(struct buses *buses, struct bus_table *table)
{
    buses->table = table;
    buses->needs_update = true;
    mixer_set_graph(buses->mixer, &table->graph);
}

/* Dormant values */

static void save_effect(struct dormant_values *dormant, uint32_t bus,
                        const struct bus_effect *effect)
{
    const struct effect_def *def = effect->def;
    struct dormant_name name = {DORMANT_EFFECT, bus, def->name_id, def->type};
    for (uint32_t i = 0; i < effect->in_mixer->type->setting_count; i++)
        dormant_save(dormant, name, i, def->settings[i], effect->settings[i]);
    dormant_save(dormant, name, DORMANT_BYPASS, def->bypass, effect->in_mixer->bypass);
}

static void save_bus(struct dormant_values *dormant, const struct bus *bus)
{
    const struct bus_def *def = bus->def;
    struct dormant_name name = {DORMANT_BUS, def->id, NO_ID, 0};
    dormant_save(dormant, name, DORMANT_VALUE, def->volume, bus->values[PROPERTY_VOLUME].to);
    dormant_save(dormant, name, DORMANT_LOWPASS, def->lowpass, bus->values[PROPERTY_LOWPASS].to);
    dormant_save(dormant, name, DORMANT_HIGHPASS, def->highpass, bus->values[PROPERTY_HIGHPASS].to);
    dormant_save(dormant, name, DORMANT_MUTE, def->mute, bus->mute);
    dormant_save(dormant, name, DORMANT_SOLO, false, bus->solo);
    dormant_save(dormant, name, DORMANT_PAUSED, false, bus->paused);
    for (uint32_t i = 0; i < def->strip.send_count; i++) {
        const struct send_def *send = &def->strip.sends[i];
        dormant_save(dormant, (struct dormant_name){DORMANT_SEND, def->id, send->bus, 0},
                     DORMANT_VALUE, send->level, bus->send_levels[i]);
    }
    for (uint32_t i = 0; i < def->strip.effect_count; i++)
        save_effect(dormant, def->id, &bus->effects[i]);
}

void buses_save_dormant(const struct buses *buses, const struct reload *reload)
{
    for (uint32_t i = 0; i < reload->from->bus_order.count; i++)
        save_bus(reload->dormant, bus_of(buses, reload->from->bus_order.ids[i]));
}

/* The next three are for a bus that exists. Each returns whether the value's name does too. */

static bool restore_bus(struct bus *bus, const struct dormant_value *value)
{
    struct glide live = glide_resting((float)value->live);
    if (value->field == DORMANT_VALUE && dormant_applies(value, 0, bus->def->volume))
        bus->values[PROPERTY_VOLUME] = live;
    else if (value->field == DORMANT_LOWPASS && dormant_applies(value, 0, bus->def->lowpass))
        bus->values[PROPERTY_LOWPASS] = live;
    else if (value->field == DORMANT_HIGHPASS && dormant_applies(value, 0, bus->def->highpass))
        bus->values[PROPERTY_HIGHPASS] = live;
    else if (value->field == DORMANT_MUTE && dormant_applies(value, 0, bus->def->mute))
        bus->mute = value->live != 0;
    else if (value->field == DORMANT_SOLO && dormant_applies(value, 0, false))
        bus->solo = true;
    else if (value->field == DORMANT_PAUSED && dormant_applies(value, 0, false))
        bus->paused = true;
    return true;
}

static bool restore_send(struct bus *bus, const struct dormant_value *value)
{
    uint32_t index = channel_strip_find_send(&bus->def->strip, value->name.member);
    if (index != NO_ID && dormant_applies(value, 0, bus->def->strip.sends[index].level))
        bus->send_levels[index] = (float)value->live;
    return index != NO_ID;
}

static bool restore_effect(struct bus *bus, const struct dormant_value *value)
{
    for (uint32_t i = 0; i < bus->def->strip.effect_count; i++) {
        struct bus_effect *effect = &bus->effects[i];
        const struct effect_def *def = effect->def;
        if (def->name_id != value->name.member)
            continue;
        if (value->field == DORMANT_BYPASS && dormant_applies(value, def->type, def->bypass))
            effect->in_mixer->bypass = value->live != 0;
        else if (value->field < DORMANT_BYPASS &&
                 dormant_applies(value, def->type, def->settings[value->field]))
            effect->settings[value->field] = (float)value->live;
        return true;
    }
    return false;
}

void buses_restore_dormant(struct buses *buses, const struct reload *reload)
{
    LIST_EACH(struct dormant_value, value, &reload->dormant->all, link) {
        enum dormant_owner owner = value->name.owner;
        if (owner != DORMANT_BUS && owner != DORMANT_SEND && owner != DORMANT_EFFECT)
            continue;
        struct bus *bus = bus_of(buses, value->name.id);
        bool exists =
            !bus->in_mixer->is_removed && (owner == DORMANT_BUS    ? restore_bus(bus, value)
                                           : owner == DORMANT_SEND ? restore_send(bus, value)
                                                                   : restore_effect(bus, value));
        dormant_resolve(reload->dormant, value, exists);
    }
}

/* Carrying over */

static void carry_values_over(struct bus *bus, const struct bus *old, const struct reload *reload)
{
    const struct bus_def *def = bus->def, *old_def = old->def;
    if (reload_keeps(reload, old_def->volume, def->volume))
        bus->values[PROPERTY_VOLUME] = old->values[PROPERTY_VOLUME];
    if (reload_keeps(reload, old_def->lowpass, def->lowpass))
        bus->values[PROPERTY_LOWPASS] = old->values[PROPERTY_LOWPASS];
    if (reload_keeps(reload, old_def->highpass, def->highpass))
        bus->values[PROPERTY_HIGHPASS] = old->values[PROPERTY_HIGHPASS];
    if (reload_keeps(reload, old_def->mute, def->mute))
        bus->mute = old->mute;
    bus->solo = old->solo && !reload->is_reset;
    bus->paused = old->paused && !reload->is_reset;
}

/* What still plays on a removed bus stays as loud as it was. */
static void freeze_values(struct bus *bus, const struct bus *old)
{
    bus->values[PROPERTY_VOLUME] = glide_resting(db_from_gain(old->in_mixer->volume.target));
    bus->values[PROPERTY_LOWPASS] = old->values[PROPERTY_LOWPASS];
    bus->values[PROPERTY_HIGHPASS] = old->values[PROPERTY_HIGHPASS];
}

static void carry_sends_over(struct buses *buses, struct bus *bus, const struct bus *old,
                             const struct reload *reload)
{
    const struct channel_strip *strip = &bus->def->strip, *old_strip = &old->def->strip;
    for (uint32_t i = 0; i < strip->send_count; i++) {
        uint32_t was = channel_strip_find_send(old_strip, strip->sends[i].bus);
        bool is_kept = was != NO_ID &&
                       reload_keeps(reload, old_strip->sends[was].level, strip->sends[i].level);
        bus_set_send(buses, bus, i, is_kept ? old->send_levels[was] : bus->send_levels[i]);
    }
}

static void carry_effect_over(struct bus_effect *effect, const struct bus_effect *old,
                              const struct reload *reload)
{
    for (uint32_t i = 0; i < effect->in_mixer->type->setting_count; i++) {
        if (reload_keeps(reload, old->def->settings[i], effect->def->settings[i]))
            effect->settings[i] = old->settings[i];
    }
    if (reload_keeps(reload, old->def->bypass, effect->def->bypass))
        effect->in_mixer->bypass = old->in_mixer->bypass;
}

static void carry_effects_over(struct buses *buses, struct bus *bus, const struct bus *old,
                               const struct reload *reload)
{
    /* An effect that has been removed fades out with the settings that it has now. */
    for (uint32_t i = 0; i < old->def->strip.effect_count; i++)
        bus_effect_update(buses, &old->effects[i]);
    for (uint32_t i = 0; i < bus->def->strip.effect_count; i++) {
        uint32_t was = channel_strip_find_effect(&old->def->strip, bus->effects[i].def);
        if (was != NO_ID)
            carry_effect_over(&bus->effects[i], &old->effects[was], reload);
        bus_effect_update(buses, &bus->effects[i]);
    }
}

static void carry_routing_over(struct buses *buses, struct bus *bus, const struct bus *old,
                               const struct reload *reload)
{
    struct client_routing *routing = old->routing ? old->routing : old->dormant_routing;
    if (routing && reload->is_reset)
        pool_give(buses->routing_pool, routing);
    else if (bus->in_mixer->is_removed)
        bus->dormant_routing = routing;
    else
        bus->routing = routing;
    buses->table->has_inputs |= bus->routing != NULL;
}

void buses_carry_over(struct buses *buses, struct bus_table *previous, const struct reload *reload)
{
    for (uint32_t id = 0; id < previous->count; id++) {
        struct bus *bus = bus_of(buses, id);
        const struct bus *old = &previous->all[id];
        if (bus->in_mixer->is_removed)
            freeze_values(bus, old);
        else if (!old->in_mixer->is_removed)
            carry_values_over(bus, old, reload);
        carry_sends_over(buses, bus, old, reload);
        carry_effects_over(buses, bus, old, reload);
        carry_routing_over(buses, bus, old, reload);
    }
    bus_graph_take_over(&buses->table->graph, &previous->graph);
}
