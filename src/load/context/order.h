/* Sorts symbols so that each comes after those that it needs. */
#pragma once

#include "load/context/symbols.h"
#include "model/model.h"

struct ordering {
    struct symbol **items;
    uint32_t count;
};

/* Sorts all symbols of these types by their needs of each other. A cycle, or a chain longer than
 * MAX_CHAIN, is a mistake, and makes every symbol that leads into it faulty. The needs of any other
 * symbol can therefore be followed by recursion. `links` names them in a message, as in
 * "references". */
struct ordering order_by_needs(struct loader *loader, unsigned types, const char *links);

/* Sorts events as order_by_needs() does, by what they post with no delay. */
struct ordering order_by_posts(struct loader *loader);
/* Sorts events by all that they post. A cycle or a long chain is no mistake here. */
struct ordering order_by_all_posts(struct loader *loader);

/* Returns the model's ids for those symbols of an ordering that are of these types. */
struct id_order order_ids(struct loader *loader, struct ordering order, unsigned types,
                          bool reversed);

/* Whether `from` is `to`, or needs it through symbols of the same type. `queue` must have room for
 * all of those. */
bool order_leads_to(struct loader *loader, const struct symbol *from, const struct symbol *to,
                    const struct symbol **queue);
