#include "engine/mixer/bus.h"

#include <string.h>

#include "dsp/limiter.h"
#include "engine/state.h"
#include "engine/voicing.h"

/* While a bus's gain drifts, its plays are ranked again each time it has moved by half a dB. */
#define NOTABLE_RATIO 1.06f

static struct bus *bus_in_order(const struct engine *engine, uint32_t index)
{
    return &engine->buses.all[engine->model->bus_order.ids[index]];
}

bool buses_init(struct engine *engine)
{
    struct buses *buses = &engine->buses;
    const struct model *model = engine->model;
    uint32_t channels = engine->mixer.speakers.count;
    buses->all = ARENA_NEW(&engine->arena, struct bus, model->names[NAMES_BUS].count);
    for (uint32_t i = 0; i < model->bus_order.count; i++) {
        struct bus *bus = bus_in_order(engine, i);
        const struct bus_def *def = model_definition(model, NAMES_BUS, model->bus_order.ids[i]);
        bus->def = def;
        bus->parent = def->parent == NO_ID ? NULL : &buses->all[def->parent];
        bus->values[PROPERTY_VOLUME] = glide_resting(fmaxf(def->volume, SILENCE_DB));
        bus->values[PROPERTY_LOWPASS] = glide_resting(def->lowpass);
        bus->values[PROPERTY_HIGHPASS] = glide_resting(def->highpass);
        bus->mute = def->mute;
        bus->lowpass = ARENA_NEW(&engine->arena, struct filter, channels);
        bus->highpass = ARENA_NEW(&engine->arena, struct filter, channels);
        bus->buffer = mixer_buffer(engine, channels * engine->block);
        buses->follows |= def->dynamics.curve_count > 0 || def->dynamics.modulate;
    }
    buses->output = mixer_buffer(engine, channels * engine->block);
    buses->touched = true;
    buses_update(engine);
    buses->limiter = limiter_create(engine->rate, channels, model->limiter_ceiling);
    return buses->limiter != NULL;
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
    float target = voicing_gain(&voicing);
    if (target != bus->target)
        bus->ramp_blocks = MAX(bus->ramp_blocks, blocks);
    bus->target = target;
    if (!bus->sounding)
        bus->gain = target;
    for (uint32_t i = 0; i < engine->mixer.speakers.count; i++) {
        filter_tune(&engine->mixer.filters, &bus->lowpass[i], FILTER_LOWPASS,
                    voicing.values[PROPERTY_LOWPASS], !bus->sounding);
        filter_tune(&engine->mixer.filters, &bus->highpass[i], FILTER_HIGHPASS,
                    voicing.values[PROPERTY_HIGHPASS], !bus->sounding);
    }
}

static void tell_plays(struct engine *engine, struct bus *bus, bool any_solo)
{
    bus->chain_gain = fminf(bus->target * (bus->parent ? bus->parent->chain_gain : 1), GAIN_MAX);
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

float *bus_input(const struct engine *engine, struct bus *bus)
{
    if (!bus->fed)
        memset(bus->buffer, 0, engine->mixer.speakers.count * engine->block * sizeof(float));
    bus->fed = true;
    return bus->buffer;
}

static bool rings(const struct engine *engine, const struct bus *bus)
{
    for (uint32_t i = 0; i < engine->mixer.speakers.count; i++) {
        if (filter_rings(&bus->lowpass[i]) || filter_rings(&bus->highpass[i]))
            return true;
    }
    return false;
}

static void run_filters(struct engine *engine, struct bus *bus, struct filter *filters,
                        enum filter_type type)
{
    struct filter_job jobs[ENGINE_MAX_CHANNELS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < engine->mixer.speakers.count; i++) {
        if (filter_is_on(&filters[i]))
            jobs[count++] = (struct filter_job){&filters[i], bus->buffer + i * engine->block};
    }
    if (count)
        filter_run(&engine->mixer.filters, type, jobs, count);
}

/* Holds samples to a level that no gain or filter further on can take to infinity. */
static void contain(float *samples, uint32_t count)
{
    const float limit = 1e12f;
    for (uint32_t at = 0; at < count; at += BLOCK_GRAIN) {
        float *grain = samples + at;
        for (int i = 0; i < BLOCK_GRAIN; i++)
            grain[i] = fabsf(grain[i]) <= limit ? grain[i] : 0;
    }
}

static void render_bus(struct engine *engine, struct bus *bus)
{
    uint32_t block = engine->block, channels = engine->mixer.speakers.count;
    contain(bus_input(engine, bus), channels * block);
    run_filters(engine, bus, bus->lowpass, FILTER_LOWPASS);
    run_filters(engine, bus, bus->highpass, FILTER_HIGHPASS);

    float *out = bus->parent ? bus_input(engine, bus->parent) : engine->buses.output;
    float change = (bus->target - bus->gain) / (float)MAX(bus->ramp_blocks, 1);
    for (uint32_t i = 0; i < channels; i++) {
        struct tap tap = {out + i * block, bus->gain, change / (float)block};
        engine->mixer.kernels->mix(bus->buffer + i * block, &tap, 1, block, NULL);
    }
    bus->gain = bus->ramp_blocks > 1 ? bus->gain + change : bus->target;
    bus->ramp_blocks -= bus->ramp_blocks > 0;
}

void buses_render(struct engine *engine, float *interleaved)
{
    struct buses *buses = &engine->buses;
    memset(buses->output, 0, engine->mixer.speakers.count * engine->block * sizeof(float));
    for (uint32_t i = 0; i < engine->model->bus_order.count; i++) {
        struct bus *bus = bus_in_order(engine, i);
        bus->sounding = bus->fed || (bus->sounding && rings(engine, bus));
        if (bus->sounding) {
            render_bus(engine, bus);
        } else {
            bus->gain = bus->target;
            bus->ramp_blocks = 0;
        }
        bus->fed = false;
    }
    limiter_run(buses->limiter, buses->output, interleaved, engine->block);
}
