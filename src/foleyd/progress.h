/* Shows someone at a terminal how far a slow step of the start has got. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct progress {
    const char *step;
    uint64_t due;
    bool is_shown;
};

/* `step` says what is being done, as in "opening sounds". */
struct progress progress_begin(const char *step);

/* This is a clip_progress, whose context is a struct progress. */
void progress_show(void *context, size_t done, size_t total);
void progress_erase(struct progress *progress);
