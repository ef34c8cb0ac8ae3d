#include "assets/page_store.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "assets/stream.h"
#include "os/log.h"

enum { SWEEPS_A_SECOND = 8 };

struct page {
    struct list link;
    struct page_request request;
    float *samples;
    int error;
    int64_t retry_at; /* A failed page is tried again at this frame. */
    uint64_t mark;    /* A retired page is freed once the engine is past this mark. */
};

void page_store_init(struct page_store *store, struct pages *pages, const _Atomic int64_t *clock,
                     uint32_t rate)
{
    *store = (struct page_store){pages, clock, rate, .most_bytes = SIZE_MAX};
    list_init(&store->waiting);
    list_init(&store->failed);
    list_init(&store->lent);
    list_init(&store->retired);
}

static void move_page(struct page *page, struct list *list)
{
    list_remove(&page->link);
    list_append(list, &page->link);
}

static void free_page(struct page *page)
{
    list_remove(&page->link);
    clip_release(page->request.clip);
    free(page->samples);
    free(page);
}

static void report_failure(const struct clip *clip, int error)
{
    if (clip->stream->has_logged_failure)
        return;
    clip->stream->has_logged_failure = true;
    log_error("cannot stream \"%s\" from its cache file %s: %s", clip->name, clip->stream->path,
              error == EBADMSG ? "it is damaged, and will be made again at the next load"
                               : strerror(error));
}

static void take_requests(struct page_store *store)
{
    struct page_request request;
    while (pages_take_request(store->pages, &request)) {
        struct page *page = calloc(1, sizeof *page);
        if (!page) {
            /* The engine will ask again. */
            pages_withdraw(request, INT64_MAX);
            report_failure(request.clip, ENOMEM);
            clip_release(request.clip);
            continue;
        }
        page->request = request;
        list_append(&store->waiting, &page->link);
    }
}

/* Every request is withdrawn, since a clip may outlive the store. */
void page_store_free(struct page_store *store)
{
    struct list *lists[] = {&store->waiting, &store->failed, &store->lent, &store->retired};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        LIST_EACH(struct page, page, lists[i], link) {
            pages_withdraw(page->request, INT64_MAX);
            free_page(page);
        }
    }
}

static void retire_unwanted(struct page_store *store, struct list *list, int64_t since)
{
    LIST_EACH(struct page, page, list, link) {
        if (pages_withdraw(page->request, since)) {
            page->mark = pages_mark(store->pages);
            move_page(page, &store->retired);
        }
    }
}

/* Lets go of the pages that the engine has not wanted for a second. */
static void sweep(struct page_store *store, int64_t now)
{
    LIST_EACH(struct page, page, &store->failed, link) {
        if (page->retry_at <= now)
            move_page(page, &store->waiting);
    }
    int64_t since = now - store->rate - PAGES_WANT_SLACK;
    retire_unwanted(store, &store->waiting, since);
    retire_unwanted(store, &store->lent, since);
    LIST_EACH(struct page, page, &store->retired, link) {
        if (!pages_engine_is_past(store->pages, page->mark))
            break;
        if (page->samples)
            store->bytes -= clip_page_bytes(page->request.clip);
        free_page(page);
    }
}

void page_store_update(struct page_store *store)
{
    take_requests(store);
    int64_t now = *store->clock;
    if (now >= store->next_sweep) {
        sweep(store, now);
        store->next_sweep = now + store->rate / SWEEPS_A_SECOND;
    }
}

struct page *page_store_begin_read(struct page_store *store)
{
    if (list_is_empty(&store->waiting))
        return NULL;
    struct page *page = CONTAINER_OF(store->waiting.next, struct page, link);
    size_t bytes = clip_page_bytes(page->request.clip);
    if (bytes > store->most_bytes - store->bytes) {
        if (!store->has_warned_of_memory)
            log_warning("streams need more than %zu MiB at once, so some voices are starved",
                        store->most_bytes >> 20);
        store->has_warned_of_memory = true;
        return NULL;
    }
    list_remove(&page->link);
    store->bytes += bytes;
    return page;
}

void page_store_read(struct page *page)
{
    const struct clip *clip = page->request.clip;
    page->samples = malloc(clip_page_bytes(clip));
    page->error = page->samples ? stream_read(clip, page->request.page, page->samples) : ENOMEM;
}

void page_store_end_read(struct page_store *store, struct page *page)
{
    if (!page->error) {
        pages_provide(page->request, page->samples);
        list_append(&store->lent, &page->link);
        return;
    }
    report_failure(page->request.clip, page->error);
    free(page->samples);
    page->samples = NULL;
    store->bytes -= clip_page_bytes(page->request.clip);
    page->retry_at = *store->clock + store->rate;
    list_append(&store->failed, &page->link);
}

bool page_store_is_empty(const struct page_store *store)
{
    return store->bytes == 0 && list_is_empty(&store->waiting) && list_is_empty(&store->failed);
}
