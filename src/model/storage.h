/* The memory of a model's definitions, with its references to clips and impulse responses. Models
 * that differ in little share most of it: a /define adds a small storage on top of the one before.
 */
#pragma once

#include <stdbool.h>

#include "assets/clip.h"
#include "base/arena.h"

struct impulse;
typedef void impulse_releaser(const struct impulse *impulse);

/* A reference to the impulse response in a file. */
struct impulse_file {
    const char *path;
    struct stamp stamp;            /* The file was in this state when it was read. */
    const struct impulse *impulse; /* This is NULL if the file could not be used. */
    impulse_releaser *release;     /* Impulses belong to dsp/, which the model does not know. */
    const struct impulse_file *next;
};

struct storage {
    _Atomic uint32_t references;
    struct arena arena;
    struct storage *below; /* The definitions may point into this storage, which may be NULL. */
    const struct storage *base; /* This is the lowest storage, which may be this one. */
    size_t bytes_between;       /* The storages between this one and the base take this much. */
    struct held_clip *clips;
    const struct impulse_file *impulses;
};

/* Retains `below`. Returns NULL if memory runs out. */
struct storage *storage_create(struct storage *below);

/* Any thread may call these two. NULL is ignored. */
struct storage *storage_retain(struct storage *storage);
void storage_release(struct storage *storage);

/* Returns where to put a reference to a clip, which the storage then owns. The arena must have
 * `on_exhaustion` set. */
const struct clip **storage_add_clip(struct storage *storage);

/* Returns a file for the caller to fill in, whose reference the storage then owns. The path must
 * last as long as the storage, and the arena must have `on_exhaustion` set. */
struct impulse_file *storage_add_impulse(struct storage *storage, const char *path,
                                         impulse_releaser *release);

/* Returns the file that has an impulse for the path, here or in a storage below, or else NULL. */
const struct impulse_file *storage_find_impulse(const struct storage *storage, const char *path);
