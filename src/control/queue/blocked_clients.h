/* A client is blocked while one of its messages waits for the disk, or is a /leave, or ends a part
 * of a very large packet, or while it is behind with its listings. Its later messages wait here
 * meanwhile, so that they keep their order. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/list.h"
#include "control/host/client.h"

struct waiting_message {
    struct list link;
    int64_t frame;
    uint64_t delivery; /* The serial of the delivery that the message came in. */
    size_t size;
    size_t charge; /* So many bytes count against the limit. */
    char bytes[];
};

struct blocked_client {
    struct list link, messages;
    struct client client;
    uint32_t blocks; /* The messages may go on when this count is 0. */
};

struct blocked_clients {
    struct list all;
    size_t message_count, charged_bytes;
};

void blocked_clients_init(struct blocked_clients *clients);
void blocked_clients_free(struct blocked_clients *clients);

/* Returns NULL unless the client is blocked or still has messages waiting. */
struct blocked_client *blocked_clients_find(const struct blocked_clients *clients,
                                            const struct client *client);

/* Finds the client, or adds it with no block. Returns NULL if memory runs out. */
struct blocked_client *blocked_clients_open(struct blocked_clients *clients,
                                            const struct client *client);

/* Raises the client's count of blocks and returns it, for the caller to lower. Returns NULL if
 * memory runs out. */
uint32_t *blocked_clients_block(struct blocked_clients *clients, const struct client *client);

/* Copies a message to the end of the client's. Returns false if there is no room. There is always
 * room for one packet of each client's, however large. */
bool blocked_clients_add_message(struct blocked_clients *clients, struct blocked_client *blocked,
                                 uint64_t delivery, int64_t frame, const void *bytes, size_t size);
void blocked_clients_remove_message(struct blocked_clients *clients,
                                    struct waiting_message *message);

/* Drops the messages of the client's latest delivery, which has been refused as a whole. */
void blocked_clients_withdraw(struct blocked_clients *clients, const struct client *client,
                              uint64_t delivery);

/* Forgets the client if it has no block and no message left. */
void blocked_client_free_if_done(struct blocked_client *blocked);
