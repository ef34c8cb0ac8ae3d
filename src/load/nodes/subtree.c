#include "load/nodes/subtree.h"

#include "base/units.h"
#include "load/nodes/kinds.h"

static bool names_a_modulator(const struct property_inputs *inputs)
{
    for (int property = 0; inputs->modulate && property < MODULATED_COUNT; property++) {
        if (inputs->modulate[property].count > 0)
            return true;
    }
    return false;
}

static bool reads_time(const struct property_inputs *inputs)
{
    for (uint32_t i = 0; i < inputs->curve_count; i++) {
        if (inputs->curves[i].automation.parameter == TIMELINE_PARAMETER)
            return true;
    }
    return false;
}

/* Shared branches can double the counts at every level, so the counts saturate. */
static uint32_t add_counts(uint32_t a, uint32_t b)
{
    return MIN(a + b, UINT32_C(1) << 30);
}

static bool has_musical_time(const struct node_def *node)
{
    const struct envelope *envelope = node->envelope;
    return node->delay.is_musical ||
           (envelope && (envelope->attack.is_musical || envelope->hold.is_musical ||
                         envelope->decay.is_musical));
}

float node_lowest_pitch(const struct node_def *node)
{
    float pitch = (float)node->pitch.low;
    for (uint32_t i = 0; i < node->inputs.curve_count; i++) {
        if (node->inputs.curves[i].property == PROPERTY_PITCH)
            pitch += curve_lowest(&node->inputs.curves[i].automation.curve);
    }
    return clampf(pitch, -PITCH_LIMIT, PITCH_LIMIT);
}

static void add_music(struct subtree_facts *subtree, struct subtree_facts child, bool passes_bars)
{
    subtree->has_tempo |= child.has_tempo;
    subtree->has_bars |= child.has_bars;
    subtree->has_score |= child.has_score;
    subtree->ends_on_bar &= child.ends_on_bar;
    if (passes_bars)
        subtree->pickup = fmaxf(subtree->pickup, child.pickup);
}

static struct subtree_facts measure(const struct node_def *node)
{
    const struct node_reader *reader = node_reader_of(node);
    bool is_empty = node->kind == NODE_LAYERS && node->child_count == 0;
    struct lost_def lost = is_empty ? node->lost : (struct lost_def){0};
    struct subtree_facts subtree = {
        .endless = node->passes == PASSES_ENDLESS,
        .modulated = names_a_modulator(&node->inputs),
        .reads_time = reads_time(&node->inputs),
        .has_unscattered_clip = node->child_count == 0,
        .has_lost_member = lost.is_member,
        .has_lost_loop = lost.is_member || lost.is_endless,
        .ends_on_bar = reader->passes_bars && node->child_count > 0,
        .has_score = has_musical_time(node),
    };
    for (uint32_t i = 0; i < node->child_count; i++) {
        struct subtree_facts child = subtree_of(node->children[i]);
        subtree.running = reader->plays_all_children ? add_counts(subtree.running, child.running)
                                                     : MAX(subtree.running, child.running);
        subtree.timelines = add_counts(subtree.timelines, child.timelines);
        subtree.depth = MAX(subtree.depth, child.depth);
        bool is_cut = reader->cuts_child && reader->cuts_child(node, i);
        subtree.endless |= child.endless && !is_cut;
        subtree.has_lost_loop |= child.has_lost_loop && !is_cut;
        subtree.modulated |= child.modulated;
        subtree.overrides |= child.overrides;
        subtree.scatters |= child.scatters;
        subtree.has_unscattered_clip |= child.has_unscattered_clip;
        subtree.has_lost_member |= child.has_lost_member;
        subtree.reads_time |= child.reads_time;
        add_music(&subtree, child, reader->passes_bars);
    }
    if (reader->measure)
        reader->measure(node, &subtree);
    subtree.running = add_counts(subtree.running, 1);
    subtree.depth++;
    if (subtree.pickup > 0)
        subtree.pickup /= (float)speed_from_semitones(node_lowest_pitch(node));
    return subtree;
}

struct subtree_facts subtree_of(const struct node_def *node)
{
    if (node->subtree.depth == 0)
        ((struct node_def *)node)->subtree = measure(node);
    return node->subtree;
}
