/* A family is read once, as a template whose starred clips have no file. A member gets its own copy
 * of just those clips and the nodes above them, and shares all else. */
#pragma once

#include "load/nodes/clip_path.h"

/* Returns the path of the first starred clip in a node of the current symbol, or NULL. This reads
 * as little as it can, since the events that the node may name have yet to be declared. */
const struct value *template_first_starred_path(struct loader *loader, const struct value *node);

/* Returns the nodes that each member must copy, children first, for template_instantiate(). */
struct array template_plan(struct loader *loader, const struct symbol *family);

/* Returns the root for the current symbol, a member. Each starred clip must have its `files`. */
const struct node_def *template_instantiate(struct loader *loader, const struct array *plan);
