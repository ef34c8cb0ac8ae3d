#include "control/queue/listing_budget.h"

#include <stdalign.h>
#include <stdlib.h>

#include "base/macros.h"

/* The listing that crosses either limit is still allowed. */
enum { MAX_RECORDS = 1 << 18, WAIT_RECORDS = 1 << 15 };

struct allocation {
    size_t *used;
    size_t records;
    alignas(max_align_t) char bytes[];
};

static size_t *used_by(struct listing_budget *budget, const struct client *client)
{
    return client_has_flow_control(client) ? &budget->by_slot[client_slot(client)]
                                           : &budget->shared;
}

void *listing_budget_allocate(struct listing_budget *budget, const struct client *client,
                              size_t size, size_t records)
{
    size_t *used = used_by(budget, client);
    struct allocation *allocation =
        *used < MAX_RECORDS ? calloc(1, sizeof *allocation + size) : NULL;
    if (!allocation)
        return NULL;
    /* The pages are touched here, so that the audio thread meets no page faults in them. */
    for (size_t at = 0; at < size; at += 4096)
        ((volatile char *)allocation->bytes)[at] = 0;
    allocation->used = used;
    allocation->records = records;
    *used += records;
    return allocation->bytes;
}

void listing_budget_free(void *listing)
{
    struct allocation *allocation = CONTAINER_OF(listing, struct allocation, bytes);
    *allocation->used -= allocation->records;
    free(allocation);
}

void listing_budget_charge(struct listing_budget *budget, const struct client *client,
                           size_t records)
{
    *used_by(budget, client) += records;
}

void listing_budget_refund(struct listing_budget *budget, const struct client *client,
                           size_t records)
{
    *used_by(budget, client) -= records;
}

bool listing_budget_is_low(const struct listing_budget *budget, const struct client *client)
{
    return budget->by_slot[client_slot(client)] >= WAIT_RECORDS;
}
