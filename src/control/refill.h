/* Has the pages of streams read when the engine asks for them, and frees them when it has stopped
 * wanting them. control_refill() does the work. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/list.h"

struct control;
struct model;

/* Past this, a request waits until other pages have been freed. */
enum { REFILL_MAX_BYTES = 256 << 20 };

struct refill {
    /* A page is in one of these, oldest first, except while a worker has it. */
    struct list waiting; /* for a worker, or for memory */
    struct list failed;  /* to be tried again */
    struct list lent;    /* to the engine */
    struct list retired; /* withdrawn, but perhaps still being mixed */
    uint32_t reading;
    size_t bytes;
    int64_t next_sweep;

    bool has_streams;
    bool has_warned_of_memory;
};

void refill_init(struct refill *refill);

/* For each model that the engine is given. */
void refill_expect(struct refill *refill, const struct model *model);

/* The engine must have stopped, and every job must be done. */
void refill_free(struct refill *refill);

/* Whether the engine may ask for a page at any moment. */
bool refill_is_active(const struct control *control);
