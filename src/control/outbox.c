#include "control/outbox.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "control/state.h"
#include "link/listing.h"

/* Records that may be on their way at once, beyond the first listing's. */
enum { MOST_LISTED = 1 << 18 };

void outbox_init(struct outbox *outbox)
{
    *outbox = (struct outbox){0};
    list_init(&outbox->immediate.waiting);
    list_init(&outbox->timed.waiting);
    list_init(&outbox->in_flight);
}

void *outbox_listing_memory(struct outbox *outbox, size_t size, size_t records)
{
    char *bytes = outbox->listed < MOST_LISTED ? calloc(1, size) : NULL;
    if (!bytes)
        return NULL;
    /* Touched here, so that the audio thread meets no page faults in it. */
    for (size_t at = 0; at < size; at += 4096)
        ((volatile char *)bytes)[at] = 0;
    outbox->listed += records;
    return bytes;
}

static void free_listing(struct outbox *outbox, const struct command *command)
{
    if (command->operation == OP_HEAR) {
        outbox->listed -= command->snapshot->charge;
        free(command->snapshot);
    }
    if (!command_has_listing(command))
        return;
    outbox->listed -= command->listing->capacity;
    free(command->listing);
}

static void free_all(struct outbox *outbox, struct list *shipments)
{
    LIST_EACH(struct shipment, shipment, shipments, link) {
        for (uint32_t i = shipment->answered; i < shipment->batch.count; i++)
            free_listing(outbox, &shipment->batch.commands[i]);
        model_release(shipment->model);
        free(shipment);
    }
}

void outbox_free(struct outbox *outbox)
{
    free_all(outbox, &outbox->immediate.waiting);
    free_all(outbox, &outbox->timed.waiting);
    free_all(outbox, &outbox->in_flight);
    for (size_t i = 0; i < outbox->count; i++)
        free_listing(outbox, &outbox->commands[i]);
    free(outbox->commands);
    free(outbox->requests);
    free(outbox->bytes);
}

/* The draft */

static size_t padded(size_t size)
{
    return ROUND_UP(size, alignof(double));
}

static bool make_room(struct outbox *outbox, size_t bytes)
{
    if (outbox->count == outbox->capacity) {
        size_t capacity = 2 * outbox->capacity + 64;
        struct command *commands = realloc(outbox->commands, capacity * sizeof *commands);
        if (commands)
            outbox->commands = commands;
        struct request *requests = realloc(outbox->requests, capacity * sizeof *requests);
        if (requests)
            outbox->requests = requests;
        if (!commands || !requests)
            return false;
        outbox->capacity = capacity;
    }
    if (outbox->byte_count + bytes > outbox->byte_capacity) {
        size_t capacity = 2 * outbox->byte_capacity + bytes;
        char *grown = realloc(outbox->bytes, capacity);
        if (!grown)
            return false;
        outbox->bytes = grown;
        outbox->byte_capacity = capacity;
    }
    return true;
}

static size_t keep(struct outbox *outbox, const void *bytes, size_t size)
{
    size_t at = outbox->byte_count;
    if (size)
        memcpy(outbox->bytes + at, bytes, size);
    outbox->byte_count += padded(size);
    return at;
}

void outbox_release_holds(struct control *control, const struct command *command)
{
    if (command->play != NO_ID)
        handles_release(&control->plays, command->play);
    if (command->emitter != NO_ID)
        handles_release(&control->emitters, command->emitter);
    if (command->operation == OP_STAGES && command->access != ACCESS_SET)
        errand_release(command);
    free_listing(&control->outbox, command);
}

static void withdraw(struct control *control, const struct command *command)
{
    if (command->operation == OP_POST)
        handles_release(&control->plays, command->play);
    outbox_release_holds(control, command);
}

bool outbox_add(struct control *control, const struct command *command, struct request request,
                const char *address, struct attachment attachment)
{
    struct outbox *outbox = &control->outbox;
    size_t address_size = strlen(address) + 1;
    if (!make_room(outbox, padded(address_size) + padded(attachment.size))) {
        withdraw(control, command);
        return false;
    }
    request.game_state = game_state_of(command);
    request.address_at = keep(outbox, address, address_size);
    request.attachment_at = keep(outbox, attachment.bytes, attachment.size);
    outbox->commands[outbox->count] = *command;
    outbox->requests[outbox->count++] = request;
    return true;
}

void outbox_record(struct control *control, const struct osc_message *message)
{
    struct outbox *outbox = &control->outbox;
    size_t size = control->hooks.capture ? osc_encode_request(message, NULL, 0) : 0;
    if (size == 0 || !make_room(outbox, padded(size)))
        return;
    struct request *request = &outbox->requests[outbox->count - 1];
    request->record_at = outbox->byte_count;
    request->record_size = osc_encode_request(message, outbox->bytes + outbox->byte_count, size);
    outbox->byte_count += padded(size);
}

void outbox_block_client(struct control *control)
{
    struct request *request = &control->outbox.requests[control->outbox.count - 1];
    request->room = lobby_block(&control->lobby, &request->client);
}

void outbox_refuse(struct control *control, struct request request, enum error_code code,
                   const char *address, const char *explanation)
{
    struct command nothing = {.operation = OP_NOTHING, .play = NO_ID, .emitter = NO_ID};
    request.row = NULL;
    request.refusal = code;
    if (!outbox_add(control, &nothing, request, address,
                    (struct attachment){explanation, strlen(explanation) + 1}))
        error_send(control, &request.client, code, address, explanation);
}

void outbox_truncate(struct control *control, size_t count)
{
    struct outbox *outbox = &control->outbox;
    while (outbox->count > count) {
        withdraw(control, &outbox->commands[--outbox->count]);
        const struct request *request = &outbox->requests[outbox->count];
        outbox->byte_count = request->address_at;
        if (request->room)
            lobby_unblock(request->room);
    }
}

/* Shipments */

static struct queue *queue_for(struct outbox *outbox, const struct shipment *shipment)
{
    return shipment->batch.frame == AT_ONCE ? &outbox->immediate : &outbox->timed;
}

static bool list_is_attached(const struct command *command)
{
    return command->operation == OP_POSITIONS || command->operation == OP_ROUTING ||
           command->operation == OP_DEBUG_GENERATOR || command->operation == OP_ROUTE ||
           (command->operation == OP_STAGES && command->access == ACCESS_SET);
}

static bool pack(struct outbox *outbox, const struct model *model, size_t first, size_t end)
{
    size_t count = end - first, base = outbox->requests[first].address_at;
    size_t bytes =
        (end < outbox->count ? outbox->requests[end].address_at : outbox->byte_count) - base;
    size_t size =
        sizeof(struct shipment) + count * (sizeof(struct command) + sizeof(struct request)) + bytes;
    struct shipment *shipment = malloc(size);
    if (!shipment)
        return false;
    struct command *commands = (struct command *)(shipment + 1);
    *shipment = (struct shipment){
        .batch = {outbox->requests[first].frame, commands, (uint32_t)count, .checked_by = model},
        .model = model_retain(model),
        .size = size,
        .requests = (struct request *)(commands + count),
    };
    shipment->bytes = memcpy(shipment->requests + count, outbox->bytes + base, bytes);

    for (size_t i = 0; i < count; i++) {
        struct request *request = &shipment->requests[i];
        commands[i] = outbox->commands[first + i];
        *request = outbox->requests[first + i];
        request->address_at -= base;
        request->attachment_at -= base;
        request->record_at -= request->record_size ? base : 0;
        if (list_is_attached(&commands[i]))
            commands[i].list.items = shipment->bytes + request->attachment_at;
    }
    list_append(&queue_for(outbox, shipment)->waiting, &shipment->link);
    queue_for(outbox, shipment)->packed++;
    outbox->waiting_bytes += size;
    return true;
}

static void send_waiting(struct control *control, struct queue *queue)
{
    struct outbox *outbox = &control->outbox;
    LIST_EACH(struct shipment, shipment, &queue->waiting, link) {
        if (queue->in_flight == LINK_MAX_BATCHES / 2)
            return;
        struct batch *batch = &shipment->batch;
        list_remove(&shipment->link);
        list_append(&outbox->in_flight, &shipment->link);
        queue->in_flight++;
        ring_push(&control->link->batches, &batch);
    }
}

bool outbox_flush(struct control *control)
{
    struct outbox *outbox = &control->outbox;
    size_t drafted = outbox->count;
    for (size_t first = 0, end = 0; first < outbox->count; first = end) {
        while (end < outbox->count && outbox->requests[end].frame == outbox->requests[first].frame)
            end++;
        if (!pack(outbox, control->model, first, end)) {
            error_send(control, &outbox->requests[first].client, ERROR_LIMIT, "",
                       "the daemon is out of memory, and has dropped messages");
            outbox_truncate(control, first);
        }
    }
    bool whole = outbox->count == drafted;
    outbox->count = outbox->byte_count = 0;
    send_waiting(control, &outbox->timed);
    send_waiting(control, &outbox->immediate);
    ring_publish(&control->link->batches);
    return whole;
}

void outbox_each_unanswered(struct outbox *outbox,
                            void (*visit)(void *context, struct request *request), void *context)
{
    struct list *lists[] = {&outbox->in_flight, &outbox->immediate.waiting, &outbox->timed.waiting};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        LIST_EACH(struct shipment, shipment, lists[i], link) {
            for (uint32_t at = shipment->answered; at < shipment->batch.count; at++)
                visit(context, &shipment->requests[at]);
        }
    }
    for (size_t at = 0; at < outbox->count; at++)
        visit(context, &outbox->requests[at]);
}

uint64_t outbox_mark(struct control *control)
{
    outbox_flush(control);
    return control->outbox.immediate.packed;
}

bool outbox_has_passed(const struct outbox *outbox, uint64_t mark)
{
    return outbox->immediate.retired >= mark;
}

void outbox_retire(struct outbox *outbox, struct shipment *shipment)
{
    queue_for(outbox, shipment)->in_flight--;
    queue_for(outbox, shipment)->retired++;
    outbox->waiting_bytes -= shipment->size;
    list_remove(&shipment->link);
    model_release(shipment->model);
    free(shipment);
}

bool outbox_awaits_replies(const struct outbox *outbox)
{
    return outbox->immediate.in_flight > 0;
}

bool outbox_is_empty(const struct outbox *outbox)
{
    return outbox->count == 0 && outbox->waiting_bytes == 0;
}
