#include "assets/clip_group.h"

#include "base/macros.h"

struct page_range clip_entry_pages(const struct clip *clip, uint32_t frame)
{
    int64_t end = (int64_t)frame + (int64_t)(ENTRY_SECONDS * clip->rate) + ENTRY_MARGIN;
    return (struct page_range){clip_page_at(clip, (int64_t)frame - ENTRY_MARGIN),
                               clip_page_at(clip, end)};
}

static void visit_entries(const struct clip *clip, uint32_t from, uint32_t to, enum preload preload,
                          page_visitor *visit, void *context)
{
    uint32_t last = clip_entry_pages(clip, to).last;
    for (uint32_t index = clip_entry_pages(clip, from).first; index <= last; index++)
        visit(context, clip_page(clip, index), preload);
}

static void visit_clip(const struct clip_use *use, enum preload preload, page_visitor *visit,
                       void *context)
{
    const struct clip *clip = use->clip;
    uint32_t width = MAX(use->latest_first, use->first) - use->first;
    bool keeps_range = width <= (uint64_t)WIDEST_KEPT_RANGE_SECONDS * clip->rate;
    visit_entries(clip, use->first, use->first + (keeps_range ? width : 0), preload, visit,
                  context);
    if (clip->is_streamed && use->loop_first != use->first)
        visit_entries(clip, use->loop_first, use->loop_first, preload, visit, context);
}

static bool labels_are_in_use(const struct clip_use *use)
{
    for (const struct label_condition *each = use->condition; each; each = each->or_else) {
        const _Atomic bool *const *label = each->labels;
        while (*label && atomic_load(*label))
            label++;
        if (!*label)
            return true;
    }
    return !use->condition;
}

/* Counting */

static enum preload preload_of(const struct clip_use *use, enum preload above)
{
    enum preload own = use->preload == PRELOAD_INHERIT ? above : use->preload;
    return own == PRELOAD_AUTO && use->is_passed_over ? PRELOAD_FALSE : own;
}

static bool has_users(const struct clip_group *group)
{
    return group->users[PRELOAD_TRUE] + group->users[PRELOAD_AUTO] + group->users[PRELOAD_FALSE];
}

static void take_first_user(struct clip_group *group, struct list *conditional)
{
    list_init(&group->among_conditional);
    for (uint32_t i = 0; i < group->count; i++) {
        struct clip_use *use = (struct clip_use *)&group->uses[i];
        use->is_passed_over = !labels_are_in_use(use);
        if (use->condition)
            list_append_once(conditional, &group->among_conditional);
    }
}

void clip_group_count_user(const struct clip_group *group, enum preload preload, int change,
                           const struct use_counter *counter)
{
    struct clip_group *own = (struct clip_group *)group;
    if (!has_users(group))
        take_first_user(own, counter->conditional);
    own->users[preload] += (uint32_t)change;
    if (!has_users(group))
        list_remove(&own->among_conditional);
    if (group->users[preload] != (change > 0 ? 1 : 0))
        return;
    for (uint32_t i = 0; i < group->count; i++) {
        const struct clip_use *use = &group->uses[i];
        if (use->group)
            clip_group_count_user(use->group, preload_of(use, preload), change, counter);
        else
            visit_clip(use, preload_of(use, preload), change > 0 ? counter->add : counter->remove,
                       counter->context);
    }
}

/* The new use is added first, so that the page is never without one. */
void clip_group_recount(struct clip_group *group, const struct use_counter *counter)
{
    for (uint32_t i = 0; i < group->count; i++) {
        struct clip_use *use = (struct clip_use *)&group->uses[i];
        const struct clip_use before = *use;
        use->is_passed_over = !labels_are_in_use(use);
        for (enum preload above = PRELOAD_TRUE; above < PRELOAD_COUNT; above++) {
            if (group->users[above] == 0 || preload_of(use, above) == preload_of(&before, above))
                continue;
            visit_clip(use, preload_of(use, above), counter->add, counter->context);
            visit_clip(use, preload_of(&before, above), counter->remove, counter->context);
        }
    }
}

/* Walking */

struct walk {
    page_visitor *visit;
    void *context;
    bool takes_all_labels;
    uint64_t serial;
};

static void walk_group(const struct clip_group *group, const struct walk *walk)
{
    if (group->last_walk == walk->serial)
        return;
    ((struct clip_group *)group)->last_walk = walk->serial;
    for (uint32_t i = 0; i < group->count; i++) {
        const struct clip_use *use = &group->uses[i];
        if (use->group)
            walk_group(use->group, walk);
        else if (walk->takes_all_labels || labels_are_in_use(use))
            visit_clip(use, PRELOAD_INHERIT, walk->visit, walk->context);
    }
}

static uint64_t next_serial(void)
{
    static _Atomic uint64_t walks;
    return atomic_fetch_add(&walks, 1) + 1;
}

void clip_group_each_page(const struct clip_group *group, page_visitor *visit, void *context)
{
    walk_group(group, &(struct walk){visit, context, true, next_serial()});
}

void clip_group_each_chosen_page(const struct clip_group *group, page_visitor *visit, void *context)
{
    walk_group(group, &(struct walk){visit, context, false, next_serial()});
}
