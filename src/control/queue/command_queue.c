#include "control/queue/command_queue.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

void command_queue_init(struct command_queue *queue, const struct host *host,
                        struct registry *registry, struct errors *errors)
{
    *queue = (struct command_queue){.host = host, .registry = registry, .errors = errors};
    list_init(&queue->immediate.waiting);
    list_init(&queue->timed.waiting);
    list_init(&queue->in_flight);
}

static void free_payload(const struct command *command)
{
    enum payload payload = command_traits(command)->payload;
    if (payload == PAYLOAD_SNAPSHOT)
        listing_budget_free(command->snapshot);
    else if (payload == PAYLOAD_CHANGES)
        listing_budget_free(command->changes);
    else if (payload == PAYLOAD_SCENE)
        listing_budget_free(command->scene);
    else if (payload == PAYLOAD_LISTING)
        listing_budget_free(command->listing);
}

static void free_all(struct list *batches)
{
    LIST_EACH(struct pending_batch, pending, batches, link) {
        for (uint32_t i = pending->answered; i < pending->batch.count; i++)
            free_payload(&pending->batch.commands[i]);
        model_release(pending->model);
        free(pending);
    }
}

void command_queue_free(struct command_queue *queue)
{
    free_all(&queue->immediate.waiting);
    free_all(&queue->timed.waiting);
    free_all(&queue->in_flight);
    for (size_t i = 0; i < queue->count; i++)
        free_payload(&queue->commands[i]);
    free(queue->commands);
    free(queue->requests);
    free(queue->bytes);
}

/* The draft */

static size_t padded(size_t size)
{
    return ROUND_UP(size, alignof(double));
}

static bool make_room(struct command_queue *queue, size_t bytes)
{
    if (queue->count == queue->capacity) {
        size_t capacity = 2 * queue->capacity + 64;
        struct command *commands = realloc(queue->commands, capacity * sizeof *commands);
        if (commands)
            queue->commands = commands;
        struct request *requests = realloc(queue->requests, capacity * sizeof *requests);
        if (requests)
            queue->requests = requests;
        if (!commands || !requests)
            return false;
        queue->capacity = capacity;
    }
    if (queue->byte_count + bytes > queue->byte_capacity) {
        size_t capacity = 2 * queue->byte_capacity + bytes;
        char *grown = realloc(queue->bytes, capacity);
        if (!grown)
            return false;
        queue->bytes = grown;
        queue->byte_capacity = capacity;
    }
    return true;
}

static size_t keep(struct command_queue *queue, const void *bytes, size_t size)
{
    size_t at = queue->byte_count;
    if (size)
        memcpy(queue->bytes + at, bytes, size);
    queue->byte_count += padded(size);
    return at;
}

void command_queue_release(struct command_queue *queue, const struct command *command)
{
    if (command->play != NO_ID)
        handles_release(&queue->registry->plays, command->play);
    if (command->emitter != NO_ID)
        handles_release(&queue->registry->emitters, command->emitter);
    free_payload(command);
}

static void withdraw(struct command_queue *queue, const struct command *command)
{
    if (command_traits(command)->starts_play)
        handles_release(&queue->registry->plays, command->play);
    command_queue_release(queue, command);
}

bool command_queue_add(struct command_queue *queue, const struct command *command,
                       struct request request, const char *address, struct attachment attachment)
{
    size_t address_size = strlen(address) + 1;
    if (!make_room(queue, padded(address_size) + padded(attachment.size))) {
        withdraw(queue, command);
        return false;
    }
    request.game_state = command_game_state(command);
    request.address_at = keep(queue, address, address_size);
    request.attachment_at = keep(queue, attachment.bytes, attachment.size);
    queue->commands[queue->count] = *command;
    queue->requests[queue->count++] = request;
    return true;
}

void command_queue_record(struct command_queue *queue, const struct osc_message *message)
{
    size_t size = queue->host->hooks.capture ? osc_encode_request(message, NULL, 0) : 0;
    if (size == 0 || !make_room(queue, padded(size)))
        return;
    struct request *request = &queue->requests[queue->count - 1];
    request->record_at = queue->byte_count;
    request->record_size = osc_encode_request(message, queue->bytes + queue->byte_count, size);
    queue->byte_count += padded(size);
}

void command_queue_set_pending(struct command_queue *queue, uint32_t *count)
{
    queue->requests[queue->count - 1].pending = count;
}

void command_queue_refuse(struct command_queue *queue, struct request request, enum error_code code,
                          const char *address, const char *explanation)
{
    struct command nothing = {.operation = OP_NOTHING, .play = NO_ID, .emitter = NO_ID};
    request.row = NULL;
    request.refusal = code;
    if (!command_queue_add(queue, &nothing, request, address,
                           (struct attachment){explanation, strlen(explanation) + 1}))
        error_send(queue->errors, &request.client, code, address, explanation);
}

void command_queue_truncate(struct command_queue *queue, size_t count)
{
    while (queue->count > count) {
        withdraw(queue, &queue->commands[--queue->count]);
        const struct request *request = &queue->requests[queue->count];
        queue->byte_count = request->address_at;
        if (request->pending)
            --*request->pending;
    }
}

/* Batches */

static struct batch_queue *batches_for(struct command_queue *queue,
                                       const struct pending_batch *pending)
{
    return pending->batch.frame == AT_ONCE ? &queue->immediate : &queue->timed;
}

static bool pack(struct command_queue *queue, const struct model *model, size_t first, size_t end)
{
    size_t count = end - first, base = queue->requests[first].address_at;
    size_t bytes =
        (end < queue->count ? queue->requests[end].address_at : queue->byte_count) - base;
    size_t size = sizeof(struct pending_batch) +
                  count * (sizeof(struct command) + sizeof(struct request)) + bytes;
    struct pending_batch *pending = malloc(size);
    if (!pending)
        return false;
    struct command *commands = (struct command *)(pending + 1);
    *pending = (struct pending_batch){
        .batch = {queue->requests[first].frame, commands, (uint32_t)count, .checked_by = model},
        .model = model_retain(model),
        .size = size,
        .requests = (struct request *)(commands + count),
    };
    pending->bytes = memcpy(pending->requests + count, queue->bytes + base, bytes);

    for (size_t i = 0; i < count; i++) {
        struct request *request = &pending->requests[i];
        commands[i] = queue->commands[first + i];
        *request = queue->requests[first + i];
        request->address_at -= base;
        request->attachment_at -= base;
        request->record_at -= request->record_size ? base : 0;
        if (command_traits(&commands[i])->payload == PAYLOAD_LIST)
            commands[i].list.items = pending->bytes + request->attachment_at;
    }
    list_append(&batches_for(queue, pending)->waiting, &pending->link);
    batches_for(queue, pending)->packed++;
    queue->pending_bytes += size;
    return true;
}

static void send_waiting(struct command_queue *queue, struct batch_queue *batches)
{
    LIST_EACH(struct pending_batch, pending, &batches->waiting, link) {
        if (batches->in_flight == LINK_MAX_BATCHES / 2)
            return;
        struct batch *batch = &pending->batch;
        list_remove(&pending->link);
        list_append(&queue->in_flight, &pending->link);
        batches->in_flight++;
        ring_push(&queue->host->link->batches, &batch);
    }
}

bool command_queue_flush(struct command_queue *queue)
{
    size_t drafted = queue->count;
    for (size_t first = 0, end = 0; first < queue->count; first = end) {
        while (end < queue->count && queue->requests[end].frame == queue->requests[first].frame)
            end++;
        if (!pack(queue, queue->registry->model, first, end)) {
            error_send(queue->errors, &queue->requests[first].client, ERROR_LIMIT, "",
                       "the daemon is out of memory, and has dropped messages");
            command_queue_truncate(queue, first);
        }
    }
    bool whole = queue->count == drafted;
    queue->count = queue->byte_count = 0;
    send_waiting(queue, &queue->timed);
    send_waiting(queue, &queue->immediate);
    ring_publish(&queue->host->link->batches);
    return whole;
}

void command_queue_each_unanswered(struct command_queue *queue,
                                   void (*visit)(void *context, struct request *request),
                                   void *context)
{
    struct list *lists[] = {&queue->in_flight, &queue->immediate.waiting, &queue->timed.waiting};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        LIST_EACH(struct pending_batch, pending, lists[i], link) {
            for (uint32_t at = pending->answered; at < pending->batch.count; at++)
                visit(context, &pending->requests[at]);
        }
    }
    for (size_t at = 0; at < queue->count; at++)
        visit(context, &queue->requests[at]);
}

uint64_t command_queue_mark(struct command_queue *queue)
{
    command_queue_flush(queue);
    return queue->immediate.packed;
}

bool command_queue_has_passed(const struct command_queue *queue, uint64_t mark)
{
    return queue->immediate.retired >= mark;
}

/* A play and an emitter each hold their own name for as long as they live. */
void command_queue_finish(struct command_queue *queue, const struct command *command,
                          const struct request *request)
{
    struct registry *registry = queue->registry;
    const struct operation_traits *traits = command_traits(command);
    bool done = command->outcome == OUTCOME_DONE;
    if (traits->starts_play && !done)
        handles_release(&registry->plays, command->play);
    if (command->made_emitter)
        handles_hold(&registry->emitters, command->emitter);
    if (traits->removes_subject && command->scope == SCOPE_EMITTER && done)
        handles_release(&registry->emitters, command->emitter);
    command_queue_release(queue, command);
    if (request->pending)
        --*request->pending;
}

void command_queue_retire(struct command_queue *queue, struct pending_batch *pending)
{
    batches_for(queue, pending)->in_flight--;
    batches_for(queue, pending)->retired++;
    queue->pending_bytes -= pending->size;
    list_remove(&pending->link);
    model_release(pending->model);
    free(pending);
}

bool command_queue_awaits_replies(const struct command_queue *queue)
{
    return queue->immediate.in_flight > 0;
}

bool command_queue_is_empty(const struct command_queue *queue)
{
    return queue->count == 0 && queue->pending_bytes == 0;
}
