/* Makes a switch for each selector in a path. The outermost takes the place of the node that was
 * written, and keeps the keys that all nodes have. */
#pragma once

#include "load/nodes/node_reader.h"
#include "model/path_selectors.h"

/* The cases are by combination, and one that is NULL plays nothing. */
void path_switch_make(struct loader *loader, struct node_def *node,
                      const struct path_selectors *selectors, const struct node_def *const *cases,
                      enum switch_origin origin);
