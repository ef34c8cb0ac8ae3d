/* The modules above dispatch that the handlers of addresses may call on. A feature with state of
 * its own has a member here, which control.c fills in. */
#pragma once

#include "control/dispatch/call.h"
#include "control/replies/reply.h"

struct services {
    struct blocked_clients *blocked;
    struct loudness *loudness;
    struct hear_query *hear_query;
    struct long_replies *long_replies;
    struct feedback *feedback;
    struct leases *leases;
    struct project_versions *versions;
    struct bank_states *bank_states;
    struct reloads *reloads;
    struct mixer_jobs *mixer_jobs;
    struct profile_jobs *profile_jobs;
    struct headphone_switch *headphone_switch;
};

static inline const struct services *call_services(const struct call *call)
{
    return call->delivery->dispatcher->services;
}

static inline const struct services *reply_services(const struct reply *reply)
{
    return reply->dispatcher->services;
}
