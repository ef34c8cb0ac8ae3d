/* Keeps track of the pages that the engine has asked for, from the request until they are freed.
 * Only one thread at a time may use a store, but any number may be in page_store_read(). */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "assets/pages.h"
#include "base/list.h"

struct page;

struct page_store {
    struct pages *pages;
    const _Atomic int64_t *clock; /* The engine advances the clock by `rate` frames a second. */
    uint32_t rate;
    size_t bytes, most_bytes; /* A request that would pass `most_bytes` waits for room. */
    bool has_warned_of_memory;

    /* A page is in one of these lists, oldest first, except while it is being read. */
    struct list waiting; /* These pages wait for a reader, or for memory. */
    struct list failed;  /* These pages will be tried again. */
    struct list lent;    /* The engine can find these pages. */
    struct list retired; /* These pages are withdrawn, but the engine may still be mixing them. */
    int64_t next_sweep;
};

/* The store begins with no limit on memory. */
void page_store_init(struct page_store *store, struct pages *pages, const _Atomic int64_t *clock,
                     uint32_t rate);
/* The engine must have stopped, and no read may be under way. */
void page_store_free(struct page_store *store);

/* Takes the engine's requests, and now and then frees the pages that it no longer wants. */
void page_store_update(struct page_store *store);

/* Returns the next page to read, or NULL if none is waiting or there is no room for it. */
struct page *page_store_begin_read(struct page_store *store);
/* Blocks until the page has been read. */
void page_store_read(struct page *page);
void page_store_end_read(struct page_store *store, struct page *page);

bool page_store_is_empty(const struct page_store *store);
