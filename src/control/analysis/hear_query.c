#include "control/analysis/hear_query.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/macros.h"

void hear_query_free(struct hear_query *query)
{
    arena_free(&query->arena);
    query->zone_capacity = query->portal_capacity = query->heard_capacity = 0;
}

void hear_query_note_ended(struct hear_query *query, const struct registry *registry,
                           const struct report *report)
{
    struct ended_play_names *ended = &query->ended[query->next_ended++ % MAX_RECENTLY_ENDED];
    ended->key = report->play;
    snprintf(ended->play, sizeof ended->play, "%s", handles_name(&registry->plays, report->play));
    snprintf(ended->emitter, sizeof ended->emitter, "%s",
             handles_name(&registry->emitters, report->detail));
}

const struct ended_play_names *hear_query_find_ended(const struct hear_query *query, uint32_t key)
{
    for (uint32_t age = 1; age <= MAX_RECENTLY_ENDED; age++) {
        const struct ended_play_names *ended =
            &query->ended[(query->next_ended - age) % MAX_RECENTLY_ENDED];
        if (ended->key == key)
            return ended;
    }
    return NULL;
}

static bool make_room(struct hear_query *query, const struct model *model, uint32_t emissions)
{
    uint32_t zones = model->names[NAMES_ZONE].count, portals = model->names[NAMES_PORTAL].count;
    if (zones <= query->zone_capacity && portals <= query->portal_capacity &&
        emissions <= query->heard_capacity)
        return true;
    hear_query_free(query);
    jmp_buf exhausted;
    if (setjmp(exhausted))
        return false;
    query->arena.on_exhaustion = &exhausted;
    search_init(&query->search, &query->arena, model);
    query->portal_states = ARENA_NEW(&query->arena, struct portal_state, portals);
    query->heard = ARENA_NEW(&query->arena, struct heard_play, 2 * (size_t)emissions);
    query->arena.on_exhaustion = NULL;
    query->zone_capacity = zones;
    query->portal_capacity = portals;
    query->heard_capacity = 2 * emissions;
    return true;
}

static void set_portals(struct portal_state *portal_states, const struct model *model,
                        const struct snapshot *snapshot)
{
    for (uint32_t id = 0; id < model->names[NAMES_PORTAL].count; id++) {
        const struct portal_def *portal = model_definition(model, NAMES_PORTAL, id);
        if (portal)
            portal_states[id] = portal_state_at(
                portal, id < snapshot->portal_count ? snapshot->openings[id] : portal->open);
    }
}

static int loudest_first(const void *a, const void *b)
{
    const struct heard_play *one = a, *other = b;
    if (one->db != other->db)
        return one->db > other->db ? -1 : 1;
    return COMPARE(one->emission, other->emission);
}

bool hear_query_run(struct hear_query *query, const struct model *model,
                    const struct snapshot *snapshot, uint32_t *count)
{
    if (!make_room(query, model, snapshot->capacity))
        return false;
    set_portals(query->portal_states, model, snapshot);
    search_begin(&query->search, map_locate(model, snapshot->point));
    *count = 0;
    for (uint32_t first = 0, end = 0; first < snapshot->count; first = end) {
        struct heard_play best = {&snapshot->emissions[first], .db = -INFINITY};
        do {
            const struct emission *emission = &snapshot->emissions[end];
            struct hearing hearing =
                hear(&query->search, model, query->portal_states,
                     map_locate_named(model, emission->position, emission->zone));
            if (emission->loudness - hearing.loss > best.db)
                best =
                    (struct heard_play){best.emission, emission->loudness - hearing.loss, hearing};
        } while (++end < snapshot->count && snapshot->emissions[end].same_play);
        if (best.db > -INFINITY)
            query->heard[(*count)++] = best;
    }
    qsort(query->heard, *count, sizeof *query->heard, loudest_first);
    return true;
}
