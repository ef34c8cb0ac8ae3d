/* The buses and the connections between them. Each bus sums its input, runs it through its filters,
 * effects and volume, and passes it to its parent and its sends.
 *
 * A graph's shape never changes. To change it, build another off the audio thread, and let that
 * take over. Whatever the new graph lacks is then faded out. */
#pragma once

#include "mix/effect_chain.h"
#include "mix/meter.h"
#include "mix/rooms/room_slots.h"
#include "mix/signal/buffer.h"
#include "mix/signal/ramp.h"

enum { MIX_MASTER = 0, MIX_MAX_SENDS = 8 };

struct send_spec {
    uint32_t bus;
    float gain;
};

/* Describes a bus that is to be made. */
struct bus_spec {
    uint32_t id;
    uint32_t parent; /* The master has NO_BUS. */
    /* A removed bus is there only for the voices that still play on it. They stay as loud as they
     * were, though the bus now lies directly under the master. */
    bool is_removed;
    const struct send_spec *sends;
    const struct effect_spec *effects;
    uint32_t send_count, effect_count;
};

/* A removed send stays to fade out, and the connection to a former parent does so as a send. */
struct bus_send {
    struct mixer_bus *to;
    uint32_t to_id;
    uint32_t age;    /* This counts the graphs since the send was removed. */
    bool is_ordered; /* The graph's order has the receiver after the sender. */
    struct ramp gain;
};

/* A voice's send follows the volumes of its bus and of those above that, as far as the first that
 * the receiver is on or below. From there on, they act on the receiver's output. */
struct followed_gain {
    struct block_gain gain;
    bool has_begun;
};

struct mixer_bus {
    uint32_t id;
    struct mixer_bus *parent;
    uint32_t order_index, former_index; /* These are its indexes in the graph's two orders. */
    bool is_removed;
    bool keeps_effects; /* The owner sets this on a removed bus whose effects are still needed. */

    struct mix_input input;
    struct filter *lowpass, *highpass; /* There is one of each for each channel. */
    float lowpass_hz, highpass_hz;
    struct effect_chain effects;
    struct ramp volume;
    struct ramp to_parent;  /* This gain is 1, unless the bus has been moved or removed. */
    struct bus_send *sends; /* The sends of its spec come first, in their order. */
    uint32_t send_count;
    struct bus_output *output;
    struct meter meter;

    struct room_feed room_feed; /* The feed has no rows unless the graph has rooms. */
    struct followed_gain to_rooms;
};

struct graph_rooms {
    struct room_slots *slots;         /* This is NULL if the graph has no rooms. */
    struct room_slots **former_slots; /* These have been replaced, and fade out. */
    uint32_t former_count;
    struct mix_input output;
    uint32_t return_bus, former_return_bus;
    struct ramp return_share; /* The former return bus has the rest of the output. */
};

struct bus_graph {
    struct mix_format format;
    struct mixer_bus *buses;  /* They are indexed by id. */
    struct mixer_bus **order; /* Each bus comes before those that it feeds. */
    uint32_t count;
    struct bus_output *outputs;
    struct effect_context effect_context;
    struct graph_rooms rooms;
    uint32_t settling_blocks; /* Followed gains cross over from the graph before for this long. */

    /* No single order suits a graph that reverses the flow between two buses and the graph before
     * it. The buses run in the former order until the old connections have faded out. Meanwhile,
     * what would flow against that order goes straight to the master. Afterwards it crossfades to
     * its proper bus, by `reconnection`. */
    struct mixer_bus **former_order;
    uint32_t former_order_blocks;
    struct ramp reconnection;
};

/* bus_graph_setup.c builds a graph off the audio thread, with an arena that has `on_exhaustion`
 * set. Add a bus for every id below `count`, each before those that it feeds, and then finish.
 * `before` is the graph to be taken over from, or NULL. It must have no more buses than the new
 * one. */
void bus_graph_begin(struct bus_graph *graph, struct arena *arena, const struct mix_format *format,
                     uint32_t count);
struct mixer_bus *bus_graph_add(struct bus_graph *graph, struct arena *arena,
                                const struct bus_spec *spec, const struct bus_graph *before);
void bus_graph_finish(struct bus_graph *graph, struct arena *arena);
/* A graph that is all zeroes, or only partly built, may be freed too. */
void bus_graph_free(struct bus_graph *graph);

/* bus_takeover.c carries tails and ramps over, on the audio thread. The gains that the new graph's
 * sends have by then become the targets of their ramps. */
void bus_graph_take_over(struct bus_graph *graph, const struct bus_graph *before);

/* These two ramp over that many blocks. A silent bus takes new values at once, so that the first
 * sample of the next sound already has them. */
void mixer_bus_set(struct bus_graph *graph, struct mixer_bus *bus, float gain, float lowpass,
                   float highpass, uint32_t blocks);
void mixer_bus_set_send(struct mixer_bus *bus, uint32_t index, float gain, uint32_t blocks);

/* Returns NULL if the bus has no such send, not even a removed one. */
struct bus_send *mixer_bus_find_send(const struct mixer_bus *bus, uint32_t to);

/* Returns the gain from the bus's input to the master's, by way of its parents. */
float mixer_bus_gain_to_master(const struct mixer_bus *bus);

/* Returns whether `inner` is the bus itself, or lies below it. */
bool mixer_bus_contains(const struct mixer_bus *bus, const struct mixer_bus *inner);

/* Moves a followed gain on to this block, for a send from a voice on `bus`. */
void mixer_bus_follow(const struct bus_graph *graph, const struct mixer_bus *bus,
                      const struct mixer_bus *receiver, struct followed_gain *followed);

/* Runs every bus for the block that starts at `frame`, and returns the master's output. */
const float *bus_graph_render(struct bus_graph *graph, int64_t frame);

/* The rest is in bus_rooms.c. The first two are not for the audio thread. */

/* Gives a finished graph the rooms that ring in these slots, which it retains. A graph must have
 * rooms if the one before it has. */
void bus_graph_add_rooms(struct bus_graph *graph, struct arena *arena, struct room_slots *slots,
                         uint32_t return_bus, const struct bus_graph *before);
void bus_graph_free_rooms(struct bus_graph *graph);
void bus_graph_take_rooms_over(struct bus_graph *graph, const struct bus_graph *before);

/* Call the first before voices are added to the buses, and the second before the buses run. */
void bus_graph_begin_rooms(struct bus_graph *graph, const struct room_requests *requests,
                           bool at_once);
void bus_graph_render_rooms(struct bus_graph *graph);
