/* Messages with far-off time tags wait here, as they came, until shortly before their frame. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/heap.h"

struct client;
struct control;
struct delivery;

struct schedule {
    struct heap due;
    struct parcel *unsettled, **last; /* those of the packet that is being read */
    uint32_t count;
    size_t bytes;
};

void schedule_init(struct schedule *schedule, struct arena *arena);
void schedule_free(struct schedule *schedule);

bool schedule_is_far_off(const struct control *control, int64_t frame, int64_t now);

/* Refuses the delivery if there is no room. The message counts once schedule_settle() keeps it. */
void schedule_hold(struct delivery *delivery, const char *address, int64_t frame, const void *bytes,
                   size_t size);
void schedule_settle(struct schedule *schedule, bool keep);

/* Drops those of the client's that came in this packet or an earlier one. */
void schedule_forget(struct schedule *schedule, const struct client *client, uint64_t last_packet);

/* Dispatches those that are no longer far off. */
void schedule_release(struct control *control, int64_t now);
