#include "load/nodes.h"

#include "base/units.h"
#include "load/clips.h"
#include "load/globs.h"
#include "load/kinds.h"
#include "load/paths.h"
#include "load/property_inputs.h"
#include "load/sections.h"

/* Where a node stands, which decides what further keys its map may have. */
struct position {
    enum node_kind parent;   /* NODE_SOUND for a root */
    struct event_def *event; /* whose root it is, or NULL */
    bool may_be_silent;
};

struct unfinished {
    struct node_def *node;
    const struct value *map;
};

static void set_defaults(struct loader *loader, struct node_def *node, enum node_kind kind)
{
    form_read(loader, NULL, node_fields, node);
    node->kind = kind;
    node->id = NO_ID;
    node->serial = loader->node_count++;
    node->passes = 1;
}

struct node_def *node_def_create(struct loader *loader, enum node_kind kind)
{
    struct node_def *node = MODEL_NEW(loader, struct node_def, 1);
    set_defaults(loader, node, kind);
    return node;
}

/* What was chosen among other children means nothing, so their number is part of the name. */
void node_identify(struct loader *loader, struct declaration *owner, struct node_def *node)
{
    if (node->kind != NODE_RANDOM && node->kind != NODE_SEQUENCE)
        return;
    const char *name = loader_text(loader, "%d %s %u %d %u", owner->sort, owner->name,
                                   owner->choice_count++, node->kind, node->child_count);
    node->id = loader_intern(loader, NAMES_CHOICE, name);
}

void node_adopt(struct loader *loader, struct node_def *node, const struct array *children)
{
    const struct node_def **copy = MODEL_NEW(loader, const struct node_def *, children->count);
    for (uint32_t i = 0; i < children->count; i++)
        copy[i] = ((struct node_def **)children->items)[i];
    node->children = copy;
    node->child_count = children->count;
}

const struct value *const *node_read_list(struct loader *loader, struct node_def *node,
                                          const struct value *list)
{
    if (value_item_count(list) == 0)
        mistake(loader, list->place, "at least one sound is needed");
    struct array children = {0}, items = {0};
    for (uint32_t i = 0; i < value_item_count(list); i++) {
        const struct value *item = value_item(list, i);
        struct array paths = {0};
        if (item->type == VALUE_TEXT)
            paths = glob_expand(loader, item);
        else
            *SCRATCH_PUSH(loader, &children, struct node_def *) =
                node_read_child(loader, item, node->kind);
        for (uint32_t j = 0; j < paths.count; j++) {
            struct node_def *clip = node_def_create(loader, NODE_CLIP);
            clips_use(loader, clip, ((const char **)paths.items)[j], item, NULL);
            *SCRATCH_PUSH(loader, &children, struct node_def *) = clip;
        }
        while (items.count < children.count)
            *SCRATCH_PUSH(loader, &items, const struct value *) = item;
    }
    node_adopt(loader, node, &children);
    return items.items;
}

static void read_clip(struct loader *loader, struct node_def *node, const struct value *content,
                      const struct value *map)
{
    clips_use(loader, node, path_read(loader, content), content, map);
}

static void read_layers(struct loader *loader, struct node_def *node, const struct value *content,
                        const struct value *map)
{
    (void)map;
    node_read_list(loader, node, content);
}

static const struct {
    const char *noun, *child_noun;
    void (*read)(struct loader *loader, struct node_def *node, const struct value *content,
                 const struct value *map);
    void (*finish)(struct loader *loader, struct node_def *node, const struct value *map);
} kinds[NODE_KIND_COUNT] = {
    [NODE_CLIP] = {"a clip", .read = read_clip},
    [NODE_RANDOM] = {"a random node", "a child of a random node", .read = random_read},
    [NODE_SEQUENCE] = {"a sequence", "a child of a sequence", .read = sequence_read},
    [NODE_LAYERS] = {"layers", .read = read_layers},
    [NODE_SWITCH] = {"a switch", .read = switch_read},
    [NODE_BLEND] = {"a blend", "a child of a blend", blend_read, blend_finish},
    [NODE_TIMELINE] = {"a timeline", "a child of a timeline", timeline_read, timeline_finish},
    [NODE_SOUND] = {"a reference to a sound", .read = sound_read},
    [NODE_EVENT] = {"a reference to an event", .read = reference_read},
};

static void read_loop(struct loader *loader, const struct value *value, struct node_def *node)
{
    bool endless = false;
    if (value_is_truth(value, &endless))
        node->passes = endless ? PASSES_ENDLESS : 1;
    else if (value && !number_is_meant(value))
        value_refuse(loader, value, "true, false or a number of passes");
    else
        number_read_whole(loader, value, field_find(node_fields, "loop"), &node->passes);
}

static const struct envelope *read_envelope(struct loader *loader, const struct value *map)
{
    if (!value_is_given(map))
        return NULL;
    struct envelope *envelope = MODEL_NEW(loader, struct envelope, 1);
    form_read(loader, map, envelope_fields, envelope);
    envelope->sustain = gain_from_db(envelope->sustain);
    return envelope;
}

/* Reads by every table that could apply, so that a key in the wrong place is told its right one. */
static bool read_keys(struct loader *loader, const struct value *map, struct node_def *node,
                      struct position position, int kind_count)
{
    const char *needs_sound =
        kind_count == 0 && position.may_be_silent ? "an event that has a sound" : NULL;
    struct form_part parts[2 + 2 * NODE_KIND_COUNT] = {
        {node_fields, node, .only_for = needs_sound},
        {event_fields, position.event, .inherits = true,
         .only_for = position.event ? NULL : "an event, not a node within one"},
    };
    size_t count = 2;
    for (enum node_kind kind = 0; kind < NODE_KIND_COUNT; kind++) {
        bool is_own = kind_count == 1 && kind == node->kind;
        parts[count++] = (struct form_part){
            .fields = node_kind_fields[kind],
            .target = is_own ? node : NULL,
            .only_for = (kind_count == 1 || needs_sound) && !is_own ? kinds[kind].noun : NULL,
            .uncertain = kind_count != 1,
        };
        if (node_child_fields[kind])
            parts[count++] = (struct form_part){
                .fields = node_child_fields[kind],
                .only_for = kind == position.parent ? NULL : kinds[kind].child_noun,
            };
    }
    return form_read_parts(loader, map, parts, count);
}

/* False if it has no kind. */
static bool read_map(struct loader *loader, const struct value *map, struct node_def *node,
                     struct position position)
{
    unsigned kind = NODE_CLIP;
    int kind_count = form_find_kind(loader, map, node_kind_fields, NODE_KIND_COUNT,
                                    "a node has one kind", &kind);
    node->kind = kind;
    if (read_keys(loader, map, node, position, kind_count) && kind_count == 0 &&
        !position.may_be_silent)
        mistake(loader, map->place, "this has no sound; it needs one of the keys %s",
                form_list_kinds(loader, node_kind_fields, NODE_KIND_COUNT));

    read_loop(loader, value_get(map, "loop"), node);
    node->when = conditions_read(loader, value_get(map, "when"));
    node->during = conditions_read(loader, value_get(map, "while"));
    node->envelope = read_envelope(loader, value_get(map, "envelope"));
    node->inputs = property_inputs_read(loader, map, false);
    if (kind_count == 0)
        return false;
    kinds[kind].read(loader, node, value_get(map, node_kind_fields[kind]->key), map);
    node_identify(loader, loader->reading, node);
    if (kinds[kind].finish)
        *SCRATCH_PUSH(loader, &loader->reading->unfinished, struct unfinished) =
            (struct unfinished){node, map};
    return true;
}

static bool read_node(struct loader *loader, const struct value *value, struct node_def *node,
                      struct position position)
{
    if (value->type == VALUE_MAP)
        return read_map(loader, value, node, position);
    if (value->type == VALUE_LIST)
        mistake(loader, value->place,
                "a list of sounds needs \"random:\" or \"layers:\" before it");
    else if (value->is_null)
        value_refuse(loader, value, "a file name or a node");
    else
        read_clip(loader, node, value, NULL);
    return true;
}

struct node_def *node_read_child(struct loader *loader, const struct value *value,
                                 enum node_kind parent)
{
    struct node_def *node = node_def_create(loader, NODE_CLIP);
    read_node(loader, value, node, (struct position){.parent = parent});
    return node;
}

struct node_def *node_read_root(struct loader *loader, const struct value *value,
                                struct event_def *event, bool may_be_silent)
{
    struct node_def *node = node_def_create(loader, NODE_CLIP);
    struct position position = {NODE_SOUND, event, may_be_silent};
    return read_node(loader, value, node, position) ? node : NULL;
}

static void read_named_sound(struct loader *loader, struct declaration *sound)
{
    set_defaults(loader, sound->definition, NODE_CLIP);
    read_node(loader, sound->body, sound->definition, (struct position){.parent = NODE_SOUND});
}

void sounds_read(struct loader *loader)
{
    catalog_read_each(loader, SORT_SOUND, read_named_sound);
}

void nodes_finish(struct loader *loader, struct declaration *declaration)
{
    const struct unfinished *waiting = declaration->unfinished.items;
    loader->reading = declaration;
    for (uint32_t i = 0; i < declaration->unfinished.count; i++)
        kinds[waiting[i].node->kind].finish(loader, waiting[i].node, waiting[i].map);
}
