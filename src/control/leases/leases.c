#include "control/leases/leases.h"

#include <stdlib.h>

#include "control/leases/game_state.h"
#include "os/log.h"

/* This owner marks state that is to be undone. No client has it, as client_hash() is odd. */
enum { ABANDONED = 2 };

void leases_free(struct leases *leases)
{
    for (enum game_state_kind kind = 0; kind < GAME_KIND_COUNT; kind++) {
        free(leases->owners[kind].by_id);
        leases->owners[kind] = (struct owners){0};
    }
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

static void own_handle(struct leases *leases, const struct handles *handles, uint32_t key,
                       uint64_t owner)
{
    struct handle *handle = handles_with_key(handles, key);
    if (handle)
        handle->owner = owner;
    leases->has_work |= owner == ABANDONED;
}

static void own(struct leases *leases, struct game_state state, uint64_t owner)
{
    struct owners *owners = &leases->owners[state.kind];
    if (state.kind == GAME_PLAY) {
        own_handle(leases, &leases->dispatcher->registry->plays, state.id, owner);
    } else if (state.kind != GAME_NOTHING && make_room(owners, state.id)) {
        owners->by_id[state.id] = owner;
        leases->has_work |= owner == ABANDONED;
    }
}

/* A game that has started again takes over its earlier emitters by using them. A client with no
 * lease, such as a control surface, does not. */
static bool claims_emitter(const struct reply *reply)
{
    const struct command *command = reply->command;
    if (command->emitter == NO_ID || command->from_pattern || command->made_emitter)
        return command->made_emitter;
    const struct client_session *session = session_find(reply->dispatcher->sessions, reply->client);
    return session && session->lease > 0;
}

void leases_note_install(struct leases *leases, bool is_reset)
{
    if (is_reset)
        leases_free(leases);
    leases->has_work = !is_reset; /* A reload may bring back the name of abandoned state. */
}

void leases_note_command(struct leases *leases, const struct reply *reply)
{
    const struct command *command = reply->command;
    const struct request *request = reply->request;
    if (request->requester != REQUESTER_CLIENT)
        return;
    bool claims = claims_emitter(reply);
    if (!claims && request->game_state.kind == GAME_NOTHING)
        return;
    uint64_t owner = request->is_abandoned ? ABANDONED : client_hash(reply->client);
    bool deactivates = command_traits(command)->zero_deactivates && command->number == 0;
    own(leases, request->game_state, deactivates ? 0 : owner);
    if (claims)
        own_handle(leases, &leases->dispatcher->registry->emitters, command->emitter, owner);
}

static uint64_t owner_of(const struct leases *leases, uint32_t play)
{
    const struct handle *handle = handles_with_key(&leases->dispatcher->registry->plays, play);
    return handle ? handle->owner : 0;
}

void leases_note_report(struct leases *leases, const struct report *report)
{
    if (report->type == REPORT_POSTED)
        own(leases, (struct game_state){GAME_PLAY, report->play}, owner_of(leases, report->detail));
    else if (report->type == REPORT_MIX && report->play != NO_ID)
        own(leases, (struct game_state){GAME_MIX, report->detail}, owner_of(leases, report->play));
    else if (report->type == REPORT_VARIABLE && report->emitter == NO_ID)
        own(leases, (struct game_state){GAME_VARIABLE, report->detail},
            owner_of(leases, report->play));
}

/* Undoing */

/* A set that is on its way will act before the undoing does, and must survive it. */
static void own_in_advance(void *leases, struct request *request)
{
    if (request->requester == REQUESTER_CLIENT && request->frame == AT_ONCE &&
        !request->is_abandoned)
        own(leases, request->game_state, client_hash(&request->client));
}

/* A play stays abandoned, so that whatever its actions still do is too. */
static void undo_abandoned(struct leases *leases)
{
    command_queue_each_unanswered(leases->dispatcher->queue, own_in_advance, leases);
    leases->has_work = false;
    LIST_EACH(struct handle, play, &leases->dispatcher->registry->plays.all, link) {
        if (play->owner == ABANDONED)
            game_state_undo(leases->dispatcher,
                            (struct game_state){GAME_PLAY, (uint32_t)play->by_key.key});
    }
    LIST_EACH(struct handle, emitter, &leases->dispatcher->registry->emitters.all, link) {
        if (emitter->owner == ABANDONED) {
            emitter->owner = 0;
            game_state_remove_emitter(leases->dispatcher, emitter->name);
        }
    }
    for (enum game_state_kind kind = 0; kind < GAME_KIND_COUNT; kind++) {
        const struct owners *owners = &leases->owners[kind];
        for (uint32_t id = 0; id < owners->count; id++) {
            if (owners->by_id[id] == ABANDONED &&
                game_state_undo(leases->dispatcher, (struct game_state){kind, id}))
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

void leases_end(struct leases *leases, struct client_session *session, uint64_t last_packet)
{
    uint64_t owner = client_hash(&session->client);
    session->lease = 0;
    schedule_forget(leases->schedule, &session->client, last_packet);
    command_queue_each_unanswered(leases->dispatcher->queue, abandon_request, &session->client);
    abandon_handles(&leases->dispatcher->registry->plays, owner);
    abandon_handles(&leases->dispatcher->registry->emitters, owner);
    for (enum game_state_kind kind = 0; kind < GAME_KIND_COUNT; kind++) {
        const struct owners *owners = &leases->owners[kind];
        for (uint32_t id = 0; id < owners->count; id++) {
            if (owners->by_id[id] == owner)
                owners->by_id[id] = ABANDONED;
        }
    }
    undo_abandoned(leases);
}

void leases_poll(struct leases *leases, int64_t now)
{
    LIST_EACH(struct client_session, session, &leases->dispatcher->sessions->open, link) {
        if (session->lease == 0 || now - session->last_packet_at <= session->lease)
            continue;
        log_warning(
            "a client's lease has run out, so its plays end and its game's state is undone");
        long_replies_forget(leases->long_replies, &session->client);
        leases_end(leases, session, leases->dispatcher->sessions->packets);
    }
    if (leases->has_work)
        undo_abandoned(leases);
}
