/* The queue by which the engine asks for pages of streamed clips, which all voices share. The
 * streamer reads the pages, and takes back those that are no longer wanted. Neither side ever waits
 * for the other, and the queue cannot overflow. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "assets/clip.h"

struct pages;

/* Returns NULL if memory runs out. */
struct pages *pages_create(void);
/* The engine and the streamer must have stopped. Requests that are still queued are dropped. */
void pages_free(struct pages *pages);

/* The audio thread calls the next three functions. The clip must be streamed, and the page must be
 * below clip_page_count(). */

/* Returns the page's samples, or NULL if it is not in memory. The channels are PAGE_FRAMES apart.
 * The samples last until the end of this block, even if a second call returns NULL. */
const float *pages_find(const struct clip *clip, uint32_t page);

/* Asks for the page if need be, and keeps it for at least a second after the frame `now`. */
void pages_want(struct pages *pages, const struct clip *clip, uint32_t page, int64_t now);

/* Lets the streamer see what has been asked for. It must be called once in every block. */
void pages_publish(struct pages *pages);

/* The streamer calls the remaining functions. */

struct page_request {
    const struct clip *clip;
    uint32_t page;
};

/* Takes the oldest request, or returns false. The caller gets a reference to the request's clip.
 * The same page is not requested again until the request has been withdrawn. */
bool pages_take_request(struct pages *pages, struct page_request *request);

/* Lends the samples to the engine. */
void pages_provide(struct page_request request, const float *samples);

/* The frame at which a page was last wanted may be recorded this much too early. */
enum { PAGES_WANT_SLACK = 2048 };

/* Ends the request, met or not, unless the engine has wanted the page since the frame `since`. */
bool pages_withdraw(struct page_request request, int64_t since);

/* Samples that were withdrawn before a mark was taken may be freed once the engine is past it. */
uint64_t pages_mark(const struct pages *pages);
bool pages_engine_is_past(const struct pages *pages, uint64_t mark);
