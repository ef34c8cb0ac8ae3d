/* Turns the messages of one packet into commands. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "control/control.h"
#include "control/errors.h"
#include "control/outbox.h"
#include "osc/message.h"

/* A packet while it is being read. A bad message in it is refused alone; a refusal of the delivery
 * takes back all of it. */
struct delivery {
    struct control *control;
    const struct client *client;
    uint64_t serial;
    int64_t arrived;
    int64_t frame; /* for the message in hand */
    size_t first;  /* of its commands in the outbox's draft */
    uint32_t calls, steps;
    struct refusal refusal;
    char refused_address[ERROR_ADDRESS_BYTES];
};

void delivery_begin(struct delivery *delivery, struct control *control, const struct client *client,
                    int64_t now);
void delivery_refuse(struct delivery *delivery, const char *address, enum error_code code,
                     const char *explanation);
/* Returns whether it stands. */
bool delivery_end(struct delivery *delivery);

void dispatch_message(struct delivery *delivery, const struct osc_message *message);

/* A message that the daemon sends in a client's name; the second has no arguments. Each returns
 * whether it has made any command. */
bool dispatch_message_for(struct control *control, const struct client *client, enum motive motive,
                          int64_t frame, const struct osc_message *message);
bool dispatch_for(struct control *control, const struct client *client, enum motive motive,
                  int64_t frame, const char *address);
