/* The memory of a model's definitions, with its references to clips. Models that differ in little
 * share most of it: a /define adds a small storage on top of the one before. */
#pragma once

#include <stdbool.h>

#include "assets/clip.h"
#include "base/arena.h"

struct storage {
    _Atomic uint32_t references;
    struct arena arena;
    struct storage *below; /* The definitions may point into this storage, which may be NULL. */
    const struct storage *base; /* This is the lowest storage, which may be this one. */
    size_t bytes_between;       /* The storages between this one and the base take this much. */
    struct held_clip *clips;
};

/* Retains `below`. Returns NULL if memory runs out. */
struct storage *storage_create(struct storage *below);

/* Any thread may call these two. NULL is ignored. */
struct storage *storage_retain(struct storage *storage);
void storage_release(struct storage *storage);

/* Returns where to put a reference to a clip, which the storage then owns. The arena must have
 * `on_exhaustion` set. */
const struct clip **storage_add_clip(struct storage *storage);
