#include "control/mixing/saved_values.h"

#include <stdlib.h>

#include "control/mixing/change_list.h"
#include "link/model_version.h"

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
    *saved = (struct saved_values){merged, used};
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
    struct saved_value *found =
        bsearch(&value, saved->values, saved->count, sizeof *found, mixer_value_compare);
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
                        struct mixer_change change, bool is_at_once, int64_t frame)
{
    const struct control_hooks *hooks = &reply->dispatcher->host->hooks;
    struct change_description description;
    change_describe(reply->dispatcher, model, &change, &description);
    struct osc_argument arguments[] = {description.project, osc_float(0)};
    hooks->capture(hooks->context, frame,
                   &(struct osc_message){description.address, arguments, 1 + is_at_once});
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
        if (!mixer_value_find(model, each->value, &def))
            continue;
        each->needs_set |= each->is_saved && is_set_by(reply, each->value, def.number);
        if (!each->needs_set || !change_is_addressable(model, each->value))
            continue;
        /* After a /reset, a stage has its value at once. */
        capture_set(reply, model, (struct mixer_change){each->value, .project = def.number},
                    is_reset && def.kind, frame);
        each->needs_set = false;
    }
}
