/* Either side claims a page by giving it a time, and the streamer frees it by taking the time away.
 * Only the engine's claim queues a request. So a page is in the queue at most once, and the queue
 * can run through the pages themselves. */
#include "assets/pages.h"

void pages_drop_requests(struct pages *pages)
{
    pages_publish(pages);
    for (struct page *page; (page = pages_take_request(pages));) {
        pages_reset(page);
        clip_release(page->clip);
    }
}

static void request(struct pages *pages, struct page *page)
{
    clip_retain(page->clip); /* A reload may drop the clip while the request is queued. */
    page->next_request = NULL;
    if (pages->unpublished)
        pages->unpublished_last->next_request = page;
    else
        pages->unpublished = page;
    pages->unpublished_last = page;
}

/* A page that is leaving cannot be claimed. The engine asks for it again in the next block. */
void pages_want(struct pages *pages, struct page *page, int64_t block)
{
    int64_t wanted_at = atomic_load_explicit(&page->wanted_at, memory_order_relaxed);
    do {
        /* Nearly every call ends here, without a write. */
        if (wanted_at > block - PAGES_WANT_SLACK || wanted_at == PAGE_LEAVING)
            return;
    } while (!atomic_compare_exchange_strong(&page->wanted_at, &wanted_at, block));
    if (wanted_at == PAGE_UNWANTED)
        request(pages, page);
}

bool pages_is_ready(const struct pages *pages, const struct page *page, int64_t block)
{
    if (atomic_load(&page->late_in) == block)
        return false;
    return pages->are_never_late ||
           (atomic_load(&page->wanted_at) != PAGE_LEAVING && pages_find(page));
}

/* The last player's want covers the voice that fades out after it. */
void pages_count_player(struct pages *pages, const struct clip *clip, int change, int64_t block)
{
    struct clip *own = (struct clip *)clip;
    if (!clip->is_streamed)
        pages_want(pages, clip_page(clip, 0), block);
    uint32_t players = atomic_load_explicit(&own->players, memory_order_relaxed);
    atomic_store_explicit(&own->players, players + (uint32_t)change, memory_order_release);
}

void pages_publish(struct pages *pages)
{
    atomic_fetch_add(&pages->blocks, 1);
    if (!pages->unpublished)
        return;
    struct page *untaken = atomic_exchange(&pages->published, NULL);
    if (untaken)
        pages->published_last->next_request = pages->unpublished;
    atomic_store(&pages->published, untaken ? untaken : pages->unpublished);
    pages->published_last = pages->unpublished_last;
    pages->unpublished = NULL;
}

struct page *pages_take_request(struct pages *pages)
{
    struct page *page = pages->taken ? pages->taken : atomic_exchange(&pages->published, NULL);
    if (page)
        pages->taken = page->next_request;
    return page;
}

void pages_claim(struct page *page, int64_t frame)
{
    int64_t wanted_at = atomic_load(&page->wanted_at);
    while (wanted_at < frame && !atomic_compare_exchange_weak(&page->wanted_at, &wanted_at, frame))
        continue;
}

/* A player that begins after the page was found not to be held has wanted it first, which makes the
 * exchange fail. */
bool pages_withdraw(struct page *page, int64_t since)
{
    int64_t wanted_at = atomic_load(&page->wanted_at);
    if (wanted_at >= since || pages_is_held(page) ||
        !atomic_compare_exchange_strong(&page->wanted_at, &wanted_at, PAGE_LEAVING))
        return false;
    atomic_store(&page->samples, NULL);
    atomic_store(&page->has_failed, false);
    atomic_store(&page->wanted_at, PAGE_UNWANTED);
    return true;
}

void pages_reset(struct page *page)
{
    atomic_store(&page->clip->players, 0);
    atomic_store(&page->late_in, -1);
    page->reported_in = -1;
    pages_withdraw(page, INT64_MAX);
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
