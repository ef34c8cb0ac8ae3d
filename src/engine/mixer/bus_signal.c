/* The sound's way through the buses: filters, effects, volume, then the parent and the sends. */
#include <string.h>

#include "dsp/limiter.h"
#include "engine/state.h"

size_t bus_bytes(const struct engine *engine)
{
    return (size_t)engine->mixer.speakers.count * engine->block * sizeof(float);
}

float *input_open(const struct engine *engine, struct input *input)
{
    if (!input->fed)
        memset(input->samples, 0, bus_bytes(engine));
    input->fed = true;
    return input->samples;
}

void input_contain(const struct engine *engine, struct input *input)
{
    const float limit = 1e12f;
    float *end = input->samples + engine->mixer.speakers.count * engine->block;
    for (float *grain = input->samples; grain < end; grain += SUBBLOCK) {
        for (int i = 0; i < SUBBLOCK; i++)
            grain[i] = fabsf(grain[i]) <= limit ? grain[i] : 0;
    }
}

static struct mix_target tap_into(const struct engine *engine, struct input *input, uint32_t output,
                                  float from, float to)
{
    return (struct mix_target){input_open(engine, input) + output * engine->block, from,
                               (to - from) / (float)engine->block};
}

uint32_t outlet_taps(struct engine *engine, const struct outlet *outlet, uint32_t output,
                     float from, float to, struct mix_target *taps)
{
    uint32_t count = 0;
    taps[count++] = tap_into(engine, outlet->input, output, from, to);
    for (uint32_t i = 0; i < outlet->send_count; i++) {
        float gain = gain_from_db(outlet->sends[i].level);
        if (gain > 0)
            taps[count++] =
                tap_into(engine, &engine->buses.all[outlet->sends[i].bus].input, output,
                         from * gain * outlet->bus->sent_from, to * gain * outlet->bus->sent_to);
    }
    struct halls *halls = &engine->rooms->halls;
    if (outlet->reverberates && halls->listening)
        taps[count++] = tap_into(engine, &halls->input, output, from * outlet->bus->sent_from,
                                 to * outlet->bus->sent_to);
    return count;
}

void buses_begin_block(struct engine *engine)
{
    for (uint32_t i = engine->buses.count; i-- > 0;) {
        struct bus *bus = engine->buses.order[i];
        if (!bus->parent) {
            bus->sent_from = bus->sent_to = 1;
            continue;
        }
        float from = bus->parent->sent_from * bus->to_parent.gain + bus->sent_by_former.gain;
        ramp_advance(&bus->sent_by_former);
        float to = bus->parent->sent_to * ramp_next(&bus->to_parent) + bus->sent_by_former.gain;
        bus->sent_from = MIN(from * bus->volume.gain, GAIN_MAX);
        bus->sent_to = MIN(to * ramp_next(&bus->volume), GAIN_MAX);
    }
}

static bool rings(const struct engine *engine, const struct bus *bus)
{
    for (uint32_t i = 0; i < engine->mixer.speakers.count; i++) {
        if (filter_rings(&bus->lowpass[i]) || filter_rings(&bus->highpass[i]))
            return true;
    }
    return rack_rings(&bus->rack);
}

static void run_filters(struct engine *engine, float *samples, struct filter *filters,
                        enum filter_type type)
{
    struct filter_job jobs[ENGINE_MAX_CHANNELS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < engine->mixer.speakers.count; i++) {
        if (filter_is_on(&filters[i]))
            jobs[count++] = (struct filter_job){&filters[i], samples + i * engine->block};
    }
    if (count)
        filter_run(&engine->mixer.filters, type, jobs, count);
}

void input_add(const struct engine *engine, const float *samples, struct input *input, float from,
               float to)
{
    for (uint32_t i = 0; i < engine->mixer.speakers.count && (from != 0 || to != 0); i++) {
        struct mix_target tap = tap_into(engine, input, i, from, to);
        engine->mixer.kernels->mix(samples + i * engine->block, &tap, 1, engine->block, NULL);
    }
}

static void pass_on(const struct engine *engine, const struct bus *bus, struct bus *to,
                    struct ramp *ramp)
{
    const struct buses *buses = &engine->buses;
    float from = ramp->gain, until = ramp_next(ramp);
    ramp_advance(ramp);
    if (buses->reconnection.gain < 1 && to->former_rank < bus->former_rank) {
        float gain = bus_gain_to_master(to);
        float share = buses->reconnection.gain, next_share = ramp_next(&buses->reconnection);
        input_add(engine, bus->output, &buses->all[MASTER_BUS].input, from * gain * (1 - share),
                  until * gain * (1 - next_share));
        from *= share;
        until *= next_share;
    }
    input_add(engine, bus->output, &to->input, from, until);
}

static void render_bus(struct engine *engine, struct bus *bus, bool wakes)
{
    float *samples = input_open(engine, &bus->input);
    input_contain(engine, &bus->input);
    run_filters(engine, samples, bus->lowpass, FILTER_LOWPASS);
    run_filters(engine, samples, bus->highpass, FILTER_HIGHPASS);
    rack_run(engine, &bus->rack, samples, NULL, wakes);

    struct input output = {bus->output, false};
    input_open(engine, &output);
    input_add(engine, samples, &output, bus->volume.gain, ramp_next(&bus->volume));
    if (bus->rack.count > 0)
        input_contain(engine, &output);
    bus->peak = meter_feed(engine, &bus->meter, bus->output);
    if (bus->parent)
        pass_on(engine, bus, bus->parent, &bus->to_parent);
    for (uint32_t i = 0; i < bus->send_count; i++)
        pass_on(engine, bus, bus->sends[i].to, &bus->sends[i].ramp);
    ramp_advance(&bus->volume);
    bus->input.fed = false;
}

static void fall_silent(struct bus *bus)
{
    bus->sounding = false;
    bus->peak = 0;
    ramp_finish(&bus->volume);
    ramp_finish(&bus->to_parent);
    ramp_finish(&bus->sent_by_former);
    for (uint32_t i = 0; i < bus->send_count; i++)
        ramp_finish(&bus->sends[i].ramp);
}

void buses_render(struct engine *engine, float *interleaved)
{
    struct buses *buses = &engine->buses;
    struct bus **order = buses->former_blocks > 0 ? buses->former_order : buses->order;
    if (buses->former_blocks > 0)
        buses->former_blocks--;
    else
        ramp_aim(&buses->reconnection, 1, engine->refresh.jump_blocks);
    for (uint32_t i = 0; i < buses->count; i++) {
        struct bus *bus = order[i];
        if (bus->input.fed || (bus->sounding && rings(engine, bus))) {
            render_bus(engine, bus, !bus->sounding);
            bus->sounding = true;
            continue;
        }
        if (bus->sounding)
            fall_silent(bus);
        rack_idle(engine, &bus->rack);
    }
    ramp_advance(&buses->reconnection);
    const struct bus *master = &buses->all[MASTER_BUS];
    limiter_run(engine->mixer.limiter, master->sounding ? master->output : buses->silence,
                interleaved, engine->block);
}
