/* The audio files that a project names. Each is decoded once, after all have been named; only then
 * can the nodes that play them be finished. */
#pragma once

#include "assets/clip_file.h"
#include "load/context/loader.h"

/* `path` is normalised, as paths.h describes. */
struct clip_file *clips_want(struct loader *loader, const char *path);

/* Makes `node` play the file, which `name` named. `path` is NULL after a mistake. `map` has the
 * node's `start`, `loop_points` and `stream`, and may be NULL. */
void clips_use(struct loader *loader, struct node_def *node, const char *path,
               const struct value *name, const struct value *map);

/* Makes `node` play all of a file that has been decoded, and that nothing names. */
void clips_use_whole(struct loader *loader, struct node_def *node, struct clip_file *file);

/* Decodes all that is wanted, on every core, into the model or the cache, unless this model or the
 * previous one has it already. */
void clips_decode(struct loader *loader);

/* Finishes the nodes of clips_use(), and notes what is wrong with their files. */
void clips_fit_nodes(struct loader *loader);

/* Takes a decoded file out of the model. */
void clips_discard(struct loader *loader, struct clip_file *file);
