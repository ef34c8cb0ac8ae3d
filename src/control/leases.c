#include "control/leases.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/log.h"
#include "control/addresses/address.h"
#include "control/dispatch.h"
#include "control/state.h"

/* Bundles go to the engine a little before their time, and cannot be called back from there. */
#define STRAGGLE_SECONDS 0.25

/* The owner of what could not be cleared up, as the project lacked its name. No hash is even. */
enum { DEPARTED = 2 };

void leases_free(struct leases *leases)
{
    for (enum state_kind kind = 0; kind < STATE_KIND_COUNT; kind++)
        free(leases->owners[kind].by_id);
    *leases = (struct leases){0};
}

/* Clearing up */

static void send_for(struct control *control, const struct client *client, const char *before,
                     const char *name, const char *after, const struct osc_argument *argument)
{
    char address[OSC_MAX_ADDRESS];
    snprintf(address, sizeof address, "%s%s%s", before, name, after);
    dispatch_message_for(control, client, MOTIVE_LEASE, AT_ONCE,
                         &(struct osc_message){address, argument, argument != NULL});
}

static void restore_variable(struct control *control, const struct client *client,
                             const struct variable_def *def, const char *name)
{
    if (def->type != VARIABLE_SELECTOR) {
        send_for(control, client, "/clear/param/", name, "", NULL);
    } else if (def->label == NO_ID) {
        send_for(control, client, "/clear/selector/", name, "", NULL);
    } else {
        struct osc_argument label = osc_text(model_name(control->model, NAMES_LABEL, def->label));
        send_for(control, client, "/selector/", name, "", &label);
    }
}

/* Puts it back to what the project says. False if the project lacks it at present. */
static bool restore(struct control *control, const struct client *client, enum state_kind kind,
                    uint32_t id)
{
    static const enum name_space spaces[] = {[STATE_OF_MIX] = NAMES_MIX,
                                             [STATE_OF_BUS] = NAMES_BUS,
                                             [STATE_OF_VARIABLE] = NAMES_VARIABLE,
                                             [STATE_OF_CONTROL] = NAMES_MODULATOR,
                                             [STATE_OF_PORTAL] = NAMES_PORTAL};
    if (kind == STATE_OF_LISTENER) {
        send_for(control, client, "/listener/", (char[]){(char)('0' + id), '\0'}, "/remove", NULL);
        return true;
    }
    const struct model *model = control->model;
    const void *def = model_definition(model, spaces[kind], id);
    if (!def)
        return false;
    const char *name = model_name(model, spaces[kind], id);
    const struct modulator_def *modulator = def;
    struct osc_argument value =
        osc_float(kind == STATE_OF_PORTAL ? ((const struct portal_def *)def)->open : 0);
    if (kind == STATE_OF_MIX)
        send_for(control, client, "/mix/", name, "/deactivate", NULL);
    else if (kind == STATE_OF_BUS)
        send_for(control, client, "/bus/", name, "/paused", &value);
    else if (kind == STATE_OF_PORTAL)
        send_for(control, client, "/portal/", name, "/open", &value);
    else if (kind == STATE_OF_VARIABLE)
        restore_variable(control, client, def, name);
    else if (modulator->type == MODULATOR_CONTROL)
        send_for(control, client, "/clear/control/",
                 model_name(model, NAMES_ADDRESS, modulator->control.address), "", NULL);
    return true;
}

static void restore_all(struct control *control, const struct client *client, uint64_t owner)
{
    for (enum state_kind kind = 0; kind < STATE_KIND_COUNT; kind++) {
        const struct owners *owners = &control->leases.owners[kind];
        for (uint32_t id = 0; id < owners->count; id++) {
            if (owners->by_id[id] == owner)
                owners->by_id[id] = restore(control, client, kind, id) ? 0 : DEPARTED;
        }
    }
}

static void clear_up(struct control *control, const struct client *client)
{
    uint64_t owner = client_hash(client);
    LIST_EACH(struct handle, play, &control->plays.all, link) {
        if (play->owner == owner)
            send_for(control, client, "/play/", play->name, "/stop", NULL);
    }
    LIST_EACH(struct handle, emitter, &control->emitters.all, link) {
        if (emitter->owner == owner)
            send_for(control, client, "/emitter/", emitter->name, "/remove", NULL);
    }
    restore_all(control, client, owner);
}

/* A client that has sent more is alive, so what it sets from now on is not cleared up again. */
void leases_end(struct control *control, struct member *member, uint64_t last_packet)
{
    member->lease = 0;
    member->lapsed_at =
        lobby_has_messages_of(&control->lobby, &member->client) ? 0 : control_now(control);
    schedule_forget(&control->schedule, &member->client, last_packet);
    clear_up(control, &member->client);
}

void leases_enforce(struct control *control, struct member *member, int64_t now)
{
    if (member->heard_at >= member->lapsed_at)
        member->lapsed_at = 0;
    if (member->lease > 0 && now - member->heard_at > member->lease) {
        log_warning(
            "a client's lease has run out, so its plays end and its game's state is undone");
        leases_end(control, member, control->packets);
    } else if (member->lapsed_at &&
               now - member->lapsed_at > STRAGGLE_SECONDS * control->link->rate) {
        member->lapsed_at = 0;
        clear_up(control, &member->client);
    }
}

/* Keeping track */

static void own_state(struct leases *leases, enum state_kind kind, uint32_t id, uint64_t owner)
{
    struct owners *owners = &leases->owners[kind];
    if (id >= owners->count) {
        uint64_t *by_id = realloc(owners->by_id, (id + 1) * sizeof *by_id);
        if (!by_id)
            return;
        memset(by_id + owners->count, 0, (id + 1 - owners->count) * sizeof *by_id);
        *owners = (struct owners){by_id, id + 1};
    }
    owners->by_id[id] = owner;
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

static void note_state(struct leases *leases, const struct command *command, uint64_t setter)
{
    enum operation operation = command->operation;
    if (operation == OP_SOLO_MIX || operation == OP_MIX_ACTIVE)
        own_state(leases, STATE_OF_MIX, command->subject,
                  operation == OP_SOLO_MIX || command->number != 0 ? setter : 0);
    else if (command->scope == SCOPE_BUS && operation == OP_FLAG && command->which == FLAG_PAUSED)
        own_state(leases, STATE_OF_BUS, command->subject, setter);
    else if (command->scope == SCOPE_LISTENER)
        own_state(leases, STATE_OF_LISTENER, command->subject, setter);
    else if (command->scope == SCOPE_GLOBAL &&
             (operation == OP_VARIABLE || operation == OP_CLEAR_VARIABLE))
        own_state(leases, STATE_OF_VARIABLE, command->id, setter);
    else if (operation == OP_CONTROL || operation == OP_CLEAR_CONTROL)
        own_state(leases, STATE_OF_CONTROL, command->id, setter);
    else if (operation == OP_OPENING)
        own_state(leases, STATE_OF_PORTAL, command->id, setter);
}

void leases_note_command(const struct reply *reply)
{
    struct control *control = reply->control;
    const struct command *command = reply->command;
    uint64_t setter = reply->motive == MOTIVE_CLIENT ? client_hash(reply->client) : 0;
    if (command->operation == OP_POST)
        own(&control->plays, command->play, setter);
    if (claims_emitter(reply))
        own(&control->emitters, command->emitter, setter);
    if (command->operation != OP_INSTALL)
        note_state(&control->leases, command, setter);
    else if (reply->row->which == REVISE_RESET)
        leases_free(&control->leases);
    else
        restore_all(control, reply->client, DEPARTED);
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
        own_state(&control->leases, STATE_OF_MIX, report->detail, owner_of(control, report->play));
    else if (report->type == REPORT_VARIABLE && report->emitter == NO_ID)
        own_state(&control->leases, STATE_OF_VARIABLE, report->detail,
                  owner_of(control, report->play));
}
