/* Ties clip nodes to their audio files. A node can be finished only once all files have been named
 * and probed. */
#pragma once

#include "load/nodes/audio_files.h"

/* Makes `node`, of the current symbol, play the file that `name` named. `path` is NULL after a
 * mistake. `map` has the node's `start` and `loop_points`, and may be NULL. */
void clips_use(struct loader *loader, struct node_def *node, const char *path,
               const struct value *name, const struct value *map);

/* Makes `node`, of the current symbol, play all of a good file that nothing names. */
void clips_use_whole(struct loader *loader, struct node_def *node, struct named_file *file);

/* Gives every such node its clip, and every event its audio, and notes what is wrong with the
 * files. */
void clips_finish(struct loader *loader);
