/* The pages of streams that the engine has asked for: those to be read, those in memory and those
 * to be freed. It is for one thread at a time, except for page_store_read(). */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/list.h"
#include "link/link.h"

struct page;

struct page_store {
    struct link *link;
    const struct model *model; /* the latest, for the names of clips; shared */
    size_t bytes, most_bytes;  /* Past the latter, a request waits until pages have been freed. */
    bool has_warned_of_memory;

    /* A page is in one of these, oldest first, except while it is being read. */
    struct list waiting; /* for a reader, or for memory */
    struct list failed;  /* to be tried again */
    struct list lent;    /* to the engine */
    struct list retired; /* withdrawn, but perhaps still being mixed */
    int64_t next_sweep;
};

/* It begins with no limit on memory. */
void page_store_init(struct page_store *store, struct link *link, const struct model *model);
/* The engine must have stopped, and no page may be being read. */
void page_store_free(struct page_store *store);

/* Takes the engine's requests, and now and then frees the pages that it no longer wants. */
void page_store_update(struct page_store *store);

/* The next page to read, or NULL if none waits or there is no room for it. */
struct page *page_store_begin_read(struct page_store *store);
/* It blocks, and any number of threads may call it at once. */
void page_store_read(struct page *page);
void page_store_end_read(struct page_store *store, struct page *page);

bool page_store_is_empty(const struct page_store *store);
