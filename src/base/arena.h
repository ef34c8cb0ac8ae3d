/* An arena gives out memory piece by piece, and frees it all at once. It is not for the audio
 * thread. */
#pragma once

#include <setjmp.h>
#include <stddef.h>

/* All zeroes is an empty arena. */
struct arena {
    struct arena_block *blocks;
    size_t room;
    size_t size;        /* All blocks together have this many bytes. */
    size_t shared_size; /* This many of those are in blocks of small pieces. */
    /* If set, running out of memory jumps here, so that a builder need not check every piece. */
    jmp_buf *on_exhaustion;
};

/* Returns zeroed memory that is aligned for any type. When memory runs out it returns NULL, unless
 * `on_exhaustion` is set. */
void *arena_alloc(struct arena *arena, size_t count, size_t size);
char *arena_text(struct arena *arena, const char *text, size_t length);
void arena_free(struct arena *arena);

#define ARENA_NEW(arena, type, count) ((type *)arena_alloc(arena, count, sizeof(type)))
