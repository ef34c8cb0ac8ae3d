/* Gives a container the children that its list stands for. If a glob there names selectors, the
 * container is made once for each label, as if that were written out, below a switch. */
#pragma once

#include "load/nodes/clip_path.h"

/* The children that one item of a container's list stands for. */
struct child_list {
    const struct value *item;
    struct array nodes; /* Holds a struct node_def * for each. */
    /* A glob that names selectors has such an array for each of its combinations instead. */
    const struct selector_path *glob;
    struct array *nodes_by_labels;
};

/* Reads an item that is a file name or a glob. */
struct child_list child_list_read(struct loader *loader, const struct value *item);

/* Gives the draft's node the children in the lists, of which it has one for each of its `children`.
 * Returns a struct node_draft for each container that has been made, with its `items`. */
struct array child_lists_fill(struct loader *loader, const struct node_draft *draft,
                              const struct child_list *lists);
