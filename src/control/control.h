/* The control side owns every string: it reads packets, checks them, turns names into ids and
 * sends batches to the engine; then it turns what comes back into replies and notices. It knows no
 * socket and never blocks. All calls are for one thread. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "control/host/host.h"
#include "control/sessions/errors.h"
#include "link/model_version.h"
#include "model/model.h"

struct streamer;

/* The files beside the project that the control side has read or written. */
struct control_files {
    const char *profiles; /* The folder's name is borrowed. */
    struct head_source head;
};

/* Borrows the link and the streamer. Takes over the engine's first version, unless it returns NULL
 * because memory has run out. */
struct control *control_create(struct model_version *version, struct link *link,
                               struct streamer *streamer, const struct control_files *files,
                               const struct control_hooks *hooks);

/* The engine must have stopped, and every job must be done. */
void control_free(struct control *control);

/* Packets are gathered, and reach the engine at the next control_poll() at the latest. */
void control_receive(struct control *control, const struct client *client, const void *packet,
                     size_t size);

/* Answers a packet that a transport could not read, in its turn among the client's replies. */
void control_refuse_packet(struct control *control, const struct client *client,
                           enum error_code code, const char *explanation);

/* Tells whether some of the client's messages wait for an earlier one, or its next would. */
bool control_is_blocked(const struct control *control, const struct client *client);

/* Tells whether a transport that can hold back one client's packets should do so. None is then
 * refused for coming too fast. */
bool control_must_wait(const struct control *control, const struct client *client);

/* Returns a mark that is passed once all that has been dispatched to act at once is answered. */
uint64_t control_mark(struct control *control);
bool control_has_passed(const struct control *control, uint64_t mark);

/* Sends what is due and delivers what has come back. Returns the milliseconds after which it should
 * be called again. */
unsigned control_poll(struct control *control);

/* Counts as a packet for a client that is known to be there, so its subscription does not lapse. */
void control_keep_alive(struct control *control, const struct client *client);

/* Counts as a packet for a client whose packets are being held back, so its lease lasts. */
void control_note_waiting(struct control *control, const struct client *client);

/* Forgets a client that is known to have gone. Its lease, if it has one, still runs out. */
void control_forget(struct control *control, const struct client *client);

/* Has the client's lease run out at once, if it has one. */
void control_end_lease(struct control *control, const struct client *client);

/* Subscribes a surface that cannot ask, for good. Returns NULL, or what is wrong. */
const char *control_add_feedback(struct control *control, const struct client *surface,
                                 const char *pattern);

/* Sends an /error at once, for a fault that a transport has found. */
void control_send_error(struct control *control, const struct client *client, enum error_code code,
                        const char *address, const char *explanation);

/* Tells subscribers that the output has changed. */
void control_announce_device(struct control *control, const char *name);

/* Reloads the project as /reload does, but with nobody to answer. */
void control_reload(struct control *control);

/* Returns the latest model. Unless it is retained, the next control_poll() may free it. */
const struct model *control_model(const struct control *control);

/* Returns the mistakes and warnings of the last reload, a line each. */
const char *control_mistakes(const struct control *control);

/* Returns the dispatcher, for walking the addresses and querying them in a client's name. */
struct dispatcher *control_dispatcher(struct control *control);

/* Takes an estimate of when frame 0 was heard, in nanoseconds since 1970, to place time tags by. */
void control_observe_clock(struct control *control, int64_t origin);

/* Has the next observation of the clock stand alone, because time has stepped. */
void control_restart_clock(struct control *control);

/* Returns the engine's frame. */
int64_t control_now(const struct control *control);

/* Tells whether a listing waits until the client has taken what it has been sent. */
bool control_has_stalled_listing(const struct control *control, const struct client *client);

/* Tells whether reading should pause, since much waits for the engine or a poll is overdue. */
bool control_is_backed_up(const struct control *control);

/* Tells, after a poll, whether any message has yet to act that does not wait for its time tag. */
bool control_has_due_work(const struct control *control);

/* The first tells whether a /save has yet to be answered. The second answers each with an error, as
 * the daemon ends. */
bool control_is_saving(const struct control *control);
void control_abandon_saves(struct control *control);

/* Tells whether any message has yet to act or be answered. */
bool control_has_work(const struct control *control);

/* Counts the plays that are living, or have been posted and have yet to act. */
size_t control_play_count(const struct control *control);

/* Tells whether nothing plays and no work is left. */
bool control_is_idle(const struct control *control);

/* Returns how long there has been no packet and no sound, or 0 unless the control side is idle and
 * no client has a session. */
double control_quiet_seconds(const struct control *control);
uint64_t control_error_count(const struct control *control);
