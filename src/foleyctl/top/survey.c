/* One round is under way at a time, and the rest after it grows with its replies, so a large scene
 * is only asked about less often. A /sync ends the round; so does silence, should that be lost. */
#include "foleyctl/top/survey.h"

#include <errno.h>
#include <poll.h>

#include "base/macros.h"
#include "base/text.h"
#include "base/units.h"
#include "foleyctl/replies.h"

#define ROUND_SECONDS 0.1 /* what a meter covers */
#define LISTING_SECONDS 0.4
#define RETRY_SECONDS 0.5
#define REPLIES_A_SECOND 4000.0

enum { REPLIES_AT_ONCE = 1024 }; /* then keys have their turn */

static void take_statistic(struct statistics *to, const char *name, const struct osc_message *reply)
{
    const struct {
        const char *name;
        double *number;
    } numbers[] = {
        {"real", &to->real},         {"virtual", &to->virtual}, {"free", &to->free},
        {"budget", &to->budget},     {"pool", &to->pool},       {"plays", &to->plays},
        {"emitters", &to->emitters}, {"stolen", &to->stolen},   {"dropped", &to->dropped},
        {"errors", &to->errors},     {"lost", &to->lost},       {"underruns", &to->underruns},
        {"load", &to->load},         {"latency", &to->latency}, {"rate", &to->rate},
        {"time", &to->time},
    };
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (strcmp(name, numbers[i].name) == 0)
            *numbers[i].number = reply_number(reply, 0);
    }
    if (strcmp(name, "device") == 0)
        text_clean(to->device, sizeof to->device, reply_text(reply, 0), false);
    else if (strcmp(name, "isa") == 0)
        text_clean(to->isa, sizeof to->isa, reply_text(reply, 0), false);
    else if (strcmp(name, "version") == 0)
        text_clean(to->version, sizeof to->version, reply_text(reply, 0), false);
}

static void take_meter(struct survey *survey, const char *bus, const struct osc_message *reply)
{
    uint32_t index = survey->round.buses++;
    if (index >= MOST_METERS)
        return;
    struct meter *meter = &survey->meters[index];
    snprintf(meter->bus, sizeof meter->bus, "%.*s", (int)strcspn(bus, "/"), bus);
    meter->peak = reply_number(reply, 0);
    meter->rms = reply_number(reply, 1);
}

static void take_roll(struct survey *survey, double expected)
{
    struct round *round = &survey->round;
    roll_clear(&survey->roll);
    survey->roll = round->roll;
    survey->roll.missing = (uint32_t)clamp(expected - round->roll.count, 0, UINT32_MAX);
    survey->listings++;
    survey->listing_due_at =
        monotonic_seconds() + fmax(LISTING_SECONDS, expected / REPLIES_A_SECOND);
    round->roll = (struct roll){0};
    round->lists = false;
}

static void end_round(struct survey *survey)
{
    struct round *round = &survey->round;
    if (round->lists)
        take_roll(survey, survey->statistics.real + survey->statistics.virtual);
    /* The first listing follows at once on the first answer. */
    double rest = survey->present ? fmax(ROUND_SECONDS, round->buses / REPLIES_A_SECOND) : 0;
    survey->due_at = monotonic_seconds() + rest;
    survey->bus_count = round->buses;
    survey->present = true;
    survey->absence = 0;
    round->open = false;
}

static void fail_round(struct survey *survey, int error)
{
    roll_clear(&survey->roll);
    survey->present = survey->round.open = false;
    survey->absence = error;
    survey->due_at = monotonic_seconds() + RETRY_SECONDS;
    survey->listing_due_at = 0;
}

static void take(void *context, const struct osc_message *reply)
{
    struct survey *survey = context;
    struct round *round = &survey->round;
    const char *statistic = text_after(reply->address, "/stat/");
    const char *bus = text_after(reply->address, "/bus/");
    if (!round->open)
        return;
    round->replies++;
    survey->due_at = monotonic_seconds() + CONNECTION_PATIENCE_SECONDS;
    if (statistic)
        take_statistic(&survey->statistics, statistic, reply);
    else if (bus)
        take_meter(survey, bus, reply);
    else if (reply_is(reply, "/voice") && round->lists)
        roll_add(&round->roll, reply);
    else if (reply_is(reply, "/done") && round->lists)
        take_roll(survey, reply_number(reply, 1));
    else if (reply_is(reply, "/synced") && reply_number(reply, 0) == round->token)
        end_round(survey);
    else if (reply_is(reply, "/synced")) /* of a round that was given up, as were those meters */
        round->buses = 0;
}

/* A daemon that is silent is not asked for listings, which would pile up until it woke. */
static int begin_round(struct survey *survey)
{
    struct round *round = &survey->round;
    double now = monotonic_seconds();
    if (survey->absence && survey->absence != ETIMEDOUT)
        connection_rotate(survey->connection);
    roll_clear(&round->roll);
    *round = (struct round){.open = true,
                            .lists = survey->present && now >= survey->listing_due_at,
                            .token = round->token % INT32_MAX + 1};
    survey->due_at = now + CONNECTION_PATIENCE_SECONDS;

    const char *queries[] = {"/stat/*", "/bus/*/meter", round->lists ? "/voices" : NULL};
    int error = 0;
    for (size_t i = 0; i < COUNT_OF(queries) && queries[i] && !error; i++)
        error = connection_send(survey->connection, &(struct osc_message){queries[i], NULL, 0});
    struct osc_argument token = osc_int(round->token);
    return error ? error
                 : connection_send(survey->connection, &(struct osc_message){"/sync", &token, 1});
}

bool survey_advance(struct survey *survey)
{
    struct round *round = &survey->round;
    int error = !round->open && monotonic_seconds() >= survey->due_at ? begin_round(survey) : 0;
    bool was_open = round->open;
    for (int i = 0; i < REPLIES_AT_ONCE && !error; i++)
        error = connection_listen(survey->connection, 0, take, survey);

    bool overdue = round->open && monotonic_seconds() >= survey->due_at;
    if (error && error != ETIMEDOUT && error != EINTR)
        fail_round(survey, error);
    else if (overdue && round->replies == 0)
        fail_round(survey, ETIMEDOUT);
    else if (overdue)
        end_round(survey);
    return was_open && !round->open;
}

void survey_wait(const struct survey *survey, int file)
{
    struct pollfd files[] = {{.fd = survey->connection->socket, .events = POLLIN},
                             {.fd = file, .events = POLLIN}};
    poll(files, COUNT_OF(files), (int)ceil(fmax(survey->due_at - monotonic_seconds(), 0) * 1000));
}

void survey_free(struct survey *survey)
{
    roll_clear(&survey->roll);
    roll_clear(&survey->round.roll);
}
