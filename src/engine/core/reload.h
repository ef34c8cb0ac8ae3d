/* What a module is told when a reload replaces its table. Names keep their ids from one model to
 * the next, so each module carries its live values over by id. */
#pragma once

#include "engine/core/dormant.h"
#include "model/model.h"

struct reload {
    const struct model *from, *to;
    bool is_reset; /* No live value is kept. */
    struct dormant_values *dormant;
    bool keeps_all; /* Every live value is kept. */
};

/* A live value stays, unless the project's own value for it has been edited. */
static inline bool reload_keeps(const struct reload *reload, double was_authored, double authored)
{
    return reload->keeps_all || (!reload->is_reset && was_authored == authored);
}
