#include "load/music/markers.h"

#include "base/units.h"

/* Where a node below the first one starts, and how fast it runs. */
struct descent {
    double seconds, speed;
    bool starts_with_it;
};

static bool starts_with_parent(const struct node_def *parent, uint32_t index)
{
    if (parent->kind != NODE_SEQUENCE)
        return parent->kind != NODE_SCATTER;
    return parent->child_count == 1 ||
           (index == 0 && parent->sequence.order == ORDER_FORWARD && !parent->sequence.step);
}

static void search(struct loader *loader, const struct node_def *node, struct descent descent,
                   struct location location, struct array *found)
{
    if (node->subtree.timelines == 0 || !count_values(loader->yaml, location, 1))
        return;
    for (uint32_t i = 0; node->kind == NODE_TIMELINE && i < node->timeline.marker_count; i++) {
        const struct marker_def *marker = &node->timeline.markers[i];
        *SCRATCH_PUSH(loader->yaml, found, struct found_marker) = (struct found_marker){
            marker->name,
            descent.starts_with_it ? descent.seconds + marker->at / descent.speed : -1};
    }
    for (uint32_t i = 0; i < node->child_count; i++) {
        const struct node_def *child = node->children[i];
        struct descent below = {descent.seconds + child->delay.low,
                                descent.speed * speed_from_semitones((float)child->pitch.low),
                                descent.starts_with_it && starts_with_parent(node, i)};
        search(loader, child, below, location, found);
    }
}

void markers_find(struct loader *loader, const struct node_def *node, struct location location,
                  struct array *found)
{
    search(loader, node, (struct descent){0, 1, true}, location, found);
}

const struct found_marker *markers_lookup(const struct array *found, uint32_t name)
{
    const struct found_marker *all = found->items, *match = NULL;
    for (uint32_t i = 0; i < found->count; i++) {
        if (all[i].name == name && (!match || match->seconds < 0))
            match = &all[i];
    }
    return match;
}

void markers_refuse(struct loader *loader, const struct array *found, const struct value *name,
                    const char *verb)
{
    const struct found_marker *all = found->items;
    const char **names = SCRATCH_NEW(loader->yaml, const char *, found->count);
    for (uint32_t i = 0; i < found->count; i++)
        names[i] = model_name(loader->model, NAMES_LABEL, all[i].name);
    mistake(loader->yaml, name->location, "no case that this rule %s has a marker \"%s\"", verb,
            name->text);
    suggest_among(loader->yaml, name->text, names, found->count);
}
