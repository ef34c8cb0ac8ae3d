/* All that the control side and the engine share, besides the model. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#include "assets/pages.h"
#include "base/ring.h"
#include "link/report.h"
#include "model/model.h"

/* The control side has no more than this many on their way at once. */
enum { LINK_MAX_BATCHES = 4096 };

struct link {
    uint32_t rate, block, channels;
    struct ring batches; /* of struct batch *, to the engine */
    struct ring reports; /* of struct report, from it; published once a block */
    struct ring output;  /* of its blocks, interleaved, to be measured; what does not fit is not */
    struct pages *pages;
    _Atomic int64_t frame; /* where the next block begins */
    _Atomic uint32_t unnamed_plays;
};

/* NULL if memory runs out. */
struct link *link_create(const struct settings *settings, uint32_t rate, uint32_t block,
                         uint32_t channels);
void link_free(struct link *link);

/* The key for a new unnamed play. For either side. */
uint32_t link_number_play(struct link *link);
