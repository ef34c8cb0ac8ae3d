#include "engine/mixer/bus.h"

#include "dsp/limiter.h"
#include "engine/state.h"
#include "engine/voicing.h"

/* While a bus's gain drifts, its plays are ranked again each time it has moved by half a dB. */
#define NOTABLE_RATIO 1.06f

struct bus *bus_in_order(const struct engine *engine, uint32_t index)
{
    return &engine->buses.all[engine->model->bus_order.ids[index]];
}

static void init_bus(struct engine *engine, const struct bus_def *def)
{
    struct arena *arena = &engine->arena;
    struct bus *all = engine->buses.all, *bus = &all[def->id];
    uint32_t channels = engine->mixer.speakers.count;
    bus->def = def;
    bus->parent = def->parent == NO_ID ? NULL : &all[def->parent];
    bus->values[PROPERTY_VOLUME] = glide_resting(fmaxf(def->volume, SILENCE_DB));
    bus->values[PROPERTY_LOWPASS] = glide_resting(def->lowpass);
    bus->values[PROPERTY_HIGHPASS] = glide_resting(def->highpass);
    bus->mute = def->mute;
    bus->lowpass = ARENA_NEW(arena, struct filter, channels);
    bus->highpass = ARENA_NEW(arena, struct filter, channels);
    bus->input.samples = mixer_buffer(engine, channels * engine->block);
    bus->output = mixer_buffer(engine, channels * engine->block);
    bus->rack = rack_build(engine, &def->treatment,
                           arena_alloc(arena, 1, rack_size(engine, &def->treatment)));
    meter_init(engine, &bus->meter);
    bus->sends = ARENA_NEW(arena, struct send, def->treatment.send_count);
    for (uint32_t i = 0; i < def->treatment.send_count; i++) {
        const struct send_def *send = &def->treatment.sends[i];
        bus->sends[i] =
            (struct send){.to = &all[send->bus], .level = fmaxf(send->level, SILENCE_DB)};
        ramp_aim(&bus->sends[i].ramp, gain_from_db(send->level), 0);
    }
}

bool buses_init(struct engine *engine)
{
    struct buses *buses = &engine->buses;
    const struct model *model = engine->model;
    uint32_t channels = engine->mixer.speakers.count;
    buses->all = ARENA_NEW(&engine->arena, struct bus, model->names[NAMES_BUS].count);
    for (uint32_t i = 0; i < model->bus_order.count; i++) {
        const struct bus_def *def = model_definition(model, NAMES_BUS, model->bus_order.ids[i]);
        init_bus(engine, def);
        buses->follows |= def->dynamics.curve_count > 0 || def->dynamics.modulate;
    }
    buses->silence = mixer_buffer(engine, channels * engine->block);
    buses->spare = mixer_buffer(engine, channels * engine->block);
    buses->touched = true;
    buses->limiter = limiter_create(engine->rate, channels, model->limiter_ceiling);
    return buses->limiter != NULL;
}

struct outlet outlet_of(const struct play *play)
{
    const struct treatment *treatment = &play->event->treatment;
    return (struct outlet){&play->bus->input, play->bus, treatment->sends, treatment->send_count, false};
}

void bus_set(struct engine *engine, struct bus *bus, enum property property, float value,
             double seconds)
{
    glide_to(&bus->values[property], value, engine->now, engine_frames(engine, seconds));
    engine->buses.moving_until = fmax(engine->buses.moving_until, bus->values[property].end);
    engine->buses.touched = true;
}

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

/* A bus that is silent takes new values at once, so a play's first sample already has them. */
static void tune(struct engine *engine, struct bus *bus, uint32_t blocks)
{
    struct voicing voicing = voicing_of_bus(engine, bus, NULL);
    ramp_aim(&bus->volume, voicing_gain(&voicing), bus->sounding ? blocks : 0);
    for (uint32_t i = 0; i < engine->mixer.speakers.count; i++) {
        filter_tune(&engine->mixer.filters, &bus->lowpass[i], FILTER_LOWPASS,
                    voicing.values[PROPERTY_LOWPASS], !bus->sounding);
        filter_tune(&engine->mixer.filters, &bus->highpass[i], FILTER_HIGHPASS,
                    voicing.values[PROPERTY_HIGHPASS], !bus->sounding);
    }
}

static void tell_plays(struct engine *engine, struct bus *bus, bool any_solo)
{
    bus->chain_gain =
        fminf(bus->volume.target * (bus->parent ? bus->parent->chain_gain : 1), GAIN_MAX);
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

    uint32_t count = engine->model->bus_order.count;
    bool jumped = buses->touched && buses->moving_until <= engine->now;
    uint32_t blocks = jumped ? engine->refresh.jump_blocks : engine->refresh.flow_blocks;
    bool any_solo = false;
    for (uint32_t i = 0; i < count; i++)
        any_solo |= bus_in_order(engine, i)->solo;
    for (uint32_t i = count; i-- > 0;) {
        tune(engine, bus_in_order(engine, i), blocks);
        tell_plays(engine, bus_in_order(engine, i), any_solo);
    }
    buses->touched = false;
    buses->updated_at = engine->now;
    buses->seen = engine->stamp;
}
