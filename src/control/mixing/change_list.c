#include "control/mixing/change_list.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "link/listing.h"

/* A listing has this much spare room, for a reload that comes before its query. */
enum { SPARE_CHANGES = 256 };

/* Hidden events and those of unloaded banks have faders too. */
static size_t definitions_of_events_bound(const struct model *model)
{
    size_t count = model->event_count;
    for (uint32_t id = 0; id < model->names[NAMES_BANK].count; id++) {
        const struct bank_def *bank = model_definition(model, NAMES_BANK, id);
        count += bank ? bank->event_count : 0;
    }
    return count;
}

bool change_list_prepare_query(struct dispatcher *dispatcher, const struct client *client,
                               struct command *command)
{
    const struct model *model = dispatcher->registry->model;
    size_t faders =
        MIN(MODULATED_COUNT * definitions_of_events_bound(model), (size_t)MAX_EVENT_FADERS);
    size_t capacity = mixer_values_bound(model) + faders + SPARE_CHANGES;
    size_t size = sizeof(struct change_listing) + capacity * sizeof(struct mixer_change);
    size_t charge = size / sizeof(struct voice_record);
    struct change_listing *listing =
        listing_budget_allocate(&dispatcher->queue->listings, client, size, charge);
    if (!listing)
        return false;
    listing->capacity = (uint32_t)capacity;
    command->operation = OP_LIST_CHANGES;
    command->access = ACCESS_GET;
    command->changes = listing;
    return true;
}

bool change_list_take(struct change_list *list, const struct reply *reply)
{
    const struct change_listing *listing = reply->command->changes;
    change_list_clear(list);
    list->changes = calloc(listing->count + 1, sizeof *list->changes);
    if (!list->changes) {
        reply_error(reply, ERROR_LIMIT, "the daemon is out of memory");
        return false;
    }
    memcpy(list->changes, listing->changes, listing->count * sizeof *list->changes);
    list->count = listing->count;
    list->model = model_retain(reply->model);
    return true;
}

void change_list_clear(struct change_list *list)
{
    model_release(list->model);
    free(list->changes);
    *list = (struct change_list){0};
}

/* The rows of one kind differ in their `which`. */
static const struct address *row_of(const struct dispatcher *dispatcher, struct mixer_value value)
{
    const struct address *found = NULL;
    for (size_t i = 0; i < dispatcher->row_count; i++) {
        const struct address *row = &dispatcher->rows[i];
        if (row->mixer_kind == value.kind && (!found || row->which == value.which))
            found = row;
    }
    assert(found);
    return found;
}

bool change_is_addressable(const struct model *model, struct mixer_value value)
{
    const struct event_def *event =
        value.kind == MIXER_EVENT ? model_event(model, value.owner) : NULL;
    return value.kind != MIXER_EVENT || (event && event->bank == value.member);
}

/* The slots of a shape take the owner, any member and any setting, in that order. */
static void fill_shape(char address[OSC_MAX_ADDRESS + 1], const char *shape,
                       const struct mixer_value_def *def)
{
    const char *names[] = {def->owner, def->member ? def->member_address : def->field.key,
                           def->field.key};
    size_t used = 0;
    for (size_t i = 0; i < COUNT_OF(names) && strchr(shape, '<'); i++) {
        used += (size_t)snprintf(address + used, OSC_MAX_ADDRESS + 1 - used, "%.*s%.127s",
                                 (int)strcspn(shape, "<"), shape, names[i]);
        shape = strchr(shape, '>') + 1;
    }
    snprintf(address + used, OSC_MAX_ADDRESS + 1 - used, "%s", shape);
}

static struct osc_argument argument_of(const struct field *field, float number)
{
    return field->type == FIELD_WORD   ? osc_text(field->words[(int)number])
           : field->type == FIELD_FLAG ? osc_int(number)
                                       : osc_float(number);
}

void change_describe(const struct dispatcher *dispatcher, const struct model *model,
                     const struct mixer_change *change, struct change_description *description)
{
    struct mixer_value_def def;
    mixer_value_find(model, change->value, &def);
    description->row = row_of(dispatcher, change->value);
    fill_shape(description->address, description->row->shape, &def);
    description->project = argument_of(&def.field, change->project);
    description->live = argument_of(&def.field, change->live);
}
