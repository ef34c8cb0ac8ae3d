/* Names a node by its path in its event's tree: `switch[wood]/random[2]/clip`. */
#pragma once

#include <stdint.h>

#include "link/listing.h"
#include "model/model.h"

struct node_path {
    char text[192];
    char region[48]; /* The `from..to` of the nearest blend layer above the node, or empty. */
};

/* Returns the path of the node at that depth on the way to the record's voice. */
struct node_path node_path_of(const struct model *model, const struct voice_record *record,
                              uint32_t depth);
