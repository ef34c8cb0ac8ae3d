#include "link/link.h"

#include <stdlib.h>

#include "link/listing.h"

enum { MAX_EXPLANATIONS = 256 };

/* The ring has room for every play to start and end, and for the largest packet's posts to be
 * dropped. */
static uint32_t report_capacity(const struct settings *settings)
{
    return 4 * (settings->real_voices + settings->virtual_voices) + MAX_QUEUED_IN_ALL +
           LINK_MAX_BATCHES + 65536;
}

struct link *link_create(const struct settings *settings, uint32_t rate, uint32_t block,
                         uint32_t channels)
{
    struct link *link = calloc(1, sizeof *link);
    if (!link)
        return NULL;
    link->rate = rate;
    link->block = block;
    link->channels = channels;
    if (!ring_init(&link->batches, LINK_MAX_BATCHES, sizeof(struct batch *)) ||
        !ring_init(&link->output, rate / block / 2, sizeof(float) * block * channels) ||
        !ring_init(&link->explanations, MAX_EXPLANATIONS, sizeof(union explanation_room)) ||
        !ring_init(&link->reports, report_capacity(settings), sizeof(struct report))) {
        link_free(link);
        return NULL;
    }
    return link;
}

void link_free(struct link *link)
{
    if (!link)
        return;
    ring_free(&link->batches);
    ring_free(&link->reports);
    ring_free(&link->output);
    ring_free(&link->explanations);
    free(link);
}

uint32_t link_number_play(struct link *link)
{
    uint32_t before = atomic_fetch_add_explicit(&link->unnamed_plays, 1, memory_order_relaxed);
    return before % (PLAY_NAMED - 1) + 1;
}
