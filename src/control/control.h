/* The control side owns every string: it reads packets, checks them, turns names into ids and
 * sends batches to the engine; then it turns what comes back into replies and notices. It knows no
 * socket and never blocks. All calls are for one thread. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "control/client.h"
#include "control/job.h"
#include "link/link.h"
#include "link/model_version.h"
#include "model/model.h"
#include "osc/message.h"

struct sources;
struct streamer;

/* What /stat tells of the program round the engine. */
struct host_status {
    const char *device, *isa;
    float load, latency;
    uint64_t underruns, lost_packets;
};

struct control_hooks {
    void *context;
    /* The message holds only i, f and s, is valid UTF-8, and fits in REPLY_MAX_BYTES. */
    void (*send)(void *context, const struct client *client, const struct osc_message *message);
    void (*status)(void *context, struct host_status *status);
    void (*quit)(void *context);
    /* NULL offline, where nothing is in a hurry and each job is done on the spot. */
    void (*run_job)(void *context, struct job *job);

    /* How many replies wait to be sent to the client. NULL offline, where none ever does. */
    size_t (*backlog)(void *context, const struct client *client);

    /* These two may be NULL. The first is given each message that a render would need to make the
     * same sound, with the frame on which it acted. The second follows each load of the project,
     * good or bad. */
    void (*capture)(void *context, int64_t frame, const struct osc_message *message);
    void (*has_read_project)(void *context, const struct sources *sources);
};

enum { REPLY_MAX_BYTES = 1400 };

/* Borrows the link, the streamer and the name of the folder for profiles. Takes over the engine's
 * first version, unless it returns NULL because memory has run out. */
struct control *control_create(struct model_version *version, struct link *link,
                               struct streamer *streamer, const char *profiles,
                               const struct control_hooks *hooks);

/* The engine must have stopped, and every job must be done. */
void control_free(struct control *control);

/* Packets are gathered, and reach the engine at the next control_poll() at the latest. */
void control_receive(struct control *control, const struct client *client, const void *packet,
                     size_t size);

/* Counts as a packet for a client that is known to be there, so its subscription does not lapse. */
void control_keep_alive(struct control *control, const struct client *client);

/* For a client that is known to have gone. Any lease of its still runs out. */
void control_forget(struct control *control, const struct client *client);

/* Subscribes a surface that cannot ask, for good. NULL, or what is wrong with the pattern. */
const char *control_add_feedback(struct control *control, const struct client *surface,
                                 const char *pattern);

/* As /reload does, but with nobody to answer. */
void control_reload(struct control *control);

/* The latest. It may be freed by the next control_poll(), unless it is shared. */
const struct model *control_model(const struct control *control);

/* The mistakes and warnings of the last reload, a line each. */
const char *control_mistakes(const struct control *control);

/* Sends what is due and delivers what has come back. Returns the milliseconds after which it should
 * be called again. */
unsigned control_poll(struct control *control);

/* Whether a listing waits until the client has taken what it has been sent. */
bool control_has_stalled_listing(const struct control *control, const struct client *client);

/* An estimate of when frame 0 was heard, in nanoseconds since 1970, to place time tags by. */
void control_observe_clock(struct control *control, int64_t origin);

/* Tells subscribers that the output has changed. */
void control_announce_device(struct control *control, const char *name);

/* Whether reading should pause: much waits for the engine, or it is high time for a poll. */
bool control_is_backed_up(const struct control *control);
/* Whether nothing plays and nothing is on its way. */
bool control_is_idle(const struct control *control);
/* How long there has been no packet and no sound. 0 unless it is idle and no client is watching. */
double control_quiet_seconds(const struct control *control);
/* The next observation of the clock stands alone, as time has stepped. */
void control_restart_clock(struct control *control);
uint64_t control_error_count(const struct control *control);
