/* One round is under way at a time, and the pause after it grows with its replies, so a large scene
 * is asked about less often. A /sync ends the round; so does silence, should that be lost. */
#include "foleyctl/top/poller.h"

#include <errno.h>

#include "base/macros.h"
#include "base/text.h"
#include "base/units.h"
#include "foleyctl/client/replies.h"

#define ROUND_SECONDS 0.1 /* A meter's reading covers this long. */
#define LISTING_SECONDS 0.4
#define RETRY_SECONDS 0.5
#define REPLIES_A_SECOND 4000.0

enum { REPLIES_AT_ONCE = 1024 }; /* After so many replies, the keys have their turn. */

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
        {"time", &to->time},         {"memory", &to->memory},   {"waits", &to->waits},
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

static void take_meter(struct poller *poller, const char *bus, const struct osc_message *reply)
{
    uint32_t index = poller->round.buses++;
    if (index >= MOST_METERS)
        return;
    struct meter *meter = &poller->meters[index];
    snprintf(meter->bus, sizeof meter->bus, "%.*s", (int)strcspn(bus, "/"), bus);
    meter->peak = reply_number(reply, 0);
    meter->rms = reply_number(reply, 1);
}

static void take_bank(struct poller *poller, const char *name, const struct osc_message *reply)
{
    uint32_t index = poller->round.banks++;
    if (index >= MOST_BANKS)
        return;
    struct listed_bank *bank = &poller->banks[index];
    snprintf(bank->name, sizeof bank->name, "%.*s", (int)strcspn(name, "/"), name);
    bank->state = BANK_UNLOADED;
    for (enum bank_state state = 0; state < BANK_STATES; state++) {
        if (strcmp(reply_text(reply, 0), bank_state_name(state)) == 0)
            bank->state = state;
    }
}

static void take_queue(struct round *round, const struct osc_message *reply)
{
    round->groups++;
    round->has_queued |= reply_number(reply, 0) > 0;
}

/* `expected` counts the voices and the loading or queued plays that have none. */
static void take_voice_list(struct poller *poller, double expected)
{
    struct round *round = &poller->round;
    voice_list_clear(&poller->voices);
    poller->voices = round->voices;
    poller->voices.missing = (uint32_t)clamp(expected - round->voices.count, 0, UINT32_MAX);
    poller->listings++;
    poller->listing_due_at =
        monotonic_seconds() +
        fmax(LISTING_SECONDS, fmax(expected, round->replies) / REPLIES_A_SECOND);
    round->voices = (struct voice_list){0};
    round->lists = false;
}

static void end_round(struct poller *poller)
{
    struct round *round = &poller->round;
    if (round->lists)
        take_voice_list(poller, poller->statistics.real + poller->statistics.virtual);
    uint32_t replies = round->buses + round->banks + round->groups;
    /* The first listing follows at once on the first answer. */
    double rest = poller->present ? fmax(ROUND_SECONDS, replies / REPLIES_A_SECOND) : 0;
    poller->due_at = monotonic_seconds() + rest;
    poller->bus_count = round->buses;
    poller->bank_count = round->banks;
    poller->has_queued = round->has_queued;
    poller->present = true;
    poller->failure = 0;
    round->open = false;
}

static void fail_round(struct poller *poller, int error)
{
    voice_list_clear(&poller->voices);
    poller->present = poller->round.open = false;
    poller->failure = error;
    poller->due_at = monotonic_seconds() + RETRY_SECONDS;
    poller->listing_due_at = 0;
}

static void take(void *context, const struct osc_message *reply)
{
    struct poller *poller = context;
    struct round *round = &poller->round;
    const char *statistic = text_after(reply->address, "/stat/");
    const char *bus = text_after(reply->address, "/bus/");
    const char *bank = text_after(reply->address, "/bank/");
    if (!round->open)
        return;
    round->replies++;
    poller->due_at = monotonic_seconds() + CONNECTION_TIMEOUT_SECONDS;
    if (statistic)
        take_statistic(&poller->statistics, statistic, reply);
    else if (bus)
        take_meter(poller, bus, reply);
    else if (bank)
        take_bank(poller, bank, reply);
    else if (text_after(reply->address, "/group/"))
        take_queue(round, reply);
    else if (reply_is(reply, "/playing") && round->lists)
        voice_list_add_play(&round->voices, reply);
    else if (reply_is(reply, "/voice") && round->lists)
        voice_list_add(&round->voices, reply);
    else if (reply_is(reply, "/done") && round->lists &&
             strcmp(reply_text(reply, 0), "/plays") != 0)
        take_voice_list(poller, reply_number(reply, 1) + round->voices.voiceless_plays);
    else if (reply_is(reply, "/synced") && reply_number(reply, 0) == round->token)
        end_round(poller);
    /* This answer, and the meters and banks before it, belong to a round that was given up. */
    else if (reply_is(reply, "/synced"))
        round->buses = round->banks = 0;
}

/* A daemon that is silent is not asked for listings, which would pile up until it woke. */
static int begin_round(struct poller *poller)
{
    struct round *round = &poller->round;
    double now = monotonic_seconds();
    if (poller->failure && poller->failure != ETIMEDOUT)
        connection_rotate(poller->connection);
    voice_list_clear(&round->voices);
    *round = (struct round){.open = true,
                            .lists = poller->present && now >= poller->listing_due_at,
                            .token = round->token % INT32_MAX + 1};
    poller->due_at = now + CONNECTION_TIMEOUT_SECONDS;

    /* The plays are listed only for those that are loading or queued. None is loading before the
     * first wait. */
    bool lists_plays = round->lists && (poller->statistics.waits > 0 || poller->has_queued);
    const char *queries[] = {"/stat/*",
                             "/bus/*/meter",
                             "/bank/*/state",
                             "/group/*/queued",
                             lists_plays ? "/plays" : NULL,
                             round->lists ? "/voices" : NULL};
    int error = 0;
    for (size_t i = 0; i < COUNT_OF(queries) && !error; i++) {
        if (queries[i])
            error = connection_send(poller->connection, &(struct osc_message){queries[i], NULL, 0});
    }
    struct osc_argument token = osc_int(round->token);
    return error ? error
                 : connection_send(poller->connection, &(struct osc_message){"/sync", &token, 1});
}

bool poller_advance(struct poller *poller)
{
    struct round *round = &poller->round;
    int error = !round->open && monotonic_seconds() >= poller->due_at ? begin_round(poller) : 0;
    bool was_open = round->open;
    for (int i = 0; i < REPLIES_AT_ONCE && !error; i++)
        error = connection_listen(poller->connection, 0, take, poller);

    bool overdue = round->open && monotonic_seconds() >= poller->due_at;
    if (error && error != ETIMEDOUT && error != EINTR)
        fail_round(poller, error);
    else if (overdue && round->replies == 0)
        fail_round(poller, ETIMEDOUT);
    else if (overdue)
        end_round(poller);
    return was_open && !round->open;
}

void poller_wait(const struct poller *poller, int file)
{
    connection_wait(poller->connection, file, poller->due_at - monotonic_seconds());
}

void poller_free(struct poller *poller)
{
    voice_list_clear(&poller->voices);
    voice_list_clear(&poller->round.voices);
}
