/* The pages of streamed clips that are in memory, shared by all voices. The engine says which it
 * wants; the streamer reads them, and takes back those that are no longer wanted. Neither
 * ever waits for the other, and no number of requests is too many. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "model/model.h"

struct pages;

/* Readies those of a model's streamed clips that no earlier one has. Their pinned pages are always
 * there. False if memory runs out. */
bool pages_prepare(const struct model *model);

/* The queue of requests. NULL if memory runs out. */
struct pages *pages_create(void);
void pages_free(struct pages *pages);

/* For the next two, the clip must be streamed and the page below its clip_page_count(). */

/* Audio thread. The page's samples, one channel after another, PAGE_FRAMES apart; or NULL if it is
 * not in memory. They last until the end of this block, even if a second search finds none. */
const float *pages_find(const struct clip *clip, uint32_t page);

/* Audio thread. Asks for the page if need be, and keeps it for at least a second after `now`. */
void pages_want(struct pages *pages, const struct clip *clip, uint32_t page, int64_t now);

/* Audio thread, once in every block. Lets the streamer see what has been asked for. */
void pages_publish(struct pages *pages);

/* The rest is for the streamer. */

struct page_request {
    const struct clip *clip;
    uint32_t page;
};

/* The oldest request; false if there is none. It is not made again until it has been withdrawn. */
bool pages_take_request(struct pages *pages, struct page_request *request);

/* Lends the samples to the engine. */
void pages_provide(struct page_request request, const float *samples);

/* Ends the request, met or not, unless the engine has wanted the page since the frame `since`.
 * What the engine says of that may be early by up to PAGES_WANT_GRAIN. */
bool pages_withdraw(struct page_request request, int64_t since);
enum { PAGES_WANT_GRAIN = 2048 };

/* Samples that were withdrawn before a mark was taken may be freed once the engine is past it. */
uint64_t pages_mark(const struct pages *pages);
bool pages_engine_is_past(const struct pages *pages, uint64_t mark);
