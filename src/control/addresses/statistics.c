/* The addresses of the statistics that the engine does not know. */
#include "base/text.h"
#include "control/addresses/services.h"
#include "control/addresses/types.h"
#include "control/dispatch/describe.h"
#include "control/feedback/feedback.h"
#include "control/project/versions.h"

static struct host_status status_of(const struct host *host)
{
    struct host_status status = {0};
    host->hooks.status(host->hooks.context, &status);
    return status;
}

static struct osc_argument statistic(const struct dispatcher *dispatcher, enum host_stat which)
{
    struct host_status status = status_of(dispatcher->host);
    const struct project_versions *versions = dispatcher->services->versions;
    switch (which) {
    case HOST_EVENTS:
        return osc_int(model_count(versions->installed->model, NAMES_EVENT));
    case HOST_MEMORY:
        return osc_float((double)streamer_bytes(versions->audio.streamer) / (1 << 20));
    case HOST_ERRORS:
        return osc_int((double)dispatcher->errors->count);
    case HOST_PACKETS:
        return osc_int((double)dispatcher->sessions->packets);
    case HOST_UNDERRUNS:
        return osc_int((double)status.underruns);
    case HOST_LOAD:
        return osc_float(status.load);
    case HOST_LATENCY:
        return osc_float(status.latency);
    case HOST_RATE:
        return osc_int(dispatcher->host->link->rate);
    case HOST_DEVICE:
        return osc_text(status.device);
    case HOST_ISA:
        return osc_text(status.isa);
    case HOST_VERSION:
        break;
    }
    return osc_text(PACKAGE_VERSION);
}

static void answer_host_stat(const struct reply *reply)
{
    char clean[256];
    struct osc_argument value = statistic(reply->dispatcher, reply->command->which);
    if (value.type == OSC_TEXT) {
        text_clean(clean, sizeof clean, value.text, false);
        value.text = clean;
    }
    reply_send(reply, &value, 1);
}

static void describe_host_stat(struct call *call, struct description *description)
{
    static const char *const types[] = {
        [OSC_INT] = "i", [OSC_FLOAT] = "f", [OSC_TEXT] = "s", [OSC_OTHER] = NULL};
    description->types = types[statistic(call->delivery->dispatcher, call->command.which).type];
}

const struct value_type host_stat_type = {.describe = describe_host_stat,
                                          .answer = answer_host_stat};

static void answer_lost(const struct reply *reply)
{
    double packets = (double)(status_of(reply->dispatcher->host).lost_packets +
                              reply_services(reply)->feedback->changes.lost);
    struct osc_argument lost = osc_int(reply->command->number + packets);
    reply_send(reply, &lost, 1);
}

const struct value_type lost_type = {.types = "i", .answer = answer_lost};
