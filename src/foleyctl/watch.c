/* A heartbeat asks for the daemon's age each second. That keeps the subscription from lapsing and
 * reveals a restart, however quick. Subscribing again would bring every value again. */
#include "foleyctl/watch.h"

#include <errno.h>

#include "foleyctl/client/replies.h"
#include "os/log.h"
#include "os/signals.h"

#define AGE_ADDRESS "/stat/time"
#define HEARTBEAT_SECONDS 1.0
#define RETRY_SECONDS 0.2
#define SILENCE_SECONDS (HEARTBEAT_SECONDS + CONNECTION_TIMEOUT_SECONDS)

enum watch_state { ASKING, WATCHING, AWAY, REFUSED };

struct watcher {
    struct connection *connection;
    struct osc_argument pattern;
    enum watch_state state;
    double origin, heartbeat_at;
    double answered_at; /* The last heartbeat was answered at this time. */
    /* So many ages are still to come as answers to heartbeats, not as feedback. */
    uint32_t unanswered;
};

static int send_heartbeat(struct watcher *watcher)
{
    struct connection *connection = watcher->connection;
    watcher->heartbeat_at = monotonic_seconds() + HEARTBEAT_SECONDS;
    if (watcher->state == WATCHING) {
        watcher->unanswered++;
        return connection_send(connection, &(struct osc_message){AGE_ADDRESS, NULL, 0});
    }
    int error =
        connection_send(connection, &(struct osc_message){"/subscribe", &watcher->pattern, 1});
    return error ? error : connection_send(connection, &(struct osc_message){"/sync", NULL, 0});
}

static void take_age(struct watcher *watcher, double age)
{
    double now = monotonic_seconds(), gap = now - watcher->answered_at;
    watcher->unanswered--;
    watcher->answered_at = now;
    /* The daemon has restarted since its last answer, or this program was held up and its
     * subscription may have lapsed. */
    if (watcher->state == WATCHING && (age < gap || gap > SILENCE_SECONDS)) {
        watcher->state = ASKING;
        watcher->heartbeat_at = now;
    }
}

static void take_confirmation(struct watcher *watcher)
{
    struct peer peer = watcher->connection->peer;
    if (watcher->state != WATCHING)
        log_info("watching %s on %s port %s", watcher->pattern.text, peer.host, peer.port);
    watcher->state = WATCHING;
    watcher->answered_at = monotonic_seconds();
    watcher->unanswered = 0;
}

static void take(void *context, const struct osc_message *reply)
{
    struct watcher *watcher = context;
    if (reply_is(reply, "/synced")) {
        take_confirmation(watcher);
    } else if (reply_is(reply, AGE_ADDRESS) && watcher->unanswered > 0) {
        take_age(watcher, reply_number(reply, 0));
    } else if (reply_is(reply, "/error")) {
        log_error("cannot watch %s: %s", watcher->pattern.text, reply_text(reply, 2));
        watcher->state = REFUSED;
    } else {
        reply_print(reply, watcher->origin);
    }
}

static void lose_daemon(struct watcher *watcher, int error)
{
    struct peer peer = watcher->connection->peer;
    if (watcher->state != AWAY)
        log_warning("no answer from %s port %s; waiting for foleyd", peer.host, peer.port);
    watcher->state = AWAY;
    if (error != ETIMEDOUT) {
        connection_rotate(watcher->connection);
        watcher->heartbeat_at = monotonic_seconds() + RETRY_SECONDS;
    }
}

static void step(struct watcher *watcher)
{
    int error = monotonic_seconds() >= watcher->heartbeat_at ? send_heartbeat(watcher) : 0;
    if (!error)
        error = connection_listen(watcher->connection, watcher->heartbeat_at - monotonic_seconds(),
                                  take, watcher);
    if (error == EMSGSIZE || error == EBADMSG) {
        connection_explain(watcher->connection, error);
        watcher->state = REFUSED;
    } else if (error == ETIMEDOUT ? monotonic_seconds() - watcher->answered_at > SILENCE_SECONDS
                                  : error && error != EINTR) {
        lose_daemon(watcher, error);
    }
}

bool watch(struct connection *connection, const char *pattern)
{
    double now = monotonic_seconds();
    struct watcher watcher = {connection, osc_text(pattern), .origin = now, .answered_at = now};
    setvbuf(stdout, NULL, _IOLBF, 0);
    signals_catch_termination();
    for (uint32_t dropped = 0;
         watcher.state != REFUSED && !signals_ask_to_terminate() && !ferror(stdout);) {
        step(&watcher);
        if (connection->dropped > dropped)
            connection_report_loss(connection);
        dropped = connection->dropped;
    }
    int cause = errno; /* The caller reports a failed write by its errno. */
    connection_send(connection, &(struct osc_message){"/unsubscribe", NULL, 0});
    if (signals_take(SIGNAL_BROKEN_PIPE))
        signals_raise_default(SIGNAL_BROKEN_PIPE);
    if (signals_ask_to_terminate())
        clearerr(stdout); /* The signal may have cut a write short. */
    errno = cause;
    return watcher.state != REFUSED;
}
