/* A clip group is the audio that one event or sound may play. Groups share their subgroups, as
 * events share sounds, so the whole project's groups take no more room than its nodes. */
#pragma once

#include "assets/clip.h"

enum preload { PRELOAD_INHERIT, PRELOAD_TRUE, PRELOAD_AUTO, PRELOAD_FALSE, PRELOAD_COUNT };

/* A use is of either a clip or a subgroup. */
struct clip_use {
    const struct clip *clip;
    uint32_t first, loop_first; /* A voice may start at these frames without notice. */
    const struct clip_group *group;
    enum preload preload;
};

struct clip_group {
    const struct clip_use *uses;
    uint32_t count;

    /* The remaining members belong to the one streamer that the group has been added to. */
    uint32_t users[PRELOAD_COUNT];
    uint64_t last_walk;
};

/* A stream keeps this much in memory wherever a voice may start, and a margin for the resampler. */
#define ENTRY_SECONDS 0.25
enum { ENTRY_MARGIN = 4096 };

struct page_range {
    uint32_t first, last;
};

/* Returns the pages that must be in memory before a voice starts at the frame. */
struct page_range clip_entry_pages(const struct clip *clip, uint32_t frame);

typedef void page_visitor(void *context, struct page *page, enum preload preload);

/* Counts a user of the group, with a `change` of 1, or takes one away, with -1. Visits each entry
 * page that thereby gains or loses a use. `preload` holds where a use says nothing. */
void clip_group_count_user(const struct clip_group *group, enum preload preload, int change,
                           page_visitor *visit, void *context);

/* Visits every entry page, with PRELOAD_INHERIT. A page may be visited more than once. */
void clip_group_each_page(const struct clip_group *group, page_visitor *visit, void *context);
