/* Turns headphones on and off. The head is read on a worker when it is first needed. Until then,
 * each client that has asked for a switch is blocked, so that the switches keep their order. */
#pragma once

#include "control/dispatch/call.h"
#include "control/host/job.h"
#include "control/queue/blocked_clients.h"

struct headphone_switch {
    struct job job;
    struct dispatcher *dispatcher;
    struct blocked_clients *blocked;
    struct head_source source;
    struct headphones *headphones; /* This is NULL until the head has been read. */
    struct list waiting;           /* The oldest switch is first. */
    uint32_t waiting_count;

    /* These two belong to the worker while any switch waits. */
    struct headphones *result;
    char cause[EXPLANATION_BYTES];
};

void headphone_switch_init(struct headphone_switch *owner, struct dispatcher *dispatcher,
                           struct blocked_clients *blocked, struct head_source source);
void headphone_switch_free(struct headphone_switch *owner);

/* Queues the call's switch, now or once the head has been read, or refuses the call. */
bool headphone_switch_ask(struct headphone_switch *owner, struct call *call, bool is_on);

/* Cancels the switches of a delivery that has been refused as a whole. */
void headphone_switch_withdraw(struct headphone_switch *owner, uint64_t delivery);
