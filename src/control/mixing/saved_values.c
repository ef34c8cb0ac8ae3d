#include "control/mixing/saved_values.h"

#include <stdlib.h>

#include "control/mixing/change_list.h"
#include "link/model_version.h"

void saved_values_add(struct saved_values *saved, const struct save *save)
{
    struct mixer_value *merged = calloc((size_t)saved->count + save->count + 1, sizeof *merged);
    uint32_t count = 0;
    if (!merged)
        return;
    for (uint32_t old = 0, new = 0; old < saved->count || new < save->count;) {
        int order = old == saved->count ? 1
                    : new == save->count
                        ? -1
                        : mixer_value_compare(&saved->values[old], &save->changes[new]);
        if (order <= 0)
            merged[count++] = saved->values[old++];
        else if (!save->refusals[new])
            merged[count++] = save->changes[new].value;
        new += order >= 0;
    }
    free(saved->values);
    *saved = (struct saved_values){merged, count};
}

void saved_values_free(struct saved_values *saved)
{
    free(saved->values);
}

static bool has_address(const struct model *model, struct mixer_value value)
{
    const struct event_def *event =
        value.kind == MIXER_EVENT ? model_event(model, value.owner) : NULL;
    return value.kind != MIXER_EVENT || (event && event->bank == value.member);
}

void saved_values_capture_reset(const struct saved_values *saved, const struct reply *reply,
                                int64_t frame)
{
    const struct command *command = reply->command;
    const struct control_hooks *hooks = &reply->dispatcher->host->hooks;
    bool resets_all = command->operation == OP_INSTALL && command->which == INSTALL_RESET;
    if (!resets_all && command->operation != OP_RESET_MIX)
        return;
    const struct model *model = resets_all ? command->version->model : reply->model;
    for (uint32_t i = 0; i < saved->count; i++) {
        struct mixer_value value = saved->values[i];
        struct mixer_value_def def;
        struct change_description description;
        bool is_reset =
            resets_all || (value.kind == MIXER_STAGE && value.owner == command->subject);
        if (!is_reset || !has_address(model, value) || !mixer_value_find(model, value, &def))
            continue;
        change_describe(reply->dispatcher, model,
                        &(struct mixer_change){value, .project = def.number}, &description);
        /* After a /reset, a stage has its value at once. */
        struct osc_argument arguments[] = {description.project, osc_float(0)};
        hooks->capture(
            hooks->context, frame,
            &(struct osc_message){description.address, arguments, resets_all && def.kind ? 2 : 1});
    }
}
