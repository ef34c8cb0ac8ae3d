#include "mix/bus_graph.h"

#include <math.h>

#include "base/macros.h"

void mixer_bus_set(struct bus_graph *graph, struct mixer_bus *bus, float gain, float lowpass,
                   float highpass, uint32_t blocks)
{
    const struct mix_format *format = &graph->format;
    bool at_once = !bus->output->is_sounding;
    ramp_to(&bus->volume, gain, at_once ? 0 : blocks);
    bus->lowpass_hz = lowpass;
    bus->highpass_hz = highpass;
    for (uint32_t i = 0; i < format->channels; i++) {
        filter_tune(&format->filters, &bus->lowpass[i], FILTER_LOWPASS, lowpass, at_once);
        filter_tune(&format->filters, &bus->highpass[i], FILTER_HIGHPASS, highpass, at_once);
    }
}

void mixer_bus_set_send(struct mixer_bus *bus, uint32_t index, float gain, uint32_t blocks)
{
    ramp_to(&bus->sends[index].gain, gain, bus->output->is_sounding ? blocks : 0);
}

struct bus_send *mixer_bus_find_send(const struct mixer_bus *bus, uint32_t to)
{
    for (uint32_t i = 0; i < bus->send_count; i++) {
        if (bus->sends[i].to_id == to)
            return &bus->sends[i];
    }
    return NULL;
}

float mixer_bus_gain_to_master(const struct mixer_bus *bus)
{
    float gain = 1;
    for (; bus->parent; bus = bus->parent)
        gain = fminf(gain * bus->volume.gain * bus->to_parent.target, GAIN_MAX);
    return gain;
}

bool mixer_bus_contains(const struct mixer_bus *bus, const struct mixer_bus *inner)
{
    while (inner && inner != bus)
        inner = inner->parent;
    return inner != NULL;
}

void mixer_bus_follow(const struct bus_graph *graph, const struct mixer_bus *bus,
                      const struct mixer_bus *receiver, struct followed_gain *followed)
{
    struct block_gain gain = {1, 1};
    for (; !mixer_bus_contains(bus, receiver); bus = bus->parent) {
        gain.from = MIN(gain.from * bus->volume.gain * bus->to_parent.target, GAIN_MAX);
        gain.to = MIN(gain.to * ramp_next(&bus->volume) * bus->to_parent.target, GAIN_MAX);
    }
    if (followed->has_begun) {
        gain.from = followed->gain.to;
        gain.to = ramp_next(&(struct ramp){gain.from, gain.to, graph->settling_blocks});
    }
    *followed = (struct followed_gain){gain, true};
}

static bool has_tail(const struct mix_format *format, const struct mixer_bus *bus)
{
    for (uint32_t i = 0; i < format->channels; i++) {
        if (filter_rings(&bus->lowpass[i]) || filter_rings(&bus->highpass[i]))
            return true;
    }
    return effect_chain_has_tail(&bus->effects);
}

static void send_output(struct bus_graph *graph, const struct mixer_bus *bus,
                        struct mixer_bus *receiver, struct ramp *ramp)
{
    float from = ramp->gain, to = ramp_next(ramp);
    ramp_advance(ramp);
    if (graph->reconnection.gain < 1 && receiver->former_index < bus->former_index) {
        float gain = mixer_bus_gain_to_master(receiver);
        float share = graph->reconnection.gain, next_share = ramp_next(&graph->reconnection);
        input_add(&graph->format, &graph->buses[MIX_MASTER].input, bus->output->samples,
                  from * gain * (1 - share), to * gain * (1 - next_share));
        from *= share;
        to *= next_share;
    }
    input_add(&graph->format, &receiver->input, bus->output->samples, from, to);
}

static void render_bus(struct bus_graph *graph, struct mixer_bus *bus, int64_t frame)
{
    const struct mix_format *format = &graph->format;
    float *samples = input_open(format, &bus->input);
    input_remove_overflow(format, &bus->input);
    buffer_filter(format, samples, bus->lowpass, format->channels, FILTER_LOWPASS);
    buffer_filter(format, samples, bus->highpass, format->channels, FILTER_HIGHPASS);
    effect_chain_run(&bus->effects, &graph->effect_context, samples, !bus->output->is_sounding);

    struct mix_input output = {bus->output->samples, false};
    input_open(format, &output);
    input_add(format, &output, samples, bus->volume.gain, ramp_next(&bus->volume));
    if (bus->effects.count > 0)
        input_remove_overflow(format, &output);
    bus->output->peak = meter_feed(&bus->meter, format, frame, output.samples);

    if (bus->parent)
        send_output(graph, bus, bus->parent, &bus->to_parent);
    for (uint32_t i = 0; i < bus->send_count; i++)
        send_output(graph, bus, bus->sends[i].to, &bus->sends[i].gain);
    ramp_advance(&bus->volume);
    bus->input.has_signal = false;
    bus->output->is_sounding = true;
}

static void fall_silent(struct mixer_bus *bus)
{
    bus->output->is_sounding = false;
    bus->output->peak = 0;
    ramp_finish(&bus->volume);
    ramp_finish(&bus->to_parent);
    for (uint32_t i = 0; i < bus->send_count; i++)
        ramp_finish(&bus->sends[i].gain);
}

const float *bus_graph_render(struct bus_graph *graph, int64_t frame)
{
    struct mixer_bus *master = &graph->buses[MIX_MASTER];
    graph->settling_blocks -= graph->settling_blocks > 0;
    struct mixer_bus **order = graph->former_order_blocks > 0 ? graph->former_order : graph->order;
    if (graph->former_order_blocks > 0)
        graph->former_order_blocks--;
    else
        ramp_to(&graph->reconnection, 1, graph->format.crossfade_blocks);
    for (uint32_t i = 0; i < graph->count; i++) {
        struct mixer_bus *bus = order[i];
        if (bus->input.has_signal || (bus->output->is_sounding && has_tail(&graph->format, bus))) {
            render_bus(graph, bus, frame);
            continue;
        }
        if (bus->output->is_sounding)
            fall_silent(bus);
        effect_chain_run_idle(&bus->effects, &graph->effect_context);
    }
    ramp_advance(&graph->reconnection);
    return master->output->is_sounding ? master->output->samples : graph->effect_context.silence;
}
