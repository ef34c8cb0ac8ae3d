/* Decides which pages are in memory. It counts the project's uses of each page, takes the engine's
 * requests, says what to read next, and keeps to the budget. Only one thread at a time may use a
 * store. */
#pragma once

#include "assets/clip_group.h"
#include "assets/open_files.h"
#include "assets/pages.h"
#include "base/heap.h"
#include "base/list.h"

/* The engine's clock, which advances by `rate` frames a second and `block` frames at a time. */
struct store_clock {
    const _Atomic int64_t *frame;
    uint32_t rate, block;
};

enum stored_state { STORED_UNREAD, STORED_WAITING, STORED_READING, STORED_READY, STORED_FAILED };

/* The store has one of these for each page that is used or wanted. */
struct stored_page {
    struct page *page;
    enum stored_state state;
    uint32_t uses[PRELOAD_COUNT];
    bool is_due;          /* What uses the page does not count as loaded until it has been read. */
    bool is_requested;    /* The engine or a client has asked for the page. */
    bool has_failed;      /* The page is read again only if it is asked for. */
    uint32_t turn;        /* This many pages of its stream were waiting before it. */
    int64_t preloaded_at; /* A client asked for it at this frame, or else this is PAGE_UNWANTED. */
    int64_t retry_at;     /* A failed page is tried again at this frame. */
    uint64_t measured_in; /* The preload of this serial has counted the page. */
    struct samples *samples;
    struct list link, among_all, among_added;
    struct heap_entry entry;
};

struct page_store {
    struct pages *pages;
    struct store_clock clock;
    struct open_files files;

    size_t budget;
    size_t bytes; /* The pages that are in memory, or being read, take this much. */
    size_t reading_bytes, waiting_bytes;
    size_t used_bytes;        /* All pages that the project uses would take this much. */
    size_t preloadable_bytes; /* The same, without those that are `preload: false`. */
    uint32_t count, capacity;
    uint32_t unready_count; /* This many pages are a stream's, or are not in memory. */
    uint32_t due_count;
    bool has_warned, has_warned_of_preload;
    uint64_t preloads;
    int64_t next_sweep;

    /* A page is in at most one of the following lists and heaps. Lists have the oldest first. */
    struct list requested, due; /* These pages wait for a reader. */
    struct list failed;
    struct list unused; /* These pages are in memory only while the engine wants them. */
    struct heap unread; /* These pages may be read in the background. The keys are sizes. */
    struct heap cached; /* These pages may be dropped. No key is later than its page's last use. */

    struct list all;
    struct list added;   /* These pages have gained a use since the last commit. */
    struct list retired; /* The engine may still be mixing these struct samples. */

    /* Each clip group that depends on labels is counted by those in use, or is yet to be. */
    struct list counted_groups, outdated_groups;
    uint32_t label_changes;
};

void page_store_init(struct page_store *store, struct pages *pages, struct store_clock clock);
/* The engine must have stopped, no read may be under way, and every group must be removed. */
void page_store_free(struct page_store *store);

/* Counts a user of the group, with a `change` of 1, or takes one away, with -1. */
void page_store_count_user(struct page_store *store, const struct clip_group *group,
                           enum preload preload, int change);

/* Ends a run of changes, and decides which of the new pages are due. */
void page_store_commit(struct page_store *store, size_t budget);

/* Has the group's entry pages for the labels in use read, as if they had just been played. A
 * group that is larger than the budget takes only the room that is free. */
void page_store_request(struct page_store *store, const struct clip_group *group);
bool page_store_has_due_pages(const struct clip_group *group);

/* Takes the engine's requests, and now and then frees the pages that it no longer wants. */
void page_store_update(struct page_store *store);

/* Returns whether nothing is left for page_store_update() to do. */
bool page_store_is_at_rest(const struct page_store *store);

/* Returns the shortest page that may be read in the background, or NULL. */
struct stored_page *page_store_next_in_background(const struct page_store *store);

/* A read begins and ends under the store's lock. page_read_run() blocks, and needs no lock. */
struct page_read {
    struct stored_page *stored;
    struct open_file *file;
    struct samples *samples;
    struct audio_problems problems;
};

struct page_read page_store_begin_read(struct page_store *store, struct stored_page *stored);
void page_read_run(struct page_read *read);
void page_store_end_read(struct page_store *store, struct page_read *read);
