/* The ranges from which a node draws its properties, and how a value moves with its range. */
#pragma once

#include "model/node.h"

/* Returns the node that holds the numbers which the project gives for `root`. A scatter node hands
 * them to its child, so that each of its sounds draws afresh. */
static inline const struct node_def *node_with_ranges(const struct node_def *root)
{
    const struct node_def *content = node_content(root);
    return content->kind == NODE_SCATTER ? content->children[0] : root;
}

static inline bool float_ranges_are_equal(struct float_range a, struct float_range b)
{
    return a.low == b.low && a.high == b.high;
}

static inline bool nodes_have_same_ranges(const struct node_def *a, const struct node_def *b)
{
    return a->volume.low == b->volume.low && a->volume.high == b->volume.high &&
           a->pitch.low == b->pitch.low && a->pitch.high == b->pitch.high &&
           float_ranges_are_equal(a->pan, b->pan) &&
           float_ranges_are_equal(a->lowpass, b->lowpass) &&
           float_ranges_are_equal(a->highpass, b->highpass);
}

struct range node_range(const struct node_def *def, enum property property);

/* The middle of two cutoffs is as many octaves from either. No volume is below SILENCE_DB. */
float range_middle(struct range range, enum property property);

/* Returns what becomes of a value of the range, once the range has moved to that middle. */
double range_move_value(struct range range, enum property property, double value, float middle);

/* Returns what becomes of a value of one range, once the project has given it another. */
float range_carry_value(struct range from, struct range to, enum property property, float value);

static inline float root_middle(const struct node_def *root, enum property property)
{
    return range_middle(node_range(node_with_ranges(root), property), property);
}
