#include "acoustics/search.h"

#include <string.h>

#include "base/macros.h"

enum { MAX_NODES_PER_SIDE = 4 };

/* To expand every node to every portal would take the square of their number, and the outside may
 * have thousands. Past this many trials in a zone, later nodes serve only the sources within it. */
enum { ZONE_TRIALS = 8192, MIN_EXPANDED = 8 };

/* Deciding dominance exactly is costly, so a search does it only for its first, nearest nodes. */
enum { MAX_EXACT_STEPS = 8192, EXACT_STEPS_PER_CROSSING = 5 };

#define MAX_COST_FACTOR 1e12f
/* A portal that is larger than a door, in metres, makes estimates rough. */
#define DOOR_HEIGHT 2.5f
#define DOOR_WIDTH 1.5f

void search_init(struct route_search *search, struct arena *arena, const struct model *model)
{
    uint32_t sides = 2 * model->names[NAMES_PORTAL].count;
    uint32_t capacity = MIN(sides, 2 * MAX_PORTALS) * MAX_NODES_PER_SIDE + 1;
    *search = (struct route_search){
        .nodes = ARENA_NEW(arena, struct search_node, capacity),
        .sides = ARENA_NEW(arena, struct search_side, sides),
        .zones = ARENA_NEW(arena, struct search_zone, model->names[NAMES_ZONE].count),
    };
    heap_init(&search->frontier, arena, capacity);
}

void search_begin(struct route_search *search, struct map_position origin)
{
    struct search_node *start = &search->nodes[0];
    *start = (struct search_node){.before = origin.point,
                                  .point = origin.point,
                                  .cost_factor = 1,
                                  .portal = NO_ID,
                                  .zone = origin.zone,
                                  .settled = true};
    search->origin = origin;
    search->generation++;
    search->used = 1;
    search->frontier.count = search->exit_count = search->next_portal = search->exact_steps = 0;
    search->expanding = start;
    search->zones[origin.zone] = (struct search_zone){search->generation, 1, start, start};
}

static bool dominates(struct route_search *search, const struct model *model,
                      const struct search_node *a, const struct search_node *b)
{
    enum dominance dominance = search_node_estimate_dominance(a, b, model);
    if (dominance != DOMINANCE_UNSURE || search->exact_steps >= MAX_EXACT_STEPS)
        return dominance != DOMINANCE_NO;
    search->exact_steps += EXACT_STEPS_PER_CROSSING * (a->crossings + b->crossings);
    return search_node_dominates(a, b, model);
}

static struct search_side *side_of(struct route_search *search, const struct model *model,
                                   uint32_t portal, uint32_t zone)
{
    struct search_side *side =
        &search->sides[2 * portal + (map_portal(model, portal)->zones[1] == zone)];
    if (side->generation != search->generation)
        *side = (struct search_side){.generation = search->generation};
    return side;
}

/* Returns a new slot, or that of a worse node. Returns NULL if the candidate is the worst. */
static struct search_node *slot_for(struct route_search *search, const struct model *model,
                                    const struct search_node *candidate)
{
    struct search_side *side = side_of(search, model, candidate->portal, candidate->zone);
    struct search_node *dominated = NULL, *costliest = NULL;
    uint32_t count = 0;
    bool is_clearest = true;
    for (struct search_node *other = side->first; other; other = other->next_at_portal, count++) {
        if (dominates(search, model, other, candidate))
            return NULL;
        is_clearest &= candidate->cost_factor * EQUAL_RATIO < other->cost_factor;
        if (!other->settled && dominates(search, model, candidate, other))
            dominated = other;
        if (!other->settled &&
            (!costliest || search_node_cost(other) > search_node_cost(costliest)))
            costliest = other;
    }
    if (dominated)
        return dominated;
    if (count == MAX_NODES_PER_SIDE)
        return costliest &&
                       (is_clearest || search_node_cost(candidate) < search_node_cost(costliest))
                   ? costliest
                   : NULL;
    struct search_node *slot = &search->nodes[search->used++];
    *slot = (struct search_node){.next_at_portal = side->first};
    return side->first = slot;
}

/* Floats that are not negative are in the order of their bits. */
static int64_t key_of(float cost)
{
    int32_t bits = 0;
    memcpy(&bits, &cost, sizeof bits);
    return bits;
}

static bool is_wide(const struct model *model, const struct box *box)
{
    struct vec3 size =
        vec3_scale(vec3_sub(box->high, box->low), 1 / model->settings.units_per_meter);
    return MAX(size.x, MAX(size.y, size.z)) > DOOR_HEIGHT ||
           (size.x > DOOR_WIDTH) + (size.y > DOOR_WIDTH) + (size.z > DOOR_WIDTH) > 1;
}

static void try_portal(struct route_search *search, const struct model *model,
                       const struct portal_state *portal_states, const struct search_node *from,
                       uint32_t id)
{
    const struct portal_def *portal = map_portal(model, id);
    uint32_t zone = portal_far_side(portal, from->zone);
    if (zone == search->origin.zone || (from->parent && zone == from->parent->zone))
        return;
    struct search_node candidate = {
        .parent = from,
        .cost_factor = MIN(from->cost_factor * portal_states[id].cost_factor, MAX_COST_FACTOR),
        .portal = id,
        .zone = zone,
        .crossings = from->crossings + 1,
        .been_outside = from->been_outside || from->zone == OUTSIDE,
        .is_rough = from->is_rough || is_wide(model, &portal->box.local),
    };
    search_node_distance(from, model, turned_box_nearest(&portal->box, from->point),
                         &candidate.before);
    candidate.point = turned_box_nearest(&portal->box, candidate.before);
    candidate.length_before = from->length_before + vec3_distance(from->before, candidate.before);
    candidate.length = candidate.length_before + vec3_distance(candidate.before, candidate.point);

    struct search_node *slot = slot_for(search, model, &candidate);
    if (!slot)
        return;
    candidate.entry = slot->entry;
    candidate.next_at_portal = slot->next_at_portal;
    *slot = candidate;
    heap_put(&search->frontier, &slot->entry, key_of(search_node_cost(slot)));
}

static void note_exit(struct route_search *search, const struct model *model,
                      const struct search_node *node)
{
    struct search_side *side = side_of(search, model, node->portal, OUTSIDE);
    if (!side->is_exit && search->exit_count < MAX_OPENINGS)
        search->exits[search->exit_count++] = node;
    side->is_exit = true;
}

/* Returns the steps that it took. */
static uint32_t settle(struct route_search *search, const struct model *model,
                       struct search_node *node)
{
    struct search_zone *zone = &search->zones[node->zone];
    uint32_t max_expanded = ZONE_TRIALS / map_zone(model, node->zone)->portal_count + MIN_EXPANDED;
    uint32_t compared = 0;
    heap_remove(&search->frontier, &node->entry);
    node->settled = true;
    if (node->zone == OUTSIDE && !node->been_outside)
        note_exit(search, model, node);
    if (zone->generation != search->generation)
        *zone = (struct search_zone){.generation = search->generation};
    for (const struct search_node *earlier = zone->first; earlier && compared < max_expanded;
         earlier = earlier->next, compared++) {
        if (dominates(search, model, earlier, node))
            return 1 + compared / 8;
    }

    *(zone->last ? &zone->last->next : &zone->first) = node;
    zone->last = node;
    if (zone->count++ < max_expanded && node->crossings < MAX_CROSSINGS) {
        search->expanding = node;
        search->next_portal = 0;
    }
    return 1 + compared / 8;
}

/* Returns the steps that it took, apart from `exact_steps`. */
static uint32_t take_step(struct route_search *search, const struct model *model,
                          const struct portal_state *portal_states)
{
    const struct search_node *from = search->expanding;
    if (!from)
        return settle(search, model,
                      CONTAINER_OF(heap_first(&search->frontier), struct search_node, entry));
    const struct zone_def *zone = map_zone(model, from->zone);
    if (search->next_portal < zone->portal_count)
        try_portal(search, model, portal_states, from, zone->portals[search->next_portal++]);
    if (search->next_portal == zone->portal_count)
        search->expanding = NULL;
    return 1;
}

uint32_t search_advance(struct route_search *search, const struct model *model,
                        const struct portal_state *portal_states, uint32_t steps)
{
    uint32_t taken = 0;
    while (taken < steps && !search_is_done(search)) {
        uint32_t exact_steps = search->exact_steps;
        taken += take_step(search, model, portal_states);
        taken += search->exact_steps - exact_steps;
    }
    return taken;
}

float search_lower_bound(const struct route_search *search)
{
    if (search->expanding)
        return search_node_cost(search->expanding);
    const struct heap_entry *first = heap_first(&search->frontier);
    return first ? search_node_cost(CONTAINER_OF(first, const struct search_node, entry))
                 : INFINITY;
}
