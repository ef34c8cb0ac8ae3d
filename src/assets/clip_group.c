#include "assets/clip_group.h"

struct page_range clip_entry_pages(const struct clip *clip, uint32_t frame)
{
    int64_t end = (int64_t)frame + (int64_t)(ENTRY_SECONDS * clip->rate) + ENTRY_MARGIN;
    return (struct page_range){clip_page_at(clip, (int64_t)frame - ENTRY_MARGIN),
                               clip_page_at(clip, end)};
}

static void visit_entry(const struct clip *clip, uint32_t frame, enum preload preload,
                        page_visitor *visit, void *context)
{
    struct page_range range = clip_entry_pages(clip, frame);
    for (uint32_t index = range.first; index <= range.last; index++)
        visit(context, clip_page(clip, index), preload);
}

static void visit_clip(const struct clip_use *use, enum preload preload, page_visitor *visit,
                       void *context)
{
    visit_entry(use->clip, use->first, preload, visit, context);
    if (use->clip->is_streamed && use->loop_first != use->first)
        visit_entry(use->clip, use->loop_first, preload, visit, context);
}

void clip_group_count_user(const struct clip_group *group, enum preload preload, int change,
                           page_visitor *visit, void *context)
{
    uint32_t *users = &((struct clip_group *)group)->users[preload];
    *users += (uint32_t)change;
    if (*users != (change > 0 ? 1 : 0))
        return;
    for (uint32_t i = 0; i < group->count; i++) {
        const struct clip_use *use = &group->uses[i];
        enum preload own = use->preload == PRELOAD_INHERIT ? preload : use->preload;
        if (use->group)
            clip_group_count_user(use->group, own, change, visit, context);
        else
            visit_clip(use, own, visit, context);
    }
}

static void walk(const struct clip_group *group, uint64_t serial, page_visitor *visit,
                 void *context)
{
    if (group->last_walk == serial)
        return;
    ((struct clip_group *)group)->last_walk = serial;
    for (uint32_t i = 0; i < group->count; i++) {
        const struct clip_use *use = &group->uses[i];
        if (use->group)
            walk(use->group, serial, visit, context);
        else
            visit_clip(use, PRELOAD_INHERIT, visit, context);
    }
}

void clip_group_each_page(const struct clip_group *group, page_visitor *visit, void *context)
{
    static _Atomic uint64_t walks;
    walk(group, atomic_fetch_add(&walks, 1) + 1, visit, context);
}
