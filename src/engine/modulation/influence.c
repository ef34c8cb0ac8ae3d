#include "engine/modulation/influence.h"

#include "engine/modulation/rerouting.h"
#include "engine/state.h"

static const struct influence no_influence = {1, 0, LOWPASS_OFF, HIGHPASS_OFF, false};

/* The modulators of one destination, as they are gathered from a node upwards. */
struct gathering {
    struct engine *engine;
    struct play *play; /* NULL for a bus */
    struct listing *ledger;
    struct influence influence;

    enum property property;
    uint64_t serial;
    float n;
};

static void begin_property(struct gathering *gathering, enum property property)
{
    gathering->property = property;
    gathering->serial = ++gathering->engine->modulation.gatherings;
    gathering->n = built_in_kinds[property].neutral;
}

/* Each counts once. Returns false if the routing shuts out all that lie above it. */
static bool gather(struct gathering *gathering, const struct routing *routings)
{
    if (!routings)
        return true;
    const struct routing *routing = &routings[gathering->property];
    for (uint32_t i = 0; i < routing->count; i++) {
        uint32_t id = routing->modulators[i];
        struct modulator *modulator = &gathering->engine->modulation.modulators[id];
        if (modulator->gathered_in == gathering->serial || modulator->absent)
            continue;
        modulator->gathered_in = gathering->serial;
        bool held = modulator->holds && gathering->play;
        float n = held ? patch_value(gathering->engine, id, gathering->play) : modulator->n;
        gathering->influence.held |= held;
        gathering->n = kind_mix(&built_in_kinds[gathering->property], gathering->n, n);
        if (gathering->ledger && gathering->property == PROPERTY_VOLUME)
            ledger_note(gathering->ledger, db_from_gain(n), CAUSE_MODULATOR, id);
    }
    return !routing->replaces;
}

static void end_property(struct gathering *gathering)
{
    struct influence *influence = &gathering->influence;
    const struct kind *kind = &built_in_kinds[gathering->property];
    if (gathering->n == kind->neutral)
        return;
    if (gathering->property == PROPERTY_VOLUME)
        influence->gain = gathering->n;
    else if (gathering->property == PROPERTY_PITCH)
        influence->semitones = kind_to_units(kind, gathering->n);
    else if (gathering->property == PROPERTY_LOWPASS)
        influence->lowpass = kind_to_units(kind, gathering->n);
    else
        influence->highpass = kind_to_units(kind, gathering->n);
}

static struct gathering gathering_for(struct engine *engine, struct play *play,
                                      struct listing *ledger)
{
    return (struct gathering){engine, play, ledger, .influence = no_influence};
}

static void gather_upwards(struct gathering *gathering, const struct node *node)
{
    const struct routing *of_client = rerouting_routings(node->play->rerouting);
    for (; node; node = node->parent) {
        /* To a client, the set at the event's root is the inherited one. */
        bool is_root = node->def == node->play->event->root && node->depth == 0;
        if ((is_root && !gather(gathering, of_client)) ||
            !gather(gathering, node->def->inputs.modulate))
            return;
    }
}

struct influence influence_on_node(const struct node *node, struct listing *ledger)
{
    if (!play_is_modulated(node->play))
        return no_influence;
    struct gathering gathering = gathering_for(node->play->engine, node->play, ledger);
    for (enum property property = 0; property < MODULATED_COUNT; property++) {
        begin_property(&gathering, property);
        gather_upwards(&gathering, node);
        end_property(&gathering);
    }
    return gathering.influence;
}

struct influence influence_on_bus(struct engine *engine, const struct bus *bus,
                                  struct listing *ledger)
{
    struct gathering gathering = gathering_for(engine, NULL, ledger);
    for (enum property property = 0; property < MODULATED_COUNT; property++) {
        begin_property(&gathering, property);
        if (gather(&gathering, rerouting_routings(bus->rerouting)))
            gather(&gathering, bus->def->inputs.modulate);
        end_property(&gathering);
    }
    return gathering.influence;
}

static bool has_only_its_event_s(const struct node *node)
{
    for (; node->depth > 0; node = node->parent) {
        if (node->def->inputs.modulate)
            return false;
    }
    return node->play->event->modulated && !node->play->rerouting;
}

struct influence influence_on_clip(const struct node *node)
{
    if (!has_only_its_event_s(node))
        return influence_on_node(node, NULL);
    const struct event_def *event = node->play->event;
    struct engine *engine = node->play->engine;
    struct shared_influence *shared = &engine->plays.events[event->id].shared;
    if (shared->event != event || shared->stamp != engine->modulation.changed ||
        shared->influence.held)
        *shared = (struct shared_influence){influence_on_node(node, NULL), event,
                                            engine->modulation.changed};
    return shared->influence;
}

float influence_expected_gain(struct play *play, const struct lineage *lineage)
{
    struct gathering gathering = gathering_for(play->engine, play, NULL);
    begin_property(&gathering, PROPERTY_VOLUME);
    while (lineage && gather(&gathering, lineage->routings))
        lineage = lineage->above;
    return gathering.n;
}

static bool names_a_bender(const struct node_def *def)
{
    return def && def->inputs.modulate && def->inputs.modulate[PROPERTY_PITCH].count > 0;
}

bool influence_bends(const struct play *play)
{
    return play->rerouting || names_a_bender(play->event->root) ||
           names_a_bender(play->event->classes);
}
