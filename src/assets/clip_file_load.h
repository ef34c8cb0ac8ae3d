/* Loads audio files as clips, and decides which of them are resident and which are streamed. */
#pragma once

#include <stddef.h>

#include "assets/cache_folder.h"
#include "assets/clip_file.h"

typedef void clip_progress(void *context, size_t done, size_t total);

/* Loads the files on every core, and stops early if memory runs out. `progress` may be NULL, and is
 * called on the calling thread. */
void clip_files_load(struct clip_file *const *files, size_t count, const struct cache *cache,
                     clip_progress *progress, void *context);

/* Returns whether a clip that was loaded earlier, with that stamp, is held as `file` asks. It does
 * not look at the disk. */
bool clip_file_can_reuse(const struct clip_file *file, const struct clip *clip,
                         struct clip_stamp stamp);
