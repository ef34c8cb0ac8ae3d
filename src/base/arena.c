#include "base/arena.h"

#include <stdalign.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"

/* Under the fuzzer each allocation is a block of its own, whose ends the sanitizer knows. */
enum { BLOCK_BYTES = CAPACITY_OF(32 * 1024) };
/* Blocks start this small and then double, since many arenas hold only one definition. */
enum { FIRST_BLOCK_BYTES = 2048 };
/* An arena of very many small pieces takes blocks so large that each is mapped by itself. Were they
 * mixed with those of another arena, freeing one of the two would give little back. */
enum { LARGE_BLOCK_BYTES = 2 << 20 };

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

static struct arena_block *add_block(struct arena *arena, struct arena_block **link, size_t bytes)
{
    struct arena_block *block = calloc(1, sizeof *block + bytes);
    if (!block)
        return exhausted(arena);
    block->next = *link;
    arena->size += bytes;
    return *link = block;
}

/* Small pieces share the first block, from its end down. A large one has a block behind that. */
static void *take(struct arena *arena, size_t bytes, size_t alignment)
{
    bool is_large = arena->shared_size >= LARGE_BLOCK_BYTES;
    if (bytes > (is_large ? LARGE_BLOCK_BYTES / 2 : BLOCK_BYTES)) {
        struct arena_block *own =
            add_block(arena, arena->blocks ? &arena->blocks->next : &arena->blocks, bytes);
        return own ? own->bytes : NULL;
    }
    if (!arena->blocks || bytes > arena->room) {
        size_t usual = MIN(arena->size + FIRST_BLOCK_BYTES, (size_t)BLOCK_BYTES);
        size_t room = is_large ? LARGE_BLOCK_BYTES : MAX(bytes, usual);
        if (!add_block(arena, &arena->blocks, room))
            return NULL;
        arena->room = room;
        arena->shared_size += room;
    }
    arena->room = (arena->room - bytes) & ~(alignment - 1);
    return arena->blocks->bytes + arena->room;
}

void *arena_alloc(struct arena *arena, size_t count, size_t size)
{
    if (size && count > SIZE_MAX / 2 / size)
        return exhausted(arena);
    return take(arena, ROUND_UP(count * size, alignof(max_align_t)), alignof(max_align_t));
}

char *arena_text(struct arena *arena, const char *text, size_t length)
{
    char *copy = take(arena, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

void arena_free(struct arena *arena)
{
    while (arena->blocks) {
        struct arena_block *block = arena->blocks;
        arena->blocks = block->next;
        free(block);
    }
    arena->room = arena->size = arena->shared_size = 0;
}
