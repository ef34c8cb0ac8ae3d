#include "load/nodes/node_reader.h"

void node_set_defaults(struct loader *loader, struct node_def *node, enum node_kind kind)
{
    schema_read(loader->yaml, NULL, node_fields, node);
    node->kind = kind;
    node->id = NO_ID;
    node->passes = 1;
}

struct node_def *node_def_create(struct loader *loader, enum node_kind kind)
{
    struct node_def *node = MODEL_NEW(loader, struct node_def, 1);
    node_set_defaults(loader, node, kind);
    return node;
}

void node_make_empty(struct node_def *node)
{
    node->kind = NODE_LAYERS;
    node->lost = (struct lost_def){.is_endless = node->passes == PASSES_ENDLESS};
    node->passes = 1;
}

void node_copy_own_keys(struct node_def *to, const struct node_def *from)
{
    size_t start = offsetof(struct node_def, clip), end = offsetof(struct node_def, subtree);
    memcpy((char *)to + start, (const char *)from + start, end - start);
}

void node_set_children(struct loader *loader, struct node_def *node, const struct array *children)
{
    const struct node_def **copy = MODEL_NEW(loader, const struct node_def *, children->count);
    for (uint32_t i = 0; i < children->count; i++)
        copy[i] = ((struct node_def **)children->items)[i];
    node->children = copy;
    node->child_count = children->count;
}

void node_set_only_child(struct loader *loader, struct node_def *node, const struct node_def *child)
{
    node_set_children(loader, node, &(struct array){(void *)&child, 1, 1});
}

void node_begin_list(struct loader *loader, struct node_draft *draft)
{
    const struct value *list = draft->content;
    if (value_item_count(list) == 0)
        mistake(loader->yaml, list->location, "at least one sound is needed");
    for (uint32_t i = 0; i < value_item_count(list); i++)
        *SCRATCH_PUSH(loader->yaml, &draft->children, const struct value *) = value_item(list, i);
    draft->expands_globs = true;
}

struct child_description node_describe_only_child(const struct model *model,
                                                  const struct node_def *node, uint32_t index)
{
    (void)model, (void)node, (void)index;
    return (struct child_description){.has_no_brackets = true};
}
