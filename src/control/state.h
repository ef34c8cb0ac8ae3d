/* The inside of the control side, for its own files. */
#pragma once

#include "base/arena.h"
#include "control/capture.h"
#include "control/clock.h"
#include "control/control.h"
#include "control/eavesdrop.h"
#include "control/errands.h"
#include "control/errors.h"
#include "control/feedback.h"
#include "control/handles.h"
#include "control/leases.h"
#include "control/lobby.h"
#include "control/long_replies.h"
#include "control/loudness.h"
#include "control/outbox.h"
#include "control/reload.h"
#include "control/schedule.h"
#include "control/subscriptions.h"
#include "control/suggestions.h"

struct control {
    struct arena arena;
    const struct model *model; /* the latest, which has the names of all before it */
    struct link *link;
    struct streamer *streamer;
    struct control_hooks hooks;

    struct branch *tree; /* of addresses */
    struct handles plays, emitters;
    struct clock clock;
    struct schedule schedule;
    struct outbox outbox;
    struct members members;
    struct table subscribed;
    struct feedback feedback;
    struct leases leases;
    struct capture capture;
    struct reloads reloads;
    struct errands errands;
    struct lobby lobby;
    struct loudness *loudness;
    struct errors errors;
    struct suggestions suggestions;
    struct long_replies long_replies;
    struct eavesdrop eavesdrop;
    uint64_t packets, deliveries;
    uint64_t steps;   /* of patterns, in this poll or since the last */
    int64_t heard_at; /* the latest packet */
};

/* The engine's frame, which is the only clock that timers here count by. */
static inline int64_t control_now(const struct control *control)
{
    return atomic_load_explicit(&control->link->frame, memory_order_acquire);
}

static inline void control_run_job(struct control *control, struct job *job)
{
    if (control->hooks.run_job) {
        control->hooks.run_job(control->hooks.context, job);
    } else {
        job->work(job);
        job->done(job);
    }
}
