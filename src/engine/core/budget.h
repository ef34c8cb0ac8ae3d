/* Counts a block's work, so that the engine can leave the rest for the next block rather than miss
 * its deadline. It counts steps and not time, so the same messages always meet the same limits. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A cost of 1 is about 30 ns, which is what it takes a walk to pass one play. */
enum {
    VISIT_COST = 8,    /* A walk or a command works on one play. */
    COMMAND_COST = 2,  /* A command is run, whatever it then does. */
    STEP_COST = 16,    /* A node begins, wakes or ends. */
    OPENING_COST = 32, /* A play's new clips get their first values. */
    POST_COST = 32,    /* A play is made. */
};

/* After this many steps of nodes, or this much walking, the nodes that have not begun wait for the
 * next block. A render has these limits too, so that it sounds as the daemon does. */
enum { WORK_BUDGET = 16384, WALK_BUDGET = 3 << 18 };

struct budget {
    uint32_t work; /* This counts commands and steps of nodes. */
    uint64_t walk_cost;
    uint64_t work_cost;       /* This weighs the work, and the posts and clips that it begins. */
    uint32_t voice_starts;    /* This many new plays are likely to get voices. */
    uint64_t deferred_blocks; /* This many blocks have left work for the next. */
};

static inline void budget_begin_block(struct budget *budget)
{
    *budget = (struct budget){.deferred_blocks = budget->deferred_blocks};
}

static inline void budget_count_work(struct budget *budget, uint32_t cost)
{
    budget->work++;
    budget->work_cost += cost;
}

static inline uint64_t budget_cost(const struct budget *budget)
{
    return budget->work_cost + budget->walk_cost;
}

/* Returns whether nodes must wait. */
static inline bool budget_is_spent(const struct budget *budget, uint32_t work_limit)
{
    return budget->work >= work_limit || budget->walk_cost >= WALK_BUDGET;
}
