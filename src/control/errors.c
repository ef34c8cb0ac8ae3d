#include "control/errors.h"

#include <inttypes.h>

#include "base/text.h"
#include "control/state.h"
#include "os/log.h"

/* A second, and how many seconds' worth may come at once. */
enum { REPLIES = 50, LOG_LINES = 5, BURST_SECONDS = 4 };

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
};

static bool has_left(const struct control *control, int64_t ration)
{
    return ration < control_now(control) + (int64_t)BURST_SECONDS * control->link->rate;
}

static size_t ration_of(const struct errors *errors, const struct client *client)
{
    return (client_hash(client) >> 1) % COUNT_OF(errors->replies);
}

static bool spend(const struct control *control, int64_t *ration, uint32_t a_second)
{
    int64_t now = control_now(control), rate = control->link->rate;
    if (!has_left(control, *ration))
        return false;
    *ration = MAX(*ration, now) + MAX(rate / a_second, 1);
    return true;
}

void error_log(struct control *control, const char *address, const char *explanation)
{
    struct errors *errors = &control->errors;
    if (!spend(control, &errors->log, LOG_LINES)) {
        errors->unlogged++;
        return;
    }
    if (errors->unlogged)
        log_warning("%" PRIu64 " further messages were refused", errors->unlogged);
    errors->unlogged = 0;
    log_warning("%s%s%s", address, *address ? ": " : "", explanation);
}

void error_send(struct control *control, const struct client *client, enum error_code code,
                const char *address, const char *explanation)
{
    struct errors *errors = &control->errors;
    errors->count++;
    error_log(control, address, explanation);
    if (!spend(control, &errors->replies[ration_of(errors, client)], REPLIES))
        return;

    char clean_address[ERROR_ADDRESS_BYTES], clean_explanation[EXPLANATION_BYTES];
    text_clean(clean_address, sizeof clean_address, address, false);
    text_clean(clean_explanation, sizeof clean_explanation, explanation, false);
    struct osc_argument arguments[] = {osc_text(codes[code]), osc_text(clean_address),
                                       osc_text(clean_explanation)};
    control_send(control, client, &(struct osc_message){"/error", arguments, COUNT_OF(arguments)});
}

bool error_would_be_told(const struct control *control, const struct client *client)
{
    const struct errors *errors = &control->errors;
    return has_left(control, errors->log) ||
           has_left(control, errors->replies[ration_of(errors, client)]);
}
