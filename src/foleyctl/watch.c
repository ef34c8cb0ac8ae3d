/* Each second it asks for the daemon's age. That keeps the subscription from lapsing and betrays a
 * restart, however quick. Subscribing again and again would bring every value again and again. */
#include "foleyctl/watch.h"

#include <errno.h>
#include <signal.h>

#include "foleyctl/replies.h"
#include "foleyctl/signals.h"
#include "os/log.h"

#define AGE_ADDRESS "/stat/time"
#define PULSE_SECONDS 1.0
#define RETRY_SECONDS 0.2
#define SILENCE_SECONDS (PULSE_SECONDS + CONNECTION_PATIENCE_SECONDS)

enum standing { ASKING, WATCHING, AWAY, REFUSED };

struct watcher {
    struct connection *connection;
    struct osc_argument pattern;
    enum standing standing;
    double origin, pulse_at;
    double answered_at;  /* the last pulse */
    uint32_t unanswered; /* pulses: so many ages are not feedback */
};

static int pulse(struct watcher *watcher)
{
    struct connection *connection = watcher->connection;
    watcher->pulse_at = monotonic_seconds() + PULSE_SECONDS;
    if (watcher->standing == WATCHING) {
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
    /* It was born since its last answer, or this program was held up and may have lapsed. */
    if (watcher->standing == WATCHING && (age < gap || gap > SILENCE_SECONDS)) {
        watcher->standing = ASKING;
        watcher->pulse_at = now;
    }
}

static void take_confirmation(struct watcher *watcher)
{
    struct peer peer = watcher->connection->peer;
    if (watcher->standing != WATCHING)
        log_info("watching %s on %s port %s", watcher->pattern.text, peer.host, peer.port);
    watcher->standing = WATCHING;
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
        watcher->standing = REFUSED;
    } else {
        reply_print(reply, watcher->origin);
    }
}

static void lose_daemon(struct watcher *watcher, int error)
{
    struct peer peer = watcher->connection->peer;
    if (watcher->standing != AWAY)
        log_warning("no answer from %s port %s; waiting for foleyd", peer.host, peer.port);
    watcher->standing = AWAY;
    if (error != ETIMEDOUT) {
        connection_rotate(watcher->connection);
        watcher->pulse_at = monotonic_seconds() + RETRY_SECONDS;
    }
}

static void step(struct watcher *watcher)
{
    int error = monotonic_seconds() >= watcher->pulse_at ? pulse(watcher) : 0;
    if (!error)
        error = connection_listen(watcher->connection, watcher->pulse_at - monotonic_seconds(),
                                  take, watcher);
    if (error == EMSGSIZE || error == EBADMSG) {
        connection_explain(watcher->connection, error);
        watcher->standing = REFUSED;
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
    signals_catch_endings();
    for (uint32_t dropped = 0;
         watcher.standing != REFUSED && !signals_ask_to_end() && !ferror(stdout);) {
        step(&watcher);
        if (connection->dropped > dropped)
            connection_report_loss(connection);
        dropped = connection->dropped;
    }
    int cause = errno; /* of a failed write, for the caller to tell */
    connection_send(connection, &(struct osc_message){"/unsubscribe", NULL, 0});
    if (signals_take(SIGPIPE))
        signals_yield_to(SIGPIPE);
    if (signals_ask_to_end())
        clearerr(stdout); /* a write that the signal cut short */
    errno = cause;
    return watcher.standing != REFUSED;
}
