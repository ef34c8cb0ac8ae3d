#include "engine/mixer/bus.h"

#include "base/units.h"
#include "engine/state.h"
#include "engine/voicing.h"

/* While a bus's gain drifts, its plays are ranked again each time it has moved by half a dB. */
#define NOTABLE_RATIO 1.06f

struct outlet outlet_of(const struct play *play)
{
    const struct channel_strip *strip = &play->event->strip;
    return (struct outlet){&play->bus->input, play->bus, strip->sends, strip->send_count, false};
}

void bus_set(struct engine *engine, struct bus *bus, enum property property, float value,
             double seconds)
{
    glide_to(&bus->values[property], value, engine->now, engine_frames(engine, seconds));
    engine->buses.moving_until = fmax(engine->buses.moving_until, bus->values[property].end);
    engine->buses.touched = true;
}

struct send *bus_find_send(const struct bus *bus, uint32_t to)
{
    for (uint32_t i = 0; i < bus->send_count; i++) {
        if (bus->sends[i].id == to)
            return &bus->sends[i];
    }
    return NULL;
}

bool bus_is_paused(const struct bus *bus)
{
    while (bus && !bus->paused)
        bus = bus->parent;
    return bus != NULL;
}

float bus_gain_to_master(const struct bus *bus)
{
    float gain = 1;
    for (; bus->parent; bus = bus->parent)
        gain = fminf(gain * bus->volume.gain * bus->to_parent.target, GAIN_MAX);
    return gain;
}

bool bus_is_within(const struct bus *bus, const struct bus *ancestor)
{
    while (bus && bus != ancestor)
        bus = bus->parent;
    return bus != NULL;
}

/* A bus that is silent takes new values at once, so a play's first sample already has them. */
static void tune(struct engine *engine, struct bus *bus, uint32_t blocks)
{
    struct voicing voicing = voicing_of_bus(engine, bus, NULL);
    float gain = voicing_gain(&voicing);
    if (bus->sounding && engine->now < engine->buses.held_down_until)
        gain = MIN(gain, bus->volume.target);
    ramp_aim(&bus->volume, gain, bus->sounding ? blocks : 0);
    for (uint32_t i = 0; i < engine->mixer.speakers.count; i++) {
        filter_tune(&engine->mixer.filters, &bus->lowpass[i], FILTER_LOWPASS,
                    voicing.values[PROPERTY_LOWPASS], !bus->sounding);
        filter_tune(&engine->mixer.filters, &bus->highpass[i], FILTER_HIGHPASS,
                    voicing.values[PROPERTY_HIGHPASS], !bus->sounding);
    }
}

static void tell_plays(struct engine *engine, struct bus *bus, bool any_solo)
{
    float above = bus->parent ? bus->to_parent.target * bus->parent->chain_gain : 1;
    bus->chain_gain = fminf(bus->volume.target * above, GAIN_MAX);
    bus->under_solo = bus->solo || (bus->parent && bus->parent->under_solo);
    bool shut_out = any_solo && !bus->under_solo;
    float ratio = engine->buses.touched ? 1 : NOTABLE_RATIO;
    if (shut_out != bus->shut_out || bus->chain_gain > bus->chain_gain_then * ratio ||
        bus->chain_gain * ratio < bus->chain_gain_then) {
        bus->shut_out = shut_out;
        bus->chain_gain_then = bus->chain_gain;
        bus->changed = engine->buses.changed = ++engine->stamp;
    }
}

void buses_update(struct engine *engine)
{
    struct buses *buses = &engine->buses;
    bool glides =
        buses->updated_at < buses->moving_until && buses->updated_at < engine->block_start;
    bool led = buses->follows &&
               MAX(engine->variables.heard_changed, engine->modulation.changed) > buses->seen;
    if (!buses->touched && !glides && !led)
        return;

    uint32_t count = engine->buses.count;
    engine->glances += VISIT * count;
    bool jumped = buses->touched && buses->moving_until <= engine->now;
    uint32_t blocks = jumped ? engine->refresh.jump_blocks : engine->refresh.flow_blocks;
    bool any_solo = false;
    for (uint32_t i = 0; i < count; i++)
        any_solo |= engine->buses.order[i]->solo;
    for (uint32_t i = count; i-- > 0;) {
        tune(engine, engine->buses.order[i], blocks);
        tell_plays(engine, engine->buses.order[i], any_solo);
    }
    buses->touched = false;
    buses->updated_at = engine->now;
    buses->seen = engine->stamp;
}
