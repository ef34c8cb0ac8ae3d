#include "engine/nodes/loading.h"

/* A loop of unreadable clips would otherwise be reported in every block. */
enum { MOST_UNREADABLE_REPORTS = 8 };

void loading_note_late(struct world *world, struct page *page)
{
    const struct engine_clock *clock = &world->clock;
    if (page->reported_in == clock->block_start)
        return;
    page->reported_in = clock->block_start;
    pages_mark_late(page, clock->block_start);
    reports_send(&world->reports,
                 (struct report){REPORT_LATE, NO_ID, NO_ID,
                                 (uint32_t)(clock->block_start / clock->block), .page = page});
}

enum readiness loading_check(struct world *world, const struct clip *clip, uint32_t frame)
{
    struct pages *pages = &world->link->pages;
    struct page_range range = clip_entry_pages(clip, frame);
    enum readiness readiness = CLIP_READY;
    for (uint32_t index = range.first; index <= range.last; index++) {
        struct page *page = clip_page(clip, index);
        pages_want(pages, page, world->clock.block_start);
        if (atomic_load(&page->has_failed))
            return CLIP_UNREADABLE;
        if (!pages_is_ready(pages, page, world->clock.block_start)) {
            loading_note_late(world, page);
            readiness = CLIP_LATE;
        }
    }
    return readiness;
}

bool loading_would_wait(const struct world *world, const struct clip *clip, uint32_t frame)
{
    struct page_range range = clip_entry_pages(clip, frame);
    for (uint32_t index = range.first; index <= range.last; index++) {
        const struct page *page = clip_page(clip, index);
        if (!pages_is_ready(&world->link->pages, page, world->clock.block_start) &&
            !atomic_load(&page->last_read_failed))
            return true;
    }
    return false;
}

void loading_await(struct play *play, const struct clip *clip)
{
    play->loading.awaited = clip;
    play->plays->waits += clip && !play->loading.has_waited;
    play->loading.has_waited |= clip != NULL;
}

void loading_report_unreadable(struct play *play, const struct clip *clip)
{
    struct play_loading *loading = &play->loading;
    if (clip == loading->unreadable || loading->unreadable_count == MOST_UNREADABLE_REPORTS)
        return;
    loading->unreadable = clip;
    loading->unreadable_count++;
    play_report(play, REPORT_UNREADABLE, clip->id);
}
