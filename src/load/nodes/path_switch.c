#include "load/nodes/path_switch.h"

struct switch_plan {
    struct loader *loader;
    const struct path_selectors *selectors;
    enum switch_origin origin;
};

static bool are_all(const struct node_def *const *cases, uint32_t count, const struct node_def *one)
{
    for (uint32_t i = 0; i < count; i++) {
        if (cases[i] != one)
            return false;
    }
    return true;
}

static bool are_same(const struct node_def *const *a, const struct node_def *const *b,
                     uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (a[i] != b[i])
            return false;
    }
    return true;
}

static void make_switch(const struct switch_plan *plan, struct node_def *node, uint32_t level,
                        const struct node_def *const *cases, uint32_t count);

static const struct node_def *make_case(const struct switch_plan *plan, uint32_t level,
                                        const struct node_def *const *cases, uint32_t count)
{
    bool is_uniform = are_all(cases, count, cases[0]);
    if (is_uniform && cases[0])
        return cases[0];
    struct node_def *node = node_def_create(plan->loader, NODE_LAYERS);
    if (!is_uniform)
        make_switch(plan, node, level, cases, count);
    return node;
}

/* Having no label is the default, and a label that plays the same needs no case. The fallback gets
 * one all the same, so that /voices shows it by name. */
static void make_switch(const struct switch_plan *plan, struct node_def *node, uint32_t level,
                        const struct node_def *const *cases, uint32_t count)
{
    struct loader *loader = plan->loader;
    const struct variable_def *selector = plan->selectors->defs[level];
    uint32_t each = count / (selector->label_count + 1), case_count = 0;
    const struct node_def *const *unlabelled = cases + count - each;
    const struct node_def *otherwise =
        are_all(unlabelled, each, NULL) ? NULL : make_case(plan, level + 1, unlabelled, each);
    for (uint32_t i = 0; i < selector->label_count; i++)
        case_count += !are_same(cases + (size_t)i * each, unlabelled, each);

    uint32_t room = case_count + (otherwise ? 2 : 0), *labels = MODEL_NEW(loader, uint32_t, room);
    const struct node_def **children = MODEL_NEW(loader, const struct node_def *, room);
    node->kind = NODE_SWITCH;
    node->switch_ = (struct switch_def){plan->origin, selector->id, .labels = labels};
    node->children = children;
    node->child_count = 0;
    for (uint32_t i = 0; i <= selector->label_count; i++) {
        const struct node_def *const *own = cases + (size_t)i * each;
        uint32_t label = i < selector->label_count ? selector->labels[i] : NO_ID;
        const struct node_def *child = !are_same(own, unlabelled, each)
                                           ? make_case(plan, level + 1, own, each)
                                       : label == selector->fallback || label == NO_ID ? otherwise
                                                                                       : NULL;
        if (!child)
            continue;
        labels[node->child_count] = label;
        children[node->child_count++] = child;
    }
}

void path_switch_make(struct loader *loader, struct node_def *node,
                      const struct path_selectors *selectors, const struct node_def *const *cases,
                      enum switch_origin origin)
{
    make_switch(&(struct switch_plan){loader, selectors, origin}, node, 0, cases,
                selectors->combination_count);
}
