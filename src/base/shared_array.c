#include "base/shared_array.h"

static void own_chunk_list(struct shared_array *array, struct arena *arena, uint32_t chunk)
{
    if (array->owner == arena && chunk < array->chunk_count)
        return;
    uint32_t count = chunk < array->chunk_count ? array->chunk_count : chunk + chunk / 4 + 1;
    struct shared_chunk **chunks = ARENA_NEW(arena, struct shared_chunk *, count);
    for (uint32_t i = 0; i < array->chunk_count; i++)
        chunks[i] = array->chunks[i];
    *array = (struct shared_array){arena, chunks, count};
}

void shared_array_set(struct shared_array *array, struct arena *arena, uint32_t index,
                      const void *item)
{
    if (shared_array_get(array, index) == item)
        return;
    own_chunk_list(array, arena, index / SHARED_ARRAY_CHUNK);
    struct shared_chunk **chunk = &array->chunks[index / SHARED_ARRAY_CHUNK];
    if (!*chunk || (*chunk)->owner != arena) {
        struct shared_chunk *own = ARENA_NEW(arena, struct shared_chunk, 1);
        if (*chunk)
            *own = **chunk;
        own->owner = arena;
        *chunk = own;
    }
    (*chunk)->items[index % SHARED_ARRAY_CHUNK] = item;
}
