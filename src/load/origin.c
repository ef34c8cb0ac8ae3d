#include "load/origin.h"

#include "load/loader.h"

const struct origin *origin_in_place_of_disk(const struct loader *loader)
{
    const struct load_options *options = loader->options;
    return options->previous && options->mode != LOAD_FROM_DISK ? options->previous->origin : NULL;
}

const char *origin_key(struct loader *loader, const struct source *asker, const char *what)
{
    return loader_text(loader, "%u %s\n%s", asker->definition, asker->path, what);
}

static struct reading find(const struct origin *origin, const char *key)
{
    uint32_t id = origin ? names_find(&origin->reading_keys, key, strlen(key)) : NO_ID;
    return id == NO_ID ? (struct reading){0} : ((struct reading *)origin->readings.items)[id];
}

struct reading origin_find(const struct loader *loader, const char *key)
{
    return find(loader->origin, key);
}

struct reading origin_recall(const struct loader *loader, const char *key)
{
    return find(origin_in_place_of_disk(loader), key);
}

void origin_keep(struct loader *loader, const char *key, struct reading reading)
{
    struct arena *arena = &loader->model->arena;
    uint32_t id = names_intern(&loader->origin->reading_keys, arena, key);
    reading.bytes = arena_text(arena, reading.bytes, reading.size);
    *ARRAY_REACH(&loader->origin->readings, arena, struct reading, id) = reading;
}

bool origin_recall_paths(struct loader *loader, const char *key, struct array *paths)
{
    struct reading reading = origin_recall(loader, key);
    for (size_t at = 0; at < reading.size; at += strlen(reading.bytes + at) + 1)
        *SCRATCH_PUSH(loader, paths, const char *) = reading.bytes + at;
    return reading.bytes != NULL;
}

void origin_keep_paths(struct loader *loader, const char *key, const struct array *paths)
{
    const char **items = paths->items;
    size_t size = 0;
    for (uint32_t i = 0; i < paths->count; i++)
        size += strlen(items[i]) + 1;
    char *bytes = SCRATCH_NEW(loader, char, size), *end = bytes;
    for (uint32_t i = 0; i < paths->count; i++)
        end = stpcpy(end, items[i]) + 1;
    origin_keep(loader, key, (struct reading){bytes, size});
}
