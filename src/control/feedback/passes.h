/* A pass queries the addresses that a subscription covers: for its first values, for its periodic
 * ones, or to send everything again. A long pass is made in slices. */
#pragma once

#include "control/dispatch/call.h"
#include "control/feedback/subscriptions.h"

/* The passes that are due for one client. */
struct passes {
    struct subscriptions *subscriptions;
    struct list due; /* The subscriptions that have a pass to make take turns in this order. */
    /* These are the command queue's marks after the latest slice, and after the latest that had
     * first values. */
    uint64_t slice_mark, first_values_mark;
};

void passes_init(struct passes *passes, struct subscriptions *subscriptions);

/* Queries all that a subscription with this text covers, as part of the delivery. If that is more
 * than a slice, it queries nothing and returns false. */
bool passes_query_first_values(struct delivery *delivery, const char *text, int64_t *steps);

void passes_queue(struct passes *passes, struct subscription *subscription, enum pass_kind kind);

/* Queues the passes of one tick: for periodic values, or for all values if they are stale. */
void passes_tick(struct passes *passes, bool is_stale);

/* Queries the next slice, and takes its cost from `steps`. Returns false if none could be made. */
bool passes_query_slice(struct passes *passes, struct dispatcher *dispatcher,
                        const struct client *client, int64_t *steps);

/* Tells whether some first values have yet to be queried or answered. */
bool passes_owe_first_values(const struct passes *passes, const struct command_queue *queue);
