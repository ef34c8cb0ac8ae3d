/* The dispatcher turns messages into commands, by the rows of the address table that it is given.
 */
#pragma once

#include "control/dispatch/address.h"
#include "control/dispatch/suggestions.h"
#include "control/queue/command_queue.h"

struct delivery;

/* Once patterns have taken this many steps, other packets wait, so that replies are not held up. */
enum { DISPATCH_STEPS_PER_TURN = 1 << 18 };

struct dispatcher {
    struct host *host;
    struct registry *registry;
    struct sessions *sessions;
    struct errors *errors;
    struct command_queue *queue;
    const struct address *rows;
    size_t row_count;
    struct services *services; /* Dispatch only passes this on to the rows' handlers. */

    struct branch *tree;
    struct suggestions suggestions;
    uint64_t deliveries;
    uint64_t steps; /* The work that patterns have done in this poll, or since the last. */
};

/* Tells whether reading should pause, since much waits for the engine or a poll is overdue. */
static inline bool dispatcher_is_backed_up(const struct dispatcher *dispatcher)
{
    return dispatcher->queue->pending_bytes > COMMAND_QUEUE_MAX_BYTES ||
           dispatcher->steps > DISPATCH_STEPS_PER_TURN;
}

/* Has later messages checked by a new model. The queue must have been flushed. */
void dispatcher_set_model(struct dispatcher *dispatcher, const struct model *model);

void dispatch_message(struct delivery *delivery, const struct osc_message *message);

/* Dispatches a message that the daemon sends in a client's name, as a delivery of its own. Returns
 * whether that has made any command. */
bool dispatch_message_for(struct dispatcher *dispatcher, const struct client *client,
                          enum requester requester, int64_t frame,
                          const struct osc_message *message);

/* Calls dispatch_message_for() with a message that has no arguments. */
bool dispatch_for(struct dispatcher *dispatcher, const struct client *client,
                  enum requester requester, int64_t frame, const char *address);
