#include "base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"

/* Under the fuzzer each allocation is a block of its own, whose ends the sanitizer knows. */
enum { BLOCK_BYTES = CAPACITY_OF(32 * 1024) };
/* Blocks start this small and then double, since many arenas hold only one definition. */
enum { FIRST_BLOCK_BYTES = 2048 };

struct arena_block {
    struct arena_block *next;
    alignas(max_align_t) char bytes[];
};

static void *exhausted(struct arena *arena)
{
    if (arena->on_exhaustion)
        longjmp(*arena->on_exhaustion, 1);
    return NULL;
}

void *arena_alloc(struct arena *arena, size_t count, size_t size)
{
    if (size && count > SIZE_MAX / 2 / size)
        return exhausted(arena);
    size_t bytes = ROUND_UP(count * size, alignof(max_align_t));
    if (!arena->blocks || bytes > arena->room) {
        size_t usual = MIN(arena->size + FIRST_BLOCK_BYTES, (size_t)BLOCK_BYTES);
        size_t room = MAX(bytes, usual);
        struct arena_block *block = calloc(1, sizeof *block + room);
        if (!block)
            return exhausted(arena);
        block->next = arena->blocks;
        arena->blocks = block;
        arena->room = room;
        arena->size += room;
    }
    arena->room -= bytes;
    return arena->blocks->bytes + arena->room;
}

char *arena_text(struct arena *arena, const char *text, size_t length)
{
    char *copy = arena_alloc(arena, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

void arena_free(struct arena *arena)
{
    while (arena->blocks) {
        struct arena_block *block = arena->blocks;
        arena->blocks = block->next;
        free(block);
    }
    arena->room = arena->size = 0;
}
