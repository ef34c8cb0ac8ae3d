/* All that the control side and the engine share, besides the model. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#include "assets/pages.h"
#include "base/ring.h"
#include "link/report.h"
#include "model/model.h"

/* The control side has no more than this many batches on their way at once. */
enum { LINK_MAX_BATCHES = 4096 };

struct link {
    uint32_t rate, block, channels;
    struct ring batches; /* This ring takes struct batch pointers to the engine. */
    struct ring reports; /* The engine publishes its struct reports here once a block. */
    /* The engine's blocks come back interleaved for metering. A block that does not fit is
     * dropped. */
    struct ring output;
    struct ring explanations; /* Each REPORT_EXPLAINED has its union explanation_room here. */
    /* This is 0 while no client follows the trace, and changes whenever one begins to. */
    _Atomic uint32_t trace_epoch;
    struct pages pages;
    _Atomic int64_t frame; /* The engine's next block begins at this frame. */
    _Atomic uint32_t unnamed_plays;
};

/* Returns NULL if memory runs out. */
struct link *link_create(const struct settings *settings, uint32_t rate, uint32_t block,
                         uint32_t channels);
void link_free(struct link *link);

/* Returns the key for a new unnamed play. Either side may call this. */
uint32_t link_number_play(struct link *link);
