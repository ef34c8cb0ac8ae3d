/* Commands on their way to the engine. Every message becomes a command, even a refused one, and its
 * reply is made when that comes back; so replies, errors and notices all keep their order.
 *
 * Commands gather in a draft, which can still be taken back. A flush packs it into batches. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/list.h"
#include "control/host/host.h"
#include "control/queue/listing_budget.h"
#include "control/queue/registry.h"
#include "control/queue/request.h"

#define COMMAND_QUEUE_MAX_BYTES ((size_t)16 << 20)

/* A batch with its requests and their bytes, in one allocation. */
struct pending_batch {
    struct batch batch;
    struct list link;
    const struct model *model; /* The batch retains the model that checked it. */
    size_t size;
    struct request *requests;
    char *bytes;
    uint32_t answered;
};

struct batch_queue {
    struct list waiting;
    uint32_t in_flight;
    uint64_t packed, retired; /* These count batches since the start. */
};

struct command_queue {
    const struct host *host;
    struct registry *registry;
    struct errors *errors;

    /* These arrays are the draft. */
    struct command *commands;
    struct request *requests;
    char *bytes;
    size_t count, capacity, byte_count, byte_capacity;

    /* Batches for later frames wait apart, so that they never hold up the others. */
    struct batch_queue immediate, timed;
    struct list in_flight;
    size_t pending_bytes; /* The size of all batches, whether waiting or in flight. */
    struct listing_budget listings;
};

/* Data that travels with a command, for the engine or for the reply. */
struct attachment {
    const void *bytes;
    size_t size;
};

void command_queue_init(struct command_queue *queue, const struct host *host,
                        struct registry *registry, struct errors *errors);
void command_queue_free(struct command_queue *queue);

/* Adds to the draft, and takes over the command's payload and its holds on its play and emitter; a
 * post has two on its play. If memory runs out, it releases them and returns false. */
bool command_queue_add(struct command_queue *queue, const struct command *command,
                       struct request request, const char *address, struct attachment attachment);

/* Releases the payload and the holds of a command that will not be added after all. */
void command_queue_release(struct command_queue *queue, const struct command *command);

/* If a capture is being made, gives the command that was added last its message. */
void command_queue_record(struct command_queue *queue, const struct osc_message *message);

/* Has `*count` lowered once the command that was added last is answered or taken back. */
void command_queue_set_pending(struct command_queue *queue, uint32_t *count);

/* Adds an error, which keeps its place in the order of replies. */
void command_queue_refuse(struct command_queue *queue, struct request request, enum error_code code,
                          const char *address, const char *explanation);

/* Takes back all but the first `count` commands of the draft. */
void command_queue_truncate(struct command_queue *queue, size_t count);

/* Makes batches of the draft, and sends as many as the engine has room for. Returns false if some
 * of the draft was dropped for want of memory. */
bool command_queue_flush(struct command_queue *queue);

/* Visits the requests of the draft and of all batches. The engine may be using their commands. */
void command_queue_each_unanswered(struct command_queue *queue,
                                   void (*visit)(void *context, struct request *request),
                                   void *context);

/* Flushes, and returns a mark that is passed once all that was to act at once has been answered. */
uint64_t command_queue_mark(struct command_queue *queue);
bool command_queue_has_passed(const struct command_queue *queue, uint64_t mark);

/* Releases all that a command held, once it has been answered. */
void command_queue_finish(struct command_queue *queue, const struct command *command,
                          const struct request *request);

/* Frees a batch whose commands have all been answered. */
void command_queue_retire(struct command_queue *queue, struct pending_batch *pending);

bool command_queue_awaits_replies(const struct command_queue *queue);
bool command_queue_is_empty(const struct command_queue *queue);
