#include "load/nodes.h"

#include "load/clips.h"
#include "load/dynamics.h"
#include "load/form.h"
#include "load/globs.h"
#include "load/paths.h"
#include "load/variables.h"

struct node_def *node_def_create(struct loader *loader, enum node_kind kind)
{
    struct node_def *node = MODEL_NEW(loader, struct node_def, 1);
    form_read(loader, NULL, node_fields, node);
    node->kind = kind;
    node->id = loader->node_count++;
    node->passes = 1;
    return node;
}

void node_adopt(struct loader *loader, struct node_def *node, const struct array *children)
{
    const struct node_def **copy = MODEL_NEW(loader, const struct node_def *, children->count);
    for (uint32_t i = 0; i < children->count; i++)
        copy[i] = ((struct node_def **)children->items)[i];
    node->children = copy;
    node->child_count = children->count;
}

static struct node_def *add_child(struct loader *loader, struct array *children)
{
    struct node_def *child = node_def_create(loader, NODE_CLIP);
    *SCRATCH_PUSH(loader, children, struct node_def *) = child;
    return child;
}

/* Each kind's reader gets the value of the kind's own key, and the map that it is in. */

static void read_clip(struct loader *loader, struct node_def *node, const struct value *content,
                      const struct value *map)
{
    clips_use(loader, node, path_read(loader, content), content, map);
}

static void read_list(struct loader *loader, struct node_def *node, const struct value *content,
                      const struct value *map)
{
    (void)map;
    if (value_item_count(content) == 0)
        mistake(loader, content->place, "at least one sound is needed");
    struct array children = {0};
    for (uint32_t i = 0; i < value_item_count(content); i++) {
        const struct value *item = value_item(content, i);
        if (item->type != VALUE_TEXT) {
            node_read(loader, item, add_child(loader, &children), NULL);
            continue;
        }
        struct array paths = glob_expand(loader, item);
        for (uint32_t j = 0; j < paths.count; j++)
            clips_use(loader, add_child(loader, &children), ((const char **)paths.items)[j], item,
                      NULL);
    }
    node_adopt(loader, node, &children);
}

static const struct declaration *read_selector(struct loader *loader, const struct value *name)
{
    const struct declaration *selector = catalog_need(loader, name, ANY_VARIABLE);
    if (!selector || selector->faulty || selector->labels.count > 0)
        return selector;
    mistake(loader, name->place, "the parameter \"%s\" has no labels to switch by", selector->name);
    return NULL;
}

static void read_switch(struct loader *loader, struct node_def *node, const struct value *content,
                        const struct value *map)
{
    const struct declaration *selector = read_selector(loader, value_get(map, "selector"));
    uint32_t count = value_entry_count(loader, content, "cases, as in {wood: step.wav}");
    uint32_t *labels = MODEL_NEW(loader, uint32_t, count + 1);
    struct array children = {0};
    for (uint32_t i = 0; i < count; i++) {
        const struct entry *entry = &content->entries[i];
        labels[i] = selector ? variable_read_label(loader, selector, entry->key) : NO_ID;
        node_read(loader, entry->value, add_child(loader, &children), NULL);
    }
    labels[count] = NO_ID;
    if (value_is_given(value_get(map, "default")))
        node_read(loader, value_get(map, "default"), add_child(loader, &children), NULL);
    if (children.count == 0 && (content->is_null || content->type == VALUE_MAP))
        mistake(loader, content->place, "at least one case is needed");
    node->switch_ = (struct switch_def){.selector = selector ? selector->id : NO_ID, .labels = labels};
    node_adopt(loader, node, &children);
}

static struct override read_override(struct loader *loader, const struct entry *entry)
{
    /* Setting a parameter is not reading it, so the event does not need it. */
    const struct declaration *parameter =
        catalog_resolve(loader, entry->key, SORT_BIT(SORT_PARAMETER));
    struct override override = {parameter ? parameter->id : NO_ID, .automation.parameter = NO_ID};
    if (parameter && ((const struct variable_def *)parameter->definition)->global)
        mistake(loader, entry->key->place, "\"%s\" is global, so it cannot be set for one sound",
                parameter->name);
    if (entry->value->type == VALUE_MAP)
        override.automation = variable_read_automation(loader, entry->value, parameter);
    else if (parameter)
        variable_read_value(loader, parameter, entry->value, parameter->name, &override.value);
    return override;
}

static void read_reference(struct loader *loader, struct node_def *node,
                           const struct value *content, const struct value *map)
{
    const struct declaration *event = catalog_need(loader, content, SORT_BIT(SORT_EVENT));
    if (event) {
        node->children = &((const struct event_def *)event->definition)->root;
        node->child_count = 1;
    }
    const struct value *set = value_get(map, "set");
    uint32_t count = value_entry_count(loader, set, "parameters and values, as in {rpm: 800}");
    struct override *overrides = MODEL_NEW(loader, struct override, count);
    for (uint32_t i = 0; i < count; i++)
        overrides[i] = read_override(loader, &set->entries[i]);
    node->reference = (struct reference_def){overrides, count};
}

static const struct {
    const char *noun;
    void (*read)(struct loader *loader, struct node_def *node, const struct value *content,
                 const struct value *map);
} kinds[NODE_KIND_COUNT] = {
    [NODE_CLIP] = {"a clip", read_clip},
    [NODE_RANDOM] = {"a random node", read_list},
    [NODE_LAYERS] = {"layers", read_list},
    [NODE_SWITCH] = {"a switch", read_switch},
    [NODE_EVENT] = {"a reference to an event", read_reference},
};

/* Sets the node's kind by the map's first kind key. Returns how many such keys there are. */
static int find_kind(struct loader *loader, const struct value *map, struct node_def *node)
{
    const struct entry *first = NULL;
    int count = 0;
    for (uint32_t i = 0; i < map->count; i++) {
        const struct entry *entry = &map->entries[i];
        for (enum node_kind kind = 0; kind < NODE_KIND_COUNT; kind++) {
            if (!value_is_word(entry->key, node_kind_fields[kind]->key) ||
                (first && value_entry(map, entry->key->text) != entry))
                continue;
            count++;
            if (first) {
                mistake(loader, (entry->merged ? first : entry)->key->place,
                        "a node has one kind, but this has both \"%s\" and \"%s\"",
                        first->key->text, entry->key->text);
            } else {
                first = entry;
                node->kind = kind;
            }
        }
    }
    return count;
}

static void refuse_no_kind(struct loader *loader, const struct value *map)
{
    const char *keys = node_kind_fields[0]->key;
    for (int kind = 1; kind < NODE_KIND_COUNT; kind++)
        keys = loader_text(loader, "%s, %s", keys, node_kind_fields[kind]->key);
    mistake(loader, map->place, "this has no sound; it needs one of the keys %s", keys);
}

static void read_loop(struct loader *loader, const struct value *value, struct node_def *node)
{
    bool endless = false;
    if (value_is_truth(value, &endless))
        node->passes = endless ? PASSES_ENDLESS : 1;
    else if (value && (value->type != VALUE_TEXT || !strpbrk(value->text, "0123456789")))
        value_refuse(loader, value, "true, false or a number of passes");
    else
        number_read_whole(loader, value, field_find(node_fields, "loop"), &node->passes);
}

static void read_map(struct loader *loader, const struct value *map, struct node_def *node,
                     struct event_def *event)
{
    int kind_count = find_kind(loader, map, node);
    struct form_part parts[2 + NODE_KIND_COUNT] = {
        {node_fields, .target = node},
        {event_fields, event, .only_for = event ? NULL : "an event, not a node within one"},
    };
    for (enum node_kind kind = 0; kind < NODE_KIND_COUNT; kind++) {
        bool is_own = kind_count == 1 && kind == node->kind;
        parts[2 + kind] = (struct form_part){
            .fields = node_kind_fields[kind],
            .target = is_own ? node : NULL,
            .only_for = kind_count == 1 && !is_own ? kinds[kind].noun : NULL,
            .uncertain = kind_count != 1,
        };
    }
    if (form_read_parts(loader, map, parts, COUNT_OF(parts)) && kind_count == 0)
        refuse_no_kind(loader, map);

    read_loop(loader, value_get(map, "loop"), node);
    node->when = conditions_read(loader, value_get(map, "when"));
    node->during = conditions_read(loader, value_get(map, "while"));
    node->dynamics = dynamics_read(loader, map, false);
    if (kind_count > 0)
        kinds[node->kind].read(loader, node, value_get(map, node_kind_fields[node->kind]->key),
                               map);
}

void node_read(struct loader *loader, const struct value *value, struct node_def *node,
               struct event_def *event)
{
    if (value->type == VALUE_MAP)
        read_map(loader, value, node, event);
    else if (value->type == VALUE_LIST)
        mistake(loader, value->place,
                "a list of sounds needs \"random:\" or \"layers:\" before it");
    else if (value->is_null)
        value_refuse(loader, value, "a file name or a node");
    else
        read_clip(loader, node, value, NULL);
}
