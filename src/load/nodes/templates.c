#include "load/nodes/templates.h"

#include "load/nodes/kinds.h"

const struct value *template_first_starred_path(struct loader *loader, const struct value *node)
{
    struct node_def def = {.kind = NODE_CLIP};
    struct node_draft draft = {&def, .content = node};
    if (value_is(node, VALUE_MAP) && node_find_kind(loader, node, &def.kind) > 0)
        draft = (struct node_draft){&def, node, .content = value_get(node, node_kind_name(&def))};
    if (def.kind == NODE_CLIP)
        return clip_path_has_star(loader, draft.content) ? draft.content : NULL;
    if (node_readers[def.kind]->begin)
        node_readers[def.kind]->begin(loader, &draft);
    const struct value *found = NULL;
    for (uint32_t i = 0; !found && i < draft.children.count; i++) {
        const struct value *child = ((const struct value **)draft.children.items)[i];
        if (child->type != VALUE_TEXT || !draft.expands_globs)
            found = template_first_starred_path(loader, child);
    }
    return found;
}

/* The plan */

/* One child of a node that is to be replaced by the copy that an earlier step has made. */
struct copied_child {
    uint32_t index, step;
};

struct step {
    const struct node_def *node;
    struct starred_clip *starred;        /* This is NULL for a container. */
    const struct unfinished *unfinished; /* This is NULL unless the kind has a `finish`. */
    struct array children;               /* Holds a struct copied_child for each. */
    struct node_def *copy;               /* This is the latest member's. */
};

struct planner {
    struct loader *loader;
    const struct symbol *family;
    struct array steps;
};

static struct step step_for(const struct symbol *family, const struct node_def *node)
{
    struct step step = {.node = node};
    struct starred_clip *starred = family->starred_clips.items;
    const struct unfinished *unfinished = family->unfinished.items;
    for (uint32_t i = 0; node->kind == NODE_CLIP && i < family->starred_clips.count; i++)
        step.starred = starred[i].node == node ? &starred[i] : step.starred;
    for (uint32_t i = 0; node_readers[node->kind]->finish && i < family->unfinished.count; i++)
        step.unfinished = unfinished[i].node == node ? &unfinished[i] : step.unfinished;
    return step;
}

/* Returns the step that copies the node, or NO_ID if members can share it. The cases of a glob's
 * switch share children, so a node may be met more than once. */
static uint32_t plan_node(struct planner *planner, const struct node_def *node)
{
    struct yaml_context *yaml = planner->loader->yaml;
    for (uint32_t i = 0; i < planner->steps.count; i++) {
        if (((const struct step *)planner->steps.items)[i].node == node)
            return i;
    }
    if (!count_values(yaml, planner->family->location, 1))
        return NO_ID;
    struct step step = step_for(planner->family, node);
    /* Any other kind has no children of its own, only those that it refers to. */
    bool owns_children = node_readers[node->kind]->begin || node_tempo(node);
    for (uint32_t i = 0; owns_children && i < node->child_count; i++) {
        uint32_t below = plan_node(planner, node->children[i]);
        if (below != NO_ID)
            *SCRATCH_PUSH(yaml, &step.children, struct copied_child) =
                (struct copied_child){i, below};
    }
    if (!step.starred && step.children.count == 0)
        return NO_ID;
    *SCRATCH_PUSH(yaml, &planner->steps, struct step) = step;
    return planner->steps.count - 1;
}

struct array template_plan(struct loader *loader, const struct symbol *family)
{
    struct planner planner = {loader, .family = family};
    plan_node(&planner, ((const struct event_def *)family->definition)->root);
    return planner.steps;
}

/* Members */

static void copy_children(struct loader *loader, const struct step *step, const struct step *steps)
{
    const struct copied_child *copied = step->children.items;
    uint32_t count = step->node->child_count;
    const struct node_def **children = MODEL_NEW(loader, const struct node_def *, count);
    for (uint32_t i = 0; i < count; i++)
        children[i] = step->node->children[i];
    for (uint32_t i = 0; i < step->children.count; i++)
        children[copied[i].index] = steps[copied[i].step].copy;
    step->copy->children = children;
}

/* A pointer or a condition is small beside a value, so this many count as one. */
enum { SMALL_ITEMS_A_VALUE = 8 };

const struct node_def *template_instantiate(struct loader *loader, const struct array *plan)
{
    struct step *steps = plan->items;
    struct symbol *member = loader->current;
    for (struct step *step = steps; step < steps + plan->count; step++) {
        struct starred_clip *starred = step->starred;
        uint32_t items =
            starred ? starred->clips.path.selectors.combination_count : step->node->child_count;
        if (!count_values(loader->yaml, member->location, !starred + items / SMALL_ITEMS_A_VALUE))
            return NULL;
        step->copy = MODEL_NEW(loader, struct node_def, 1);
        *step->copy = *step->node;
        if (starred) {
            loader->loading = starred->loading;
            loader->yaml->tempo = starred->tempo;
            clip_path_make_nodes(loader, &starred->clips, step->copy, starred->map);
            loader->yaml->tempo = NULL;
            continue;
        }
        copy_children(loader, step, steps);
        node_identify(loader, member, step->copy);
        if (step->unfinished)
            *SCRATCH_PUSH(loader->yaml, &member->unfinished, struct unfinished) =
                (struct unfinished){step->copy, step->unfinished->map, step->unfinished->tempo};
    }
    return plan->count > 0 ? steps[plan->count - 1].copy : NULL;
}
