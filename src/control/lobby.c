#include "control/lobby.h"

#include <stdlib.h>
#include <string.h>

#include "control/dispatch.h"
#include "control/state.h"
#include "osc/packet.h"

#define MAX_BYTES ((size_t)16 << 20)

struct room {
    struct list link, messages;
    struct client client;
    uint32_t blocks;
};

struct waiting_message {
    struct list link;
    int64_t frame;
    uint64_t delivery;
    size_t size;
    char bytes[];
};

void lobby_init(struct lobby *lobby)
{
    list_init(&lobby->rooms);
}

static void discard(struct lobby *lobby, struct waiting_message *message)
{
    lobby->bytes -= sizeof *message + message->size;
    list_remove(&message->link);
    free(message);
}

void lobby_free(struct lobby *lobby)
{
    LIST_EACH(struct room, room, &lobby->rooms, link) {
        LIST_EACH(struct waiting_message, message, &room->messages, link)
            free(message);
        free(room);
    }
}

static struct room *room_of(const struct lobby *lobby, const struct client *client)
{
    LIST_EACH(struct room, room, &lobby->rooms, link) {
        if (client_equals(&room->client, client))
            return room;
    }
    return NULL;
}

struct room *lobby_block(struct lobby *lobby, const struct client *client)
{
    struct room *room = room_of(lobby, client);
    if (!room && (room = calloc(1, sizeof *room))) {
        room->client = *client;
        list_init(&room->messages);
        list_append(&lobby->rooms, &room->link);
    }
    if (room)
        room->blocks++;
    return room;
}

void lobby_unblock(struct room *room)
{
    room->blocks--;
}

void lobby_admit(struct delivery *delivery, const struct osc_message *message, const void *bytes,
                 size_t size)
{
    struct lobby *lobby = &delivery->control->lobby;
    struct room *room = room_of(lobby, delivery->client);
    if (!room) {
        dispatch_message(delivery, message);
        return;
    }
    struct waiting_message *waiting =
        lobby->bytes < MAX_BYTES ? malloc(sizeof *waiting + size) : NULL;
    if (!waiting) {
        delivery_refuse(delivery, message->address, ERROR_LIMIT,
                        "16 MiB of messages are waiting for the disk");
        return;
    }
    *waiting = (struct waiting_message){
        .frame = delivery->frame, .delivery = delivery->serial, .size = size};
    memcpy(waiting->bytes, bytes, size);
    list_append(&room->messages, &waiting->link);
    lobby->bytes += sizeof *waiting + size;
}

void lobby_withdraw(const struct delivery *delivery)
{
    struct lobby *lobby = &delivery->control->lobby;
    struct room *room = room_of(lobby, delivery->client);
    if (!room)
        return;
    for (struct list *link = room->messages.previous; link != &room->messages;) {
        struct waiting_message *last = CONTAINER_OF(link, struct waiting_message, link);
        link = link->previous;
        if (last->delivery != delivery->serial)
            return;
        discard(lobby, last);
    }
}

static void dispatch(void *delivery, const struct osc_message *message, uint64_t time,
                     const void *bytes, size_t size)
{
    (void)time, (void)bytes, (void)size;
    dispatch_message(delivery, message);
}

/* What is left of a packet is one delivery, so that it acts on one frame and has its own limits. */
static void release_room(struct control *control, struct room *room)
{
    struct delivery delivery;
    uint64_t packet = 0; /* the one that is being delivered, if any */
    LIST_EACH(struct waiting_message, message, &room->messages, link) {
        if (packet != 0 && message->delivery != packet) {
            delivery_end(&delivery);
            packet = 0;
        }
        if (room->blocks > 0 || (packet == 0 && control_is_backed_up(control)))
            break;
        if (packet == 0)
            delivery_begin(&delivery, control, &room->client, control_now(control));
        packet = message->delivery;
        delivery.frame = message->frame > delivery.arrived ? message->frame : AT_ONCE;
        osc_read(message->bytes, message->size, dispatch, &delivery);
        discard(&control->lobby, message);
    }
    if (packet != 0)
        delivery_end(&delivery);
}

bool lobby_release(struct control *control)
{
    size_t bytes = control->lobby.bytes;
    LIST_EACH(struct room, room, &control->lobby.rooms, link) {
        release_room(control, room);
        if (room->blocks == 0 && list_is_empty(&room->messages)) {
            list_remove(&room->link);
            free(room);
        }
    }
    return control->lobby.bytes < bytes;
}
