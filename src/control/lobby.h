/* Where a client's messages wait while one that it sent before them is at the disk, or is a /leave.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/list.h"
#include "control/control.h"

struct delivery;

struct lobby {
    struct list rooms; /* one for each client that waits */
    size_t bytes;
};

void lobby_init(struct lobby *lobby);
void lobby_free(struct lobby *lobby);

/* The client's messages wait until each of these has been undone. NULL if memory runs out. */
struct room *lobby_block(struct lobby *lobby, const struct client *client);
void lobby_unblock(struct room *room);

/* Dispatches the message, unless it must wait. */
void lobby_admit(struct delivery *delivery, const struct osc_message *message, const void *bytes,
                 size_t size);

/* For a delivery that has been refused as a whole. */
void lobby_withdraw(const struct delivery *delivery);

/* Dispatches those that need wait no longer. Returns whether there were any. */
bool lobby_release(struct control *control);
