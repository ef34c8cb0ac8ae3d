/* Turns a path into clips. If it names selectors, there is a clip for each label, below a switch.
 */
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
void clip_path_read(struct loader *loader, const struct node_draft *draft);

/* For a glob, this returns an array of clips (struct node_def *) for each combination. */
struct array *clip_path_make_lists(struct loader *loader, struct clip_path *clips);

/* A clip whose path has the family's star. These are in the family's `starred_clips`. */
struct starred_clip {
    const struct node_def *node;
    const struct value *map;
    struct loading loading;
    const struct tempo *tempo;
    struct clip_path clips;
};

/* Returns whether a clip of the current symbol with this path is a starred one. */
bool clip_path_has_star(const struct loader *loader, const struct value *path);

/* Parses such a path. Returns false after a mistake. */
bool clip_path_parse_starred(struct loader *loader, const struct value *written,
                             struct selector_path *path);

/* Adds a starred clip that is being read to the current symbol. */
void clip_path_read_starred(struct loader *loader, const struct node_draft *draft);
