#include "engine/voicing.h"

#include "engine/heard.h"
#include "engine/modulation/influence.h"
#include "engine/state.h"

const struct voicing plain_voicing = {
    .values = {[PROPERTY_LOWPASS] = LOWPASS_OFF, [PROPERTY_HIGHPASS] = HIGHPASS_OFF},
    .scale = 1,
};

void ledger_note(struct listing *ledger, float db, enum cause cause, uint32_t source)
{
    if (db != 0 && ledger->cause_count < MAX_CAUSES)
        ledger->causes[ledger->cause_count++] = (struct level_cause){cause, source, db};
}

void voicing_scale(struct voicing *voicing, float gain, enum cause cause, uint32_t source)
{
    voicing->scale *= gain;
    if (voicing->ledger)
        ledger_note(voicing->ledger, db_from_gain(gain), cause, source);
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
        ledger_note(voicing->ledger, MAX(value, SILENCE_DB), cause, source);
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

static void combine_influence(struct voicing *voicing, struct influence influence)
{
    voicing->scale *= influence.gain;
    combine(voicing, PROPERTY_PITCH, influence.semitones, CAUSE_MODULATOR, NO_ID);
    combine(voicing, PROPERTY_LOWPASS, influence.lowpass, CAUSE_MODULATOR, NO_ID);
    combine(voicing, PROPERTY_HIGHPASS, influence.highpass, CAUSE_MODULATOR, NO_ID);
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
    for (uint32_t i = 0; i < def->inputs.curve_count; i++) {
        const struct property_curve *curve = &def->inputs.curves[i];
        combine_curve(voicing, curve, heard_value(node, curve->automation.parameter));
    }
    if (node->parent && node->parent->type->weigh)
        node->parent->type->weigh(node->parent, node->index, voicing);
}

struct voicing voicing_unmodulated(const struct node *node, const struct voicing *of_play)
{
    struct voicing voicing = *of_play;
    const struct event_def *event = node->play->event;
    for (const struct node *at = node; at && (at->parent || event->classes); at = at->parent)
        combine_node(&voicing, at);
    return voicing;
}

struct voicing voicing_of_node(const struct node *node, const struct voicing *of_play)
{
    struct voicing voicing = voicing_unmodulated(node, of_play);
    combine_influence(&voicing, influence_on_node(node, voicing.ledger));
    return voicing;
}

struct voicing voicing_of_bus(struct engine *engine, const struct bus *bus, struct listing *ledger)
{
    const struct property_inputs *inputs = &bus->def->inputs;
    struct voicing voicing = plain_voicing;
    voicing.ledger = ledger;
    combine_glides(&voicing, bus->values, engine->now, CAUSE_BUS, bus->def->id);
    if (bus->mute)
        voicing_scale(&voicing, 0, CAUSE_MUTE, bus->def->id);
    for (uint32_t i = 0; i < inputs->curve_count; i++) {
        const struct property_curve *curve = &inputs->curves[i];
        combine_curve(&voicing, curve,
                      engine->variables.globals[curve->automation.parameter].heard);
    }
    combine_influence(&voicing, influence_on_bus(engine, bus, ledger));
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
