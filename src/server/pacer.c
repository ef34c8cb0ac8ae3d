#include "server/pacer.h"

#include <stdlib.h>
#include <string.h>

#include "base/macros.h"

#define MOST_WAITING_BYTES ((size_t)32 << 20)

/* To one client, in a millisecond and at once. */
#define RATE 40.0
#define BURST 120.0

struct waiting_reply {
    struct waiting_reply *next;
    struct client client;
    size_t size;
    char bytes[];
};

static bool spend(struct pacer_lane *lane, double now)
{
    if (lane->spent_until >= now + BURST / RATE)
        return false;
    lane->spent_until = MAX(lane->spent_until, now) + 1 / RATE;
    return true;
}

static size_t lane_of(const struct pacer *pacer, const struct client *client)
{
    return (client_hash(client) >> 1) % COUNT_OF(pacer->lanes);
}

size_t pacer_backlog(const struct pacer *pacer, const struct client *client)
{
    return pacer->lanes[lane_of(pacer, client)].count;
}

bool pacer_send(struct pacer *pacer, const struct client *client, const void *bytes, size_t size,
                double now)
{
    struct pacer_lane *lane = &pacer->lanes[lane_of(pacer, client)];
    if (!lane->first && spend(lane, now)) {
        pacer->transmit(pacer->context, client, bytes, size);
        return true;
    }

    size_t whole = sizeof(struct waiting_reply) + size;
    struct waiting_reply *reply = pacer->waiting_bytes < MOST_WAITING_BYTES ? malloc(whole) : NULL;
    if (!reply)
        return false;
    *reply = (struct waiting_reply){NULL, *client, size};
    memcpy(reply->bytes, bytes, size);
    *(lane->first ? &lane->last->next : &lane->first) = reply;
    lane->last = reply;
    lane->count++;
    pacer->waiting_bytes += whole;
    return true;
}

static void drop_first(struct pacer *pacer, struct pacer_lane *lane)
{
    struct waiting_reply *reply = lane->first;
    lane->first = reply->next;
    lane->count--;
    pacer->waiting_bytes -= sizeof *reply + reply->size;
    free(reply);
}

bool pacer_flush(struct pacer *pacer, double now)
{
    for (size_t i = 0; i < COUNT_OF(pacer->lanes) && pacer->waiting_bytes > 0; i++) {
        struct pacer_lane *lane = &pacer->lanes[i];
        for (; lane->first && spend(lane, now); drop_first(pacer, lane))
            pacer->transmit(pacer->context, &lane->first->client, lane->first->bytes,
                            lane->first->size);
    }
    return pacer->waiting_bytes > 0;
}

void pacer_free(struct pacer *pacer)
{
    for (size_t i = 0; i < COUNT_OF(pacer->lanes); i++) {
        while (pacer->lanes[i].first)
            drop_first(pacer, &pacer->lanes[i]);
    }
}
