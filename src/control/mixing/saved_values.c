#include "control/mixing/saved_values.h"

#include <stdlib.h>

#include "control/mixing/change_list.h"
#include "link/model_version.h"

static struct saved_value *find(const struct saved_values *saved, struct mixer_value value)
{
    return bsearch(&value, saved->values, saved->count, sizeof *saved->values, mixer_value_compare);
}

/* An edit that repeats a saved number leaves the live value alone. In the render it changes the
 * project's number, and so the live value too, which the capture must therefore know. */
static void ask_for_moves(void *context, int64_t frame)
{
    struct saved_values *saved = context;
    struct request request = {
        .row = &saved->listing_row, .requester = REQUESTER_RELOAD, .frame = frame};
    struct command command = {.play = NO_ID, .emitter = NO_ID};
    if (saved->count > 0 && change_list_prepare_query(saved->dispatcher, &request.client, &command))
        command_queue_add(saved->dispatcher->queue, &command, request, request.row->shape,
                          (struct attachment){0});
}

static void take_moves(const struct reply *reply)
{
    const struct saved_values *saved =
        CONTAINER_OF(reply->request->row, struct saved_values, listing_row);
    const struct change_listing *listing = reply->command->changes;
    for (uint32_t i = 0; i < listing->count; i++) {
        struct saved_value *found = find(saved, listing->changes[i].value);
        if (found && found->is_saved) {
            found->has_moved = true;
            found->move = listing->changes[i];
        }
    }
}

void saved_values_init(struct saved_values *saved, struct reloads *reloads)
{
    static const struct value_type type = {.answer = take_moves};
    *saved = (struct saved_values){reloads->dispatcher,
                                   .listing_row = {"/changes", FORM_ACTION, .type = &type}};
    reloads->before_edit = ask_for_moves;
    reloads->context = saved;
}

/* The changes are sorted. `refusals` is NULL unless they are a save's. */
static void merge(struct saved_values *saved, const struct mixer_change *changes, uint32_t count,
                  const char *const *refusals)
{
    struct saved_value *merged = calloc((size_t)saved->count + count + 1, sizeof *merged);
    uint32_t used = 0;
    if (!merged)
        return;
    for (uint32_t old = 0, new = 0; old < saved->count || new < count; used++) {
        int order = old == saved->count ? 1
                    : new == count      ? -1
                                        : mixer_value_compare(&saved->values[old], &changes[new]);
        if (order <= 0)
            merged[used] = saved->values[old++];
        if (order < 0)
            continue;
        merged[used].value = changes[new].value;
        merged[used].is_saved |= refusals && !refusals[new];
        new ++;
    }
    free(saved->values);
    saved->values = merged;
    saved->count = used;
}

void saved_values_add(struct saved_values *saved, const struct save *save)
{
    merge(saved, save->changes, save->count, save->refusals);
}

void saved_values_add_reverted(struct saved_values *saved, struct mixer_change *changes,
                               uint32_t count)
{
    qsort(changes, count, sizeof *changes, mixer_value_compare);
    merge(saved, changes, count, NULL);
}

void saved_values_free(struct saved_values *saved)
{
    free(saved->values);
}

static void note_reverted_fader(struct saved_values *saved, const struct command *command)
{
    struct mixer_value value = {command->id, command->subject, MIXER_EVENT,
                                .which = command->which};
    struct saved_value *found = find(saved, value);
    if (found)
        found->needs_set = true;
}

/* Returns whether the command has put the value at `number`, which is the project's after it. */
static bool is_set_by(const struct reply *reply, struct mixer_value value, float number)
{
    const struct command *command = reply->command;
    struct mixer_value_def before;
    if (command->operation == OP_RESET_MIX)
        return value.kind == MIXER_STAGE && value.owner == command->subject;
    return command->which == INSTALL_RESET ||
           (command->which == INSTALL_EDIT && mixer_value_find(reply->model, value, &before) &&
            before.number != number);
}

static void capture_set(const struct reply *reply, const struct model *model,
                        struct mixer_value value, float number, double seconds, int64_t frame)
{
    const struct control_hooks *hooks = &reply->dispatcher->host->hooks;
    struct change_description description;
    change_describe(reply->dispatcher, model, &(struct mixer_change){value, .live = number},
                    &description);
    struct osc_argument arguments[] = {description.live, osc_float(seconds)};
    hooks->capture(hooks->context, frame,
                   &(struct osc_message){description.address, arguments, 1 + (seconds >= 0)});
}

static void capture_move(const struct reply *reply, const struct model *model,
                         const struct mixer_change *move, bool is_stage, int64_t frame)
{
    if (move->seconds_left == 0) {
        capture_set(reply, model, move->value, move->live, is_stage ? 0 : NO_SECONDS, frame);
        return;
    }
    capture_set(reply, model, move->value, move->reached, 0, frame);
    capture_set(reply, model, move->value, move->live, move->seconds_left, frame);
}

void saved_values_capture(struct saved_values *saved, const struct reply *reply, int64_t frame)
{
    const struct command *command = reply->command;
    if (saved->count == 0 || command->outcome != OUTCOME_DONE)
        return;
    if (command->operation == OP_REVERT_FADER)
        note_reverted_fader(saved, command);
    bool installs =
        command->operation == OP_INSTALL || (command->operation == OP_BANK && command->version);
    if (!installs && command->operation != OP_RESET_MIX)
        return;
    const struct model *model = installs ? command->version->model : reply->model;
    bool is_reset = installs && command->which == INSTALL_RESET;
    for (struct saved_value *each = saved->values; each < saved->values + saved->count; each++) {
        struct mixer_value_def def;
        bool has_moved = each->has_moved;
        each->has_moved = false;
        if (!mixer_value_find(model, each->value, &def))
            continue;
        each->needs_set |= each->is_saved && is_set_by(reply, each->value, def.number);
        if (!change_is_addressable(model, each->value))
            continue;
        /* After a /reset, a stage has its value at once. */
        if (each->needs_set)
            capture_set(reply, model, each->value, def.number,
                        is_reset && def.kind ? 0 : NO_SECONDS, frame);
        else if (has_moved)
            capture_move(reply, model, &each->move, def.kind != NULL, frame);
        each->needs_set = false;
    }
}
