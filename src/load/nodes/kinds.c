#include "load/nodes/kinds.h"

#define ROW(NAME, name) [NODE_##NAME] = &name##_reader,
const struct node_reader *const node_readers[NODE_KIND_COUNT] = {NODE_KINDS(ROW)};

const char *node_kind_name(const struct node_def *node)
{
    return node_readers[node->kind]->fields[0].key;
}

struct child_description node_describe_child(const struct model *model, const struct node_def *node,
                                             uint32_t index)
{
    const struct node_reader *reader = node_readers[node->kind];
    return reader->describe_child ? reader->describe_child(model, node, index)
                                  : (struct child_description){0};
}

/* A choice among other children means nothing after a reload, so their number is part of the
 * name. */
void node_identify(struct loader *loader, struct symbol *owner, struct node_def *node)
{
    if (!node_readers[node->kind]->remembers_choice)
        return;
    const char *name =
        scratch_format(loader->yaml, "%d %u %s %u %d %u", owner->type, owner->bank, owner->name,
                       owner->choice_count++, node->kind, node->child_count);
    node->id = loader_intern(loader, NAMES_CHOICE, name);
}
