/* The addresses that tell a play's state and the causes of its level, and list voices and plays. */
#include <string.h>

#include "base/units.h"
#include "control/addresses/services.h"
#include "control/addresses/types.h"
#include "control/analysis/explanation.h"
#include "control/analysis/node_path.h"
#include "control/queue/blocked_clients.h"
#include "control/replies/long_replies.h"
#include "link/listing.h"

static void answer_state(const struct reply *reply)
{
    struct osc_argument name = osc_text(voice_state_names[(int)reply->command->number]);
    reply_send(reply, &name, 1);
}

const struct value_type state_type = {.types = "s", .answer = answer_state};

/* The engine takes about half a millisecond over a page. */
enum { PAGE_RECORDS = 1024 };
#define TOO_MANY_LISTINGS "too many listings have been asked for at once"

static struct listing *create_listing(struct command_queue *queue, const struct client *client,
                                      uint32_t capacity)
{
    size_t size = sizeof(struct listing) + capacity * sizeof(struct voice_record);
    struct listing *listing = listing_budget_allocate(&queue->listings, client, size, capacity);
    if (listing)
        listing->capacity = capacity;
    return listing;
}

static bool ask_listing(struct call *call, uint32_t capacity)
{
    const struct delivery *delivery = call->delivery;
    call->command.listing = create_listing(delivery->dispatcher->queue, delivery->client, capacity);
    if (!call->command.listing)
        return call_refuse(call, ERROR_LIMIT, TOO_MANY_LISTINGS);
    return call_queue(call, (struct attachment){0});
}

static bool ask_one_record(struct call *call)
{
    return ask_listing(call, 1);
}

/* The client's later messages wait for the last page, so that none of them shows in the list. */
static void block_client(const struct dispatcher *dispatcher, const struct client *client)
{
    command_queue_set_pending(dispatcher->queue,
                              blocked_clients_block(dispatcher->services->blocked, client));
}

/* A list of few plays is taken whole, and so is any in a render. */
static bool ask_list(struct call *call, uint32_t most_records)
{
    const struct dispatcher *dispatcher = call->delivery->dispatcher;
    if (dispatcher->registry->plays.count <= PAGE_RECORDS ||
        !hooks_are_live(&dispatcher->host->hooks))
        return ask_listing(call, most_records);
    if (!ask_listing(call, PAGE_RECORDS))
        return false;
    block_client(dispatcher, call->delivery->client);
    return true;
}

static void ask_next_page(const struct reply *reply)
{
    struct command_queue *queue = reply->dispatcher->queue;
    const struct listing *before = reply->command->listing;
    struct command command = *reply->command;
    command.begins_packet = true;
    command.ends_part = false;
    command.listing =
        create_listing(queue, reply->client, MAX(PAGE_RECORDS, before->page.next_records));
    if (!command.listing) {
        reply_error(reply, ERROR_LIMIT, TOO_MANY_LISTINGS);
        return;
    }
    command.listing->page = before->page;
    command.listing->page.earlier_records += before->count;
    struct request request = {*reply->client, reply->request->row,
                              .requester = reply->request->requester, .frame = AT_ONCE};
    if (command_queue_add(queue, &command, request, reply->address, (struct attachment){0}))
        block_client(reply->dispatcher, reply->client);
    else
        reply_error(reply, ERROR_LIMIT, "the daemon is out of memory");
}

static uint32_t pool_size(const struct model *model)
{
    return model->settings.real_voices + model->settings.virtual_voices;
}

static bool ask_voices(struct call *call)
{
    return ask_list(call, pool_size(call->model));
}

static bool ask_plays(struct call *call)
{
    bool has_had_groups = call->model->names[NAMES_GROUP].count > 0;
    return ask_list(call, pool_size(call->model) + (has_had_groups ? MAX_QUEUED_IN_ALL : 0));
}

/* The names for the ids in a record. */
struct record_names {
    const struct event_def *def;
    const char *play, *event, *emitter, *bus;
};

static struct record_names names_of(const struct reply *reply, const struct voice_record *record)
{
    const struct registry *registry = reply->dispatcher->registry;
    const struct event_def *def = record->def;
    return (struct record_names){
        def,
        handles_name(&registry->plays, record->play),
        model_name(registry->model, NAMES_EVENT, def->id),
        handles_name(&registry->emitters, record->emitter),
        model_name(registry->model, NAMES_BUS, def->bus),
    };
}

/* A copy of a listing, which holds on to the names and models of its records until it is sent. */
struct record_list {
    struct long_reply long_reply;
    void (*send)(const struct reply *reply, const struct voice_record *record);
    uint32_t count, sent;
    struct listing_page page;
    struct voice_record records[];
};

static bool send_records(struct long_reply *long_reply, struct slice *slice)
{
    struct record_list *list = (struct record_list *)long_reply;
    for (; list->sent < list->count && !slice_is_spent(slice); slice_spend(slice, 1, 0))
        list->send(&long_reply->reply, &list->records[list->sent++]);
    if (list->sent == list->count && list->page.next_serial == 0)
        reply_done(&long_reply->reply, list->page.earlier_records + list->count);
    return list->sent == list->count;
}

static void release_records(struct long_reply *long_reply)
{
    const struct record_list *list = (struct record_list *)long_reply;
    struct dispatcher *dispatcher = long_reply->reply.dispatcher;
    struct registry *registry = dispatcher->registry;
    for (uint32_t i = 0; i < list->count; i++) {
        handles_release(&registry->plays, list->records[i].play);
        handles_release(&registry->emitters, list->records[i].emitter);
        model_release(list->records[i].model);
    }
    listing_budget_refund(&dispatcher->queue->listings, long_reply->reply.client, list->count);
}

static void answer_records(const struct reply *reply,
                           void (*send)(const struct reply *, const struct voice_record *))
{
    static const struct long_reply_type type = {send_records, release_records};
    struct long_replies *long_replies = reply_services(reply)->long_replies;
    struct registry *registry = reply->dispatcher->registry;
    const struct listing *listing = reply->command->listing;
    size_t size = listing->count * sizeof *listing->records;
    struct record_list *list = long_reply_create(long_replies, reply, &type, sizeof *list + size);
    if (!list)
        return;
    list->send = send;
    list->count = listing->count;
    list->page = listing->page;
    memcpy(list->records, listing->records, size);
    for (uint32_t i = 0; i < list->count; i++) {
        handles_hold(&registry->plays, list->records[i].play);
        if (list->records[i].emitter != NO_ID)
            handles_hold(&registry->emitters, list->records[i].emitter);
        model_retain(list->records[i].model);
    }
    listing_budget_charge(&reply->dispatcher->queue->listings, reply->client, list->count);
    long_reply_start(long_replies, &list->long_reply);
    if (listing->page.next_serial > 0)
        ask_next_page(reply);
}

static void send_play(const struct reply *reply, const struct voice_record *record)
{
    struct record_names names = names_of(reply, record);
    // clang-format off
    struct osc_argument pairs[] = {
        osc_text("play"),      osc_text(names.play),
        osc_text("event"),     osc_text(names.event),
        osc_text("emitter"),   osc_text(names.emitter),
        osc_text("bus"),       osc_text(names.bus),
        osc_text("state"),     osc_text(voice_state_names[record->state]),
        osc_text("stealable"), osc_int(names.def->stealable),
        osc_text("voices"),    osc_int(record->voices),
        osc_text("age"),       osc_float(record->age),
    };
    // clang-format on
    reply_send_at(reply, "/playing", pairs, COUNT_OF(pairs));
}

static void answer_plays(const struct reply *reply)
{
    answer_records(reply, send_play);
}

const struct value_type plays_type = {.ask = ask_plays, .answer = answer_plays};

static void send_voice(const struct reply *reply, const struct voice_record *record)
{
    const struct model *model = record->model;
    const struct clip *clip = model_definition(model, NAMES_CLIP, record->clip);
    struct record_names names = names_of(reply, record);
    struct node_path path = node_path_of(model, record, record->depth);
    char file[CLIP_NAME_BYTES];
    text_clean(file, sizeof file, model_name(model, NAMES_CLIP, record->clip), true);
    // clang-format off
    struct osc_argument pairs[] = {
        osc_text("id"),            osc_int(record->id),
        osc_text("play"),          osc_text(names.play),
        osc_text("event"),         osc_text(names.event),
        osc_text("node"),          osc_text(path.text),
        osc_text("clip"),          osc_text(file),
        osc_text("bus"),           osc_text(names.bus),
        osc_text("state"),         osc_text(voice_state_names[record->state]),
        osc_text("fading"),        osc_int(record->fading),
        osc_text("level"),         osc_float(db_from_gain(record->gain)),
        osc_text("pitch"),         osc_float(record->semitones),
        osc_text("time"),          osc_float(record->time),
        osc_text("length"),        osc_float((double)clip->frames / clip->rate),
        osc_text("age"),           osc_float(record->age),
        osc_text("loop"),          osc_int(record->loops),
        osc_text("priority"),      osc_int(record->priority),
        osc_text("importance"),    osc_float(record->importance),
        osc_text("stealable"),     osc_int(names.def->stealable),
        osc_text("region"),        osc_text(path.region),
        osc_text("spatial"),       osc_int(record->spatial),
        osc_text("x"),             osc_float(record->position.x),
        osc_text("y"),             osc_float(record->position.y),
        osc_text("z"),             osc_float(record->position.z),
        osc_text("distance"),      osc_float(record->distance),
        osc_text("spatial_level"), osc_float(db_from_gain(record->spatial_gain)),
        osc_text("pan"),           osc_float(record->pan),
        osc_text("listener"),      osc_int(record->spatial ? record->listener : -1),
    };
    // clang-format on
    reply_send_at(reply, "/voice", pairs, COUNT_OF(pairs));
}

static void answer_voices(const struct reply *reply)
{
    answer_records(reply, send_voice);
}

const struct value_type voices_type = {.ask = ask_voices, .answer = answer_voices};

static void send_why(const void *context, const char *stage, const char *source, float db)
{
    const struct reply *reply = context;
    const char *play = names_of(reply, reply->command->listing->records).play;
    struct osc_argument arguments[] = {osc_text(play), osc_text(stage), osc_text(source),
                                       osc_float(db)};
    reply_send_at(reply, "/why", arguments, COUNT_OF(arguments));
}

static void answer_why(const struct reply *reply)
{
    const struct listing *listing = reply->command->listing;
    struct explanation explanation = {reply->dispatcher->registry, reply->model, send_why, reply};
    reply_done(reply, listing->count > 0 ? explanation_write(&explanation, listing) : 0);
}

const struct value_type why_type = {.ask = ask_one_record, .answer = answer_why};

static bool make_explain(struct call *call)
{
    double id = 0;
    if (!call_expect(call, 1, 1, "a voice's id") || !call_number(call, 0, &id))
        return false;
    if (id < 0 || id > INT32_MAX || id != floor(id))
        return call_refuse(call, ERROR_BAD_ARGUMENT, "a voice's id is a whole number from /voices");
    call->command.access = ACCESS_GET;
    call->command.id = (uint32_t)id;
    return ask_one_record(call);
}

const struct value_type explain_type = {.types = "i", .make = make_explain, .answer = answer_why};
