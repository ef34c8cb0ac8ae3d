/* A delivery is the messages of one packet while they are dispatched. A bad message is refused
 * alone, but a refusal of the delivery takes back the commands of all its messages. */
#pragma once

#include "control/dispatch/dispatcher.h"

struct delivery {
    struct dispatcher *dispatcher;
    const struct client *client;
    uint64_t serial;
    int64_t arrived;
    int64_t frame; /* The current message is to act on this frame. */
    size_t first;  /* The index of the delivery's first command in the queue's draft. */
    uint32_t calls, steps;
    struct refusal refusal;
    char refused_address[ERROR_ADDRESS_BYTES];
};

void delivery_begin(struct delivery *delivery, struct dispatcher *dispatcher,
                    const struct client *client);

/* Refuses the delivery as a whole. Only the first refusal counts. */
void delivery_refuse(struct delivery *delivery, const char *address, enum error_code code,
                     const char *explanation);

/* Queues the error of one refused message. */
void delivery_queue_refusal(struct delivery *delivery, const char *address,
                            const struct refusal *refusal);

/* Returns false if the delivery was refused as a whole. */
bool delivery_end(struct delivery *delivery);
