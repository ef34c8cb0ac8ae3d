#include "load/nodes/kinds.h"

#include "load/nodes/segment.h"

#define ROW(NAME, name) [NODE_##NAME] = &name##_reader,
const struct node_reader *const node_readers[NODE_KIND_COUNT] = {
    [NODE_SEGMENT] = &segment_reader, [NODE_SEGMENT_LOOP] = &segment_loop_reader, NODE_KINDS(ROW)};

const struct node_reader *node_reader_of(const struct node_def *node)
{
    if (node->kind != NODE_SWITCH || node->switch_.origin == SWITCH_WRITTEN)
        return node_readers[node->kind];
    return node->switch_.origin == SWITCH_OF_CLIP ? &clip_switch_reader : &glob_switch_reader;
}

static void list_tables(const struct field *tables[WRITTEN_KIND_COUNT])
{
    for (int i = 0; i < WRITTEN_KIND_COUNT; i++)
        tables[i] = node_readers[i]->fields;
}

int node_find_kind(struct loader *loader, const struct value *map, enum node_kind *kind)
{
    const struct field *tables[WRITTEN_KIND_COUNT];
    unsigned found = *kind;
    list_tables(tables);
    int count = schema_find_kind(loader->yaml, map, tables, WRITTEN_KIND_COUNT,
                                 "a node has one kind", &found);
    *kind = found;
    return count;
}

const char *node_list_kinds(struct loader *loader)
{
    const struct field *tables[WRITTEN_KIND_COUNT];
    list_tables(tables);
    return schema_list_kinds(loader->yaml, tables, WRITTEN_KIND_COUNT);
}

const char *node_kind_name(const struct node_def *node)
{
    return node_readers[node_content(node)->kind]->fields[0].key;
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
    /* A play remembers where it left the cases of a switch by the switch's id. */
    bool has_rules = node->kind == NODE_SWITCH && node->switch_.transitions;
    if (!node_readers[node->kind]->remembers_choice && !has_rules)
        return;
    const char *name =
        scratch_format(loader->yaml, "%d %u %s %u %d %u", owner->type, owner->bank, owner->name,
                       owner->choice_count++, node->kind, node->child_count);
    node->id = loader_intern(loader, NAMES_CHOICE, name);
}
