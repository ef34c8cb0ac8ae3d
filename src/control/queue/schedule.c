#include "control/queue/schedule.h"

#include <stdlib.h>
#include <string.h>

#define MAX_BYTES ((size_t)16 << 20)

enum { MAX_MESSAGES = 65536 };

void schedule_init(struct schedule *schedule, struct arena *arena)
{
    *schedule = (struct schedule){.last = &schedule->uncommitted};
    heap_init(&schedule->due, arena, MAX_MESSAGES);
}

void schedule_remove(struct schedule *schedule, struct timed_message *message)
{
    heap_remove(&schedule->due, &message->due);
    schedule->count--;
    schedule->bytes -= message->size;
    free(message);
}

void schedule_free(struct schedule *schedule)
{
    for (uint32_t i = 1; i <= schedule->due.count; i++)
        free(schedule->due.entries[i]);
}

bool schedule_add(struct schedule *schedule, const struct client *client, uint64_t packet,
                  int64_t frame, const void *bytes, size_t size)
{
    bool fits = schedule->count < MAX_MESSAGES && schedule->bytes + size <= MAX_BYTES;
    struct timed_message *message = fits ? malloc(sizeof *message + size) : NULL;
    if (!message)
        return false;
    *message = (struct timed_message){{.key = frame}, NULL, *client, packet, size};
    memcpy(message->bytes, bytes, size);
    *schedule->last = message;
    schedule->last = &message->next;
    schedule->count++;
    schedule->bytes += size;
    return true;
}

void schedule_commit(struct schedule *schedule, bool keep)
{
    while (schedule->uncommitted) {
        struct timed_message *message = schedule->uncommitted;
        schedule->uncommitted = message->next;
        if (keep)
            heap_put(&schedule->due, &message->due, message->due.key);
        else
            schedule_remove(schedule, message);
    }
    schedule->last = &schedule->uncommitted;
}

void schedule_forget(struct schedule *schedule, const struct client *client, uint64_t last_packet)
{
    for (uint32_t i = 1; i <= schedule->due.count; i++) {
        struct timed_message *message = (struct timed_message *)schedule->due.entries[i];
        if (client_equals(&message->client, client) && message->packet <= last_packet) {
            message->next = schedule->uncommitted;
            schedule->uncommitted = message;
        }
    }
    schedule_commit(schedule, false);
}
