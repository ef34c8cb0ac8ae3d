/* The address /scene, which lists all that a map shows. Each reply holds as many items as fit,
 * since a browser pays far more for a message than for its size. */
#include <string.h>

#include "control/addresses/services.h"
#include "control/addresses/types.h"
#include "control/replies/long_replies.h"
#include "link/listing.h"
#include "link/scene_listing.h"

/* A listing has spare room for further parts of plays, and for further positions and crossings. */
enum { SPARE_SOUNDS = 2048, SPARE_POINTS = 16384 };
enum { MAX_ITEM_ARGUMENTS = 7 + 3 * MAX_ROUTE_POINTS };
/* An argument takes four bytes and its tag. The rest is for the address and for padding. */
enum { ARGUMENT_BYTES = 5, ROOM_BYTES = REPLY_MAX_BYTES - 16 };

_Static_assert(ROOM_BYTES >= MAX_ITEM_ARGUMENTS * ARGUMENT_BYTES + 2 * NAME_MAX_BYTES + 32,
               "the longest item fits in one reply");

/* If there are too many emitters, the newest are named. */
static void name_emitters(struct scene_listing *listing, const struct handles *emitters)
{
    uint32_t surplus = emitters->count - MIN(emitters->count, MAX_SCENE_EMITTERS), passed = 0;
    LIST_EACH(struct handle, handle, &emitters->all, link) {
        if (passed++ >= surplus)
            listing->items[listing->asked_emitters++].id = (uint32_t)handle->by_key.key;
    }
}

static bool ask_scene(struct call *call)
{
    const struct dispatcher *dispatcher = call->delivery->dispatcher;
    const struct registry *registry = dispatcher->registry;
    uint32_t items = MIN(registry->emitters.count, MAX_SCENE_EMITTERS) +
                     call->model->names[NAMES_PORTAL].count +
                     MIN(registry->plays.count + SPARE_SOUNDS, MAX_SCENE_SOUNDS);
    uint32_t points = 2 * items + SPARE_POINTS;
    size_t size = sizeof(struct scene_listing) + items * sizeof(struct scene_item) +
                  points * sizeof(struct vec3);
    uint32_t charge = (uint32_t)(size / sizeof(struct voice_record));
    struct scene_listing *listing =
        listing_budget_allocate(&dispatcher->queue->listings, call->delivery->client, size, charge);
    if (!listing)
        return call_refuse(call, ERROR_LIMIT, "too many listings have been asked for at once");
    *listing = (struct scene_listing){.capacity = items,
                                      .point_capacity = points,
                                      .points = (struct vec3 *)(void *)(listing->items + items)};
    name_emitters(listing, &registry->emitters);
    call->command.scene = listing;
    return call_queue(call, (struct attachment){0});
}

/* A copy of a listing, which holds on to the names of its items until it is sent. */
struct scene_reply {
    struct long_reply long_reply;
    uint32_t count, sent;
    uint32_t omitted, unrouted, charge;
    struct vec3 *points;
    struct scene_item items[];
};

static struct osc_argument *put_vector(struct osc_argument *to, struct vec3 vector)
{
    *to++ = osc_float(vector.x);
    *to++ = osc_float(vector.y);
    *to++ = osc_float(vector.z);
    return to;
}

/* Returns the end of what it has written. */
static struct osc_argument *put_item(struct osc_argument *to, const struct scene_reply *scene,
                                     const struct scene_item *item)
{
    static const char *const kinds[] = {
        [SCENE_EMITTER] = "emitter", [SCENE_PORTAL] = "portal", [SCENE_SOUND] = "sound"};
    static const char *const origins[] = {
        [ORIGIN_NONE] = "none", [ORIGIN_PLAY] = "play",       [ORIGIN_EMITTER] = "emitter",
        [ORIGIN_LINE] = "line", [ORIGIN_SCATTER] = "scatter", [ORIGIN_OUTDOORS] = "outdoors",
    };
    const struct registry *registry = scene->long_reply.reply.dispatcher->registry;
    *to++ = osc_text(kinds[item->kind]);
    switch (item->kind) {
    case SCENE_PORTAL:
        *to++ = osc_text(model_name(registry->model, NAMES_PORTAL, item->id));
        *to++ = osc_float(item->open);
        return to;
    case SCENE_EMITTER:
        *to++ = osc_text(handles_name(&registry->emitters, item->id));
        *to++ = osc_int(item->id);
        to = put_vector(to, item->facing);
        break;
    case SCENE_SOUND:
        *to++ = osc_text(handles_name(&registry->plays, item->id));
        *to++ = osc_text(model_name(registry->model, NAMES_EVENT, item->sound.event));
        *to++ = osc_int(item->sound.emitter == NO_ID ? -1 : (double)item->sound.emitter);
        *to++ = osc_text(origins[item->sound.origin]);
        *to++ = osc_int(item->sound.is_real);
        break;
    }
    *to++ = osc_int(item->point_count);
    for (uint32_t i = 0; i < item->point_count; i++)
        to = put_vector(to, scene->points[item->first_point + i]);
    return to;
}

static size_t bytes_of(const struct osc_argument *argument, const struct osc_argument *end)
{
    size_t bytes = 0;
    for (; argument < end; argument++)
        bytes += ARGUMENT_BYTES + (argument->type == OSC_TEXT ? strlen(argument->text) / 4 * 4 : 0);
    return bytes;
}

/* Sends as many of the next items as fit in one reply, and returns how many that was. */
static uint32_t send_items(struct scene_reply *scene)
{
    struct osc_argument arguments[ROOM_BYTES / ARGUMENT_BYTES + MAX_ITEM_ARGUMENTS];
    struct osc_argument *end = arguments;
    uint32_t first = scene->sent;
    for (size_t bytes = 0; scene->sent < scene->count; scene->sent++) {
        struct osc_argument *next = put_item(end, scene, &scene->items[scene->sent]);
        bytes += bytes_of(end, next);
        if (bytes > ROOM_BYTES && end > arguments)
            break;
        end = next;
    }
    reply_send_at(&scene->long_reply.reply, "/placed", arguments, (uint32_t)(end - arguments));
    return scene->sent - first;
}

static bool send_scene(struct long_reply *long_reply, struct slice *slice)
{
    struct scene_reply *scene = (struct scene_reply *)long_reply;
    while (scene->sent < scene->count && !slice_is_spent(slice))
        slice_spend(slice, 1, (int64_t)send_items(scene) * STEPS_PER_REPLY);
    if (scene->sent < scene->count)
        return false;
    struct osc_argument cut[] = {osc_text("cut"), osc_int(scene->omitted),
                                 osc_int(scene->unrouted)};
    if (scene->omitted > 0 || scene->unrouted > 0)
        reply_send_at(&long_reply->reply, "/placed", cut, COUNT_OF(cut));
    reply_done(&long_reply->reply, scene->count);
    return true;
}

/* Returns NULL for a portal, whose name is the model's. */
static struct handles *handles_of(struct registry *registry, const struct scene_item *item)
{
    return item->kind == SCENE_EMITTER ? &registry->emitters
           : item->kind == SCENE_SOUND ? &registry->plays
                                       : NULL;
}

static void release_scene(struct long_reply *long_reply)
{
    const struct scene_reply *scene = (struct scene_reply *)long_reply;
    struct dispatcher *dispatcher = long_reply->reply.dispatcher;
    for (uint32_t i = 0; i < scene->count; i++) {
        struct handles *handles = handles_of(dispatcher->registry, &scene->items[i]);
        if (handles)
            handles_release(handles, scene->items[i].id);
    }
    listing_budget_refund(&dispatcher->queue->listings, long_reply->reply.client, scene->charge);
}

static void answer_scene(const struct reply *reply)
{
    static const struct long_reply_type type = {send_scene, release_scene};
    struct long_replies *long_replies = reply_services(reply)->long_replies;
    const struct scene_listing *listing = reply->command->scene;
    size_t item_bytes = listing->count * sizeof *listing->items;
    size_t point_bytes = listing->point_count * sizeof *listing->points;
    struct scene_reply *scene =
        long_reply_create(long_replies, reply, &type, sizeof *scene + item_bytes + point_bytes);
    if (!scene)
        return;
    scene->count = listing->count;
    scene->omitted = listing->omitted;
    scene->unrouted = listing->unrouted;
    scene->charge = (uint32_t)((item_bytes + point_bytes) / sizeof(struct voice_record));
    memcpy(scene->items, listing->items, item_bytes);
    scene->points = memcpy(scene->items + scene->count, listing->points, point_bytes);
    for (uint32_t i = 0; i < scene->count; i++) {
        struct handles *handles = handles_of(reply->dispatcher->registry, &scene->items[i]);
        if (handles)
            handles_hold(handles, scene->items[i].id);
    }
    listing_budget_charge(&reply->dispatcher->queue->listings, reply->client, scene->charge);
    long_reply_start(long_replies, &scene->long_reply);
}

const struct value_type scene_type = {.ask = ask_scene, .answer = answer_scene};
