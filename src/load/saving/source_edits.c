#include "load/saving/source_edits.h"

bool source_is_json(const struct source_tree *tree)
{
    const struct source_node *root = tree->root.original;
    const struct source_entry *first = root->entries;
    while (first && first->is_added)
        first = first->next;
    return !root->is_block && (!first || !first->key || first->key->quote == '"');
}

struct source_node *source_scalar_create(struct source_tree *tree, const char *text)
{
    struct source_node *scalar = source_node_create(tree, SOURCE_SCALAR);
    scalar->text = text;
    scalar->quote = source_is_json(tree) ? '"' : '\0';
    return scalar;
}

static struct source_node *null_create(struct source_tree *tree)
{
    struct source_node *null = source_node_create(tree, SOURCE_SCALAR);
    null->is_null = true;
    return null;
}

void source_set_list(struct source_tree *tree, struct source_entry *entry, uint32_t count)
{
    entry->value = source_node_create(tree, SOURCE_LIST);
    for (uint32_t i = 0; i < count; i++)
        source_add(tree, entry->value, NULL, null_create(tree));
}

/* Returns a copy of the node as it was before any edit, with no anchors. */
static struct source_node *source_copy(struct source_tree *tree, const struct source_node *node)
{
    struct source_node *copy = source_node_create(tree, node->type);
    copy->is_block = node->is_block && node->type == SOURCE_SCALAR;
    copy->is_null = node->is_null;
    copy->quote = node->quote;
    copy->start = copy->content = node->content;
    copy->end = node->end;
    copy->text = node->text;
    copy->target = node->target;
    for (const struct source_entry *entry = node->entries; entry; entry = entry->next) {
        if (entry->is_added)
            continue;
        struct source_node *key = entry->key ? source_copy(tree, source_resolve(entry->key)) : NULL;
        source_add(tree, copy, key, source_copy(tree, entry->original))->is_added = false;
    }
    return copy;
}

static struct source_entry *own_entry(struct source_tree *tree, struct source_node *map,
                                      struct source_key key)
{
    struct source_entry *entry = source_find(tree, map, key);
    if (entry && entry->owner == map)
        return entry;
    key.is_unedited = true;
    const struct source_entry *merged = source_find(tree, map, key);
    if (merged)
        return source_add(tree, map, source_copy(tree, source_resolve(merged->key)),
                          source_copy(tree, merged->original));
    return source_add(tree, map, source_scalar_create(tree, key.text), null_create(tree));
}

struct source_entry *source_own_key(struct source_tree *tree, struct source_node *map,
                                    const char *key)
{
    return own_entry(tree, map, (struct source_key){.text = key});
}

struct source_entry *source_own_name(struct source_tree *tree, struct source_node *map,
                                     const char *name)
{
    return own_entry(tree, map, (struct source_key){name, .is_name = true});
}

struct source_node *source_own_value(struct source_tree *tree, struct source_entry *entry)
{
    if (entry->value->type == SOURCE_ALIAS)
        entry->value = source_copy(tree, entry->value->target);
    return entry->value;
}

/* Puts a new map in the place of the entry's value, which goes under the key unless that is NULL.
 */
static struct source_node *wrap(struct source_tree *tree, struct source_entry *entry,
                                const char *key)
{
    struct source_node *map = source_node_create(tree, SOURCE_MAP);
    if (key)
        source_add(tree, map, source_scalar_create(tree, key), entry->value);
    return entry->value = map;
}

struct source_node *source_own_map(struct source_tree *tree, struct source_entry *entry,
                                   const char *lone_key)
{
    const struct source_node *value = source_resolve(entry->value);
    if (value->type == SOURCE_MAP)
        return source_own_value(tree, entry);
    return wrap(tree, entry, value->is_null ? NULL : lone_key);
}

void source_merge_alias(struct source_tree *tree, struct source_entry *entry)
{
    if (entry->value->type == SOURCE_ALIAS && entry->value->target->type == SOURCE_MAP)
        wrap(tree, entry, "<<")->entries->key->quote = '\0';
}

struct source_node *source_set_text(struct source_tree *tree, struct source_entry *entry,
                                    const char *text, bool is_word)
{
    struct source_node *scalar = source_own_value(tree, entry);
    if (scalar->is_null || scalar->type != SOURCE_SCALAR) {
        scalar = entry->value = source_scalar_create(tree, text);
        if (!is_word)
            scalar->quote = '\0';
    }
    scalar->edited_text = text;
    return scalar;
}
