/* Finds the markers of the timelines within a node, for the rules that name them. */
#pragma once

#include "load/context/loader.h"
#include "model/node.h"

struct found_marker {
    uint32_t name;
    /* The marker lies so far into the node, at the node's own pitch. This is negative if its
     * timeline does not start with the node. */
    double seconds;
};

/* Adds a struct found_marker to the array for each. The node must be finished and measured. The
 * work counts against the project's limit, at `location`. */
void markers_find(struct loader *loader, const struct node_def *node, struct location location,
                  struct array *found);

/* Returns NULL if none has that name. It prefers one that has a time. */
const struct found_marker *markers_lookup(const struct array *found, uint32_t name);

/* Reports that no case which a rule "leaves" or "enters" has a marker of that name. */
void markers_refuse(struct loader *loader, const struct array *found, const struct value *name,
                    const char *verb);
