#include "control/intake.h"

#include <string.h>

#include "control/mixing/mixer_jobs.h"
#include "control/sessions/sessions.h"
#include "control/sessions/slice.h"
#include "osc/compose.h"
#include "osc/packet.h"

/* A timed message is dispatched this early, which is longer than the loop is ever late, and longer
 * than a device's buffer. */
#define EARLY_SECONDS 0.1

enum { MAX_SECONDS_AHEAD = 60 };

/* The context for the visitors of osc_read(). */
struct reader {
    const struct intake *intake;
    struct delivery delivery;
    uint32_t messages_left; /* After so many more, the rest of the packet waits for the engine. */
};

static void begin_delivery(struct reader *reader, const struct intake *intake,
                           const struct client *client)
{
    reader->intake = intake;
    reader->messages_left = slice_messages_per_part(intake->dispatcher->host);
    delivery_begin(&reader->delivery, intake->dispatcher, client);
}

/* Every client's message passes here, so nothing further on meets a name in another form. */
static void dispatch_composed(struct delivery *delivery, const struct osc_message *message)
{
    if (osc_is_ascii(message)) {
        dispatch_message(delivery, message);
        return;
    }
    struct arena arena = {0};
    struct osc_message composed = *message;
    if (osc_compose(&composed, &arena))
        dispatch_message(delivery, &composed);
    else
        delivery_refuse(delivery, message->address, ERROR_LIMIT, "memory has run out");
    arena_free(&arena);
}

/* Blocks the client until the engine has answered the delivery's commands. If the last of them has
 * a count already, that one blocks the client. */
static void end_part(struct reader *reader)
{
    const struct delivery *delivery = &reader->delivery;
    struct command_queue *queue = delivery->dispatcher->queue;
    if (queue->count > delivery->first && !queue->requests[queue->count - 1].pending)
        command_queue_set_pending(queue,
                                  blocked_clients_block(reader->intake->blocked, delivery->client));
    reader->messages_left = slice_messages_per_part(delivery->dispatcher->host);
}

static void dispatch_in_parts(struct reader *reader, const struct osc_message *message)
{
    dispatch_composed(&reader->delivery, message);
    if (--reader->messages_left == 0)
        end_part(reader);
}

static void compose_refused_address(struct delivery *delivery)
{
    char buffer[sizeof delivery->refused_address];
    if (utf8_compose(buffer, sizeof buffer, delivery->refused_address) == buffer)
        memcpy(delivery->refused_address, buffer, strlen(buffer) + 1);
}

/* A refused delivery takes back its commands itself, and here all else that it has started. */
static bool end_delivery(struct reader *reader)
{
    const struct intake *intake = reader->intake;
    struct delivery *delivery = &reader->delivery;
    if (delivery->refusal.code != ERROR_NONE)
        compose_refused_address(delivery);
    if (delivery_end(delivery))
        return true;
    profile_jobs_withdraw(intake->profile_jobs, delivery->serial);
    headphone_switch_withdraw(intake->headphone_switch, delivery->serial);
    mixer_jobs_withdraw(intake->mixer_jobs, delivery->serial);
    reloads_withdraw(intake->reloads, delivery->serial);
    blocked_clients_withdraw(intake->blocked, delivery->client, delivery->serial);
    return false;
}

static bool is_far_off(const struct intake *intake, int64_t frame, int64_t now)
{
    const struct link *link = intake->dispatcher->host->link;
    return frame > now + link->block + (int64_t)(EARLY_SECONDS * link->rate);
}

bool intake_waits_for_listings(const struct intake *intake, const struct client *client)
{
    return client_has_flow_control(client) &&
           (listing_budget_is_low(&intake->dispatcher->queue->listings, client) ||
            long_replies_are_many(intake->long_replies, client));
}

static void take_due_message(void *context, const struct osc_message *message, uint64_t time,
                             const void *bytes, size_t size)
{
    (void)time;
    struct reader *reader = context;
    struct delivery *delivery = &reader->delivery;
    struct blocked_clients *clients = reader->intake->blocked;
    struct blocked_client *blocked = intake_waits_for_listings(reader->intake, delivery->client)
                                         ? blocked_clients_open(clients, delivery->client)
                                         : blocked_clients_find(clients, delivery->client);
    if (!blocked)
        dispatch_in_parts(reader, message);
    else if (!blocked_clients_add_message(clients, blocked, delivery->serial, delivery->frame,
                                          bytes, size))
        delivery_refuse(delivery, message->address, ERROR_LIMIT,
                        "16 MiB of messages are waiting for the disk");
}

static void take_message(void *context, const struct osc_message *message, uint64_t time,
                         const void *bytes, size_t size)
{
    struct reader *reader = context;
    const struct intake *intake = reader->intake;
    struct delivery *delivery = &reader->delivery;
    if (delivery->refusal.code != ERROR_NONE)
        return;
    uint32_t rate = intake->dispatcher->host->link->rate;
    int64_t frame = clock_frame_of(intake->clock, time, rate);
    if (frame - delivery->arrived > (int64_t)MAX_SECONDS_AHEAD * rate) {
        delivery_refuse(delivery, message->address, ERROR_TOO_FAR_AHEAD,
                        "the bundle's time tag is more than 60 seconds ahead");
    } else if (!is_far_off(intake, frame, delivery->arrived)) {
        delivery->frame = frame > delivery->arrived ? frame : AT_ONCE;
        take_due_message(reader, message, time, bytes, size);
    } else if (!schedule_add(intake->schedule, delivery->client,
                             intake->dispatcher->sessions->packets, frame, bytes, size)) {
        delivery_refuse(delivery, message->address, ERROR_LIMIT,
                        "65,536 messages, or 16 MiB of them, are waiting for their time tags");
    }
}

void intake_receive(const struct intake *intake, const struct client *client, const void *packet,
                    size_t size)
{
    int64_t now = host_now(intake->dispatcher->host);
    sessions_note_packet(intake->dispatcher->sessions, client, now);
    intake_release_timed(intake, now);

    struct reader reader;
    begin_delivery(&reader, intake, client);
    /* The engine may have moved on, but the packet must not overtake what is still scheduled. */
    reader.delivery.arrived = now;
    struct osc_fault fault = osc_read(packet, size, take_message, &reader);
    if (fault.verdict != OSC_SOUND)
        delivery_refuse(&reader.delivery, fault.address,
                        fault.verdict == OSC_MALFORMED ? ERROR_MALFORMED : ERROR_LIMIT,
                        fault.explanation);
    schedule_commit(intake->schedule, end_delivery(&reader));
}

void intake_refuse(const struct intake *intake, const struct client *client, enum error_code code,
                   const char *explanation)
{
    struct reader reader;
    begin_delivery(&reader, intake, client);
    delivery_refuse(&reader.delivery, "", code, explanation);
    end_delivery(&reader);
}

/* The messages that came in one packet for one frame are one delivery. */
static void release_bundle(const struct intake *intake)
{
    struct timed_message *message = schedule_earliest(intake->schedule);
    struct client client = message->client;
    uint64_t packet = message->packet;
    struct reader reader;
    begin_delivery(&reader, intake, &client);
    reader.delivery.frame = message->due.key;
    while (message && message->packet == packet && message->due.key == reader.delivery.frame) {
        osc_read(message->bytes, message->size, take_due_message, &reader);
        schedule_remove(intake->schedule, message);
        message = schedule_earliest(intake->schedule);
    }
    end_delivery(&reader);
}

void intake_release_timed(const struct intake *intake, int64_t now)
{
    while (!is_far_off(intake, heap_least_key(&intake->schedule->due), now) &&
           !dispatcher_is_backed_up(intake->dispatcher))
        release_bundle(intake);
}

static void take_unblocked_message(void *reader, const struct osc_message *message, uint64_t time,
                                   const void *bytes, size_t size)
{
    (void)time, (void)bytes, (void)size;
    dispatch_in_parts(reader, message);
}

/* What is left of a packet is one delivery, so that it acts on one frame and has its own limits. */
static void release_client(const struct intake *intake, struct blocked_client *blocked)
{
    struct reader reader;
    struct delivery *delivery = &reader.delivery;
    uint64_t current = 0; /* The first delivery of the packet that is being read, or 0. */
    LIST_EACH(struct waiting_message, message, &blocked->messages, link) {
        if (current != 0 && message->delivery != current) {
            end_delivery(&reader);
            current = 0;
        }
        if (blocked->blocks > 0 || intake_waits_for_listings(intake, &blocked->client) ||
            (current == 0 && dispatcher_is_backed_up(intake->dispatcher)))
            break;
        if (current == 0)
            begin_delivery(&reader, intake, &blocked->client);
        current = message->delivery;
        delivery->frame = message->frame > delivery->arrived ? message->frame : AT_ONCE;
        osc_read(message->bytes, message->size, take_unblocked_message, &reader);
        blocked_clients_remove_message(intake->blocked, message);
    }
    if (current != 0)
        end_delivery(&reader);
}

bool intake_release_blocked(const struct intake *intake)
{
    size_t count = intake->blocked->message_count;
    LIST_EACH(struct blocked_client, blocked, &intake->blocked->all, link) {
        release_client(intake, blocked);
        blocked_client_free_if_done(blocked);
    }
    return intake->blocked->message_count < count;
}
