/* Messages with far-off time tags wait here, as they came, until shortly before their frame. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/heap.h"
#include "control/host/client.h"

struct timed_message {
    struct heap_entry due; /* The key is the message's frame. */
    struct timed_message *next;
    struct client client;
    uint64_t packet; /* The number of the packet that the message came in. */
    size_t size;
    char bytes[];
};

struct schedule {
    struct heap due;
    /* The messages of the packet that is being read wait in this list for schedule_commit(). */
    struct timed_message *uncommitted, **last;
    uint32_t count;
    size_t bytes;
};

void schedule_init(struct schedule *schedule, struct arena *arena);
void schedule_free(struct schedule *schedule);

/* Copies a message. Returns false if there is no room. */
bool schedule_add(struct schedule *schedule, const struct client *client, uint64_t packet,
                  int64_t frame, const void *bytes, size_t size);

/* Keeps or drops all the messages that were added since the last call. */
void schedule_commit(struct schedule *schedule, bool keep);

/* Returns NULL if no message waits. */
static inline struct timed_message *schedule_earliest(const struct schedule *schedule)
{
    return (struct timed_message *)heap_first(&schedule->due);
}

void schedule_remove(struct schedule *schedule, struct timed_message *message);

/* Drops the client's messages that came in this packet or an earlier one. */
void schedule_forget(struct schedule *schedule, const struct client *client, uint64_t last_packet);
