/* Reads the `transitions` of a switch. */
#pragma once

#include "load/context/loader.h"
#include "load/schema/field.h"
#include "model/node.h"

extern const struct field transition_fields[], marker_choice_fields[];

/* Adds the value of each rule's `via` to the array of a switch's children. */
void transitions_list_vias(struct loader *loader, const struct value *list, struct array *children);

/* The switch has `child_count` children, with those. `selector` is NULL after a mistake. */
const struct transitions *transitions_read(struct loader *loader, const struct value *list,
                                           const struct symbol *selector, uint32_t child_count);

/* Holds the rules against the switch's children, which must be finished and measured, and finds
 * their markers. `has_tempo` says whether the switch itself has one in reach. */
void transitions_finish(struct loader *loader, struct node_def *node, const struct value *list,
                        bool has_tempo);
