#include "model/storage.h"

#include <stdlib.h>
#include <string.h>

struct held_clip {
    struct held_clip *next;
    const struct clip *clip;
};

struct storage *storage_create(struct storage *below)
{
    struct storage *storage = calloc(1, sizeof *storage);
    if (!storage)
        return NULL;
    atomic_init(&storage->references, 1);
    storage->below = storage_retain(below);
    storage->base = below ? below->base : storage;
    if (below && below != below->base)
        storage->bytes_between = below->bytes_between + below->arena.size;
    return storage;
}

struct storage *storage_retain(struct storage *storage)
{
    if (storage)
        atomic_fetch_add(&storage->references, 1);
    return storage;
}

void storage_release(struct storage *storage)
{
    while (storage && atomic_fetch_sub(&storage->references, 1) == 1) {
        struct storage *below = storage->below;
        for (const struct held_clip *held = storage->clips; held; held = held->next)
            clip_release(held->clip);
        for (const struct impulse_file *file = storage->impulses; file; file = file->next)
            file->release(file->impulse);
        arena_free(&storage->arena);
        free(storage);
        storage = below;
    }
}

const struct clip **storage_add_clip(struct storage *storage)
{
    struct held_clip *held = ARENA_NEW(&storage->arena, struct held_clip, 1);
    held->next = storage->clips;
    storage->clips = held;
    return &held->clip;
}

struct impulse_file *storage_add_impulse(struct storage *storage, const char *path,
                                         impulse_releaser *release)
{
    struct impulse_file *file = ARENA_NEW(&storage->arena, struct impulse_file, 1);
    *file = (struct impulse_file){path, .release = release, .next = storage->impulses};
    storage->impulses = file;
    return file;
}

const struct impulse_file *storage_find_impulse(const struct storage *storage, const char *path)
{
    for (; storage; storage = storage->below) {
        for (const struct impulse_file *file = storage->impulses; file; file = file->next) {
            if (file->impulse && strcmp(file->path, path) == 0)
                return file;
        }
    }
    return NULL;
}
