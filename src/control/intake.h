/* The way in. Each message of a packet is dispatched at once, or waits for its time tag, or waits
 * while its client is blocked. */
#pragma once

#include "control/clock.h"
#include "control/project/headphone_switch.h"
#include "control/project/profile_jobs.h"
#include "control/project/reloads.h"
#include "control/queue/schedule.h"

struct intake {
    struct dispatcher *dispatcher;
    const struct clock *clock;
    struct schedule *schedule;
    struct blocked_clients *blocked;
    struct reloads *reloads;
    struct mixer_jobs *mixer_jobs;
    struct profile_jobs *profile_jobs;
    struct headphone_switch *headphone_switch;
};

void intake_receive(const struct intake *intake, const struct client *client, const void *packet,
                    size_t size);

/* Dispatches the timed messages whose frames have come near. */
void intake_release_timed(const struct intake *intake, int64_t now);

/* Dispatches the messages of clients whose blocks have ended. Returns whether there were any. */
bool intake_release_blocked(const struct intake *intake);
