/* A YAML file as it is written: a tree in which each node knows its span of bytes, and in which
 * aliases and `<<` stand unresolved. Edits are noted in the tree, beside what the text says. All of
 * it lives in the context's scratch memory. */
#pragma once

#include "base/table.h"
#include "load/files/record.h"

enum source_type { SOURCE_SCALAR, SOURCE_LIST, SOURCE_MAP, SOURCE_ALIAS };

struct source_node {
    enum source_type type;
    bool is_new;   /* An edit has made the node. A copy keeps the span of its original. */
    bool is_block; /* This goes for a scalar after | or > too. */
    bool is_null;
    char quote; /* This is 0 for a scalar that has none. */
    /* Any anchor or tag lies between `start` and `content`. */
    uint32_t start, content, end;
    uint32_t indent; /* The keys of a block map stand in this column. */
    uint32_t uses;   /* See source_count_uses(). */

    const char *text;           /* This is what a scalar says, or the name in an alias. */
    const char *edited_text;    /* This is NULL unless an edit has changed the scalar. */
    struct source_node *target; /* This is what an alias stands for. */

    struct source_entry *entries;
    struct source_entry **next_added; /* The next entry to be added is linked in here. */
    struct source_entry *merges;
};

/* An entry of a map, or an item of a list. */
struct source_entry {
    struct table_entry by_key;
    const struct source_node *owner;
    struct source_node *key; /* An item has no key. */
    const char *name;        /* This is the key's text in composed form. */
    struct source_node *value;
    struct source_node *original; /* This is the value that the entry was made with. */
    bool is_added;                /* An edit has added the entry to its owner. */
    struct source_entry *next, *next_merge;
};

struct source_tree {
    struct yaml_context *yaml;
    struct recorded_bytes text;
    struct source_entry root;
    struct table keys;
    bool has_aliases;
};

/* The text is UTF-8 with no byte order mark. Returns NULL if it is not YAML. */
struct source_tree *source_parse(struct yaml_context *yaml, struct recorded_bytes text);

/* Makes a node that is in no text. */
struct source_node *source_node_create(struct source_tree *tree, enum source_type type);

/* Adds an entry that `is_added`. */
struct source_entry *source_add(struct source_tree *tree, struct source_node *owner,
                                struct source_node *key, struct source_node *value);

static inline struct source_node *source_resolve(struct source_node *node)
{
    return node->type == SOURCE_ALIAS ? node->target : node;
}

static inline const char *source_text(const struct source_node *scalar)
{
    return scalar->edited_text ? scalar->edited_text : scalar->text;
}

bool source_is_merge(const struct source_entry *entry);

/* What is looked for in a map. */
struct source_key {
    const char *text;
    bool is_name;     /* A name must match exactly, and any other key in any letter case. */
    bool is_unedited; /* The map is taken as it was before any edit. */
};

/* Returns the entry that the loader would take, which `<<` may have brought from another owner, or
 * NULL. The node need not be a map. */
struct source_entry *source_find(const struct source_tree *tree, const struct source_node *map,
                                 struct source_key key);

/* Gives each scalar the number of places at which the loader would meet it, or 0 if the file has no
 * aliases. */
void source_count_uses(struct source_tree *tree);

/* Returns whether two nodes, with their edits, say the same in the same order. */
bool source_equals(struct source_node *a, struct source_node *b);

/* Returns where the line that holds this byte begins, or where its line break does. */
uint32_t source_line_start(const struct source_tree *tree, uint32_t at);
uint32_t source_line_end(const struct source_tree *tree, uint32_t at);
