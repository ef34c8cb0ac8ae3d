#include "control/leases.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/log.h"
#include "control/addresses/address.h"
#include "control/dispatch.h"
#include "control/state.h"

/* Bundles go to the engine a little before their time, and cannot be called back from there. */
#define STRAGGLE_SECONDS 0.25

void leases_free(struct leases *leases)
{
    free(leases->mix_owners);
}

static void own_mix(struct leases *leases, uint32_t mix, uint64_t owner)
{
    if (mix >= leases->mix_count) {
        uint64_t *owners = realloc(leases->mix_owners, (mix + 1) * sizeof *owners);
        if (!owners)
            return;
        memset(owners + leases->mix_count, 0, (mix + 1 - leases->mix_count) * sizeof *owners);
        *leases = (struct leases){owners, mix + 1};
    }
    leases->mix_owners[mix] = owner;
}

static void own(const struct handles *handles, uint32_t key, uint64_t owner)
{
    struct handle *handle = handles_with_key(handles, key);
    if (handle)
        handle->owner = owner;
}

/* A game that has started again takes over the emitters of its former self, by using them. Someone
 * who only adjusts one from a desk does not. */
static bool claims_emitter(const struct reply *reply)
{
    const struct command *command = reply->command;
    if (command->emitter == NO_ID || command->from_pattern || command->made_emitter)
        return command->made_emitter;
    const struct member *member = member_find(reply->control, reply->client);
    return member && member->lease > 0;
}

void leases_note_command(const struct reply *reply)
{
    struct control *control = reply->control;
    const struct command *command = reply->command;
    if (command->operation == OP_POST)
        own(&control->plays, command->play, client_hash(reply->client));
    if (command->operation == OP_INSTALL && reply->row->which == REVISE_RESET)
        control->leases.mix_count = 0;
    if (claims_emitter(reply))
        own(&control->emitters, command->emitter, client_hash(reply->client));
    if (command->operation == OP_SOLO_MIX || command->operation == OP_MIX_ACTIVE) {
        bool activates = command->operation == OP_SOLO_MIX || command->number != 0;
        own_mix(&control->leases, command->subject, activates ? client_hash(reply->client) : 0);
    }
}

static uint64_t owner_of(const struct control *control, uint32_t play)
{
    const struct handle *handle = handles_with_key(&control->plays, play);
    return handle ? handle->owner : 0;
}

void leases_note_report(struct control *control, const struct report *report)
{
    if (report->type == REPORT_POSTED)
        own(&control->plays, report->play, owner_of(control, report->detail));
    else if (report->type == REPORT_MIX && report->play != NO_ID)
        own_mix(&control->leases, report->detail, owner_of(control, report->play));
}

static void end(struct control *control, const struct client *client, const char *sort,
                const char *name, const char *verb)
{
    char address[OSC_MAX_ADDRESS];
    snprintf(address, sizeof address, "/%s/%s/%s", sort, name, verb);
    dispatch_for(control, client, MOTIVE_LEASE, AT_ONCE, address);
}

static void clear_up(struct control *control, const struct client *client)
{
    uint64_t owner = client_hash(client);
    LIST_EACH(struct handle, play, &control->plays.all, link) {
        if (play->owner == owner)
            end(control, client, "play", play->name, "stop");
    }
    LIST_EACH(struct handle, emitter, &control->emitters.all, link) {
        if (emitter->owner == owner)
            end(control, client, "emitter", emitter->name, "remove");
    }
    for (uint32_t id = 0; id < control->leases.mix_count; id++) {
        if (control->leases.mix_owners[id] == owner)
            end(control, client, "mix", model_name(control->model, NAMES_MIX, id), "deactivate");
    }
}

void leases_enforce(struct control *control, struct member *member, int64_t now)
{
    if (member->heard_at >= member->lapsed_at)
        member->lapsed_at = 0;
    if (member->lease > 0 && now - member->heard_at > member->lease) {
        log_warning("a client's lease has run out, so its plays, emitters and mixes end");
        member->lease = 0;
        member->lapsed_at = now;
        schedule_forget(&control->schedule, &member->client);
        clear_up(control, &member->client);
    } else if (member->lapsed_at &&
               now - member->lapsed_at > STRAGGLE_SECONDS * control->link->rate) {
        member->lapsed_at = 0;
        clear_up(control, &member->client);
    }
}
