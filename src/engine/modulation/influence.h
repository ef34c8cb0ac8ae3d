/* Destinations: what the modulators in force do to a node or a bus. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "model/modulation.h"

struct bus;
struct engine;
struct event_def;
struct listing;
struct node;
struct play;

struct influence {
    float gain, semitones, lowpass, highpass;
    bool held; /* some of it is a play's own sample */
};

/* The latest on the root of one event. Most of its clips, in all its plays, have just that. */
struct shared_influence {
    struct influence influence;
    const struct event_def *event;
    uint64_t stamp;
};

/* One step of the way from a node that has not started up to its event's classes. */
struct lineage {
    const struct routing *routings;
    const struct lineage *above;
};

/* The ledger may be NULL. */
struct influence influence_on_node(const struct node *node, struct listing *ledger);
struct influence influence_on_bus(struct engine *engine, const struct bus *bus,
                                  struct listing *ledger);
/* The same for a clip, but worked out only once for all that share it. */
struct influence influence_on_clip(const struct node *node);
float influence_expected_gain(struct play *play, const struct lineage *lineage);

/* Whether any modulator may reach the pitch at its event's root. */
bool influence_bends(const struct play *play);
