/* Ties clip nodes to their audio files. A node can be finished only once all files have been named
 * and probed. */
#pragma once

#include "load/audio/audio_files.h"

/* What the project says of a clip. */
struct written_clip {
    const struct value *name; /* This is the path as it was written. */
    const struct value *map;  /* This has the node's `start` and `loop_points`, and may be NULL. */
    const struct label_condition *condition; /* This is NULL unless the path names selectors. */
};

/* Makes `node`, of the current symbol, play the file. `path` is NULL after a mistake. */
void clips_use(struct loader *loader, struct node_def *node, const char *path,
               struct written_clip written);

/* Returns a new struct node_def * for each of the paths (const char *). */
struct array clips_make_nodes(struct loader *loader, const struct array *files,
                              struct written_clip written, uint32_t passes);

/* Makes `node`, of the current symbol, play all of a good file that nothing names. */
void clips_use_whole(struct loader *loader, struct node_def *node, struct named_file *file);

/* Gives every such node its clip, and every event its audio, and notes what is wrong with the
 * files. */
void clips_finish(struct loader *loader);
