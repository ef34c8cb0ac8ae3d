/* What the loader knows about each kind of node. Every kind in NODE_KINDS has a file here that
 * defines its `name_reader`: its keys, how to read them, and its traits.
 *
 * nodes.c reads a node in this order: the keys that the field tables can fill, the kind's `begin`,
 * the children that `begin` asked for, and the kind's `read`. So no kind calls back into
 * nodes.c. */
#pragma once

#include "load/context/loader.h"
#include "load/schema/field_rows.h"
#include "load/schema/schema.h"

/* A node while it is being read. */
struct node_draft {
    struct node_def *node;
    const struct value *map;     /* The map is NULL for a clip that is only a file name. */
    const struct value *content; /* The value of the key that names the kind. */

    /* `begin` sets these. */
    struct array children;      /* Holds a const struct value * for each child to read. */
    bool expands_globs;         /* A child that is text may stand for several clips. */
    const struct symbol *input; /* The variable that steers the node, if the kind has one. */

    /* `read` finds these set, along with the node's children. */
    const struct value *const *items; /* The value that each child was read from. */
    bool children_are_good;           /* No child has a mistake. */
};

/* How /voices and /why show the step from a node to one of its children. */
struct child_description {
    const char *label;    /* The text in brackets after the kind, or NULL for the child's number. */
    bool has_no_brackets; /* The kind has only ever one child. */
    bool is_hidden;       /* The step is not shown, since the project file has none. */
    bool has_region;      /* The child plays while a parameter is within `from`...`to`. */
    float from, to;
};

/* Only `noun` and `fields` are required, and only of a kind that is written. */
struct node_reader {
    const char *noun, *child_noun;    /* Messages say that a key "is only for" these. */
    const struct field *fields;       /* The first key names the kind. Offsets are in node_def. */
    const struct field *child_fields; /* The further keys that the node's children may have. */
    const struct field *const *nested_fields; /* Any other tables, and then NULL. */

    void (*begin)(struct loader *loader, struct node_draft *draft);
    void (*read)(struct loader *loader, const struct node_draft *draft);
    /* Runs once the clips are decoded, and the node's children and references are finished. The
     * tempo in reach is what it was for `read`. */
    void (*finish)(struct loader *loader, struct node_def *node, const struct value *map);

    bool remembers_choice;   /* The node needs an id, to keep its last choice across reloads. */
    bool plays_all_children; /* All children can run at once, not just one of them. */
    bool forwards_loop;      /* A blend's `loop` passes through the node to its children. */
    bool passes_bars;        /* The node has the pickup and the end of the child that it plays. */
    bool can_be_synchronous; /* A timeline can tie the node to its cursor. */

    /* Adjusts the facts that were gathered from the children, before the node itself is counted. */
    void (*measure)(const struct node_def *node, struct subtree_facts *subtree);
    /* Whether the node stops this child in time, even if the child is endless. */
    bool (*cuts_child)(const struct node_def *node, uint32_t index);
    /* Returns the most seconds that a node which is not endless can last, before its own delay and
     * pitch. */
    double (*length)(const struct node_def *node);
    /* Reports a mistake at `location` if the node cannot make the passes that a blend gave it. */
    void (*check_loop)(struct loader *loader, const struct node_def *node,
                       struct location location);
    struct child_description (*describe_child)(const struct model *model,
                                               const struct node_def *node, uint32_t index);
};

#define NODE_READER_DECLARATION(NAME, name) extern const struct node_reader name##_reader;
NODE_KINDS(NODE_READER_DECLARATION)
#undef NODE_READER_DECLARATION

/* A switch that a path has made has the traits of one of these. */
extern const struct node_reader clip_switch_reader, glob_switch_reader;

/* A node that waits for its kind's `finish`, in its symbol's `unfinished`. */
struct unfinished {
    struct node_def *node;
    const struct value *map;
    const struct tempo *tempo;
};

/* These give a node, or a new one, the defaults of the keys that all kinds share. */
void node_set_defaults(struct loader *loader, struct node_def *node, enum node_kind kind);
struct node_def *node_def_create(struct loader *loader, enum node_kind kind);

/* Makes a node that has no children stand for a missing file, which takes no time. */
void node_make_empty(struct node_def *node);

/* Copies the keys of the node's own kind, which lie in its union. */
void node_copy_own_keys(struct node_def *to, const struct node_def *from);

/* Gives the node a copy of this array of struct node_def * as its children. */
void node_set_children(struct loader *loader, struct node_def *node, const struct array *children);

void node_set_only_child(struct loader *loader, struct node_def *node,
                         const struct node_def *child);

/* A `begin` for a kind whose content is a list of nodes and globs. */
void node_begin_list(struct loader *loader, struct node_draft *draft);

/* A `describe_child` for a kind that has only ever one child. */
struct child_description node_describe_only_child(const struct model *model,
                                                  const struct node_def *node, uint32_t index);
