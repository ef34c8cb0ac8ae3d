#include "engine/reload/differences.h"

#include "engine/kinds/kinds.h"

/* Trees share branches, so each pair is compared only once. */
struct compared_pair {
    struct table_entry entry;
    const struct node_def *old;
    unsigned differences;
};

struct compared_event {
    struct table_entry entry;
    unsigned differences;
};

struct comparison {
    struct arena *arena;
    const struct model *before;
    struct model_differences *result;
    struct table pairs;
};

static bool same_envelope(const struct envelope *a, const struct envelope *b)
{
    if (!a || !b)
        return a == b;
    return a->attack.seconds == b->attack.seconds && a->hold.seconds == b->hold.seconds &&
           a->decay.seconds == b->decay.seconds && a->sustain == b->sustain;
}

/* The shape is all that a running node has built its state on. */
static bool same_shape(const struct node_def *old, const struct node_def *new)
{
    if (old->kind != new->kind || old->child_count != new->child_count ||
        (old->passes == 1) != (new->passes == 1) ||
        (old->passes == PASSES_ENDLESS) != (new->passes == PASSES_ENDLESS) ||
        (old->during.count == 0) != (new->during.count == 0))
        return false;
    const struct node_type *type = node_types.of_kind[new->kind];
    return !type->has_same_shape || type->has_same_shape(old, new);
}

static unsigned compare_nodes(struct comparison *comparison, const struct node_def *old,
                              const struct node_def *new)
{
    if (!old || !new || old == new)
        return old == new ? 0 : DIFFERS_IN_SHAPE;
    if (!same_shape(old, new))
        return DIFFERS_IN_SHAPE;
    unsigned differences = same_envelope(old->envelope, new->envelope) ? 0 : DIFFERS_IN_SIGNAL_PATH;
    if (new->child_count == 0)
        return differences;

    struct table_entry *known = table_find(&comparison->pairs, (uintptr_t) new);
    for (; known; known = table_find_next(known)) {
        if (((struct compared_pair *)known)->old == old)
            return ((struct compared_pair *)known)->differences;
    }
    const struct node_type *type = node_types.of_kind[new->kind];
    if (type->has_same_times && !type->has_same_times(old, new))
        differences |= DIFFERS_IN_TIME;
    for (uint32_t i = 0; i < new->child_count; i++)
        differences |= compare_nodes(comparison, old->children[i], new->children[i]);

    struct compared_pair *pair = ARENA_NEW(comparison->arena, struct compared_pair, 1);
    *pair = (struct compared_pair){.old = old, .differences = differences};
    table_add(&comparison->pairs, &pair->entry, (uintptr_t) new);
    return differences;
}

static bool same_actions(const struct event_def *old, const struct event_def *new)
{
    bool same = old->action_count == new->action_count;
    for (uint32_t i = 0; same && i < new->action_count; i++)
        same = old->actions[i].type == new->actions[i].type;
    return same;
}

static bool same_signal_path(const struct comparison *comparison, const struct event_def *old,
                             const struct event_def *new)
{
    const struct channel_strip *a = &old->strip, *b = &new->strip;
    bool same = old->bus == new->bus && a->effect_count == b->effect_count &&
                a->send_count == b->send_count;
    for (uint32_t i = 0; same && i < a->effect_count; i++)
        same = comparison->result->same_submix_pool && a->effects[i].type == b->effects[i].type;
    for (uint32_t i = 0; same && i < a->send_count; i++)
        same = a->sends[i].bus == b->sends[i].bus && a->sends[i].level == b->sends[i].level;
    return same;
}

static unsigned compare_events(struct comparison *comparison, const struct event_def *old,
                               const struct event_def *new)
{
    if (!same_actions(old, new) || old->persistent != new->persistent ||
        old->multi_position != new->multi_position ||
        (old->scatters && event_is_positional(old) != event_is_positional(new)) ||
        !old->tempo != !new->tempo || old->has_score != new->has_score)
        return DIFFERS_IN_SHAPE;
    return compare_nodes(comparison, old->root, new->root) |
           (same_signal_path(comparison, old, new) ? 0 : DIFFERS_IN_SIGNAL_PATH) |
           (tempo_equals(old->tempo, new->tempo) ? 0 : DIFFERS_IN_TIME);
}

static bool removes_name_in(const struct model *before, const struct model *model,
                            enum name_space space)
{
    for (uint32_t id = 0; id < before->names[space].count; id++) {
        if (model_definition(before, space, id) && !model_definition(model, space, id))
            return true;
    }
    return false;
}

static bool removes_send_or_effect(const struct channel_strip *before,
                                   const struct channel_strip *strip)
{
    for (uint32_t i = 0; i < before->send_count; i++) {
        if (channel_strip_find_send(strip, before->sends[i].bus) == NO_ID)
            return true;
    }
    for (uint32_t i = 0; i < before->effect_count; i++) {
        if (channel_strip_find_effect(strip, &before->effects[i]) == NO_ID)
            return true;
    }
    return false;
}

static bool removes_names(const struct model *before, const struct model *model)
{
    static const enum name_space spaces[] = {NAMES_BUS, NAMES_VARIABLE, NAMES_MODULATOR, NAMES_MIX,
                                             NAMES_PORTAL};
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        if (removes_name_in(before, model, spaces[i]))
            return true;
    }
    for (uint32_t i = 0; i < before->bus_order.count; i++) {
        const struct bus_def *was = model_definition(before, NAMES_BUS, before->bus_order.ids[i]);
        const struct bus_def *bus = model_definition(model, NAMES_BUS, was->id);
        if (removes_send_or_effect(&was->strip, &bus->strip))
            return true;
    }
    return false;
}

static void count_event(void *count, const struct event_def *event)
{
    (void)event;
    ++*(uint32_t *)count;
}

static void compare_with_predecessor(void *context, const struct event_def *event)
{
    struct comparison *comparison = context;
    const struct event_def *old = model_event_in(comparison->before, event->bank, event->id);
    if (!old || old == event)
        return;
    struct compared_event *compared = ARENA_NEW(comparison->arena, struct compared_event, 1);
    compared->differences = compare_events(comparison, old, event);
    table_add(&comparison->result->events, &compared->entry, (uintptr_t)event);
}

unsigned differences_of_event(const struct model_differences *differences,
                              const struct event_def *old, const struct event_def *new)
{
    if (old == new)
        return old->strip.effect_count > 0 && !differences->same_submix_pool
                   ? DIFFERS_IN_SIGNAL_PATH
                   : 0;
    const struct table_entry *entry = table_find(&differences->events, (uintptr_t) new);
    return entry ? ((const struct compared_event *)entry)->differences : DIFFERS_IN_SHAPE;
}

struct model_differences *differences_find(struct arena *arena, const struct live_version *old,
                                           const struct live_version *new)
{
    const struct model *before = old->model, *model = new->model;
    struct model_differences *differences = ARENA_NEW(arena, struct model_differences, 1);
    struct comparison comparison = {arena, before, .result = differences};
    uint32_t count = 0;
    model_each_added_event(before, model, count_event, &count);
    table_init(&differences->events, arena, count);
    table_init(&comparison.pairs, arena, 2 * count + 64);
    differences->same_submix_pool = old->submixes == new->submixes;
    model_each_added_event(before, model, compare_with_predecessor, &comparison);
    differences->removes_names = removes_names(before, model);
    for (uint32_t id = 0; id < before->names[NAMES_VARIABLE].count; id++)
        differences->variables_differ |=
            model_definition(model, NAMES_VARIABLE, id) && !variable_matches(id, before, model);
    return differences;
}
