#include "control/sessions/errors.h"

#include <inttypes.h>

#include "base/text.h"
#include "control/sessions/sessions.h"
#include "os/log.h"

/* A burst may use up several seconds' worth at once. */
enum { REPLIES_PER_SECOND = 50, LOG_LINES_PER_SECOND = 5, BURST_SECONDS = 4 };

static const char *const codes[] = {
    [ERROR_UNKNOWN_ADDRESS] = "unknown_address",
    [ERROR_UNKNOWN_NAME] = "unknown_name",
    [ERROR_BAD_ARGUMENT] = "bad_argument",
    [ERROR_READ_ONLY] = "read_only",
    [ERROR_HELD] = "held",
    [ERROR_ENDED] = "ended",
    [ERROR_LIMIT] = "limit",
    [ERROR_TOO_FAR_AHEAD] = "too_far_ahead",
    [ERROR_MALFORMED] = "malformed",
    [ERROR_FORBIDDEN] = "forbidden",
    [ERROR_IO] = "io",
    [ERROR_INVALID_PROJECT] = "invalid_project",
    [ERROR_NOT_LOADED] = "not_loaded",
};

static bool is_within(const struct errors *errors, int64_t limit)
{
    const struct host *host = errors->sessions->host;
    return limit < host_now(host) + (int64_t)BURST_SECONDS * host->link->rate;
}

static size_t limit_index(const struct errors *errors, const struct client *client)
{
    return (client_hash(client) >> 1) % COUNT_OF(errors->reply_limits);
}

static bool spend(const struct errors *errors, int64_t *limit, uint32_t per_second)
{
    const struct host *host = errors->sessions->host;
    int64_t now = host_now(host), rate = host->link->rate;
    if (!is_within(errors, *limit))
        return false;
    *limit = MAX(*limit, now) + MAX(rate / per_second, 1);
    return true;
}

void error_log(struct errors *errors, const char *address, const char *explanation)
{
    if (!spend(errors, &errors->log_limit, LOG_LINES_PER_SECOND)) {
        errors->unlogged++;
        return;
    }
    if (errors->unlogged)
        log_warning("%" PRIu64 " further messages were refused", errors->unlogged);
    errors->unlogged = 0;
    log_warning("%s%s%s", address, *address ? ": " : "", explanation);
}

void error_send(struct errors *errors, const struct client *client, enum error_code code,
                const char *address, const char *explanation)
{
    error_log(errors, address, explanation);
    error_reply(errors, client, code, address, explanation);
}

void error_reply(struct errors *errors, const struct client *client, enum error_code code,
                 const char *address, const char *explanation)
{
    errors->count++;
    if (!spend(errors, &errors->reply_limits[limit_index(errors, client)], REPLIES_PER_SECOND) &&
        !client_has_flow_control(client))
        return;

    char clean_address[ERROR_ADDRESS_BYTES], clean_explanation[EXPLANATION_BYTES];
    text_clean(clean_address, sizeof clean_address, address, false);
    text_clean(clean_explanation, sizeof clean_explanation, explanation, false);
    struct osc_argument arguments[] = {osc_text(codes[code]), osc_text(clean_address),
                                       osc_text(clean_explanation)};
    sessions_send(errors->sessions, client,
                  &(struct osc_message){"/error", arguments, COUNT_OF(arguments)});
}

bool error_would_be_seen(const struct errors *errors, const struct client *client)
{
    return is_within(errors, errors->log_limit) ||
           is_within(errors, errors->reply_limits[limit_index(errors, client)]);
}
