/* A clip group is the audio that one event or sound may play. Groups share their subgroups, as
 * events share sounds, so the whole project's groups take no more room than its nodes. */
#pragma once

#include "assets/clip.h"
#include "base/list.h"

enum preload { PRELOAD_INHERIT, PRELOAD_TRUE, PRELOAD_AUTO, PRELOAD_FALSE, PRELOAD_COUNT };

/* Says which labels lead to a clip whose path names selectors. It holds if all the labels of any
 * one item are in use. The flags change at any time. */
struct label_condition {
    const _Atomic bool *const *labels; /* The list ends with NULL. */
    const struct label_condition *or_else;
};

/* A use is of either a clip or a subgroup. */
struct clip_use {
    const struct clip *clip;
    uint32_t first, loop_first; /* A voice may start at these frames without notice. */
    const struct clip_group *group;
    /* Unless this is NULL or holds, PRELOAD_AUTO counts as PRELOAD_FALSE. */
    const struct label_condition *condition;
    uint32_t latest_first; /* If this is later than `first`, the start is drawn between them. */
    enum preload preload;
    bool is_passed_over; /* This belongs to the streamer, which last found the condition false. */
};

struct clip_group {
    const struct clip_use *uses;
    uint32_t count;

    /* The remaining members belong to the one streamer that the group has been added to. */
    uint32_t users[PRELOAD_COUNT];
    uint64_t last_walk;
    struct list among_conditional;
};

/* A stream keeps this much in memory wherever a voice may start, and a margin for the resampler. */
#define ENTRY_SECONDS 0.25
enum { ENTRY_MARGIN = 4096 };

/* A range of starts is kept too if it is no wider than this, beyond which a stream would be held
 * nearly whole. */
#define WIDEST_KEPT_RANGE_SECONDS 10

struct page_range {
    uint32_t first, last;
};

/* Returns the pages that must be in memory before a voice starts at the frame. */
struct page_range clip_entry_pages(const struct clip *clip, uint32_t frame);

typedef void page_visitor(void *context, struct page *page, enum preload preload);

/* Keeps count of the pages that groups use. */
struct use_counter {
    page_visitor *add, *remove; /* These are told of each entry page that gains or loses a use. */
    void *context;
    struct list *conditional; /* This list gains the groups that have users and conditions. */
};

/* Counts a user of the group, with a `change` of 1, or takes one away, with -1. `preload` holds
 * where a use says nothing. */
void clip_group_count_user(const struct clip_group *group, enum preload preload, int change,
                           const struct use_counter *counter);

/* Brings the counts of a group in that list up to date with the labels in use. */
void clip_group_recount(struct clip_group *group, const struct use_counter *counter);

/* These visit every entry page, or those whose labels are in use, with PRELOAD_INHERIT. A page may
 * be visited more than once. */
void clip_group_each_page(const struct clip_group *group, page_visitor *visit, void *context);
void clip_group_each_chosen_page(const struct clip_group *group, page_visitor *visit,
                                 void *context);
