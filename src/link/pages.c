/* Every page of every stream has a slot. The engine claims a slot by giving it a time, and the
 * streamer frees it by taking the time away. So a slot is in the queue of requests at most
 * once, and the queue can run through the slots themselves. */
#include "link/pages.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "model/stream.h"

#define UNWANTED INT64_MIN
#define PINNED INT64_MAX

struct page_slot {
    _Atomic(const float *) samples;
    _Atomic int64_t wanted_at;
    struct page_slot *next; /* in the queue */
    const struct clip *clip;
    uint32_t page;
};

struct pages {
    /* The queue is in three parts. Whoever swaps the middle one for NULL owns it. */
    struct page_slot *fresh, *fresh_last, *published_last; /* the engine's */
    _Atomic(struct page_slot *) published;
    struct page_slot *taken; /* the streamer's */

    _Atomic uint64_t blocks;
};

static struct page_slot *create_slots(const struct clip *clip)
{
    uint32_t count = clip_page_count(clip);
    struct page_slot *slots = malloc(count * sizeof *slots);
    if (!slots)
        return NULL;
    for (uint32_t page = 0; page < count; page++)
        slots[page] = (struct page_slot){.wanted_at = UNWANTED, .clip = clip, .page = page};
    for (const struct pin *pin = clip->stream->pins; pin; pin = pin->next) {
        atomic_init(&slots[pin->page].samples, pin->samples);
        atomic_init(&slots[pin->page].wanted_at, PINNED);
    }
    return slots;
}

bool pages_prepare(const struct model *model)
{
    for (uint32_t id = 0; id < model->names[NAMES_CLIP].count; id++) {
        const struct clip *clip = model_definition(model, NAMES_CLIP, id);
        struct stream *stream = clip ? clip->stream : NULL;
        if (stream && !stream->slots && !(stream->slots = create_slots(clip)))
            return false;
    }
    return true;
}

struct pages *pages_create(void)
{
    return calloc(1, sizeof(struct pages));
}

void pages_free(struct pages *pages)
{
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
    if (atomic_load_explicit(&slot->wanted_at, memory_order_relaxed) > now - PAGES_WANT_GRAIN)
        return;
    if (atomic_exchange(&slot->wanted_at, now) != UNWANTED)
        return;
    slot->next = NULL;
    if (pages->fresh)
        pages->fresh_last->next = slot;
    else
        pages->fresh = slot;
    pages->fresh_last = slot;
}

void pages_publish(struct pages *pages)
{
    atomic_fetch_add(&pages->blocks, 1);
    if (!pages->fresh)
        return;
    struct page_slot *untaken = atomic_exchange(&pages->published, NULL);
    if (untaken)
        pages->published_last->next = pages->fresh;
    atomic_store(&pages->published, untaken ? untaken : pages->fresh);
    pages->published_last = pages->fresh_last;
    pages->fresh = NULL;
}

bool pages_take_request(struct pages *pages, struct page_request *request)
{
    struct page_slot *slot = pages->taken ? pages->taken : atomic_exchange(&pages->published, NULL);
    if (!slot)
        return false;
    pages->taken = slot->next;
    request->clip = slot->clip;
    request->page = slot->page;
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
        !atomic_compare_exchange_strong(&slot->wanted_at, &wanted_at, UNWANTED))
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
