/* Counts a block's work, so that the engine can leave the rest for the next block rather than miss
 * its deadline. It counts steps and not time, so that a render always gives the same result. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* After this many commands and steps of nodes, whatever has not begun waits for the next block. */
enum { WORK_BUDGET = 16384 };

/* One command may walk through every play, so walks are counted too. Passing an item costs 1, and
 * working on one costs VISIT_COST. After WALK_BUDGET, even a batch that has begun waits. */
enum { WALK_BUDGET = 1 << 18, VISIT_COST = 8 };

struct budget {
    uint32_t work;
    uint64_t walk_cost;
    uint64_t deferred_blocks; /* This many blocks have left work for the next. */
};

/* Returns whether nodes must wait. They may walk further than commands, so that a long listing
 * cannot delay the start of a sound. */
static inline bool budget_is_spent(const struct budget *budget, uint32_t work_limit)
{
    return budget->work >= work_limit || budget->walk_cost >= 3 * WALK_BUDGET;
}
