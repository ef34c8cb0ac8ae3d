/* Puts declarations in an order in which each comes after those that it needs. */
#pragma once

#include "load/catalog.h"
#include "model/model.h"

/* All of the catalog's declarations. A cycle, or a chain longer than MAX_CHAIN, is a mistake, and
 * all that lead into it become faulty; so from any other, needs can be followed by recursion.
 * `links` names them in a message: "buses' parents". */
struct declaration **order_catalog(struct loader *loader, enum catalog_id id, const char *links);

/* The same as the model's ids, for the declarations of these sorts only. */
struct id_order order_ids(struct loader *loader, unsigned sorts, const char *links, bool reversed);
