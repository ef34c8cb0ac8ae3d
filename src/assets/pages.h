/* How the engine asks for the pages of clips, which all voices share. The streamer reads the pages,
 * and takes back those that have not been wanted for a while. Neither side ever waits for the
 * other, and the queue of requests cannot overflow. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "assets/clip.h"

struct pages {
    /* An offline render sets this, and reads what has been asked for before it mixes a block. */
    bool are_never_late;
    /* The streamer clears this while every clip is in memory to stay, so that nothing need be asked
     * for ahead. */
    _Atomic bool may_be_missing;

    /* The queue has three parts. The engine owns the unpublished part, the streamer owns the taken
     * part, and whoever swaps `published` for NULL owns the part in between. */
    struct page *unpublished, *unpublished_last, *published_last;
    _Atomic(struct page *) published;
    struct page *taken;
    _Atomic uint64_t blocks;
    _Atomic uint32_t label_changes;
};

/* A page stays in memory for at least this long after it was last wanted. */
#define PAGES_KEEP_SECONDS 0.4

/* The engine and the streamer must have stopped. Drops the requests that are still queued. */
void pages_drop_requests(struct pages *pages);

/* The audio thread calls the following functions. `block` is the first frame of its block. */

/* Returns the page's samples, or NULL if it is not in memory. The samples last until the end of
 * this block, even if a second call returns NULL. */
static inline const float *pages_find(const struct page *page)
{
    return atomic_load(&page->samples);
}

/* Asks for the page if need be, and keeps it for PAGES_KEEP_SECONDS. */
void pages_want(struct pages *pages, struct page *page, int64_t block);

/* Returns whether the page is in memory. If it has just been wanted, it stays there. */
bool pages_is_ready(const struct pages *pages, const struct page *page, int64_t block);

/* Makes the page count as late for a whole block, so that a capture can say just what the engine
 * saw. Any thread may call this. */
static inline void pages_mark_late(struct page *page, int64_t block)
{
    atomic_store(&page->late_in, block);
}

/* Counts a player of the clip, with a `change` of 1, or takes one away, with -1. A clip that is not
 * streamed stays in memory while it has players, and a stream keeps its file open. */
void pages_count_player(struct pages *pages, const struct clip *clip, int change, int64_t block);

/* Tells the streamer that the labels in use have changed: see struct label_condition. */
static inline void pages_note_new_labels(struct pages *pages)
{
    atomic_fetch_add(&pages->label_changes, 1);
}

/* Lets the streamer see what has been asked for. It must be called once in every block. */
void pages_publish(struct pages *pages);

/* The streamer calls the remaining functions. */

/* Takes the oldest request, or returns NULL. The caller gets a reference to the page's clip. The
 * same page is not requested again until it has been withdrawn. */
struct page *pages_take_request(struct pages *pages);

/* Wants the page at that frame, as the engine would, but makes no request. */
void pages_claim(struct page *page, int64_t frame);

/* The frame at which a page was last wanted may be recorded this much too early. */
enum { PAGES_WANT_SLACK = 2048 };

/* Returns whether a player keeps the page in memory. */
static inline bool pages_is_held(const struct page *page)
{
    return !page->clip->is_streamed && atomic_load(&page->clip->players) > 0;
}

/* Takes the page back, read or not, unless it is held or has been wanted since that frame. */
bool pages_withdraw(struct page *page, int64_t since);

/* Takes the page back in any case. The engine must have stopped. */
void pages_reset(struct page *page);

/* Samples that were withdrawn before a mark was taken may be freed once the engine is past it. */
uint64_t pages_mark(const struct pages *pages);
bool pages_engine_is_past(const struct pages *pages, uint64_t mark);
