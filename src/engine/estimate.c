#include "engine/estimate.h"

#include "engine/fade.h"
#include "engine/heard.h"
#include "engine/modulation/rerouting.h"
#include "engine/sound.h"
#include "engine/state.h"

/* Of a larger tree only so many nodes are looked at. */
enum { MOST_NODES = 32 };

static float own_gain(const struct play *play, const struct node_def *def)
{
    const struct property_inputs *inputs = &def->inputs;
    float gain = gain_from_db((float)def->volume.high);
    for (uint32_t i = 0; i < inputs->curve_count; i++) {
        const struct automation *curve = &inputs->curves[i].automation;
        const struct heard *heard = heard_find(play, curve->parameter);
        if (inputs->curves[i].property == PROPERTY_VOLUME && heard)
            gain *= gain_from_db(curve_at(&curve->curve, heard->value));
    }
    return fminf(gain, GAIN_MAX);
}

/* A client's routing stands between the root's modulators and those of its children. */
static float loudest_branch(struct play *play, const struct node_def *def,
                            const struct lineage *above, int *budget)
{
    const struct lineage own = {def->inputs.modulate, above};
    const struct lineage client = {rerouting_routings(play->rerouting), &own};
    const struct lineage *lineage = def == play->event->root ? &client : &own;
    float below = def->child_count > 0 && *budget > 0 ? 0 : influence_expected_gain(play, lineage);
    for (uint32_t i = 0; i < def->child_count && (*budget)-- > 0; i++)
        below = fmaxf(below, loudest_branch(play, def->children[i], lineage, budget));
    return fminf(own_gain(play, def) * below, GAIN_MAX);
}

static float expected_gain(struct play *play)
{
    const struct event_def *event = play->event;
    int budget = MOST_NODES;
    heard_update(play);
    struct voicing voicing = voicing_of_play(play, NULL);
    float gain = play->bus->shut_out ? 0 : voicing_gain(&voicing) * play->bus->chain_gain;
    if (event->classes)
        gain *= own_gain(play, event->classes);
    const struct lineage classes = {event->classes ? event->classes->inputs.modulate : NULL, NULL};
    return event->root ? gain * loudest_branch(play, event->root, &classes, &budget) : gain;
}

static struct estimate loudest_clip(const struct play *play)
{
    struct estimate loudest = {-1, 0};
    NODE_EACH(node, play->top) {
        if (!node_is_sounding_clip(node))
            continue;
        struct voicing voicing;
        struct placement placement;
        sound_of_clip(node, &voicing, &placement);
        float gain =
            voicing_gain(&voicing) * placement.gain * fade_ceiling(node, play_now(play)).level;
        if (gain > loudest.gain)
            loudest = (struct estimate){gain, placement.distance};
    }
    loudest.gain *= play->bus->shut_out ? 0 : play->bus->chain_gain;
    return loudest;
}

struct estimate estimate_of(struct play *play)
{
    if (play->clips > 0)
        return loudest_clip(play);
    refresh_world(play->engine);
    struct placement placement = placement_of(play, 0);
    return (struct estimate){expected_gain(play) * placement.gain, placement.distance};
}
