#include "load/nodes/nodes.h"

#include "base/units.h"
#include "load/files/globs.h"
#include "load/mixing/property_inputs.h"
#include "load/nodes/clip_groups.h"
#include "load/nodes/clips.h"
#include "load/nodes/kinds.h"
#include "load/variables/conditions.h"

/* A node's role decides which further keys its map may have. */
struct role {
    const struct node_reader *parent; /* A root has no parent. */
    struct event_def *event;          /* The event whose root the node is, or NULL. */
    bool may_be_silent;
};

struct unfinished {
    struct node_def *node;
    const struct value *map;
};

static void set_defaults(struct loader *loader, struct node_def *node, enum node_kind kind)
{
    schema_read(loader->yaml, NULL, node_fields, node);
    node->kind = kind;
    node->id = NO_ID;
    node->passes = 1;
}

struct node_def *node_def_create(struct loader *loader, enum node_kind kind)
{
    struct node_def *node = MODEL_NEW(loader, struct node_def, 1);
    set_defaults(loader, node, kind);
    return node;
}

void node_set_children(struct loader *loader, struct node_def *node, const struct array *children)
{
    const struct node_def **copy = MODEL_NEW(loader, const struct node_def *, children->count);
    for (uint32_t i = 0; i < children->count; i++)
        copy[i] = ((struct node_def **)children->items)[i];
    node->children = copy;
    node->child_count = children->count;
}

static bool read_node(struct loader *loader, const struct value *value, struct node_def *node,
                      struct role role);

/* Adds the node, or the clips, that one of a draft's children stands for. */
static void read_child(struct loader *loader, const struct node_draft *draft,
                       const struct value *item, struct array *children)
{
    if (item->type != VALUE_TEXT || !draft->expands_globs) {
        struct node_def *child = node_def_create(loader, NODE_CLIP);
        read_node(loader, item, child, (struct role){.parent = node_readers[draft->node->kind]});
        *SCRATCH_PUSH(loader->yaml, children, struct node_def *) = child;
        return;
    }
    struct array paths = glob_expand_sounds(loader->files, item);
    for (uint32_t i = 0; i < paths.count; i++) {
        struct node_def *clip = node_def_create(loader, NODE_CLIP);
        clips_use(loader, clip, ((const char **)paths.items)[i], item, NULL);
        *SCRATCH_PUSH(loader->yaml, children, struct node_def *) = clip;
    }
}

static void read_children(struct loader *loader, struct node_draft *draft)
{
    size_t before = mistake_count(loader->yaml);
    struct array children = {0}, items = {0};
    for (uint32_t i = 0; i < draft->children.count; i++) {
        const struct value *item = ((const struct value **)draft->children.items)[i];
        read_child(loader, draft, item, &children);
        while (items.count < children.count)
            *SCRATCH_PUSH(loader->yaml, &items, const struct value *) = item;
    }
    node_set_children(loader, draft->node, &children);
    draft->items = items.items;
    draft->children_are_good = mistake_count(loader->yaml) == before;
}

/* Reads all that depends on the node's kind. */
static void read_kind(struct loader *loader, struct node_def *node, const struct value *content,
                      const struct value *map)
{
    const struct node_reader *reader = node_readers[node->kind];
    struct node_draft draft = {node, map, .content = content};
    if (reader->begin) {
        reader->begin(loader, &draft);
        read_children(loader, &draft);
    }
    if (reader->read)
        reader->read(loader, &draft);
    node_identify(loader, loader->current, node);
    if (reader->finish)
        *SCRATCH_PUSH(loader->yaml, &loader->current->unfinished, struct unfinished) =
            (struct unfinished){node, map};
}

static void read_loop(struct loader *loader, const struct value *value, struct node_def *node)
{
    bool endless = false;
    if (value_is_truth(value, &endless))
        node->passes = endless ? PASSES_ENDLESS : 1;
    else if (value && !number_is_meant(value))
        value_refuse(loader->yaml, value, "true, false or a number of passes");
    else
        number_read_whole(loader->yaml, value, field_find(node_fields, "loop"), &node->passes);
}

static const struct envelope *read_envelope(struct loader *loader, const struct value *map)
{
    if (!value_is_given(map))
        return NULL;
    struct envelope *envelope = MODEL_NEW(loader, struct envelope, 1);
    schema_read(loader->yaml, map, envelope_fields, envelope);
    envelope->sustain = gain_from_db(envelope->sustain);
    return envelope;
}

/* Checks the keys against every table, so that a misplaced key can be told where it belongs. */
static bool read_keys(struct loader *loader, const struct value *map, struct node_def *node,
                      struct role role, int kind_count)
{
    const char *needs_sound =
        kind_count == 0 && role.may_be_silent ? "an event that has a sound" : NULL;
    struct schema_part parts[3 + 2 * NODE_KIND_COUNT] = {
        {node_fields, node, .only_for = needs_sound},
        {loading_fields, .only_for = needs_sound},
        {event_fields, role.event, .inherits = true,
         .only_for = role.event ? NULL : "an event, not a node within one"},
    };
    size_t count = 3;
    for (enum node_kind kind = 0; kind < NODE_KIND_COUNT; kind++) {
        const struct node_reader *reader = node_readers[kind];
        bool is_own = kind_count == 1 && kind == node->kind;
        parts[count++] = (struct schema_part){
            .fields = reader->fields,
            .target = is_own ? node : NULL,
            .only_for = (kind_count == 1 || needs_sound) && !is_own ? reader->noun : NULL,
            .uncertain = kind_count != 1,
        };
        if (reader->child_fields)
            parts[count++] = (struct schema_part){
                .fields = reader->child_fields,
                .only_for = reader == role.parent ? NULL : reader->child_noun,
            };
    }
    return schema_read_parts(loader->yaml, map, parts, count);
}

/* Returns false if the map names no kind. */
static bool read_map(struct loader *loader, const struct value *map, struct node_def *node,
                     struct role role)
{
    const struct field *tables[NODE_KIND_COUNT];
    for (int i = 0; i < NODE_KIND_COUNT; i++)
        tables[i] = node_readers[i]->fields;
    unsigned kind = node->kind;
    int kind_count =
        schema_find_kind(loader->yaml, map, tables, NODE_KIND_COUNT, "a node has one kind", &kind);
    node->kind = kind;
    if (read_keys(loader, map, node, role, kind_count) && kind_count == 0 && !role.may_be_silent)
        mistake(loader->yaml, map->location, "this has no sound; it needs one of the keys %s",
                schema_list_kinds(loader->yaml, tables, NODE_KIND_COUNT));

    read_loop(loader, value_get(map, "loop"), node);
    node->when = conditions_read(loader, value_get(map, "when"));
    node->during = conditions_read(loader, value_get(map, "while"));
    node->envelope = read_envelope(loader, value_get(map, "envelope"));
    node->inputs = property_inputs_read(loader, map, false);
    struct loading above = loader->loading;
    loader->loading = loading_read(loader, map, above);
    if (kind_count > 0)
        read_kind(loader, node, value_get(map, tables[kind]->key), map);
    loader->loading = above;
    return kind_count > 0;
}

/* The node starts as a clip, which is what a bare file name means. Returns false if it has no
 * kind. */
static bool read_node(struct loader *loader, const struct value *value, struct node_def *node,
                      struct role role)
{
    if (value->type == VALUE_MAP)
        return read_map(loader, value, node, role);
    if (value->type == VALUE_LIST)
        mistake(loader->yaml, value->location,
                "a list of sounds needs \"random:\" or \"layers:\" before it");
    else if (value->is_null)
        value_refuse(loader->yaml, value, "a file name or a node");
    else
        read_kind(loader, node, value, NULL);
    return true;
}

struct node_def *node_read_root(struct loader *loader, const struct value *value,
                                struct event_def *event, bool may_be_silent)
{
    struct node_def *node = node_def_create(loader, NODE_CLIP);
    struct role role = {NULL, event, may_be_silent};
    return read_node(loader, value, node, role) ? node : NULL;
}

static void read_named_sound(struct loader *loader, struct symbol *sound)
{
    set_defaults(loader, sound->definition, NODE_CLIP);
    read_node(loader, sound->body, sound->definition, (struct role){0});
}

void sounds_read(struct loader *loader)
{
    symbols_read_each(loader, SYMBOL_SOUND, read_named_sound);
}

void nodes_finish(struct loader *loader, struct symbol *symbol)
{
    const struct unfinished *waiting = symbol->unfinished.items;
    loader->current = symbol;
    for (uint32_t i = 0; i < symbol->unfinished.count; i++)
        node_readers[waiting[i].node->kind]->finish(loader, waiting[i].node, waiting[i].map);
}
