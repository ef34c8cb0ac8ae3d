/* Every page of every stream has a slot. The engine claims a slot by giving it a time, and the
 * streamer frees it by taking the time away. So a slot is in the queue of requests at most
 * once, and the queue can run through the slots themselves. */
#include "assets/pages.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "assets/stream.h"

struct pages {
    /* The queue has three parts. The engine owns the unpublished part, the streamer owns the taken
     * part, and whoever swaps `published` for NULL owns the part in between. */
    struct page_slot *unpublished, *unpublished_last, *published_last;
    _Atomic(struct page_slot *) published;
    struct page_slot *taken;

    _Atomic uint64_t blocks;
};

struct pages *pages_create(void)
{
    return calloc(1, sizeof(struct pages));
}

void pages_free(struct pages *pages)
{
    if (!pages)
        return;
    pages_publish(pages);
    for (struct page_request request; pages_take_request(pages, &request);) {
        pages_withdraw(request, INT64_MAX);
        clip_release(request.clip);
    }
    free(pages);
}

const float *pages_find(const struct clip *clip, uint32_t page)
{
    return atomic_load(&clip->stream->slots[page].samples);
}

void pages_want(struct pages *pages, const struct clip *clip, uint32_t page, int64_t now)
{
    struct page_slot *slot = &clip->stream->slots[page];
    /* Nearly every call ends here, without a write. */
    if (atomic_load_explicit(&slot->wanted_at, memory_order_relaxed) > now - PAGES_WANT_SLACK)
        return;
    if (atomic_exchange(&slot->wanted_at, now) != PAGE_UNWANTED)
        return;
    clip_retain(clip); /* A reload may drop the clip while the request is queued. */
    slot->next_request = NULL;
    if (pages->unpublished)
        pages->unpublished_last->next_request = slot;
    else
        pages->unpublished = slot;
    pages->unpublished_last = slot;
}

void pages_publish(struct pages *pages)
{
    atomic_fetch_add(&pages->blocks, 1);
    if (!pages->unpublished)
        return;
    struct page_slot *untaken = atomic_exchange(&pages->published, NULL);
    if (untaken)
        pages->published_last->next_request = pages->unpublished;
    atomic_store(&pages->published, untaken ? untaken : pages->unpublished);
    pages->published_last = pages->unpublished_last;
    pages->unpublished = NULL;
}

bool pages_take_request(struct pages *pages, struct page_request *request)
{
    struct page_slot *slot = pages->taken ? pages->taken : atomic_exchange(&pages->published, NULL);
    if (!slot)
        return false;
    pages->taken = slot->next_request;
    request->clip = slot->clip;
    request->page = (uint32_t)(slot - slot->clip->stream->slots);
    return true;
}

void pages_provide(struct page_request request, const float *samples)
{
    atomic_store(&request.clip->stream->slots[request.page].samples, samples);
}

bool pages_withdraw(struct page_request request, int64_t since)
{
    struct page_slot *slot = &request.clip->stream->slots[request.page];
    int64_t wanted_at = atomic_load(&slot->wanted_at);
    if (wanted_at >= since ||
        !atomic_compare_exchange_strong(&slot->wanted_at, &wanted_at, PAGE_UNWANTED))
        return false;
    atomic_store(&slot->samples, NULL);
    return true;
}

uint64_t pages_mark(const struct pages *pages)
{
    return atomic_load(&pages->blocks);
}

/* The first count after the mark may come in the middle of a block that has found the page. */
bool pages_engine_is_past(const struct pages *pages, uint64_t mark)
{
    return atomic_load(&pages->blocks) >= mark + 2;
}
