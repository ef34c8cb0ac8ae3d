#include "control/schedule.h"

#include <stdlib.h>
#include <string.h>

#include "control/dispatch.h"
#include "control/state.h"
#include "osc/packet.h"

#define EARLY_SECONDS 0.1 /* longer than the loop is ever late, and than a device's buffer */
#define MAX_BYTES ((size_t)16 << 20)

enum { MAX_MESSAGES = 65536 };

struct parcel {
    struct heap_entry due;
    struct parcel *next;
    struct client client;
    uint64_t packet; /* which one it came in */
    size_t size;
    char bytes[];
};

void schedule_init(struct schedule *schedule, struct arena *arena)
{
    *schedule = (struct schedule){.last = &schedule->unsettled};
    heap_init(&schedule->due, arena, MAX_MESSAGES);
}

static void discard(struct schedule *schedule, struct parcel *parcel)
{
    heap_remove(&schedule->due, &parcel->due);
    schedule->count--;
    schedule->bytes -= parcel->size;
    free(parcel);
}

static struct parcel *earliest(const struct schedule *schedule)
{
    return (struct parcel *)heap_first(&schedule->due);
}

void schedule_free(struct schedule *schedule)
{
    for (uint32_t place = 1; place <= schedule->due.count; place++)
        free(schedule->due.entries[place]);
}

bool schedule_is_far_off(const struct control *control, int64_t frame, int64_t now)
{
    return frame > now + control->link->block + (int64_t)(EARLY_SECONDS * control->link->rate);
}

void schedule_hold(struct delivery *delivery, const char *address, int64_t frame, const void *bytes,
                   size_t size)
{
    struct schedule *schedule = &delivery->control->schedule;
    bool fits = schedule->count < MAX_MESSAGES && schedule->bytes + size <= MAX_BYTES;
    struct parcel *parcel = fits ? malloc(sizeof *parcel + size) : NULL;
    if (!parcel) {
        delivery_refuse(delivery, address, ERROR_LIMIT,
                        "65,536 messages, or 16 MiB of them, are waiting for their time tags");
        return;
    }
    *parcel =
        (struct parcel){{.key = frame}, NULL, *delivery->client, delivery->control->packets, size};
    memcpy(parcel->bytes, bytes, size);
    *schedule->last = parcel;
    schedule->last = &parcel->next;
    schedule->count++;
    schedule->bytes += size;
}

void schedule_settle(struct schedule *schedule, bool keep)
{
    while (schedule->unsettled) {
        struct parcel *parcel = schedule->unsettled;
        schedule->unsettled = parcel->next;
        if (keep)
            heap_put(&schedule->due, &parcel->due, parcel->due.key);
        else
            discard(schedule, parcel);
    }
    schedule->last = &schedule->unsettled;
}

void schedule_forget(struct schedule *schedule, const struct client *client, uint64_t last_packet)
{
    for (uint32_t place = 1; place <= schedule->due.count; place++) {
        struct parcel *parcel = (struct parcel *)schedule->due.entries[place];
        if (client_equals(&parcel->client, client) && parcel->packet <= last_packet) {
            parcel->next = schedule->unsettled;
            schedule->unsettled = parcel;
        }
    }
    schedule_settle(schedule, false);
}

static void dispatch(void *delivery, const struct osc_message *message, uint64_t time,
                     const void *bytes, size_t size)
{
    (void)time;
    lobby_admit(delivery, message, bytes, size);
}

/* Those that came in one packet for one frame. */
static void release_bundle(struct control *control, int64_t now)
{
    struct schedule *schedule = &control->schedule;
    struct parcel *parcel = earliest(schedule);
    struct client client = parcel->client;
    uint64_t packet = parcel->packet;
    struct delivery delivery;
    delivery_begin(&delivery, control, &client, now);
    delivery.frame = parcel->due.key;
    for (; parcel && parcel->packet == packet && parcel->due.key == delivery.frame;
         parcel = earliest(schedule)) {
        osc_read(parcel->bytes, parcel->size, dispatch, &delivery);
        discard(schedule, parcel);
    }
    delivery_end(&delivery);
}

void schedule_release(struct control *control, int64_t now)
{
    while (!schedule_is_far_off(control, heap_least_key(&control->schedule.due), now) &&
           !control_is_backed_up(control))
        release_bundle(control, now);
}
