/* What a model remembers of its own load, for the next one. It lives in the model's arena. */
#pragma once

#include <stddef.h>

#include "base/names.h"
#include "load/array.h"
#include "load/diagnostics.h"
#include "load/sources.h"

/* A zero byte follows the bytes. They are NULL if there is no such reading. */
struct reading {
    const char *bytes;
    size_t size;
};

struct origin {
    const char *shown_folder, *real_folder; /* as in struct loader */
    const char *project_file;               /* its name; empty for a folder of loose sounds */

    struct sources sources; /* in the model's arena, not their own */
    struct names reading_keys;
    struct array readings; /* of struct reading, by id in `reading_keys` */
    struct array stamps;   /* of struct clip_stamp, by id in NAMES_CLIP */

    struct array definitions;  /* of struct statement, oldest first */
    uint32_t definition_count; /* how many there have been */
};

/* The origin that stands in for the disk in this load. NULL if the disk is to be read. */
const struct origin *origin_in_place_of_disk(const struct loader *loader);

/* A key for what a file of the project, or of one definition, found at a path or a glob. */
const char *origin_key(struct loader *loader, const struct source *asker, const char *what);

/* What this load has kept under the key. */
struct reading origin_find(const struct loader *loader, const char *key);
/* What the load before it kept, if that stands in for the disk. */
struct reading origin_recall(const struct loader *loader, const char *key);
void origin_keep(struct loader *loader, const char *key, struct reading reading);

/* The same for a list of paths (const char *). Recalling is false if none was kept. */
bool origin_recall_paths(struct loader *loader, const char *key, struct array *paths);
void origin_keep_paths(struct loader *loader, const char *key, const struct array *paths);
