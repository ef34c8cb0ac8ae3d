/* The addresses for an ear at a portal, for a named zone, for a play's route, and for /hear. */
#include "base/units.h"
#include "control/addresses/services.h"
#include "control/addresses/token.h"
#include "control/addresses/types.h"
#include "control/analysis/hear_query.h"
#include "control/dispatch/slots.h"
#include "link/listing.h"

#define MAX_EAR_DB 48.0

/* A snapshot has spare room for plays that actions post meanwhile, and for further positions. */
enum { SPARE_EMISSIONS = 512 };

static bool read_ear(struct call *call)
{
    char digits[DIGITS_BYTES];
    struct span portal;
    double db = 0;
    if (!call_expect(call, 2, 2, "a portal and a gain in dB") ||
        !call_name(call, 0, digits, &portal) || !slot_fill(call, SLOT_PORTAL, portal) ||
        !call_number(call, 1, &db))
        return false;
    call->command.number = clamp(db, SILENCE_DB, MAX_EAR_DB);
    return true;
}

const struct value_type ear_type = {.types = "sf", .read = read_ear};

static bool read_zone(struct call *call)
{
    char digits[DIGITS_BYTES];
    struct span zone;
    if (!call_expect(call, 1, 1, "a zone's name, or empty text"))
        return false;
    if (call->arguments[0].type == OSC_TEXT && !call->arguments[0].text[0])
        return true;
    return call_name(call, 0, digits, &zone) && slot_fill(call, SLOT_ZONE, zone);
}

static void answer_zone(const struct reply *reply)
{
    uint32_t id = reply->command->id;
    struct osc_argument name =
        osc_text(id == NO_ID ? "" : model_name(reply->model, NAMES_ZONE, id));
    reply_send(reply, &name, 1);
}

const struct value_type zone_type = {.types = "s", .read = read_zone, .answer = answer_zone};

static bool ask_route(struct call *call)
{
    static const struct vec3 room[MAX_ROUTE_POINTS];
    return call_queue(call, (struct attachment){room, sizeof room});
}

const struct value_type route_type = {.ask = ask_route, .answer = answer_positions};

static struct snapshot *create_snapshot(const struct dispatcher *dispatcher,
                                        const struct client *client)
{
    const struct registry *registry = dispatcher->registry;
    uint32_t capacity = registry->plays.count + SPARE_EMISSIONS + MAX_RECENTLY_ENDED;
    uint32_t portals = registry->model->names[NAMES_PORTAL].count;
    size_t size =
        sizeof(struct snapshot) + capacity * sizeof(struct emission) + portals * sizeof(float);
    uint32_t charge = (uint32_t)(size / sizeof(struct voice_record));
    struct snapshot *snapshot =
        listing_budget_allocate(&dispatcher->queue->listings, client, size, charge);
    if (snapshot)
        *snapshot = (struct snapshot){.openings = (float *)(void *)(snapshot->emissions + capacity),
                                      .portal_count = portals,
                                      .capacity = capacity};
    return snapshot;
}

static bool make_hear(struct call *call)
{
    struct vec3 point;
    struct token token;
    if (!call_expect(call, 3, 4, "x, y and z, and perhaps a token") ||
        !call_point(call, 0, &point) || !token_read(call, 3, &token))
        return false;
    call->command.snapshot = create_snapshot(call->delivery->dispatcher, call->delivery->client);
    if (!call->command.snapshot)
        return call_refuse(call, ERROR_LIMIT, "too many listings have been asked for at once");
    call->command.snapshot->point = point;
    return call_queue(call, token_attachment(&token));
}

static void send_heard(const struct reply *reply, const struct heard_play *heard)
{
    const struct registry *registry = reply->dispatcher->registry;
    const struct emission *emission = heard->emission;
    const char *play = handles_name(&registry->plays, emission->play);
    const char *emitter = handles_name(&registry->emitters, emission->emitter);
    if (emission->ended) {
        const struct ended_play_names *ended =
            hear_query_find_ended(reply_services(reply)->hear_query, emission->play);
        play = ended ? ended->play : "";
        emitter = ended ? ended->emitter : "";
    }
    struct osc_argument arguments[] = {
        token_of(reply),
        osc_text(play),
        osc_text(model_name(reply->model, NAMES_EVENT, emission->event)),
        osc_text(emitter),
        osc_float(heard->db),
        osc_float(heard->hearing.from.x),
        osc_float(heard->hearing.from.y),
        osc_float(heard->hearing.from.z),
        osc_text(heard->hearing.routed ? "routed" : "straight"),
    };
    reply_send_at(reply, "/heard", arguments, COUNT_OF(arguments));
}

static void finish_hear(const struct reply *reply)
{
    struct hear_query *query = reply_services(reply)->hear_query;
    const struct snapshot *snapshot = reply->command->snapshot;
    uint32_t count = 0;
    if (!hear_query_run(query, reply->model, snapshot, &count)) {
        reply_error(reply, ERROR_LIMIT, "the daemon is out of memory");
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        send_heard(reply, &query->heard[i]);
    if (snapshot->overflowed)
        reply_error(reply, ERROR_LIMIT,
                    "so many plays began meanwhile that the latest are left out");
    reply_done(reply, count);
}

const struct value_type hear_type = {.types = "fff", .make = make_hear, .finish = finish_hear};
