#include "load/nodes/path_nodes.h"

#include <stdio.h>

#include "load/files/confine.h"
#include "load/nodes/clips.h"

/* Switches */

/* The cases are by combination. One that is NULL plays nothing. */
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

static void replace_with_switch(struct loader *loader, struct node_def *node,
                                const struct path_selectors *selectors,
                                const struct node_def *const *cases, enum switch_origin origin)
{
    make_switch(&(struct switch_plan){loader, selectors, origin}, node, 0, cases,
                selectors->combination_count);
}

/* Clips */

static const _Atomic bool *const *
labels_of(struct loader *loader, const struct path_selectors *selectors, uint32_t combination)
{
    const _Atomic bool **labels = MODEL_NEW(loader, const _Atomic bool *, selectors->count + 1);
    struct label_indexes indexes = combination_split(selectors, combination);
    for (uint32_t i = 0; i < selectors->count; i++)
        labels[i] = &selectors->defs[i]->in_use->has[indexes.of[i]];
    return labels;
}

void clip_path_prepare(struct loader *loader, struct clip_path *clips)
{
    const struct path_selectors *selectors = &clips->path.selectors;
    uint32_t count = selectors->combination_count;
    for (uint32_t i = 0; i < selectors->count; i++) {
        atomic_store(&selectors->defs[i]->in_use->matters, true);
        *SCRATCH_PUSH(loader->yaml, &loader->current->needs, struct need) =
            (struct need){clips->path.symbols[i], .location = clips->path.written->location};
    }
    clips->labels = SCRATCH_NEW(loader->yaml, const _Atomic bool *const *, count);
    clips->conditions = SCRATCH_NEW(loader->yaml, const struct label_condition *, count);
    clips->cases = SCRATCH_NEW(loader->yaml, const struct node_def *, count);
    for (uint32_t i = 0; i < count; i++)
        clips->labels[i] = labels_of(loader, selectors, i);
}

/* Gives each combination that has files the list of those that lead to them. */
static void find_conditions(struct loader *loader, struct clip_path *clips)
{
    uint32_t count = clips->path.selectors.combination_count;
    for (uint32_t i = 0; i < count; i++)
        clips->conditions[i] = NULL;
    for (uint32_t i = 0; clips->path.selectors.count > 0 && i < count; i++) {
        uint32_t chosen = selector_path_choose(&clips->path, i);
        if (chosen == NO_ID)
            continue;
        struct label_condition *condition = MODEL_NEW(loader, struct label_condition, 1);
        *condition = (struct label_condition){clips->labels[i], clips->conditions[chosen]};
        clips->conditions[chosen] = condition;
    }
}

static struct array make_clips(struct loader *loader, const struct array *files,
                               struct written_clip written, uint32_t passes)
{
    struct array nodes = {0};
    for (uint32_t i = 0; i < files->count; i++) {
        struct node_def *clip = node_def_create(loader, NODE_CLIP);
        clip->passes = passes;
        clips_use(loader, clip, ((const char **)files->items)[i], written);
        *SCRATCH_PUSH(loader->yaml, &nodes, struct node_def *) = clip;
    }
    return nodes;
}

/* The clips take over the node's `loop`, so that each keeps its file and its loop points. */
void clip_path_make_nodes(struct loader *loader, struct clip_path *clips, struct node_def *node,
                          const struct value *map)
{
    const struct selector_path *path = &clips->path;
    uint32_t count = path->selectors.combination_count, passes = node->passes;
    struct written_clip written = {path->written, .map = map};
    if (path->selectors.count == 0 && path->files->count > 0) {
        clips_use(loader, node, *(const char **)path->files->items, written);
        return;
    }
    node->kind = NODE_LAYERS;
    node->passes = 1;
    find_conditions(loader, clips);
    for (uint32_t i = 0; i < count; i++) {
        written.condition = clips->conditions[i];
        struct array made = make_clips(loader, &path->files[i], written, passes);
        clips->cases[i] = made.count > 0 ? *(struct node_def **)made.items : NULL;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t chosen = selector_path_choose(path, i);
        clips->cases[i] = chosen == NO_ID ? NULL : clips->cases[chosen];
    }
    if (!are_all(clips->cases, count, NULL))
        replace_with_switch(loader, node, &path->selectors, clips->cases, SWITCH_OF_CLIP);
}

void path_nodes_read_clip(struct loader *loader, const struct node_draft *draft)
{
    struct clip_path clips;
    bool is_good = selector_path_read(loader, draft->content, PATH_OF_ONE_FILE, &clips.path);
    if (is_good && clips.path.selectors.count > 0) {
        clip_path_prepare(loader, &clips);
        clip_path_make_nodes(loader, &clips, draft->node, draft->map);
        return;
    }
    clips_use(loader, draft->node,
              is_good ? confine_read_path(loader->files, draft->content) : NULL,
              (struct written_clip){draft->content, .map = draft->map});
}

/* Containers */

static void read_glob(struct loader *loader, struct clip_path *clips, struct child_list *list)
{
    uint32_t count = clips->path.selectors.combination_count;
    struct selector_path *kept = SCRATCH_NEW(loader->yaml, struct selector_path, 1);
    *kept = clips->path;
    list->glob = kept;
    list->nodes_by_labels = SCRATCH_NEW(loader->yaml, struct array, count);
    find_conditions(loader, clips);
    for (uint32_t i = 0; i < count; i++)
        list->nodes_by_labels[i] =
            make_clips(loader, &kept->files[i],
                       (struct written_clip){list->item, NULL, clips->conditions[i]}, 1);
}

struct child_list path_nodes_read_list(struct loader *loader, const struct value *item)
{
    struct child_list list = {.item = item};
    struct clip_path clips;
    if (!selector_path_read(loader, item, PATH_OF_SOUNDS, &clips.path))
        return list;
    if (clips.path.selectors.count == 0) {
        struct array files = glob_expand_sounds(loader->files, item);
        list.nodes = make_clips(loader, &files, (struct written_clip){.name = item}, 1);
        return list;
    }
    clip_path_prepare(loader, &clips);
    if (text_is_glob(item->text)) {
        read_glob(loader, &clips, &list);
        return list;
    }
    struct node_def *node = node_def_create(loader, NODE_CLIP);
    clip_path_make_nodes(loader, &clips, node, NULL);
    *SCRATCH_PUSH(loader->yaml, &list.nodes, struct node_def *) = node;
    return list;
}

/* A container whose globs have these selectors between them. */
struct container {
    struct loader *loader;
    const struct node_draft *draft;
    const struct child_list *lists;
    struct path_selectors selectors;
};

/* Returns the combination of the glob's own selectors whose files play, or NO_ID. */
static uint32_t choose_in_glob(const struct container *container, const struct selector_path *glob,
                               uint32_t combination)
{
    struct label_indexes all = combination_split(&container->selectors, combination), own = {{0}};
    for (uint32_t i = 0; i < glob->selectors.count; i++) {
        for (uint32_t j = 0; j < container->selectors.count; j++)
            own.of[i] =
                container->selectors.defs[j] == glob->selectors.defs[i] ? all.of[j] : own.of[i];
    }
    return selector_path_choose(glob, combination_join(&glob->selectors, own));
}

static struct node_draft fill(const struct container *container, struct node_def *node,
                              uint32_t combination)
{
    struct yaml_context *yaml = container->loader->yaml;
    struct array children = {0}, items = {0};
    for (uint32_t i = 0; i < container->draft->children.count; i++) {
        const struct child_list *list = &container->lists[i];
        uint32_t chosen = list->glob ? choose_in_glob(container, list->glob, combination) : NO_ID;
        const struct array *nodes = chosen == NO_ID ? &list->nodes : &list->nodes_by_labels[chosen];
        for (uint32_t j = 0; j < nodes->count; j++) {
            *SCRATCH_PUSH(yaml, &children, struct node_def *) =
                ((struct node_def **)nodes->items)[j];
            *SCRATCH_PUSH(yaml, &items, const struct value *) = list->item;
        }
    }
    node_set_children(container->loader, node, &children);
    struct node_draft draft = *container->draft;
    draft.node = node;
    draft.items = items.items;
    return draft;
}

/* Two combinations get the same key if they play the same files. */
static const char *key_of(const struct container *container, uint32_t combination)
{
    enum { DIGITS_EACH = 8 };
    uint32_t count = container->draft->children.count;
    char *key = SCRATCH_NEW(container->loader->yaml, char, (size_t)count *DIGITS_EACH + 1),
         *end = key;
    for (uint32_t i = 0; i < count; i++) {
        const struct selector_path *glob = container->lists[i].glob;
        if (glob)
            end += snprintf(end, DIGITS_EACH + 1, "%08x",
                            choose_in_glob(container, glob, combination));
    }
    return key;
}

/* The new node has the keys of the container's own kind, which lie in the union. */
static struct node_def *create_like(struct loader *loader, const struct node_def *written)
{
    struct node_def *node = node_def_create(loader, written->kind);
    size_t start = offsetof(struct node_def, clip), end = offsetof(struct node_def, subtree);
    memcpy((char *)node + start, (const char *)written + start, end - start);
    return node;
}

static struct array fill_for_each_label(const struct container *container)
{
    struct loader *loader = container->loader;
    const struct node_draft *draft = container->draft;
    uint32_t count = container->selectors.combination_count;
    const struct node_def **cases = SCRATCH_NEW(loader->yaml, const struct node_def *, count);
    const struct node_def **made = SCRATCH_NEW(loader->yaml, const struct node_def *, count);
    struct names keys = {0};
    struct array drafts = {0};
    size_t work = draft->children.count;
    for (uint32_t i = 0; i < count && count_values(loader->yaml, draft->content->location, work);
         i++) {
        uint32_t known = keys.count;
        uint32_t id = names_intern(&keys, &loader->yaml->scratch, key_of(container, i));
        work = draft->children.count;
        if (id == known) {
            struct node_draft own = fill(container, create_like(loader, draft->node), i);
            work += own.node->child_count;
            made[id] = own.node->child_count > 0 ? own.node : NULL;
            if (made[id])
                *SCRATCH_PUSH(loader->yaml, &drafts, struct node_draft) = own;
        }
        cases[i] = made[id];
    }
    replace_with_switch(loader, draft->node, &container->selectors, cases, SWITCH_OF_GLOB);
    return drafts;
}

struct array path_nodes_fill_container(struct loader *loader, const struct node_draft *draft,
                                       const struct child_list *lists)
{
    struct container container = {loader, draft, lists, .selectors.combination_count = 1};
    struct array drafts = {0};
    for (uint32_t i = 0; i < draft->children.count; i++) {
        for (uint32_t j = 0; lists[i].glob && j < lists[i].glob->selectors.count; j++)
            path_selectors_add(loader, &container.selectors, lists[i].glob->selectors.defs[j],
                               draft->content->location);
    }
    if (container.selectors.count > 0)
        return fill_for_each_label(&container);
    *SCRATCH_PUSH(loader->yaml, &drafts, struct node_draft) = fill(&container, draft->node, 0);
    return drafts;
}
