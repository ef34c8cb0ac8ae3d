#include "server/udp/throttle.h"

#include <stdlib.h>
#include <string.h>

#include "base/macros.h"

#define MOST_WAITING_BYTES ((size_t)32 << 20)

/* One client is sent RATE replies in a millisecond, and at most BURST at once. */
#define RATE 40.0
#define BURST 120.0

struct waiting_reply {
    struct waiting_reply *next;
    struct client client;
    size_t size;
    char bytes[];
};

static bool spend(struct throttle_queue *queue, double now)
{
    if (queue->spent_until >= now + BURST / RATE)
        return false;
    queue->spent_until = MAX(queue->spent_until, now) + 1 / RATE;
    return true;
}

static size_t queue_of(const struct throttle *throttle, const struct client *client)
{
    return (client_hash(client) >> 1) % COUNT_OF(throttle->queues);
}

size_t throttle_backlog(const struct throttle *throttle, const struct client *client)
{
    return throttle->queues[queue_of(throttle, client)].count;
}

bool throttle_send(struct throttle *throttle, const struct client *client, const void *bytes,
                   size_t size, double now)
{
    struct throttle_queue *queue = &throttle->queues[queue_of(throttle, client)];
    if (!queue->first && spend(queue, now)) {
        throttle->transmit(throttle->context, client, bytes, size);
        return true;
    }

    size_t whole = sizeof(struct waiting_reply) + size;
    struct waiting_reply *reply =
        throttle->waiting_bytes < MOST_WAITING_BYTES ? malloc(whole) : NULL;
    if (!reply)
        return false;
    *reply = (struct waiting_reply){NULL, *client, size};
    memcpy(reply->bytes, bytes, size);
    *(queue->first ? &queue->last->next : &queue->first) = reply;
    queue->last = reply;
    queue->count++;
    throttle->waiting_bytes += whole;
    return true;
}

static void drop_first(struct throttle *throttle, struct throttle_queue *queue)
{
    struct waiting_reply *reply = queue->first;
    queue->first = reply->next;
    queue->count--;
    throttle->waiting_bytes -= sizeof *reply + reply->size;
    free(reply);
}

bool throttle_flush(struct throttle *throttle, double now)
{
    for (size_t i = 0; i < COUNT_OF(throttle->queues) && throttle->waiting_bytes > 0; i++) {
        struct throttle_queue *queue = &throttle->queues[i];
        for (; queue->first && spend(queue, now); drop_first(throttle, queue))
            throttle->transmit(throttle->context, &queue->first->client, queue->first->bytes,
                               queue->first->size);
    }
    return throttle->waiting_bytes > 0;
}

void throttle_free(struct throttle *throttle)
{
    for (size_t i = 0; i < COUNT_OF(throttle->queues); i++) {
        while (throttle->queues[i].first)
            drop_first(throttle, &throttle->queues[i]);
    }
}
