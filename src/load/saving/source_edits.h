/* Changes a source tree on the way down to one value. Whatever the way leads through that comes
 * from an alias or from `<<` is copied first, so that an edit below it reaches no other user. */
#pragma once

#include "load/saving/source_tree.h"

struct source_node *source_scalar_create(struct source_tree *tree, const char *text);

/* Puts a list of that many nulls in the place of the entry's value. */
void source_set_list(struct source_tree *tree, struct source_entry *entry, uint32_t count);

/* Returns the map's own entry for a key, or for a name. One that is missing is added, with a copy
 * of what `<<` gives, or else with a null. */
struct source_entry *source_own_key(struct source_tree *tree, struct source_node *map,
                                    const char *key);
struct source_entry *source_own_name(struct source_tree *tree, struct source_node *map,
                                     const char *name);

/* Returns the entry's value, which is no alias. */
struct source_node *source_own_value(struct source_tree *tree, struct source_entry *entry);

/* Returns the entry's value as a map. A null becomes an empty one, and other text becomes the value
 * of `lone_key` in one. */
struct source_node *source_own_map(struct source_tree *tree, struct source_entry *entry,
                                   const char *lone_key);

/* If the entry's value is an alias of a map, this makes it a map that merges that one. */
void source_merge_alias(struct source_tree *tree, struct source_entry *entry);

/* Gives the entry a scalar with that text, and returns the scalar. A `word` needs quotes in JSON,
 * unlike a number or a truth value. */
struct source_node *source_set_text(struct source_tree *tree, struct source_entry *entry,
                                    const char *text, bool is_word);

/* Returns whether all that is added must be JSON. */
bool source_is_json(const struct source_tree *tree);
