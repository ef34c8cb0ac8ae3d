/* The way in. Each message of a packet is dispatched at once, or waits for its time tag, or waits
 * while its client is blocked or behind with its listings. */
#pragma once

#include "control/clock.h"
#include "control/project/headphone_switch.h"
#include "control/project/profile_jobs.h"
#include "control/project/reloads.h"
#include "control/queue/schedule.h"
#include "control/replies/long_replies.h"

struct intake {
    struct dispatcher *dispatcher;
    const struct clock *clock;
    struct schedule *schedule;
    struct blocked_clients *blocked;
    const struct long_replies *long_replies;
    struct reloads *reloads;
    struct mixer_jobs *mixer_jobs;
    struct profile_jobs *profile_jobs;
    struct headphone_switch *headphone_switch;
};

void intake_receive(const struct intake *intake, const struct client *client, const void *packet,
                    size_t size);

/* Tells whether a client with flow control has so many listings on their way that its next message
 * waits. */
bool intake_waits_for_listings(const struct intake *intake, const struct client *client);

/* Queues the error for a packet that could not be read at all. */
void intake_refuse(const struct intake *intake, const struct client *client, enum error_code code,
                   const char *explanation);

/* Dispatches the timed messages whose frames have come near. */
void intake_release_timed(const struct intake *intake, int64_t now);

/* Dispatches the messages of clients whose blocks have ended. Returns whether there were any. */
bool intake_release_blocked(const struct intake *intake);
