#include "control/replies/long_replies.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_QUEUES = 256, MAX_LONG_REPLIES = 65536 };

struct reply_queue {
    struct list link, replies;
    struct client client;
    uint32_t count;
};

void long_replies_init(struct long_replies *all, const struct sessions *sessions)
{
    all->sessions = sessions;
    list_init(&all->queues);
    all->steps = slice_steps_per_turn(all->sessions->host);
}

static struct reply_queue *queue_of(const struct long_replies *all, const struct client *client)
{
    LIST_EACH(struct reply_queue, queue, &all->queues, link) {
        if (client_equals(&queue->client, client))
            return queue;
    }
    return NULL;
}

static struct reply_queue *queue_holding(const struct long_reply *long_reply)
{
    return CONTAINER_OF(long_reply->reply.client, struct reply_queue, client);
}

static void discard(struct long_replies *all, struct long_reply *long_reply)
{
    queue_holding(long_reply)->count--;
    all->shared_count -= !client_has_flow_control(long_reply->reply.client);
    if (long_reply->type->release)
        long_reply->type->release(long_reply);
    list_remove(&long_reply->link);
    all->count--;
    free(long_reply);
}

static void free_queue(struct long_replies *all, struct reply_queue *queue)
{
    list_remove(&queue->link);
    all->queue_count--;
    free(queue);
}

static void close_queue(struct long_replies *all, struct reply_queue *queue)
{
    LIST_EACH(struct long_reply, long_reply, &queue->replies, link)
        discard(all, long_reply);
    free_queue(all, queue);
}

void long_replies_free(struct long_replies *all)
{
    LIST_EACH(struct reply_queue, queue, &all->queues, link)
        close_queue(all, queue);
}

static struct reply_queue *open_queue(struct long_replies *all, const struct client *client)
{
    struct reply_queue *queue = queue_of(all, client);
    if (queue || all->queue_count == MAX_QUEUES || !(queue = malloc(sizeof *queue)))
        return queue;
    *queue = (struct reply_queue){.client = *client};
    list_init(&queue->replies);
    list_append(&all->queues, &queue->link);
    all->queue_count++;
    return queue;
}

/* A client with flow control may read slowly, so it takes no room from the others. */
static bool has_room(const struct long_replies *all, const struct reply_queue *queue)
{
    uint32_t count = client_has_flow_control(&queue->client) ? queue->count : all->shared_count;
    return count < MAX_LONG_REPLIES;
}

void *long_reply_create(struct long_replies *all, const struct reply *reply,
                        const struct long_reply_type *type, size_t size)
{
    size_t address_size = strlen(reply->address) + 1;
    struct reply_queue *queue = open_queue(all, reply->client);
    struct long_reply *long_reply =
        queue && has_room(all, queue) ? calloc(1, size + address_size) : NULL;
    if (!long_reply) {
        reply_error(reply, ERROR_LIMIT, "too many listings are waiting to be sent");
        return NULL;
    }
    long_reply->type = type;
    long_reply->reply =
        (struct reply){reply->dispatcher, &queue->client,
                       .address = memcpy((char *)long_reply + size, reply->address, address_size)};
    list_append(&queue->replies, &long_reply->link);
    queue->count++;
    all->count++;
    all->shared_count += !client_has_flow_control(reply->client);
    return long_reply;
}

/* A queue that is not finished goes to the back, so that each has its share of the time. */
static void serve(struct long_replies *all, struct reply_queue *queue)
{
    struct slice slice = slice_begin(all->sessions, &queue->client, &all->steps);
    LIST_EACH(struct long_reply, long_reply, &queue->replies, link) {
        if (slice_is_spent(&slice) || !long_reply->type->send_slice(long_reply, &slice)) {
            list_remove(&queue->link);
            list_append(&all->queues, &queue->link);
            return;
        }
        discard(all, long_reply);
    }
    free_queue(all, queue);
}

void long_reply_start(struct long_replies *all, struct long_reply *long_reply)
{
    struct reply_queue *queue = queue_holding(long_reply);
    if (queue->replies.next == &long_reply->link)
        serve(all, queue);
}

bool long_replies_are_queued(const struct long_replies *all, const struct client *client)
{
    return queue_of(all, client) != NULL;
}

bool long_replies_are_many(const struct long_replies *all, const struct client *client)
{
    const struct reply_queue *queue = queue_of(all, client);
    return queue && queue->count >= MAX_LONG_REPLIES / MAX_QUEUES;
}

void long_replies_forget(struct long_replies *all, const struct client *client)
{
    struct reply_queue *queue = queue_of(all, client);
    if (queue)
        close_queue(all, queue);
}

bool long_replies_poll(struct long_replies *all)
{
    all->steps = slice_steps_per_turn(all->sessions->host);
    uint32_t left = all->queue_count;
    LIST_EACH(struct reply_queue, queue, &all->queues, link) {
        if (left-- == 0 || all->steps <= 0)
            break;
        serve(all, queue);
    }
    bool is_busy = all->steps <= 0;
    /* Long replies that start before the next poll have a turn of their own. */
    all->steps = slice_steps_per_turn(all->sessions->host);
    return is_busy;
}
