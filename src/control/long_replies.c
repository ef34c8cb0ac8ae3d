#include "control/long_replies.h"

#include <stdlib.h>
#include <string.h>

#include "control/state.h"

enum { MAX_QUEUES = 256, MAX_LONG_REPLIES = 65536 };

struct reply_queue {
    struct list link, replies;
    struct client client;
};

void long_replies_init(struct control *control)
{
    list_init(&control->long_replies.queues);
    control->long_replies.steps = slice_steps_per_turn(control);
}

static struct reply_queue *queue_of(const struct control *control, const struct client *client)
{
    LIST_EACH(struct reply_queue, queue, &control->long_replies.queues, link) {
        if (client_equals(&queue->client, client))
            return queue;
    }
    return NULL;
}

static void discard(struct control *control, struct long_reply *long_reply)
{
    if (long_reply->type->release)
        long_reply->type->release(long_reply);
    list_remove(&long_reply->link);
    control->long_replies.count--;
    free(long_reply);
}

static void free_queue(struct control *control, struct reply_queue *queue)
{
    list_remove(&queue->link);
    control->long_replies.queue_count--;
    free(queue);
}

static void close_queue(struct control *control, struct reply_queue *queue)
{
    LIST_EACH(struct long_reply, long_reply, &queue->replies, link)
        discard(control, long_reply);
    free_queue(control, queue);
}

void long_replies_free(struct control *control)
{
    LIST_EACH(struct reply_queue, queue, &control->long_replies.queues, link)
        close_queue(control, queue);
}

static struct reply_queue *open_queue(struct control *control, const struct client *client)
{
    struct long_replies *all = &control->long_replies;
    struct reply_queue *queue = queue_of(control, client);
    if (queue || all->queue_count == MAX_QUEUES || !(queue = malloc(sizeof *queue)))
        return queue;
    queue->client = *client;
    list_init(&queue->replies);
    list_append(&all->queues, &queue->link);
    all->queue_count++;
    return queue;
}

void *long_reply_create(const struct reply *reply, const struct long_reply_type *type, size_t size)
{
    struct control *control = reply->control;
    size_t address_size = strlen(reply->address) + 1;
    struct reply_queue *queue = open_queue(control, reply->client);
    struct long_reply *long_reply = queue && control->long_replies.count < MAX_LONG_REPLIES
                                        ? calloc(1, size + address_size)
                                        : NULL;
    if (!long_reply) {
        reply_error(reply, ERROR_LIMIT, "too many listings are waiting to be sent");
        return NULL;
    }
    long_reply->type = type;
    long_reply->reply =
        (struct reply){control, &queue->client,
                       .address = memcpy((char *)long_reply + size, reply->address, address_size)};
    list_append(&queue->replies, &long_reply->link);
    control->long_replies.count++;
    return long_reply;
}

/* A queue that is not finished goes to the back, so that each has its share of the time. */
static void serve(struct control *control, struct reply_queue *queue)
{
    struct long_replies *all = &control->long_replies;
    struct slice slice = slice_begin(control, &queue->client, &all->steps);
    LIST_EACH(struct long_reply, long_reply, &queue->replies, link) {
        if (slice_is_spent(&slice) || !long_reply->type->send_slice(long_reply, &slice)) {
            list_remove(&queue->link);
            list_append(&all->queues, &queue->link);
            return;
        }
        discard(control, long_reply);
    }
    free_queue(control, queue);
}

void long_reply_start(struct long_reply *long_reply)
{
    struct reply_queue *queue = CONTAINER_OF(long_reply->reply.client, struct reply_queue, client);
    if (queue->replies.next == &long_reply->link)
        serve(long_reply->reply.control, queue);
}

bool long_replies_are_queued(const struct control *control, const struct client *client)
{
    return queue_of(control, client) != NULL;
}

void long_replies_forget(struct control *control, const struct client *client)
{
    struct reply_queue *queue = queue_of(control, client);
    if (queue)
        close_queue(control, queue);
}

bool long_replies_poll(struct control *control)
{
    struct long_replies *all = &control->long_replies;
    all->steps = slice_steps_per_turn(control);
    uint32_t left = all->queue_count;
    LIST_EACH(struct reply_queue, queue, &all->queues, link) {
        if (left-- == 0 || all->steps <= 0)
            break;
        serve(control, queue);
    }
    bool is_busy = all->steps <= 0;
    all->steps =
        slice_steps_per_turn(control); /* for those that are started before the next poll */
    return is_busy;
}
