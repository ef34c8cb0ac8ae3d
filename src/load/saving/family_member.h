/* Gives a member of a family a definition of its own, which says what the family says of it. */
#pragma once

#include "load/saving/source_tree.h"
#include "model/node.h"

/* Returns the member's entry in the map of events, which is added if it is not there yet. */
struct source_entry *family_member_entry(struct source_tree *tree, struct source_node *events,
                                         const char *family, const char *member);

/* Returns whether two versions of a member's root play the same files in the same way. */
bool family_member_is_same(const struct node_def *a, const struct node_def *b);
