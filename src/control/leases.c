#include "control/leases.h"

#include <stdlib.h>

#include "control/addresses/address.h"
#include "control/state.h"
#include "os/log.h"

/* The owner of all that is to be cleared up. No client has it, since client_hash() is always odd.
 */
enum { ABANDONED = 2 };

void leases_free(struct leases *leases)
{
    for (enum game_state_kind kind = 0; kind < GAME_KIND_COUNT; kind++)
        free(leases->owners[kind].by_id);
    *leases = (struct leases){0};
}

/* Keeping track */

static bool make_room(struct owners *owners, uint32_t id)
{
    if (id < owners->count)
        return true;
    uint64_t *by_id = realloc(owners->by_id, (id + 1) * sizeof *by_id);
    if (!by_id)
        return false;
    memset(by_id + owners->count, 0, (id + 1 - owners->count) * sizeof *by_id);
    *owners = (struct owners){by_id, id + 1};
    return true;
}

static void own_handle(struct control *control, const struct handles *handles, uint32_t key,
                       uint64_t owner)
{
    struct handle *handle = handles_with_key(handles, key);
    if (handle)
        handle->owner = owner;
    control->leases.has_work |= owner == ABANDONED;
}

static void own(struct control *control, struct game_state state, uint64_t owner)
{
    struct owners *owners = &control->leases.owners[state.kind];
    if (state.kind == GAME_PLAY) {
        own_handle(control, &control->plays, state.id, owner);
    } else if (state.kind != GAME_NOTHING && make_room(owners, state.id)) {
        owners->by_id[state.id] = owner;
        control->leases.has_work |= owner == ABANDONED;
    }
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

void leases_note_command(const struct reply *reply, const struct request *request)
{
    struct control *control = reply->control;
    const struct command *command = reply->command;
    if (command->operation == OP_INSTALL && reply->row->which == REVISE_RESET)
        leases_free(&control->leases);
    else if (command->operation == OP_INSTALL)
        control->leases.has_work = true; /* An abandoned name may have come back. */
    if (request->motive != MOTIVE_CLIENT)
        return;
    uint64_t owner = request->is_abandoned ? ABANDONED : client_hash(reply->client);
    bool deactivates = command->operation == OP_MIX_ACTIVE && command->number == 0;
    own(control, request->game_state, deactivates ? 0 : owner);
    if (claims_emitter(reply))
        own_handle(control, &control->emitters, command->emitter, owner);
}

static uint64_t owner_of(const struct control *control, uint32_t play)
{
    const struct handle *handle = handles_with_key(&control->plays, play);
    return handle ? handle->owner : 0;
}

void leases_note_report(struct control *control, const struct report *report)
{
    if (report->type == REPORT_POSTED)
        own(control, (struct game_state){GAME_PLAY, report->play},
            owner_of(control, report->detail));
    else if (report->type == REPORT_MIX && report->play != NO_ID)
        own(control, (struct game_state){GAME_MIX, report->detail},
            owner_of(control, report->play));
    else if (report->type == REPORT_VARIABLE && report->emitter == NO_ID)
        own(control, (struct game_state){GAME_VARIABLE, report->detail},
            owner_of(control, report->play));
}

/* Clearing up */

/* A set that is on its way will act before the clearing up does, and must not be undone by it. */
static void own_in_advance(void *control, struct request *request)
{
    if (request->motive == MOTIVE_CLIENT && request->frame == AT_ONCE && !request->is_abandoned)
        own(control, request->game_state, client_hash(&request->client));
}

/* A play stays abandoned, so that whatever its actions still do is too. */
static void clear_up(struct control *control)
{
    outbox_each_unanswered(&control->outbox, own_in_advance, control);
    control->leases.has_work = false;
    LIST_EACH(struct handle, play, &control->plays.all, link) {
        if (play->owner == ABANDONED)
            game_state_undo(control, (struct game_state){GAME_PLAY, (uint32_t)play->by_key.key});
    }
    LIST_EACH(struct handle, emitter, &control->emitters.all, link) {
        if (emitter->owner == ABANDONED) {
            emitter->owner = 0;
            game_state_remove_emitter(control, emitter->name);
        }
    }
    for (enum game_state_kind kind = 0; kind < GAME_KIND_COUNT; kind++) {
        const struct owners *owners = &control->leases.owners[kind];
        for (uint32_t id = 0; id < owners->count; id++) {
            if (owners->by_id[id] == ABANDONED &&
                game_state_undo(control, (struct game_state){kind, id}))
                owners->by_id[id] = 0;
        }
    }
}

static void abandon_handles(const struct handles *handles, uint64_t owner)
{
    LIST_EACH(struct handle, handle, &handles->all, link) {
        if (handle->owner == owner)
            handle->owner = ABANDONED;
    }
}

/* Bundles go to the engine a little before their time, and cannot be called back from there. */
static void abandon_request(void *client, struct request *request)
{
    request->is_abandoned |= client_equals(&request->client, client);
}

void leases_end(struct control *control, struct member *member, uint64_t last_packet)
{
    uint64_t owner = client_hash(&member->client);
    member->lease = 0;
    schedule_forget(&control->schedule, &member->client, last_packet);
    outbox_each_unanswered(&control->outbox, abandon_request, &member->client);
    abandon_handles(&control->plays, owner);
    abandon_handles(&control->emitters, owner);
    for (enum game_state_kind kind = 0; kind < GAME_KIND_COUNT; kind++) {
        const struct owners *owners = &control->leases.owners[kind];
        for (uint32_t id = 0; id < owners->count; id++) {
            if (owners->by_id[id] == owner)
                owners->by_id[id] = ABANDONED;
        }
    }
    clear_up(control);
}

void leases_poll(struct control *control, int64_t now)
{
    LIST_EACH(struct member, member, &control->members.all, link) {
        if (member->lease == 0 || now - member->heard_at <= member->lease)
            continue;
        log_warning(
            "a client's lease has run out, so its plays end and its game's state is undone");
        long_replies_forget(control, &member->client);
        leases_end(control, member, control->packets);
    }
    if (control->leases.has_work)
        clear_up(control);
}
