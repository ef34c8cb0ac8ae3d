#include "engine/playback/estimate.h"

#include "engine/modulation/modulation_sum.h"
#include "engine/nodes/fade_level.h"
#include "engine/nodes/node_properties.h"
#include "model/ranges.h"

/* Only this many nodes of a large tree are looked at. */
enum { MOST_VISITS = 32 };

/* The routings from a node that has not started up to its event's classes. */
struct routing_chain {
    const struct routing *routings;
    const struct routing_chain *above;
};

static float modulated_gain(struct play *play, const struct routing_chain *chain)
{
    struct modulation_sum sum =
        modulation_sum_create(&play->world->modulators, &play->samples, NULL);
    modulation_sum_begin(&sum, PROPERTY_VOLUME);
    while (chain && modulation_sum_add(&sum, chain->routings))
        chain = chain->above;
    modulation_sum_end(&sum);
    return sum.result.gain;
}

/* `event` is the nearest event at or above the node. */
static float own_gain(const struct play *play, const struct node_def *def,
                      const struct event_def *event)
{
    const struct property_inputs *inputs = &def->inputs;
    float db = (float)def->volume.high;
    if (event->root && def == node_with_ranges(event->root))
        db = event_faders_foresee(&play->world->faders, event, PROPERTY_VOLUME, db);
    float gain = gain_from_db(db);
    for (uint32_t i = 0; i < inputs->curve_count; i++) {
        const struct automation *curve = &inputs->curves[i].automation;
        const struct play_parameter *parameter = play_parameter(play, curve->parameter);
        if (inputs->curves[i].property == PROPERTY_VOLUME && parameter)
            gain *= gain_from_db(curve_at(&curve->curve, parameter->value));
    }
    return fminf(gain, GAIN_MAX);
}

static float loudest_branch(struct play *play, const struct node_def *def,
                            const struct event_def *event, const struct routing_chain *above,
                            int *visits_left)
{
    /* A client's routing stands between the root's modulators and those of its children. */
    const struct routing_chain own = {def->inputs.modulate, above};
    const struct routing_chain client = {client_routings(play->settings.routing), &own};
    const struct routing_chain *chain = def == play->event->root ? &client : &own;
    const struct event_def *inner = def->kind == NODE_EVENT ? def->reference.event : event;
    float below = def->child_count > 0 && *visits_left > 0 ? 0 : modulated_gain(play, chain);
    for (uint32_t i = 0; i < def->child_count && (*visits_left)-- > 0; i++)
        below = fmaxf(below, loudest_branch(play, def->children[i], inner, chain, visits_left));
    return fminf(own_gain(play, def, event) * below, GAIN_MAX);
}

static float expected_gain(struct play *play)
{
    const struct event_def *event = play->event;
    int visits_left = MOST_VISITS;
    play_parameters_update(play);
    struct properties properties = play_properties(play, NULL);
    float gain =
        play->bus->is_solo_muted ? 0 : properties_gain(&properties) * play->bus->total_gain;
    if (event->classes)
        gain *= own_gain(play, event->classes, event);
    const struct routing_chain classes = {event->classes ? event->classes->inputs.modulate : NULL,
                                          NULL};
    return event->root ? gain * loudest_branch(play, event->root, event, &classes, &visits_left)
                       : gain;
}

static struct estimate loudest_clip(const struct play *play)
{
    struct estimate loudest = {-1, 0};
    NODE_EACH(node, play->top) {
        if (!node_is_sounding(node))
            continue;
        struct properties properties;
        struct placement placement;
        node_sound_now(node, &properties, &placement);
        float gain = properties_gain(&properties) * placement.gain *
                     envelope_ceiling(node, play_now(play)).level;
        if (gain > loudest.gain)
            loudest = (struct estimate){gain, placement.distance};
    }
    loudest.gain *= play->bus->is_solo_muted ? 0 : play->bus->total_gain;
    return loudest;
}

struct estimate play_estimate(struct play *play)
{
    if (play->claim.clips > 0)
        return loudest_clip(play);
    world_update(play->world);
    struct placement placement = play_placement(play, (struct play_part){0});
    return (struct estimate){expected_gain(play) * placement.gain, placement.distance};
}
