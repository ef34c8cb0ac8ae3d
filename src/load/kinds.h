/* The readers of the kinds of node. Each gets the value of the kind's own key, and the map that it
 * is in, from which the keys that the kind's table can fill have been read. */
#pragma once

#include "load/form.h"
#include "load/nodes.h"

void random_read(struct loader *loader, struct node_def *node, const struct value *content,
                 const struct value *map);
void sequence_read(struct loader *loader, struct node_def *node, const struct value *content,
                   const struct value *map);
void switch_read(struct loader *loader, struct node_def *node, const struct value *content,
                 const struct value *map);
void blend_read(struct loader *loader, struct node_def *node, const struct value *content,
                const struct value *map);
void timeline_read(struct loader *loader, struct node_def *node, const struct value *content,
                   const struct value *map);
void sound_read(struct loader *loader, struct node_def *node, const struct value *content,
                const struct value *map);
void reference_read(struct loader *loader, struct node_def *node, const struct value *content,
                    const struct value *map);

/* Their parts of nodes_finish(), in which children come before their parents. */
void blend_finish(struct loader *loader, struct node_def *node, const struct value *map);
void timeline_finish(struct loader *loader, struct node_def *node, const struct value *map);

/* Reads a timeline's markers, jumps, loops and sustain points. */
void timeline_read_logic(struct loader *loader, struct timeline_def *def, const struct value *map);
