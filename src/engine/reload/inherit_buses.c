/* Carries the buses' values, ramps and tails over a reload. */
#include <string.h>

#include "base/units.h"
#include "engine/state.h"

static void inherit_effect(const struct heritage *old, struct effect *effect,
                           const struct effect *was)
{
    effect->share = was->share;
    effect->intake = was->intake;
    effect->unused = was->unused;
    for (uint32_t i = 0; i < effect->type->setting_count; i++) {
        if (effect->leaving || heritage_keeps(old, was->def->settings[i], effect->def->settings[i]))
            effect->settings[i] = was->settings[i];
    }
    if (!effect->leaving && heritage_keeps(old, was->def->bypass, effect->def->bypass))
        effect->bypass = was->bypass;
}

static void inherit_rack(const struct heritage *old, struct rack *rack, const struct bus *was)
{
    for (struct effect *effect = rack->effects; effect < rack->effects + rack->count; effect++) {
        for (uint32_t i = 0; i < was->rack.count; i++) {
            if (effect->state == was->rack.effects[i].state)
                inherit_effect(old, effect, &was->rack.effects[i]);
        }
        effect->has_left = effect->leaving && (effect->share == 0 || !was->sounding);
    }
}

static double authored_send(const struct bus *bus, uint32_t to)
{
    uint32_t place = treatment_find_send(&bus->def->treatment, to);
    return place == NO_ID ? NAN : bus->def->treatment.sends[place].level;
}

static void inherit_sends(struct engine *engine, const struct heritage *old, struct bus *bus,
                          const struct bus *was)
{
    for (struct send *send = bus->sends; send < bus->sends + bus->send_count; send++) {
        const struct send *old_send = bus_find_send(was, send->id);
        if (heritage_keeps(old, authored_send(was, send->id), authored_send(bus, send->id)))
            send->level = old_send->level;
        send->ramp = old_send ? old_send->ramp : (struct ramp){0};
        ramp_aim(&send->ramp, gain_from_db(send->level),
                 bus->sounding ? engine->refresh.jump_blocks : 0);
    }
}

static void inherit_signal(const struct engine *engine, struct bus *bus, const struct bus *was)
{
    size_t filters = engine->mixer.speakers.count * sizeof(struct filter);
    memcpy(bus->lowpass, was->lowpass, filters);
    memcpy(bus->highpass, was->highpass, filters);
    memcpy(bus->meter.blocks, was->meter.blocks, was->meter.count * sizeof *was->meter.blocks);
    if (was->sounding)
        memcpy(bus->output, was->output, bus_bytes(engine));
    bus->sounding = was->sounding;
    bus->volume = was->volume;
}

static void inherit_values(struct engine *engine, const struct heritage *old, struct bus *bus,
                           const struct bus *was)
{
    const struct bus_def *def = bus->def, *old_def = was->def;
    if (heritage_keeps(old, old_def->volume, def->volume))
        bus->values[PROPERTY_VOLUME] = was->values[PROPERTY_VOLUME];
    if (heritage_keeps(old, old_def->lowpass, def->lowpass))
        bus->values[PROPERTY_LOWPASS] = was->values[PROPERTY_LOWPASS];
    if (heritage_keeps(old, old_def->highpass, def->highpass))
        bus->values[PROPERTY_HIGHPASS] = was->values[PROPERTY_HIGHPASS];
    if (heritage_keeps(old, old_def->mute, def->mute))
        bus->mute = was->mute;
    bus->solo = was->solo && !old->afresh;
    bus->paused = was->paused && !old->afresh;
    bus->rerouting = old->afresh ? NULL : was->rerouting;
    engine->buses.follows |= bus->rerouting != NULL;
}

/* Of all buses above it but the master, at the start of this block. */
static float gain_above(const struct bus *bus)
{
    float gain = 1;
    while ((bus = bus->parent) && bus->parent)
        gain = fminf(gain * bus->volume.gain, GAIN_MAX);
    return gain;
}

/* What is left on a bus that has been removed stays as loud as it was. */
static void freeze(struct bus *bus, const struct bus *was)
{
    float gain = fminf(was->volume.target * gain_above(was), GAIN_MAX);
    bus->values[PROPERTY_VOLUME] = glide_resting(db_from_gain(gain));
    bus->values[PROPERTY_LOWPASS] = was->values[PROPERTY_LOWPASS];
    bus->values[PROPERTY_HIGHPASS] = was->values[PROPERTY_HIGHPASS];
}

/* One that has another parent sets off from the level at which it was heard. */
static void bridge_move(const struct engine *engine, struct bus *bus, const struct bus *was)
{
    float before = gain_above(was), after = gain_above(bus);
    if (bus->sounding && bus->def->parent != was->def->parent && after > 0)
        bus->volume = (struct ramp){fminf(was->volume.gain * before / after, GAIN_MAX),
                                    was->volume.target, engine->refresh.jump_blocks};
}

void inherit_buses(struct engine *engine, const struct heritage *old)
{
    engine->buses.moving_until = old->buses->moving_until;
    for (uint32_t id = 0; id < old->buses->count; id++)
        engine->buses.all[id].peak = old->buses->all[id].peak; /* for followers, which run next */
    refresh_world(engine); /* new buses take their values at once */
    for (uint32_t i = engine->buses.count; i-- > 0;) {
        struct bus *bus = engine->buses.order[i];
        uint32_t id = bus->def->id;
        if (id >= old->buses->count)
            continue;
        const struct bus *was = &old->buses->all[id];
        inherit_signal(engine, bus, was);
        inherit_rack(old, &bus->rack, was);
        inherit_sends(engine, old, bus, was);
        if (!model_definition(engine->model, NAMES_BUS, id))
            freeze(bus, was);
        else if (model_definition(old->model, NAMES_BUS, id))
            inherit_values(engine, old, bus, was);
        bridge_move(engine, bus, was);
        if (was->rerouting && !bus->rerouting)
            pool_give(&engine->reroutings, was->rerouting);
    }
}
