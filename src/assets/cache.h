/* Gives a clip a stream, from a decoded copy of its file. The copy is needed because Ogg Vorbis and
 * MP3 do not seek exactly. Any number of threads may each work on a file of their own, which must
 * have been through clip_file_examine(). */
#pragma once

#include <stdbool.h>

#include "assets/cache_folder.h"
#include "assets/clip_file.h"

/* Returns false if there is no intact copy of the file as it is now. Nothing is decoded. */
bool cache_find(const struct cache *cache, struct clip_file *file);

/* Makes the copy. On failure the clip has no stream, and the file has a fault or a cache_error. */
void cache_add(const struct cache *cache, struct clip_file *file);

/* Returns whether a streamed clip has the pages of each entry point in memory. */
bool cache_has_pins(const struct clip *clip, const struct entry_point *points);
