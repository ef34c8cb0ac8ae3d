/* Turns paths into nodes. Each selector in a path becomes a switch, which takes the place of the
 * node and keeps the keys that all nodes have. Below it lies a clip for each label, or for a glob
 * the container as it would be with that label written out. */
#pragma once

#include "load/nodes/node_reader.h"
#include "load/variables/selector_path.h"

/* A path with room to make its nodes, again and again for the members of a family. */
struct clip_path {
    struct selector_path path;
    /* These are by combination. */
    const _Atomic bool *const **labels;
    const struct label_condition **conditions;
    const struct node_def **cases;
};

/* Takes a path that has been parsed. The current symbol comes to need its selectors. */
void clip_path_prepare(struct loader *loader, struct clip_path *clips);

/* Makes a clip's node play the path's present `files`. With none, the node is skipped. */
void clip_path_make_nodes(struct loader *loader, struct clip_path *clips, struct node_def *node,
                          const struct value *map);

/* Does all of that for a clip that is being read. */
void path_nodes_read_clip(struct loader *loader, const struct node_draft *draft);

/* The children that one item of a container's list stands for. */
struct child_list {
    const struct value *item;
    struct array nodes; /* Holds a struct node_def * for each. */
    /* A glob that names selectors has such an array for each of its combinations instead. */
    const struct selector_path *glob;
    struct array *nodes_by_labels;
};

/* Reads an item that is a file name or a glob. */
struct child_list path_nodes_read_list(struct loader *loader, const struct value *item);

/* Gives the draft's node the children in the lists, of which it has one for each of its `children`.
 * Returns a struct node_draft for each container that has been made, with its `items`. */
struct array path_nodes_fill_container(struct loader *loader, const struct node_draft *draft,
                                       const struct child_list *lists);
