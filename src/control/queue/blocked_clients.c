#include "control/queue/blocked_clients.h"

#include <stdlib.h>
#include <string.h>

#define MAX_BYTES ((size_t)16 << 20)

void blocked_clients_init(struct blocked_clients *clients)
{
    list_init(&clients->all);
}

void blocked_clients_free(struct blocked_clients *clients)
{
    LIST_EACH(struct blocked_client, blocked, &clients->all, link) {
        LIST_EACH(struct waiting_message, message, &blocked->messages, link)
            free(message);
        free(blocked);
    }
}

struct blocked_client *blocked_clients_find(const struct blocked_clients *clients,
                                            const struct client *client)
{
    LIST_EACH(struct blocked_client, blocked, &clients->all, link) {
        if (client_equals(&blocked->client, client))
            return blocked;
    }
    return NULL;
}

struct blocked_client *blocked_clients_open(struct blocked_clients *clients,
                                            const struct client *client)
{
    struct blocked_client *blocked = blocked_clients_find(clients, client);
    if (!blocked) {
        if (!(blocked = calloc(1, sizeof *blocked)))
            return NULL;
        blocked->client = *client;
        list_init(&blocked->messages);
        list_append(&clients->all, &blocked->link);
    }
    return blocked;
}

uint32_t *blocked_clients_block(struct blocked_clients *clients, const struct client *client)
{
    struct blocked_client *blocked = blocked_clients_open(clients, client);
    if (!blocked)
        return NULL;
    blocked->blocks++;
    return &blocked->blocks;
}

static bool is_of_first_packet(const struct blocked_client *blocked, uint64_t delivery)
{
    return list_is_empty(&blocked->messages) ||
           CONTAINER_OF(blocked->messages.next, struct waiting_message, link)->delivery == delivery;
}

bool blocked_clients_add_message(struct blocked_clients *clients, struct blocked_client *blocked,
                                 uint64_t delivery, int64_t frame, const void *bytes, size_t size)
{
    size_t whole = sizeof(struct waiting_message) + size;
    bool is_free = is_of_first_packet(blocked, delivery);
    size_t charge = is_free ? 0 : whole;
    struct waiting_message *message =
        is_free || clients->charged_bytes < MAX_BYTES ? malloc(whole) : NULL;
    if (!message)
        return false;
    *message = (struct waiting_message){
        .frame = frame, .delivery = delivery, .size = size, .charge = charge};
    memcpy(message->bytes, bytes, size);
    list_append(&blocked->messages, &message->link);
    clients->message_count++;
    clients->charged_bytes += charge;
    return true;
}

void blocked_clients_remove_message(struct blocked_clients *clients,
                                    struct waiting_message *message)
{
    clients->message_count--;
    clients->charged_bytes -= message->charge;
    list_remove(&message->link);
    free(message);
}

void blocked_clients_withdraw(struct blocked_clients *clients, const struct client *client,
                              uint64_t delivery)
{
    struct blocked_client *blocked = blocked_clients_find(clients, client);
    if (!blocked)
        return;
    for (struct list *link = blocked->messages.previous; link != &blocked->messages;) {
        struct waiting_message *last = CONTAINER_OF(link, struct waiting_message, link);
        link = link->previous;
        if (last->delivery != delivery)
            return;
        blocked_clients_remove_message(clients, last);
    }
}

void blocked_client_free_if_done(struct blocked_client *blocked)
{
    if (blocked->blocks == 0 && list_is_empty(&blocked->messages)) {
        list_remove(&blocked->link);
        free(blocked);
    }
}
