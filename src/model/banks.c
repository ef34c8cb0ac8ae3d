#include "model/banks.h"

#include <stdio.h>

#include "base/macros.h"

/* A copy of a model while its banks are being changed. */
struct draft {
    struct model *model;
    struct bank_fault *fault;
    bool has_changed, changes_map, is_refused;
};

static uint32_t highest_rank(const struct model *model)
{
    uint32_t highest = model_bank_rank(model, MAIN_PROJECT);
    for (uint32_t bank = 0; bank < model->rank_count; bank++)
        highest = MAX(highest, model->bank_ranks[bank]);
    return highest;
}

static uint32_t count_in_force(const struct model *model, const struct bank_def *def)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < def->event_count; i++)
        count += model_event(model, def->events[i]) != NULL;
    return count;
}

static void set_rank(struct draft *draft, uint32_t bank, uint32_t rank)
{
    struct model *model = draft->model;
    const struct bank_def *def = model_definition(model, NAMES_BANK, bank);
    if (rank == model->bank_ranks[bank])
        return;
    if (def->fault) {
        draft->is_refused = true;
        draft->fault->bank = bank;
        snprintf(draft->fault->text, sizeof draft->fault->text, "%s", def->fault);
        return;
    }
    draft->has_changed = true;
    draft->changes_map |= def->has_map && (rank > 0) != model_has_loaded(model, bank);
    model->event_count -= count_in_force(model, def);
    model->bank_ranks[bank] = rank;
    model->event_count += count_in_force(model, def);
}

static const struct model *finish(struct draft *draft, const struct model *original)
{
    if (!draft->model)
        *draft->fault = (struct bank_fault){MAIN_PROJECT, .text = "out of memory"};
    bool is_good = draft->model && !draft->is_refused &&
                   (!draft->changes_map || map_build(draft->model, draft->fault));
    if (is_good && draft->has_changed)
        return draft->model;
    model_release(draft->model);
    return is_good ? model_retain(original) : NULL;
}

const struct model *banks_set_loaded(const struct model *model, uint32_t bank, bool is_loaded,
                                     struct bank_fault *fault)
{
    struct draft draft = {model_copy(model), .fault = fault};
    if (draft.model && is_loaded != model_has_loaded(model, bank))
        set_rank(&draft, bank, is_loaded ? highest_rank(model) + 1 : 0);
    return finish(&draft, model);
}

const struct model *banks_inherit(const struct model *model, const struct model *running,
                                  struct bank_fault *fault)
{
    struct draft draft = {model_copy(model), .fault = fault};
    uint32_t first_new =
        1 + (running ? highest_rank(running) : model_bank_rank(model, MAIN_PROJECT));
    for (uint32_t bank = 0; draft.model && bank < draft.model->rank_count; bank++) {
        const struct bank_def *def = model_definition(model, NAMES_BANK, bank);
        const struct bank_def *old = running ? model_definition(running, NAMES_BANK, bank) : NULL;
        if (!def)
            continue;
        uint32_t rank = old ? model_bank_rank(running, bank) : 0;
        bool is_newly_marked = def->is_loaded_at_start && !(old && old->is_loaded_at_start);
        set_rank(&draft, bank, rank == 0 && is_newly_marked ? first_new + def->order : rank);
    }
    return finish(&draft, model);
}
