/* A node that has a `tempo` is compiled into a segment, which keeps the grid, above a node of the
 * kind that was written, which is its content. If the tempo has `bars`, the passes of a loop
 * overlap, so each is a segment of its own below a third node. The outermost has the keys that all
 * kinds share, and /voices shows only the content. */
#pragma once

#include "load/nodes/node_reader.h"

extern const struct node_reader segment_reader, segment_loop_reader;

/* Makes `node` the outermost node above the content, which gives up its shared keys. With `bars`,
 * the content must have made one pass all along, and the caller gives `node` the passes. */
void segment_wrap(struct loader *loader, struct node_def *node, struct node_def *content,
                  const struct tempo *tempo);
