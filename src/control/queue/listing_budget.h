/* Bounds the memory of the listings that have yet to be sent, counted in voice records. Each client
 * with flow control has a budget of its own, as it may read slowly. All others share one. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "control/host/client.h"

struct listing_budget {
    size_t shared, by_slot[FLOW_CONTROL_SLOTS];
};

/* Returns zeroed memory for a listing or a snapshot that counts as so many records, or NULL if too
 * many are on their way already. */
void *listing_budget_allocate(struct listing_budget *budget, const struct client *client,
                              size_t size, size_t records);
void listing_budget_free(void *listing);

/* These count the records of a reply that keeps its own copy of a listing. */
void listing_budget_charge(struct listing_budget *budget, const struct client *client,
                           size_t records);
void listing_budget_refund(struct listing_budget *budget, const struct client *client,
                           size_t records);

/* Tells whether a client with flow control should wait, which it does long before a refusal. */
bool listing_budget_is_low(const struct listing_budget *budget, const struct client *client);
