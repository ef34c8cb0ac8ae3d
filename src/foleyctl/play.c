/* Bundles go ahead of their time tags, so that the daemon, not this program's timing, places them.
 * Numbered /syncs among them tell how much it has read, so that no burst overflows its socket. */
#include "foleyctl/play.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <uv.h>

#include "base/units.h"
#include "foleyctl/client/replies.h"
#include "os/log.h"
#include "osc/wire.h"

#define LEAD_SECONDS 0.25 /* The lead is added to the output's latency. */
/* The daemon's clock is corrected by less than this between two packets. */
#define SLACK_SECONDS 0.1
#define BUSY_SECONDS 30.0 /* A /reload in the script holds up all that follows it. */

enum {
    /* So much of the daemon's socket buffer may be unread. A packet takes PACKET_OVERHEAD of it
       beyond its own size. */
    WINDOW_BYTES = 128 << 10,
    PACKET_OVERHEAD = 1024,
};

struct player {
    struct connection *connection;
    const char *path;
    uint32_t rate;
    double latency;
    double origin;       /* The script's time 0 is at this monotonic time. */
    uint64_t origin_tag; /* The script's time 0 has this time tag. */
    char token[32];      /* Each of the player's own /syncs begins with this. */
    /* These count the bytes sent in all, those before the last /sync, and those known to be read.
     */
    uint64_t sent, synced, confirmed;
    uint32_t late; /* So many bundles went out after their time. */
    bool failed, quits;
};

static void take_output_settings(void *context, const struct osc_message *reply)
{
    struct player *player = context;
    if (reply_is(reply, "/stat/latency"))
        player->latency = reply_number(reply, 0);
    if (reply_is(reply, "/stat/rate"))
        player->rate = (uint32_t)clamp(reply_number(reply, 0), 0, UINT32_MAX);
}

/* The rate is needed because the script's times round to the daemon's frames. Like every int
 * function below, this returns 0 or an errno. */
static int ask_output_settings(struct player *player)
{
    struct connection *connection = player->connection;
    int error = connection_send(connection, &(struct osc_message){"/stat/latency", NULL, 0});
    if (!error)
        error = connection_send(connection, &(struct osc_message){"/stat/rate", NULL, 0});
    while (!error && player->rate == 0)
        error =
            connection_listen(connection, CONNECTION_TIMEOUT_SECONDS, take_output_settings, player);
    return error;
}

static void take(void *context, const struct osc_message *reply)
{
    struct player *player = context;
    const char *token = reply_text(reply, 0);
    size_t length = strlen(player->token);
    if (reply_is(reply, "/synced") && strncmp(token, player->token, length) == 0) {
        uint64_t confirmed = strtoull(token + length, NULL, 10);
        player->confirmed = confirmed > player->confirmed ? confirmed : player->confirmed;
        return;
    }
    player->failed |= reply_is(reply, "/error");
    reply_print(reply, player->origin);
}

static int listen_until(struct player *player, double moment)
{
    int error = 0;
    while ((!error || error == ETIMEDOUT) && monotonic_seconds() < moment)
        error = connection_listen(player->connection, moment - monotonic_seconds(), take, player);
    return error == ETIMEDOUT ? 0 : error;
}

static int await_confirmation(struct player *player, uint64_t bytes)
{
    double timeout = player->quits ? CONNECTION_TIMEOUT_SECONDS : BUSY_SECONDS;
    int error = 0;
    while (!error && player->confirmed < bytes)
        error = connection_listen(player->connection, timeout, take, player);
    return error;
}

/* Sends the elements that stand in `packet` after room for a bundle's head. */
static int send_bundle(struct player *player, char *packet, size_t size, uint64_t tag)
{
    memcpy(packet, WIRE_BUNDLE_MARK, sizeof WIRE_BUNDLE_MARK);
    wire_put(packet + sizeof WIRE_BUNDLE_MARK, sizeof tag, tag);
    player->sent += size + PACKET_OVERHEAD;
    return connection_send_packet(player->connection, packet, size);
}

static int send_sync(struct player *player, uint64_t tag)
{
    enum { HEAD = WIRE_BUNDLE_HEAD + WIRE_WORD };
    char text[64], packet[128];
    player->synced = player->sent + 1;
    snprintf(text, sizeof text, "%s%" PRIu64, player->token, player->synced);
    struct osc_argument token = osc_text(text);
    size_t size =
        osc_encode(&(struct osc_message){"/sync", &token, 1}, packet + HEAD, sizeof packet - HEAD);
    wire_put(packet + WIRE_BUNDLE_HEAD, WIRE_WORD, size);
    return size ? send_bundle(player, packet, HEAD + size, tag) : ENOMEM;
}

static int send_elements(struct player *player, const char *elements, size_t size, uint64_t tag)
{
    char *packet = malloc(WIRE_BUNDLE_HEAD + size);
    if (!packet)
        return ENOMEM;
    memcpy(packet + WIRE_BUNDLE_HEAD, elements, size);
    int error =
        player->sent > WINDOW_BYTES ? await_confirmation(player, player->sent - WINDOW_BYTES) : 0;
    if (!error)
        error = send_bundle(player, packet, WIRE_BUNDLE_HEAD + size, tag);
    free(packet);
    if (!error && player->sent - player->synced > WINDOW_BYTES / 4)
        error = send_sync(player, OSC_NOW);
    return error;
}

/* Returns the size of as many whole elements as fit in a packet, or of the first if it does not
 * fit. */
static size_t measure_part(struct player *player, const char *elements, size_t size)
{
    size_t taken = 0;
    while (taken < size) {
        size_t next = taken + WIRE_WORD + wire_get(elements + taken, WIRE_WORD);
        if (taken > 0 && WIRE_BUNDLE_HEAD + next > connection_most_bytes(player->connection))
            break;
        player->quits |= strcmp(elements + taken + WIRE_WORD, "/quit") == 0;
        taken = next;
    }
    return taken;
}

static int send_next(struct player *player, struct script *script, double seconds, uint64_t tag)
{
    size_t size = 0;
    const char *bundle = script_take_bundle(script, tag, &size);
    int error = bundle ? 0 : ENOMEM;
    for (size_t at = WIRE_BUNDLE_HEAD, part = 0; !error && at < size; at += part) {
        part = measure_part(player, bundle + at, size - at);
        if (WIRE_BUNDLE_HEAD + part <= connection_most_bytes(player->connection)) {
            error = send_elements(player, bundle + at, part, tag);
        } else {
            log_error("%s: %.80s at %g s is too long for %s, and is left out", player->path,
                      bundle + at + WIRE_WORD, seconds, connection_packet_noun(player->connection));
            player->failed = true;
        }
    }
    player->late += monotonic_seconds() > player->origin + seconds - player->latency;
    return error;
}

static uint64_t tag_span(double seconds)
{
    return (uint64_t)llround(seconds * 0x1p32);
}

static int send_script(struct player *player, struct script *script)
{
    double lead = LEAD_SECONDS + player->latency;
    int64_t now = wall_now();
    player->origin = monotonic_seconds() + lead;
    player->origin_tag = (((uint64_t)(now / SECOND) + OSC_UNIX_EPOCH) << 32) +
                         tag_span((double)(now % SECOND) / 1e9 + lead);

    int error = 0;
    uint64_t tag = player->origin_tag;
    while (!error && script_next_frame(script) >= 0) {
        double seconds = (double)script_next_frame(script) / player->rate;
        tag = player->origin_tag + tag_span(seconds);
        error = listen_until(player, player->origin + seconds - lead);
        if (!error)
            error = send_next(player, script, seconds, tag);
    }
    if (!error)
        error = send_sync(player, tag + tag_span(SLACK_SECONDS));
    if (!error)
        error = await_confirmation(player, player->synced);
    return player->quits && connection_error_is_absence(error) ? 0 : error;
}

bool play(struct connection *connection, const char *path)
{
    struct player player = {.connection = connection, .path = path};
    snprintf(player.token, sizeof player.token, "foleyctl-%ld-", (long)uv_os_getpid());
    setvbuf(stdout, NULL, _IOLBF, 0);
    int error = 0;
    do
        error = ask_output_settings(&player);
    while (error == ECONNREFUSED && connection_try_next(connection));

    struct script *script = error ? NULL : script_load(path, player.rate);
    player.failed = !script;
    if (script)
        error = send_script(&player, script);
    script_free(script);
    if (error)
        connection_explain(connection, error);
    if (player.late > 0)
        log_warning("%u bundles went out after their time, so their spacing was not exact",
                    player.late);
    return !connection_report_loss(connection) && !error && !player.failed;
}
