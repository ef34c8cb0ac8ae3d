/* Builds on the tree, and reads it as the loader would. source_parser.c makes it from text. */
#include "load/saving/source_tree.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

static uint64_t hash_of(const struct source_node *map, const char *key)
{
    uint64_t hash = (uintptr_t)map;
    for (; *key; key++)
        hash = (hash ^ (uint64_t)tolower((unsigned char)*key)) * 0x100000001B3;
    return hash;
}

struct source_node *source_node_create(struct source_tree *tree, enum source_type type)
{
    struct source_node *node = SCRATCH_NEW(tree->yaml, struct source_node, 1);
    *node = (struct source_node){type, .is_new = true, .text = "", .next_added = &node->entries};
    return node;
}

bool source_is_merge(const struct source_entry *entry)
{
    return entry->key && strcmp(entry->name, "<<") == 0;
}

struct source_entry *source_add(struct source_tree *tree, struct source_node *owner,
                                struct source_node *key, struct source_node *value)
{
    struct source_entry *entry = SCRATCH_NEW(tree->yaml, struct source_entry, 1);
    *entry = (struct source_entry){.owner = owner,
                                   .key = key,
                                   .value = value,
                                   .original = value,
                                   .is_added = true,
                                   .next = *owner->next_added};
    *owner->next_added = entry;
    owner->next_added = &entry->next;
    if (!key)
        return entry;
    entry->name = scratch_compose(tree->yaml, source_resolve(key)->text);
    table_add(&tree->keys, &entry->by_key, hash_of(owner, entry->name));
    struct source_entry **link = &owner->merges;
    while (source_is_merge(entry) && *link)
        link = &(*link)->next_merge;
    if (source_is_merge(entry))
        *link = entry;
    return entry;
}

/* `merged` is a map, or a list of maps. */
static struct source_entry *find_merged(const struct source_tree *tree, struct source_node *merged,
                                        struct source_key key)
{
    merged = source_resolve(merged);
    struct source_entry *found = source_find(tree, merged, key);
    for (struct source_entry *item = merged->entries; !found && item && !item->key;
         item = item->next)
        found = source_find(tree, source_resolve(item->value), key);
    return found;
}

struct source_entry *source_find(const struct source_tree *tree, const struct source_node *map,
                                 struct source_key key)
{
    struct table_entry *each = table_find(&tree->keys, hash_of(map, key.text));
    for (; each; each = table_find_next(each)) {
        struct source_entry *entry = (struct source_entry *)each;
        if (entry->owner == map && !(key.is_unedited && entry->is_added) &&
            (key.is_name ? strcmp : ascii_casecmp)(entry->name, key.text) == 0)
            return entry;
    }
    struct source_entry *found = NULL;
    for (struct source_entry *merge = map->merges; !found && merge; merge = merge->next_merge)
        found = find_merged(tree, merge->value, key);
    return found;
}

/* Uses */

static void count_uses(const struct source_tree *tree, struct source_node *node);

/* Counts what `user` takes from a map, or a list of maps, that it merges. */
static void count_merged(const struct source_tree *tree, const struct source_node *user,
                         struct source_node *merged)
{
    for (struct source_entry *entry = source_resolve(merged)->entries; entry; entry = entry->next) {
        if (!entry->key || source_is_merge(entry))
            count_merged(tree, user, entry->value);
        else if (source_find(tree, user, (struct source_key){entry->name, .is_name = true}) ==
                 entry)
            count_uses(tree, entry->value);
    }
}

static void count_uses(const struct source_tree *tree, struct source_node *node)
{
    node = source_resolve(node);
    node->uses++;
    for (struct source_entry *entry = node->entries; entry; entry = entry->next) {
        if (entry->key)
            count_uses(tree, entry->key);
        if (source_is_merge(entry))
            count_merged(tree, node, entry->value);
        else
            count_uses(tree, entry->value);
    }
}

void source_count_uses(struct source_tree *tree)
{
    if (tree->has_aliases)
        count_uses(tree, tree->root.value);
}

bool source_equals(struct source_node *a, struct source_node *b)
{
    a = source_resolve(a);
    b = source_resolve(b);
    if (a->type != b->type || a->is_null != b->is_null ||
        (!a->is_null && strcmp(source_text(a), source_text(b)) != 0))
        return false;
    const struct source_entry *left = a->entries, *right = b->entries;
    for (; left && right; left = left->next, right = right->next) {
        if ((left->key && !source_equals(left->key, right->key)) ||
            !source_equals(left->value, right->value))
            return false;
    }
    return !left && !right;
}

/* Lines */

uint32_t source_line_start(const struct source_tree *tree, uint32_t at)
{
    while (at > 0 && !strchr("\r\n", tree->text.bytes[at - 1]))
        at--;
    return at;
}

uint32_t source_line_end(const struct source_tree *tree, uint32_t at)
{
    return at + (uint32_t)strcspn(tree->text.bytes + at, "\r\n");
}
