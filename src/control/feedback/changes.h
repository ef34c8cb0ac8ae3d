/* The addresses whose new values one client has yet to be sent. Each goes round three lists: it has
 * changed, it has been queried, and it is throttled until the next value may be sent. */
#pragma once

#include "control/dispatch/dispatcher.h"
#include "control/feedback/subscriptions.h"

/* A value is sent at most so often, and periodic values are sent exactly so often. */
enum { FEEDBACK_PER_SECOND = 30 };

/* All clients' changes share one table and one limit. */
struct change_table {
    struct table by_address;
    uint32_t count;
    uint64_t lost; /* So many changes have found no room. */
};

struct changes {
    struct change_table *table;
    struct list changed, queried, throttled;
    uint32_t budget; /* So many more changes may be queried before the next tick. */
};

void change_table_init(struct change_table *table, struct arena *arena);
void changes_init(struct changes *changes, struct change_table *table);
void changes_clear(struct changes *changes);

/* Notes that an address has a new value, if a subscription matches it. A client that has set the
 * value itself is not sent it, nor the value that it has replaced. */
void changes_mark(struct changes *changes, const struct subscriptions *subscriptions,
                  const char *address, const char *keyword, bool is_own_set);

/* Renews the budget. */
void changes_tick(struct changes *changes);

/* Queries the changes that are due, in the client's name. */
void changes_query(struct changes *changes, struct dispatcher *dispatcher,
                   const struct client *client, int64_t now);

/* Takes note that a query has come back, and returns whether its answer is still to be sent. */
bool changes_take_answer(struct changes *changes, const char *address, int64_t now);
