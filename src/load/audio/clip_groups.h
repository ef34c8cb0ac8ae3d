/* Gathers the audio that each event and sound may play, and hands `stream` and `preload` down to
 * the clips below them. */
#pragma once

#include "load/audio/audio_files.h"

/* Returns `above`, with whichever of the two keys the map has in their place. */
struct loading loading_read(struct loader *loader, const struct value *map, struct loading above);

/* These two add a clip's node, or a sound or event that is referred to, to the current symbol. */
void clip_groups_add_clip(struct loader *loader, const struct node_def *node,
                          struct named_file *file, const struct label_condition *condition);
void clip_groups_add_tree(struct loader *loader, struct symbol *tree);

/* Tells each file how it is to be streamed. Every symbol must have been read. */
void clip_groups_choose_streaming(struct loader *loader);

/* Gives each event and sound its `audio`. The nodes must have their clips. */
void clip_groups_build(struct loader *loader);
