/* Compares each event with what it was. Not for the audio thread. */
#include "engine/state.h"

/* Trees share branches, so each pair is compared only once. */
struct verdict {
    struct table_entry entry;
    const struct node_def *old;
    unsigned differences;
};

struct comparison {
    struct arena *arena;
    struct table verdicts;
    bool same_store; /* of submixes */
};

static bool same_envelope(const struct envelope *a, const struct envelope *b)
{
    if (!a || !b)
        return a == b;
    return a->attack == b->attack && a->hold == b->hold && a->decay == b->decay &&
           a->sustain == b->sustain;
}

static bool same_times(const struct node_def *old, const struct node_def *new)
{
    const struct timeline_def *a = &old->timeline, *b = &new->timeline;
    bool same = a->marker_count == b->marker_count && a->jump_count == b->jump_count &&
                a->sustain_count == b->sustain_count;
    for (uint32_t i = 0; same && i < new->child_count; i++)
        same = a->spans[i].at == b->spans[i].at && a->spans[i].end == b->spans[i].end;
    for (uint32_t i = 0; same && i < a->marker_count; i++)
        same = a->markers[i].at == b->markers[i].at;
    for (uint32_t i = 0; same && i < a->jump_count; i++)
        same = a->jumps[i].from == b->jumps[i].from && a->jumps[i].to == b->jumps[i].to;
    for (uint32_t i = 0; same && i < a->sustain_count; i++)
        same = a->sustains[i] == b->sustains[i];
    return same;
}

/* All that a running node has built its state on. */
static bool same_shape(const struct node_def *old, const struct node_def *new)
{
    if (old->kind != new->kind || old->child_count != new->child_count ||
        (old->passes == 1) != (new->passes == 1) ||
        (old->passes == PASSES_ENDLESS) != (new->passes == PASSES_ENDLESS) ||
        (old->during.count == 0) != (new->during.count == 0))
        return false;
    for (uint32_t i = 0; old->kind == NODE_TIMELINE && i < old->child_count; i++) {
        if (old->timeline.spans[i].synchronous != new->timeline.spans[i].synchronous)
            return false;
    }
    if (new->kind == NODE_SWITCH)
        return (old->switch_.on_change == CHANGE_NEXT_PLAY) ==
               (new->switch_.on_change == CHANGE_NEXT_PLAY);
    return new->kind != NODE_CLIP || old->clip.clip == new->clip.clip;
}

static unsigned compare_nodes(struct comparison *comparison, const struct node_def *old,
                              const struct node_def *new)
{
    if (!old || !new || old == new)
        return old == new ? 0 : DIFFERS_IN_SHAPE;
    if (!same_shape(old, new))
        return DIFFERS_IN_SHAPE;
    unsigned differences = same_envelope(old->envelope, new->envelope) ? 0 : DIFFERS_IN_PATH;
    if (new->child_count == 0)
        return differences;

    struct table_entry *known = table_find(&comparison->verdicts, (uintptr_t) new);
    for (; known; known = table_find_next(known)) {
        if (((struct verdict *)known)->old == old)
            return ((struct verdict *)known)->differences;
    }
    if (new->kind == NODE_TIMELINE && !same_times(old, new))
        differences |= DIFFERS_IN_TIME;
    for (uint32_t i = 0; i < new->child_count; i++)
        differences |= compare_nodes(comparison, old->children[i], new->children[i]);

    struct verdict *verdict = ARENA_NEW(comparison->arena, struct verdict, 1);
    *verdict = (struct verdict){.old = old, .differences = differences};
    table_add(&comparison->verdicts, &verdict->entry, (uintptr_t) new);
    return differences;
}

static bool same_actions(const struct event_def *old, const struct event_def *new)
{
    bool same = old->action_count == new->action_count;
    for (uint32_t i = 0; same && i < new->action_count; i++)
        same = old->actions[i].type == new->actions[i].type;
    return same;
}

static bool same_path(const struct comparison *comparison, const struct event_def *old,
                      const struct event_def *new)
{
    const struct channel_strip *a = &old->strip, *b = &new->strip;
    bool same = old->bus == new->bus && a->effect_count == b->effect_count &&
                a->send_count == b->send_count;
    for (uint32_t i = 0; same && i < a->effect_count; i++)
        same = comparison->same_store && a->effects[i].type == b->effects[i].type;
    for (uint32_t i = 0; same && i < a->send_count; i++)
        same = a->sends[i].bus == b->sends[i].bus && a->sends[i].level == b->sends[i].level;
    return same;
}

static unsigned compare_events(struct comparison *comparison, const struct event_def *old,
                               const struct event_def *new)
{
    if (!old || !new || !same_actions(old, new) || old->persistent != new->persistent ||
        old->multi_position != new->multi_position || (old->tempo.bpm > 0) != (new->tempo.bpm > 0))
        return DIFFERS_IN_SHAPE;
    bool same_tempo = old->tempo.bpm == new->tempo.bpm && old->tempo.offset == new->tempo.offset;
    return compare_nodes(comparison, old->root, new->root) |
           (same_path(comparison, old, new) ? 0 : DIFFERS_IN_PATH) |
           (same_tempo ? 0 : DIFFERS_IN_TIME);
}

static bool drops_name(const struct model *before, const struct model *model, enum name_space space)
{
    for (uint32_t id = 0; id < before->names[space].count; id++) {
        if (model_definition(before, space, id) && !model_definition(model, space, id))
            return true;
    }
    return false;
}

static bool drops_send_or_effect(const struct channel_strip *before,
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

static bool drops_live_names(const struct model *before, const struct model *model)
{
    static const enum name_space spaces[] = {NAMES_BUS, NAMES_VARIABLE, NAMES_MODULATOR, NAMES_MIX,
                                             NAMES_PORTAL};
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        if (drops_name(before, model, spaces[i]))
            return true;
    }
    for (uint32_t i = 0; i < before->bus_order.count; i++) {
        const struct bus_def *was = model_definition(before, NAMES_BUS, before->bus_order.ids[i]);
        const struct bus_def *bus = model_definition(model, NAMES_BUS, was->id);
        if (drops_send_or_effect(&was->strip, &bus->strip))
            return true;
    }
    return false;
}

void differences_find(struct understudy *version, const struct understudy *forerunner)
{
    const struct model *model = version->engine.model, *before = forerunner->engine.model;
    uint32_t count = model->names[NAMES_EVENT].count;
    struct comparison comparison = {.arena = &version->engine.arena,
                                    .same_store = version->submixes == forerunner->submixes};
    uint8_t *differences = ARENA_NEW(comparison.arena, uint8_t, count);
    table_init(&comparison.verdicts, comparison.arena, count + 1024);
    for (uint32_t id = 0; id < count; id++)
        differences[id] =
            (uint8_t)compare_events(&comparison, model_definition(before, NAMES_EVENT, id),
                                    model_definition(model, NAMES_EVENT, id));
    version->differences = differences;
    version->drops_live_names = drops_live_names(before, model);

    for (uint32_t id = 0; id < before->names[NAMES_VARIABLE].count; id++)
        version->variables_differ |=
            model_definition(model, NAMES_VARIABLE, id) && !variable_is_alike(id, before, model);
}
