#include "control/dispatch/delivery.h"

#include <stdio.h>

#include "control/dispatch/slots.h"

/* A draft this long is flushed when its delivery ends, as the engine splits a batch only at need.
 */
enum { BATCH_COMMANDS = 512 };

void delivery_begin(struct delivery *delivery, struct dispatcher *dispatcher,
                    const struct client *client)
{
    delivery->dispatcher = dispatcher;
    delivery->client = client;
    delivery->serial = ++dispatcher->deliveries;
    delivery->arrived = host_now(dispatcher->host);
    delivery->frame = AT_ONCE;
    delivery->first = dispatcher->queue->count;
    delivery->calls = delivery->steps = 0;
    delivery->refusal.code = ERROR_NONE;
}

void delivery_refuse(struct delivery *delivery, const char *address, enum error_code code,
                     const char *explanation)
{
    if (delivery->refusal.code != ERROR_NONE)
        return;
    delivery->refusal.code = code;
    delivery->refusal.misspelling.slot = SLOT_NONE;
    snprintf(delivery->refusal.explanation, EXPLANATION_BYTES, "%s", explanation);
    snprintf(delivery->refused_address, ERROR_ADDRESS_BYTES, "%s", address);
}

void delivery_queue_refusal(struct delivery *delivery, const char *address,
                            const struct refusal *refusal)
{
    struct request request = {*delivery->client, .misspelling = refusal->misspelling,
                              .frame = delivery->frame};
    command_queue_refuse(delivery->dispatcher->queue, request, refusal->code, address,
                         refusal->explanation);
}

bool delivery_end(struct delivery *delivery)
{
    struct command_queue *queue = delivery->dispatcher->queue;
    bool is_accepted = delivery->refusal.code == ERROR_NONE;
    if (!is_accepted) {
        command_queue_truncate(queue, delivery->first);
        delivery->frame = AT_ONCE;
        delivery_queue_refusal(delivery, delivery->refused_address, &delivery->refusal);
    }
    if (queue->count > delivery->first)
        queue->commands[delivery->first].begins_packet = true;
    delivery->dispatcher->steps += delivery->steps;
    if (queue->count >= BATCH_COMMANDS)
        command_queue_flush(queue);
    return is_accepted;
}
