#include "control/project/bank_states.h"

#include <stdlib.h>

struct loading_bank {
    struct list link;
    uint32_t id;
    uint32_t events_loaded; /* So many of the bank's events, from the first on, have their audio. */
};

void bank_states_init(struct bank_states *states, const struct project_versions *versions,
                      struct feedback *feedback)
{
    *states = (struct bank_states){versions, .feedback = feedback};
    list_init(&states->loading);
}

void bank_states_free(struct bank_states *states)
{
    LIST_EACH(struct loading_bank, bank, &states->loading, link)
        free(bank);
}

static const struct model *model_of(const struct bank_states *states)
{
    return states->versions->installed->model;
}

const char *bank_state_name(const struct bank_states *states, uint32_t bank)
{
    LIST_EACH(struct loading_bank, each, &states->loading, link) {
        if (each->id == bank)
            return "loading";
    }
    return model_has_loaded(model_of(states), bank) ? "loaded" : "unloaded";
}

static void announce(const struct bank_states *states, uint32_t bank)
{
    struct osc_argument arguments[] = {osc_text(model_name(model_of(states), NAMES_BANK, bank)),
                                       osc_text(bank_state_name(states, bank))};
    feedback_notify(states->feedback, NOTICE_BANK, arguments, COUNT_OF(arguments));
}

static void forget(struct loading_bank *bank)
{
    list_remove(&bank->link);
    free(bank);
}

static void begin_loading(struct bank_states *states, uint32_t id)
{
    struct loading_bank *bank = calloc(1, sizeof *bank);
    if (!bank) {
        announce(states, id); /* Its plays will wait for their audio instead. */
        return;
    }
    bank->id = id;
    list_append(&states->loading, &bank->link);
}

void bank_states_note_install(struct bank_states *states, const struct model *before)
{
    const struct model *model = model_of(states);
    LIST_EACH(struct loading_bank, bank, &states->loading, link) {
        if (!model_shares_mixing(before, model))
            bank->events_loaded = 0;
    }
    for (uint32_t id = 0; id < model->names[NAMES_BANK].count; id++) {
        if (model_has_loaded(before, id) && !model_has_loaded(model, id))
            announce(states, id);
        else if (model_has_loaded(model, id) && !model_has_loaded(before, id))
            begin_loading(states, id);
    }
    bank_states_poll(states);
}

static bool has_loaded(const struct bank_states *states, struct loading_bank *bank)
{
    const struct bank_def *def = model_definition(model_of(states), NAMES_BANK, bank->id);
    for (; bank->events_loaded < def->event_count; bank->events_loaded++) {
        const struct event_def *event =
            model_event_in(model_of(states), bank->id, def->events[bank->events_loaded]);
        if (!streamer_has_loaded(states->versions->audio.streamer, event->audio))
            return false;
    }
    return true;
}

void bank_states_poll(struct bank_states *states)
{
    LIST_EACH(struct loading_bank, bank, &states->loading, link) {
        uint32_t id = bank->id;
        if (!model_has_loaded(model_of(states), id)) {
            forget(bank);
        } else if (has_loaded(states, bank)) {
            forget(bank);
            announce(states, id);
        }
    }
}
