/* What a model says of its mixer values: their numbers, names, units and ranges. */
#pragma once

#include "load/schema/field.h"
#include "model/mixer_value.h"
#include "model/model.h"

/* The names are borrowed from the model. */
struct mixer_value_def {
    float number;
    const char *owner;          /* This names the bus, mix, modulator or event. */
    const char *member;         /* This names the send, effect or stage, or is NULL. */
    const char *member_address; /* A stage may go by another name in an address. */
    uint32_t effect_index;
    struct field field;          /* The type is FIELD_NUMBER, FIELD_FLAG or FIELD_WORD. */
    const struct kind *kind;     /* This is NULL except for the value of a stage. */
    const struct node_def *root; /* This is NULL except for the fader of an event. */
};

/* Returns false if the model has no such value. */
bool mixer_value_find(const struct model *model, struct mixer_value value,
                      struct mixer_value_def *def);

/* Visits every mixer value, even those of banks that are not loaded. */
typedef void mixer_value_visitor(void *context, struct mixer_value value, float number);
void mixer_values_each(const struct model *model, mixer_value_visitor *visit, void *context);

/* Returns a count that the model's mixer values cannot exceed, apart from those of events. */
size_t mixer_values_bound(const struct model *model);

/* Orders two structs that each begin with a struct mixer_value, for qsort() and bsearch(). */
int mixer_value_compare(const void *first, const void *second);
