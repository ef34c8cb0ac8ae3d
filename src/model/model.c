#include "model/model.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

static bool add_name(struct model *model, enum name_space space, const char *name)
{
    return names_intern(&model->names[space], &model->storage->arena, name) != NO_ID;
}

static bool inherit_names(struct model *model, const struct model *previous)
{
    for (enum name_space space = 0; space < NAME_SPACE_COUNT; space++) {
        const struct names *names = &previous->names[space];
        if (!names_reserve(&model->names[space], &model->storage->arena, names->count))
            return false;
        for (uint32_t id = 0; id < names->count; id++) {
            if (!add_name(model, space, names->texts[id]))
                return false;
        }
    }
    return true;
}

_Static_assert(MASTER_BUS == 0 && OUTSIDE == 0 && MAIN_PROJECT == 0, "these are named first");

struct model *model_create(const struct model *previous)
{
    struct model *model = calloc(1, sizeof *model);
    if (!model)
        return NULL;
    atomic_init(&model->references, 1);
    model->storage = storage_create(NULL);
    if (model->storage && add_name(model, NAMES_BUS, "master") &&
        add_name(model, NAMES_ZONE, "outside") && add_name(model, NAMES_BANK, "") &&
        (!previous || inherit_names(model, previous)))
        return model;
    model_release(model);
    return NULL;
}

struct model *model_copy(const struct model *model)
{
    uint32_t banks = model->names[NAMES_BANK].count;
    struct model *copy = calloc(1, sizeof *copy + banks * sizeof *copy->bank_ranks);
    if (!copy)
        return NULL;
    /* Other threads may be changing the count of references, which comes first. */
    size_t start = offsetof(struct model, storage), end = offsetof(struct model, bank_ranks);
    memcpy((char *)copy + start, (const char *)model + start,
           end - start + model->rank_count * sizeof *model->bank_ranks);
    atomic_init(&copy->references, 1);
    copy->rank_count = banks;
    storage_retain(copy->storage);
    storage_retain(copy->map_storage);
    return copy;
}

struct model *model_extend(const struct model *model)
{
    struct model *copy = model_copy(model);
    struct storage *storage = copy ? storage_create(copy->storage) : NULL;
    if (!storage) {
        model_release(copy);
        return NULL;
    }
    storage_release(copy->storage);
    copy->storage = storage;
    return copy;
}

const struct model *model_retain(const struct model *model)
{
    atomic_fetch_add(&((struct model *)model)->references, 1);
    return model;
}

void model_release(const struct model *model)
{
    struct model *own = (struct model *)model;
    if (!own || atomic_fetch_sub(&own->references, 1) > 1)
        return;
    storage_release(own->storage);
    storage_release(own->map_storage);
    free(own);
}

uint32_t model_count(const struct model *model, enum name_space space)
{
    if (space == NAMES_EVENT)
        return model->event_count;
    uint32_t count = 0;
    for (uint32_t id = 0; id < model->names[space].count; id++)
        count += model_definition(model, space, id) != NULL;
    return count;
}

/* Events */

const struct event_def *model_event(const struct model *model, uint32_t id)
{
    const struct event_def *latest = NULL;
    uint32_t highest = 0;
    for (const struct namesakes *each = model_namesakes(model, id); each; each = each->next) {
        uint32_t rank = model_bank_rank(model, each->event->bank);
        if (rank > highest) {
            latest = each->event;
            highest = rank;
        }
    }
    return latest;
}

const struct event_def *model_event_in(const struct model *model, uint32_t bank, uint32_t id)
{
    for (const struct namesakes *each = model_namesakes(model, id); each; each = each->next) {
        if (each->event->bank == bank)
            return each->event;
    }
    return NULL;
}

static const struct namesakes *prepend(struct model *model, const struct event_def *event,
                                       const struct namesakes *list)
{
    struct namesakes *first = ARENA_NEW(&model->storage->arena, struct namesakes, 1);
    *first = (struct namesakes){event, list};
    return first;
}

void model_set_event(struct model *model, uint32_t bank, uint32_t id, const struct event_def *event)
{
    const struct namesakes *list = model_namesakes(model, id);
    if (model_event_in(model, bank, id)) {
        const struct namesakes *old = list;
        for (list = NULL; old; old = old->next)
            list = old->event->bank == bank ? list : prepend(model, old->event, list);
    }
    model->event_count -= model_event(model, id) != NULL;
    shared_array_set(&model->events, &model->storage->arena, id,
                     event ? prepend(model, event, list) : list);
    model->event_count += model_event(model, id) != NULL;
}

static bool shares_chunk(const struct model *from, const struct model *to, uint32_t id)
{
    return from && shared_array_chunk(&from->events, id) == shared_array_chunk(&to->events, id);
}

static void visit_if_added(const struct model *from, const struct model *to, uint32_t id,
                           event_visitor *visit, void *context)
{
    for (const struct namesakes *each = model_namesakes(to, id); each; each = each->next) {
        uint32_t bank = each->event->bank;
        bool was_loaded =
            from && model_has_loaded(from, bank) && model_event_in(from, bank, id) == each->event;
        if (model_has_loaded(to, bank) && !was_loaded)
            visit(context, each->event);
    }
}

void model_each_added_event(const struct model *from, const struct model *to, event_visitor *visit,
                            void *context)
{
    bool is_same_array = from && from->events.chunks == to->events.chunks;
    uint32_t count = is_same_array ? 0 : to->names[NAMES_EVENT].count;
    for (uint32_t first = 0; first < count; first += SHARED_ARRAY_CHUNK) {
        for (uint32_t i = 0; i < SHARED_ARRAY_CHUNK && !shares_chunk(from, to, first); i++)
            visit_if_added(from, to, first + i, visit, context);
    }
    for (uint32_t bank = MAIN_PROJECT + 1; from && bank < to->rank_count; bank++) {
        if (!model_has_loaded(to, bank) || model_has_loaded(from, bank))
            continue;
        const struct bank_def *def = model_definition(to, NAMES_BANK, bank);
        for (uint32_t i = 0; i < def->event_count; i++) {
            if (shares_chunk(from, to, def->events[i]))
                visit(context, model_event_in(to, bank, def->events[i]));
        }
    }
}

bool model_may_have_lost_event(const struct model *model, const char *name, size_t length)
{
    for (uint32_t i = 0; i < model->family_count; i++) {
        const struct family_prefix *family = &model->families[i];
        size_t prefix = strlen(family->text);
        if (model_has_loaded(model, family->bank) && prefix < length &&
            memcmp(name, family->text, prefix) == 0)
            return true;
    }
    return false;
}
