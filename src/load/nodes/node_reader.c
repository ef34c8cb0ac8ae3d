#include "load/nodes/node_reader.h"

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
