/* Carries the buses' values, ramps and places over a reload. */
#include <string.h>

#include "base/units.h"
#include "engine/state.h"

static double authored_send(const struct bus *bus, uint32_t to)
{
    uint32_t place = channel_strip_find_send(&bus->def->strip, to);
    return place == NO_ID ? NAN : bus->def->strip.sends[place].level;
}

/* The way to a former parent goes on as a send. */
static void inherit_sends(struct engine *engine, const struct heritage *old, struct bus *bus,
                          const struct bus *was)
{
    for (struct send *send = bus->sends; send < bus->sends + bus->send_count; send++) {
        const struct send *old_send = bus_find_send(was, send->id);
        if (heritage_keeps(old, authored_send(was, send->id), authored_send(bus, send->id)))
            send->level = old_send->level;
        send->ramp = old_send ? old_send->ramp : (struct ramp){0};
        if (send->id == was->def->parent && send->id != bus->def->parent)
            ramp_aim(&send->ramp, send->ramp.gain + was->to_parent.gain, 0);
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
    bus->sent_to = was->sent_to;
}

static void inherit_values(const struct heritage *old, struct bus *bus, const struct bus *was)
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
}

static void inherit_rerouting(struct engine *engine, const struct heritage *old, struct bus *bus,
                              const struct bus *was)
{
    struct rerouting *rerouting = was->rerouting ? was->rerouting : was->dormant_rerouting;
    if (rerouting && old->afresh)
        pool_give(&engine->reroutings, rerouting);
    else if (model_definition(engine->model, NAMES_BUS, bus->def->id))
        bus->rerouting = rerouting;
    else
        bus->dormant_rerouting = rerouting;
    engine->buses.follows |= bus->rerouting != NULL;
}

/* What is left on a bus that has been removed stays as loud as it was. */
static void freeze(struct bus *bus, const struct bus *was)
{
    bus->values[PROPERTY_VOLUME] = glide_resting(db_from_gain(was->volume.target));
    bus->values[PROPERTY_LOWPASS] = was->values[PROPERTY_LOWPASS];
    bus->values[PROPERTY_HIGHPASS] = was->values[PROPERTY_HIGHPASS];
    ramp_aim(&bus->to_parent,
             fminf(was->to_parent.target * bus_gain_to_master(was->parent), GAIN_MAX), 0);
}

/* One that has moved fades in to its new parent, and its plays' sends cross over with it. */
static void inherit_place(const struct engine *engine, struct bus *bus, const struct bus *was)
{
    uint32_t blocks = engine->refresh.jump_blocks;
    float target = bus->to_parent.target;
    bus->to_parent = was->to_parent;
    bus->sent_by_former = was->sent_by_former;
    if (bus->def->parent != was->def->parent) {
        float above = was->parent->sent_to * was->to_parent.gain + was->sent_by_former.gain;
        bus->sent_by_former = (struct ramp){above, 0, blocks};
        bus->to_parent = (struct ramp){0};
    }
    ramp_aim(&bus->to_parent, target, blocks);
}

/* How long the ways that run against the new order will take to fade out. */
static uint32_t blocks_against_order(const struct buses *buses)
{
    uint32_t blocks = 0;
    for (const struct bus *bus = buses->all; bus < buses->all + buses->count; bus++) {
        for (const struct send *send = bus->sends; send < bus->sends + bus->send_count; send++) {
            if (send->to->rank < bus->rank && send->ramp.gain != 0)
                blocks = MAX(blocks, send->ramp.blocks);
        }
    }
    return blocks;
}

/* Buses that are new have the highest ids. They run just before the master, which is always last.
 */
static uint32_t former_id_at(struct bus *const *order, uint32_t old_count, uint32_t count,
                             uint32_t rank)
{
    if (rank + 1 == count)
        return MASTER_BUS;
    return rank + 1 < old_count ? order[rank]->def->id : rank + 1;
}

static void inherit_order(struct buses *buses, const struct buses *was)
{
    buses->former_blocks = blocks_against_order(buses);
    if (buses->former_blocks == 0 && was->reconnection.gain == 1)
        return;
    bool is_under_way = was->former_blocks > 0 || buses->former_blocks == 0;
    struct bus *const *order = is_under_way ? was->former_order : was->order;
    for (uint32_t rank = 0; rank < buses->count; rank++) {
        uint32_t id = former_id_at(order, was->count, buses->count, rank);
        buses->former_order[rank] = &buses->all[id];
        buses->all[id].former_rank = rank;
    }
    buses->reconnection = is_under_way ? was->reconnection : (struct ramp){0};
}

void inherit_buses(struct engine *engine, const struct heritage *old)
{
    engine->buses.moving_until = old->buses->moving_until;
    engine->buses.held_down_until = old->buses->held_down_until;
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
        inherit_rack(engine, old, bus, was);
        inherit_sends(engine, old, bus, was);
        if (!model_definition(engine->model, NAMES_BUS, id))
            freeze(bus, was);
        else if (model_definition(old->model, NAMES_BUS, id))
            inherit_values(old, bus, was);
        if (bus->sounding)
            inherit_place(engine, bus, was);
        inherit_rerouting(engine, old, bus, was);
    }
    inherit_order(&engine->buses, old->buses);
}
