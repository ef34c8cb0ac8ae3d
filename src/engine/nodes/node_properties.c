#include "engine/nodes/node_properties.h"

#include <string.h>

#include "engine/modulation/modulation_sum.h"
#include "engine/nodes/node_inputs.h"
#include "model/ranges.h"

#define MOST_DETUNE_SEMITONES 0.09f

/* Modulation */

static void add_routings_upwards(struct modulation_sum *sum, const struct node *node)
{
    const struct routing *of_client = client_routings(node->play->settings.routing);
    for (; node; node = node->parent) {
        /* A client's routing acts as a child of the event's root would. */
        bool is_root = node->def == node->play->event->root && node->depth == 0;
        if ((is_root && !modulation_sum_add(sum, of_client)) ||
            !modulation_sum_add(sum, node->def->inputs.modulate))
            return;
    }
}

struct modulation node_modulation(const struct node *node, struct listing *explanation)
{
    struct play *play = node->play;
    if (!play_is_modulated(play))
        return no_modulation;
    struct modulation_sum sum =
        modulation_sum_create(&play->world->modulators, &play->samples, explanation);
    for (enum property property = 0; property < MODULATED_COUNT; property++) {
        modulation_sum_begin(&sum, property);
        add_routings_upwards(&sum, node);
        modulation_sum_end(&sum);
    }
    return sum.result;
}

static bool has_only_the_modulators_of_its_event(const struct node *node)
{
    for (; node->depth > 0; node = node->parent) {
        if (node->def->inputs.modulate)
            return false;
    }
    return !node->play->settings.routing;
}

struct modulation node_modulation_shared(const struct node *node)
{
    const struct play *play = node->play;
    if (!play->event->modulated || !has_only_the_modulators_of_its_event(node))
        return node_modulation(node, NULL);
    struct shared_modulation *shared = &play->plays->events[play->event->id].shared;
    uint64_t stamp = play->world->changes.stamps[CHANGED_MODULATOR];
    if (shared->event != play->event || shared->stamp != stamp || shared->modulation.is_per_play)
        *shared = (struct shared_modulation){node_modulation(node, NULL), play->event, stamp};
    return shared->modulation;
}

static bool modulates_pitch(const struct node_def *def)
{
    return def && def->inputs.modulate && def->inputs.modulate[PROPERTY_PITCH].count > 0;
}

bool play_pitch_is_modulated(const struct play *play)
{
    return play->settings.routing || modulates_pitch(play->event->root) ||
           modulates_pitch(play->event->classes);
}

/* Properties */

/* Each copy is detuned by another amount, so that no comb filter between them stands still. */
struct properties copy_properties(const struct node *copy, struct properties of_play)
{
    if (copy->index > 0) {
        float scattered = copy->index * 0.7548777f;
        of_play.values[PROPERTY_PITCH] +=
            MOST_DETUNE_SEMITONES * (2 * (scattered - floorf(scattered)) - 1);
    }
    return of_play;
}

const struct event_fader *node_first_fader(const struct node *node)
{
    const struct node *above = node->parent;
    if (!above || !node_has_own_def(node) || node_with_ranges(node->def) != node->def)
        return NULL;
    if (above->parent && node_with_ranges(above->def) != above->def)
        above = above->parent;
    if (above->parent && above->gated)
        above = above->parent;
    const struct event_faders *faders = &node->play->world->faders;
    if (!above->parent)
        return event_faders_first(faders, node->play->event);
    return above->def->kind == NODE_EVENT ? event_faders_first(faders, above->def->reference.event)
                                          : NULL;
}

/* Returns the node's drawn values as its faders have moved them. They may be put in `moved`. */
static const float *values_under_faders(const struct node *node, float moved[PROPERTY_COUNT])
{
    const struct event_fader *fader = node_first_fader(node);
    if (!fader)
        return node->drawn.values;
    memcpy(moved, node->drawn.values, sizeof node->drawn.values);
    for (; fader; fader = event_fader_next(fader)) {
        enum property property = fader->property;
        moved[property] =
            (float)range_move_value(node_range(node->def, property), property, moved[property],
                                    glide_at(&fader->glide, node->play->world->clock.now));
    }
    return moved;
}

static void add_node(struct properties *properties, const struct node *node)
{
    const struct node_def *def = node->def;
    enum cause cause = node->parent ? CAUSE_NODE : CAUSE_CLASS;
    float moved[PROPERTY_COUNT];
    const float *drawn = event_faders_exist(&node->play->world->faders)
                             ? values_under_faders(node, moved)
                             : node->drawn.values;
    properties_add(properties, PROPERTY_VOLUME, drawn[PROPERTY_VOLUME], cause, node->depth);
    properties_add(properties, PROPERTY_PITCH, drawn[PROPERTY_PITCH], cause, NO_ID);
    properties_add(properties, PROPERTY_PAN, drawn[PROPERTY_PAN], cause, NO_ID);
    properties_add(properties, PROPERTY_LOWPASS, drawn[PROPERTY_LOWPASS], cause, NO_ID);
    properties_add(properties, PROPERTY_HIGHPASS, drawn[PROPERTY_HIGHPASS], cause, NO_ID);
    for (uint32_t i = 0; i < def->inputs.curve_count; i++) {
        const struct property_curve *curve = &def->inputs.curves[i];
        properties_add_curve(properties, curve, node_parameter(node, curve->automation.parameter));
    }
    if (node->parent && node->parent->type->add_child_properties)
        node->parent->type->add_child_properties(node->parent, node->index, properties);
}

/* The top node stands for the event's classes, so it adds nothing if there are none. */
struct properties node_properties_unmodulated(const struct node *node,
                                              const struct properties *above)
{
    struct properties properties = *above;
    const struct event_def *event = node->play->event;
    for (const struct node *at = node; at && (at->parent || event->classes); at = at->parent)
        add_node(&properties, at);
    return properties;
}

struct properties node_properties(const struct node *node, const struct properties *above)
{
    struct properties properties = node_properties_unmodulated(node, above);
    properties_add_modulation(&properties, node_modulation(node, properties.explanation));
    return properties;
}

void node_sound_now(const struct node *node, struct properties *properties,
                    struct placement *placement)
{
    struct play *play = node->play;
    const struct node *copy = node;
    while (copy->parent->parent)
        copy = copy->parent;
    world_update(play->world);
    play_parameters_catch_up(play);
    struct properties of_copy = copy_properties(copy, play_properties(play, NULL));
    *properties = node_properties(node, &of_copy);
    *placement = play_placement(play, node_part(node));
}
