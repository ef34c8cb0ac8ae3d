#include "load/nodes/child_lists.h"

#include <stdio.h>

#include "load/nodes/clips.h"
#include "load/nodes/path_switch.h"

struct child_list child_list_read(struct loader *loader, const struct value *item)
{
    struct child_list list = {.item = item};
    struct clip_path clips;
    if (!selector_path_read(loader, item, PATH_OF_SOUNDS, &clips.path))
        return list;
    if (clips.path.selectors.count == 0) {
        struct array files = glob_expand_sounds(loader->files, item);
        list.nodes = clips_make_nodes(loader, &files, (struct written_clip){.name = item}, 1);
        if (files.count == 0 && loader->files->record->skips_missing)
            *SCRATCH_PUSH(loader->yaml, &list.nodes, struct node_def *) =
                node_def_create(loader, NODE_LAYERS);
        return list;
    }
    clip_path_prepare(loader, &clips);
    if (text_is_glob(item->text)) {
        struct selector_path *glob = SCRATCH_NEW(loader->yaml, struct selector_path, 1);
        *glob = clips.path;
        list.glob = glob;
        list.nodes_by_labels = clip_path_make_lists(loader, &clips);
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

static struct node_def *create_like(struct loader *loader, const struct node_def *written)
{
    struct node_def *node = node_def_create(loader, written->kind);
    node_copy_own_keys(node, written);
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
    path_switch_make(loader, draft->node, &container->selectors, cases, SWITCH_OF_GLOB);
    return drafts;
}

struct array child_lists_fill(struct loader *loader, const struct node_draft *draft,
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
