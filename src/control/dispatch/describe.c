#include "control/dispatch/describe.h"

struct description describe(const struct call *call)
{
    struct call trial = *call;
    call_take_row(&trial);
    const struct address *row = trial.row;
    const struct value_type *type = row->type;
    struct description description = {
        .types = row->form == FORM_TRIGGER ? "I" : type->types,
        .is_writable = row->form != FORM_QUERY,
        .is_redundant = type->is_alias,
    };
    /* A trigger has no arguments to get wrong, so reading it tells whether it can act here. */
    if (row->form == FORM_TRIGGER && type->read)
        description.is_redundant = !type->read(&trial);
    if (row->range) {
        description.unit = row->range->unit;
        description_set_range(&description, row->range->min, row->range->max);
    }
    if (type->describe)
        type->describe(&trial, &description);
    description.is_readable = address_has_value(row) && description.types;
    return description;
}

const char *description_choice(const struct description *description, const struct model *model,
                               uint32_t index)
{
    return description->words ? description->words[index]
                              : model_name(model, NAMES_LABEL, description->labels[index]);
}
