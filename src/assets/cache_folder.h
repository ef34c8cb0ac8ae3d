/* The folder that holds decoded copies of streamed clips. Any number of processes may share it:
 * a file gets its name only once it is whole, and is never changed after that. */
#pragma once

#include <stdint.h>

#include "assets/clip.h"
#include "os/files.h"

#define CACHE_MAX_BYTES ((uint64_t)4 << 30)

struct cache {
    /* The path leaves room for a file's name. It is empty if the environment names no folder. */
    char folder[PATH_MAX - 64];
};

/* Finds the folder's path from the environment. Nothing is made on disk. */
void cache_locate(struct cache *cache);

void cache_path(const struct cache *cache, uint64_t key, char path[PATH_MAX]);

/* Opens a new file with a temporary name, making the folder if need be. The file is safe from
 * cache_trim() until it is closed. Returns -1, with errno set, on failure. */
int cache_open_temporary(const struct cache *cache, char path[PATH_MAX]);

/* Deletes what dead writers left. Then deletes the files that were used longest ago until all fit
 * in CACHE_MAX_BYTES, but none that these clips stream from. */
void cache_trim(const struct cache *cache, const struct clip *const *clips, size_t clip_count);
