#include "control/replies/reply.h"

#include "control/sessions/sessions.h"

static bool is_feedback(const struct reply *reply)
{
    return reply->request && (reply->request->requester == REQUESTER_SUBSCRIPTION ||
                              reply->request->requester == REQUESTER_CHANGE);
}

void reply_send_at(const struct reply *reply, const char *address,
                   const struct osc_argument *arguments, uint32_t count)
{
    struct osc_message message = {address, arguments, count};
    if (is_feedback(reply))
        sessions_notify(reply->dispatcher->sessions, reply->client, &message);
    else
        sessions_send(reply->dispatcher->sessions, reply->client, &message);
}

void reply_send(const struct reply *reply, const struct osc_argument *arguments, uint32_t count)
{
    reply_send_at(reply, reply->address, arguments, count);
}

void reply_error(const struct reply *reply, enum error_code code, const char *explanation)
{
    error_send(reply->dispatcher->errors, reply->client, code, reply->address, explanation);
}

void reply_value(const struct reply *reply, struct osc_argument value)
{
    const struct value_type *type = reply->request->row->type;
    if (reply->request->taper != TAPER_NONE && type->scale) {
        struct scale scale = type->scale(reply->model, reply->request->row, reply->command);
        if (scale.type != SCALE_NONE)
            value =
                osc_float(scale_from_units(&scale, reply->request->taper, reply->command->number));
    }
    reply_send(reply, &value, 1);
}

void reply_done(const struct reply *reply, uint32_t count)
{
    reply_send_at(reply, "/done", (struct osc_argument[]){osc_text(reply->address), osc_int(count)},
                  2);
}

uint32_t reply_fit(const struct reply *reply, const struct osc_argument *arguments, uint32_t count)
{
    while (osc_encode(&(struct osc_message){reply->address, arguments, count}, NULL, 0) >
           REPLY_MAX_BYTES)
        count--;
    return count;
}
