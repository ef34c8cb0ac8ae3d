/* Makes the buses of one version. Not for the audio thread. */
#include "base/units.h"
#include "engine/state.h"

static const struct bus_def *stand_in(struct engine *engine, uint32_t id)
{
    struct bus_def *def = ARENA_NEW(&engine->arena, struct bus_def, 1);
    *def = (struct bus_def){id, MASTER_BUS, .lowpass = LOWPASS_OFF, .highpass = HIGHPASS_OFF,
                            .voices = UINT32_MAX};
    return def;
}

static void add_send(struct engine *engine, struct bus *bus, uint32_t to, float level, uint32_t age)
{
    if (bus_find_send(bus, to))
        return;
    struct send *send = &bus->sends[bus->send_count++];
    *send = (struct send){&engine->buses.all[to], to, age, .is_ordered = age == 0,
                          .level = fmaxf(level, SILENCE_DB)};
    ramp_aim(&send->ramp, gain_from_db(level), 0);
}

static void init_sends(struct engine *engine, struct bus *bus, const struct bus *before)
{
    const struct channel_strip *own = &bus->def->strip;
    uint32_t old_count = before ? before->send_count : 0;
    bus->sends = ARENA_NEW(&engine->arena, struct send, own->send_count + 1 + old_count);
    for (uint32_t i = 0; i < own->send_count; i++)
        add_send(engine, bus, own->sends[i].bus, own->sends[i].level, 0);
    if (before && before->def->parent != bus->def->parent)
        add_send(engine, bus, before->def->parent, SILENCE_DB, 1);
    for (uint32_t i = 0; i < old_count; i++)
        add_send(engine, bus, before->sends[i].id, SILENCE_DB, before->sends[i].age + 1);
}

static void init_bus(struct engine *engine, const struct bus_def *def, const struct engine *before)
{
    struct buses *buses = &engine->buses;
    struct bus *bus = buses->order[buses->count] = &buses->all[def->id];
    const struct bus *was =
        before && def->id < before->buses.count ? &before->buses.all[def->id] : NULL;
    uint32_t channels = engine->mixer.speakers.count;

    bus->def = def;
    bus->rank = buses->count++;
    ramp_aim(&bus->to_parent, 1, 0);
    bus->parent = def->parent == NO_ID ? NULL : &buses->all[def->parent];
    bus->values[PROPERTY_VOLUME] = glide_resting(fmaxf(def->volume, SILENCE_DB));
    bus->values[PROPERTY_LOWPASS] = glide_resting(def->lowpass);
    bus->values[PROPERTY_HIGHPASS] = glide_resting(def->highpass);
    bus->mute = def->mute;
    bus->lowpass = ARENA_NEW(&engine->arena, struct filter, channels);
    bus->highpass = ARENA_NEW(&engine->arena, struct filter, channels);
    bus->input.samples = mixer_buffer(engine, channels * engine->block);
    bus->output = mixer_buffer(engine, channels * engine->block);
    rack_create(engine, &bus->rack, &def->strip, was ? &was->rack : &(struct rack){0});
    meter_init(engine, &bus->meter);
    init_sends(engine, bus, was);
    buses->follows |= def->inputs.curve_count > 0 || def->inputs.modulate;
}

void buses_init(struct engine *engine, const struct engine *before)
{
    struct buses *buses = &engine->buses;
    const struct model *model = engine->model;
    uint32_t count = model->names[NAMES_BUS].count, channels = engine->mixer.speakers.count;
    buses->all = ARENA_NEW(&engine->arena, struct bus, count);
    buses->order = ARENA_NEW(&engine->arena, struct bus *, count);
    buses->former_order = ARENA_NEW(&engine->arena, struct bus *, count);
    ramp_aim(&buses->reconnection, 1, 0);
    for (uint32_t id = 0; id < count; id++) {
        if (!model_definition(model, NAMES_BUS, id))
            init_bus(engine, stand_in(engine, id), before);
    }
    for (uint32_t i = 0; i < model->bus_order.count; i++)
        init_bus(engine, model_definition(model, NAMES_BUS, model->bus_order.ids[i]), before);
    buses_make_way(engine);
    buses->silence = mixer_buffer(engine, channels * engine->block);
    buses->spare = mixer_buffer(engine, channels * engine->block);
    buses->touched = true;
}

void buses_free(struct buses *buses)
{
    for (uint32_t i = 0; i < buses->count; i++)
        rack_free(&buses->order[i]->rack);
}
