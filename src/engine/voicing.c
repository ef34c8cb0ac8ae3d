#include "engine/voicing.h"

#include "engine/heard.h"
#include "engine/modulation/rerouting.h"
#include "engine/state.h"

const struct voicing plain_voicing = {
    .values = {[PROPERTY_LOWPASS] = LOWPASS_OFF, [PROPERTY_HIGHPASS] = HIGHPASS_OFF},
    .scale = 1,
};

static void note(const struct voicing *voicing, float db, enum cause cause, uint32_t source)
{
    struct listing *ledger = voicing->ledger;
    if (db != 0 && ledger->cause_count < MAX_CAUSES)
        ledger->causes[ledger->cause_count++] = (struct level_cause){cause, source, db};
}

void voicing_scale(struct voicing *voicing, float gain, enum cause cause, uint32_t source)
{
    voicing->scale *= gain;
    if (voicing->ledger)
        note(voicing, db_from_gain(gain), cause, source);
}

static inline void combine(struct voicing *voicing, enum property property, float value,
                           enum cause cause, uint32_t source)
{
    float *total = &voicing->values[property];
    if (property == PROPERTY_LOWPASS)
        *total = MIN(*total, value);
    else if (property == PROPERTY_HIGHPASS)
        *total = MAX(*total, value);
    else if (property == PROPERTY_VOLUME && value <= SILENCE_DB)
        voicing->scale = 0; /* no boost elsewhere brings silence back */
    else
        *total += value;
    if (property == PROPERTY_VOLUME && voicing->ledger)
        note(voicing, MAX(value, SILENCE_DB), cause, source);
}

static void combine_glides(struct voicing *voicing, const struct glide *glides, double now,
                           enum cause cause, uint32_t source)
{
    for (enum property property = 0; property < PROPERTY_COUNT; property++)
        combine(voicing, property, glide_at(&glides[property], now), cause, source);
}

static void combine_curve(struct voicing *voicing, const struct property_curve *curve, float x)
{
    combine(voicing, curve->property, curve_at(&curve->automation.curve, x), CAUSE_CURVE,
            curve->automation.parameter);
}

/* The modulators of one destination, as they are gathered from a node upwards. */
struct gathering {
    struct play *play; /* NULL for a bus */
    enum property property;
    uint64_t serial;
    float n;
    bool any;
};

static struct gathering gathering_start(struct engine *engine, struct play *play,
                                        enum property property)
{
    return (struct gathering){play, property, ++engine->modulation.gatherings,
                              built_in_kinds[property].neutral, false};
}

/* Each counts once. Returns false if the routing shuts out all that lie above it. */
static bool gather(struct engine *engine, struct voicing *voicing, struct gathering *gathering,
                   const struct routing *routings)
{
    if (!routings)
        return true;
    const struct routing *routing = &routings[gathering->property];
    for (uint32_t i = 0; i < routing->count; i++) {
        uint32_t id = routing->modulators[i];
        struct modulator *modulator = &engine->modulation.modulators[id];
        if (modulator->gathered_in == gathering->serial || modulator->absent)
            continue;
        modulator->gathered_in = gathering->serial;
        float n = modulator->holds && gathering->play ? patch_value(engine, id, gathering->play)
                                                      : modulator->n;
        if (gathering->property == PROPERTY_VOLUME) {
            voicing_scale(voicing, n, CAUSE_MODULATOR, id);
        } else {
            gathering->n = kind_mix(&built_in_kinds[gathering->property], gathering->n, n);
            gathering->any = true;
        }
    }
    return !routing->replaces;
}

static const struct routing *routings_of(const struct rerouting *rerouting)
{
    return rerouting ? rerouting->routings : NULL;
}

static void gathering_end(struct voicing *voicing, const struct gathering *gathering)
{
    const struct kind *kind = &built_in_kinds[gathering->property];
    if (gathering->any)
        combine(voicing, gathering->property, kind_to_units(kind, gathering->n), CAUSE_MODULATOR,
                NO_ID);
}

struct voicing voicing_of_play(const struct play *play, struct listing *ledger)
{
    struct voicing voicing = plain_voicing;
    voicing.ledger = ledger;
    combine_glides(&voicing, play->values, play_now(play), CAUSE_PLAY, NO_ID);
    const struct emitter *emitter = play->emitter;
    if (emitter) {
        double now = play->engine->now;
        combine(&voicing, PROPERTY_VOLUME, glide_at(&emitter->volume, now), CAUSE_EMITTER, NO_ID);
        combine(&voicing, PROPERTY_LOWPASS, glide_at(&emitter->lowpass, now), CAUSE_EMITTER, NO_ID);
    }
    return voicing;
}

static void combine_node(struct voicing *voicing, const struct node *node)
{
    const struct node_def *def = node->def;
    enum cause cause = node->parent ? CAUSE_NODE : CAUSE_CLASS;
    combine(voicing, PROPERTY_VOLUME, node->drawn.volume, cause, node->depth);
    combine(voicing, PROPERTY_PITCH, node->drawn.pitch, cause, NO_ID);
    combine(voicing, PROPERTY_PAN, def->pan, cause, NO_ID);
    combine(voicing, PROPERTY_LOWPASS, def->lowpass, cause, NO_ID);
    combine(voicing, PROPERTY_HIGHPASS, def->highpass, cause, NO_ID);
    for (uint32_t i = 0; i < def->dynamics.curve_count; i++) {
        const struct property_curve *curve = &def->dynamics.curves[i];
        combine_curve(voicing, curve, heard_value(node, curve->automation.parameter));
    }
    if (node->parent && node->parent->type->weigh)
        node->parent->type->weigh(node->parent, node->index, voicing);
}

static void modulate_node(struct voicing *voicing, const struct node *node, enum property property)
{
    struct engine *engine = node->play->engine;
    struct gathering gathering = gathering_start(engine, node->play, property);
    const struct routing *of_client = routings_of(node->play->rerouting);
    for (; node; node = node->parent) {
        /* To a client, the set at the event's root is the inherited one. */
        bool is_root = node->def == node->play->event->root && node->depth == 0;
        if ((is_root && !gather(engine, voicing, &gathering, of_client)) ||
            !gather(engine, voicing, &gathering, node->def->dynamics.modulate))
            break;
    }
    gathering_end(voicing, &gathering);
}

struct voicing voicing_of_node(const struct node *node, const struct voicing *of_play)
{
    struct voicing voicing = *of_play;
    const struct event_def *event = node->play->event;
    for (const struct node *at = node; at && (at->parent || event->classes); at = at->parent)
        combine_node(&voicing, at);
    for (enum property property = 0; play_is_modulated(node->play) && property < MODULATED_COUNT;
         property++)
        modulate_node(&voicing, node, property);
    return voicing;
}

struct voicing voicing_of_bus(struct engine *engine, const struct bus *bus, struct listing *ledger)
{
    const struct dynamics *dynamics = &bus->def->dynamics;
    struct voicing voicing = plain_voicing;
    voicing.ledger = ledger;
    combine_glides(&voicing, bus->values, engine->now, CAUSE_BUS, bus->def->id);
    if (bus->mute)
        voicing_scale(&voicing, 0, CAUSE_MUTE, bus->def->id);
    for (uint32_t i = 0; i < dynamics->curve_count; i++) {
        const struct property_curve *curve = &dynamics->curves[i];
        combine_curve(&voicing, curve,
                      engine->variables.globals[curve->automation.parameter].heard);
    }
    for (enum property property = 0; property < MODULATED_COUNT; property++) {
        struct gathering gathering = gathering_start(engine, NULL, property);
        if (gather(engine, &voicing, &gathering, routings_of(bus->rerouting)))
            gather(engine, &voicing, &gathering, dynamics->modulate);
        gathering_end(&voicing, &gathering);
    }
    return voicing;
}

float voicing_gain(const struct voicing *voicing)
{
    float gain = gain_from_db(voicing->values[PROPERTY_VOLUME]);
    return MIN(gain, GAIN_MAX) * voicing->scale;
}

float voicing_semitones(const struct voicing *voicing)
{
    return clampf(voicing->values[PROPERTY_PITCH], -PITCH_LIMIT, PITCH_LIMIT);
}
