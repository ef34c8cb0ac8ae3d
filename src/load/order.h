/* Puts declarations in an order in which each comes after those that it needs. */
#pragma once

#include "load/catalog.h"
#include "model/model.h"

struct ordering {
    struct declaration **items;
    uint32_t count;
};

/* All declarations of these sorts, by their needs of each other. A cycle, or a chain longer than
 * MAX_CHAIN, is a mistake, and all that lead into it become faulty; so from any other, needs can be
 * followed by recursion. `links` names them in a message: "references". */
struct ordering order_by_needs(struct loader *loader, unsigned sorts, const char *links);

/* The same for events, by what they post with no delay. */
struct ordering order_by_posts(struct loader *loader);
/* By all that they post. Here a cycle or a long chain is no mistake. */
struct ordering order_by_all_posts(struct loader *loader);

/* Those of an ordering that are of these sorts, as the model's ids. */
struct id_order order_ids(struct loader *loader, struct ordering order, unsigned sorts,
                          bool reversed);

/* Whether `from` is `to`, or needs it through others of its sort. `queue` has room for them all. */
bool order_leads_to(struct loader *loader, const struct declaration *from,
                    const struct declaration *to, const struct declaration **queue);
