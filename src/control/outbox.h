/* Commands on their way to the engine. Every message becomes one, even a refused one, and its
 * reply is made when it comes back; so replies, errors and notices all keep their order. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/list.h"
#include "control/addresses/scale.h"
#include "control/control.h"
#include "control/errors.h"
#include "control/game_state.h"
#include "link/command.h"

#define AT_ONCE 0 /* as a frame */
#define OUTBOX_MAX_BYTES ((size_t)16 << 20)

/* Why a command was made. Those that no client has sent itself are never refused aloud. */
enum motive {
    MOTIVE_CLIENT,
    MOTIVE_VALUES, /* of a subscription */
    MOTIVE_CHANGE, /* likewise: see feedback_is_wanted() */
    MOTIVE_LEASE,
    MOTIVE_PROJECT, /* it is being reloaded or reset */
};

/* What the control side must remember about a command. */
struct request {
    struct client client;
    const struct address *row; /* NULL if it was refused */
    enum error_code refusal;
    struct misspelling misspelling;
    enum motive motive;
    enum taper taper;
    int64_t frame;
    struct game_state game_state; /* that it sets */
    bool is_abandoned;            /* Its client's lease has ended since it was sent. */
    struct room *room; /* where its client's later messages wait until it is back, or NULL */
    /* Within the bytes of its draft or shipment. */
    uint32_t address_at, attachment_at, record_at, record_size;
};

/* A batch with its requests, in one allocation. */
struct shipment {
    struct batch batch;
    struct list link;
    const struct model *model; /* that checked it; shared */
    size_t size;
    struct request *requests;
    char *bytes;
    uint32_t answered;
};

struct queue {
    struct list waiting;
    uint32_t in_flight;
    uint64_t packed, retired; /* These count shipments since the start. */
};

struct outbox {
    /* The draft, which can still be taken back. */
    struct command *commands;
    struct request *requests;
    char *bytes;
    size_t count, capacity, byte_count, byte_capacity;

    /* Apart, so that those for later frames never hold up the others. */
    struct queue immediate, timed;
    struct list in_flight;
    size_t waiting_bytes; /* of those in flight too, which may be as large */
    size_t listed;        /* records that the listings on their way have room for */
};

/* Data of a command that the engine or the reply needs. */
struct attachment {
    const void *bytes;
    size_t size;
};

void outbox_init(struct outbox *outbox);
void outbox_free(struct outbox *outbox);

/* Adds to the draft, and takes over the command's holds on its play and emitter; a post has two on
 * its play. False if memory runs out, and then they are released. */
bool outbox_add(struct control *control, const struct command *command, struct request request,
                const char *address, struct attachment attachment);

/* Zeroed, for a listing or a snapshot that counts as so many records. NULL if too many are on their
 * way already. */
void *outbox_listing_memory(struct outbox *outbox, size_t size, size_t records);

/* If a capture is being made, gives the command that was added last its message. */
void outbox_record(struct control *control, const struct osc_message *message);

/* Makes a client's later messages wait until the command that it added last is back. */
void outbox_block_client(struct control *control);

/* An error that keeps its place in the order. */
void outbox_refuse(struct control *control, struct request request, enum error_code code,
                   const char *address, const char *explanation);

/* Takes back all but the first `count` of the draft. */
void outbox_truncate(struct control *control, size_t count);

/* Makes batches of the draft, and sends as many as the engine has room for. False if some of it
 * was dropped for want of memory. */
bool outbox_flush(struct control *control);

/* Visits the requests of the draft and of all shipments. Their commands may be the engine's. */
void outbox_each_unanswered(struct outbox *outbox,
                            void (*visit)(void *context, struct request *request), void *context);

/* Flushes, and returns a mark that is passed once all that was to act at once has been answered. */
uint64_t outbox_mark(struct control *control);
bool outbox_has_passed(const struct outbox *outbox, uint64_t mark);

/* For a shipment that has come back. */
void outbox_retire(struct outbox *outbox, struct shipment *shipment);
/* Also frees the command's listing, and lets go of its errand. */
void outbox_release_holds(struct control *control, const struct command *command);

bool outbox_awaits_replies(const struct outbox *outbox);
bool outbox_is_empty(const struct outbox *outbox);
