#include "acoustics/search.h"

#include <string.h>

#include "acoustics/crossing.h"
#include "base/macros.h"

enum { MOST_RIVALS = 4 };

/* To spread every arrival to every portal would take the square of their number, and the outside may
 * have thousands. Past this many trials in a zone, later arrivals serve only sources within it. */
enum { ZONE_TRIALS = 8192, LEAST_SPREAD = 8 };

#define MOST_TOLL 1e12f
#define ALIKE 1.0005f

void search_init(struct search *search, struct arena *arena, const struct model *model)
{
    uint32_t sides = 2 * model->names[NAMES_PORTAL].count;
    uint32_t capacity = MIN(sides, 2 * MAX_PORTALS) * MOST_RIVALS + 1;
    *search = (struct search){
        .arrivals = ARENA_NEW(arena, struct arrival, capacity),
        .sides = ARENA_NEW(arena, struct search_side, sides),
        .zones = ARENA_NEW(arena, struct search_zone, model->names[NAMES_ZONE].count),
    };
    heap_init(&search->frontier, arena, capacity);
}

void search_begin(struct search *search, struct spot origin)
{
    struct arrival *start = &search->arrivals[0];
    *start = (struct arrival){.before = origin.point,
                              .point = origin.point,
                              .toll = 1,
                              .portal = NO_ID,
                              .zone = origin.zone,
                              .settled = true};
    search->origin = origin;
    search->round++;
    search->used = 1;
    search->frontier.count = search->exit_count = search->next_portal = 0;
    search->spreading = start;
    search->zones[origin.zone] = (struct search_zone){search->round, 1, start, start};
}

float arrival_reach(const struct arrival *arrival, const struct model *model, struct vec3 point,
                    struct vec3 *crossing)
{
    *crossing = arrival->parent ? crossing_between(&map_portal(model, arrival->portal)->box,
                                                   arrival->before, point)
                                : arrival->point;
    return arrival->length_before + vec3_distance(arrival->before, *crossing) +
           vec3_distance(*crossing, point);
}

/* Whether `a` is as good as `b` wherever `b` may go on to. */
static bool beats(const struct arrival *a, const struct arrival *b)
{
    return a->toll <= b->toll * ALIKE &&
           (a->length + vec3_distance(a->point, b->point)) * a->toll <= arrival_cost(b) * ALIKE;
}

static struct search_side *side_of(struct search *search, const struct model *model,
                                   uint32_t portal, uint32_t zone)
{
    struct search_side *side =
        &search->sides[2 * portal + (map_portal(model, portal)->zones[1] == zone)];
    if (side->round != search->round)
        *side = (struct search_side){.round = search->round};
    return side;
}

/* A new place, or that of a rival which is worth less. NULL if the newcomer is worth least. */
static struct arrival *place_for(struct search *search, struct search_side *side,
                                 const struct arrival *newcomer)
{
    struct arrival *beaten = NULL, *dearest = NULL;
    uint32_t count = 0;
    bool is_clearest = true;
    for (struct arrival *rival = side->first; rival; rival = rival->rival, count++) {
        if (beats(rival, newcomer))
            return NULL;
        is_clearest &= newcomer->toll * ALIKE < rival->toll;
        if (!rival->settled && beats(newcomer, rival))
            beaten = rival;
        if (!rival->settled && (!dearest || arrival_cost(rival) > arrival_cost(dearest)))
            dearest = rival;
    }
    if (beaten)
        return beaten;
    if (count == MOST_RIVALS)
        return dearest && (is_clearest || arrival_cost(newcomer) < arrival_cost(dearest)) ? dearest
                                                                                          : NULL;
    struct arrival *place = &search->arrivals[search->used++];
    *place = (struct arrival){.rival = side->first};
    return side->first = place;
}

/* Floats that are not negative are in the order of their bits. */
static int64_t key_of(float cost)
{
    int32_t bits = 0;
    memcpy(&bits, &cost, sizeof bits);
    return bits;
}

static void try_portal(struct search *search, const struct model *model, const struct door *doors,
                       const struct arrival *from, uint32_t id)
{
    const struct portal_def *portal = map_portal(model, id);
    uint32_t zone = portal_far_side(portal, from->zone);
    if (zone == search->origin.zone || (from->parent && zone == from->parent->zone))
        return;
    struct arrival newcomer = {
        .parent = from,
        .toll = MIN(from->toll * doors[id].toll, MOST_TOLL),
        .portal = id,
        .zone = zone,
        .crossings = from->crossings + 1,
        .been_outside = from->been_outside || from->zone == OUTSIDE,
    };
    arrival_reach(from, model, box_nearest(&portal->box, from->point), &newcomer.before);
    newcomer.point = box_nearest(&portal->box, newcomer.before);
    newcomer.length_before = from->length_before + vec3_distance(from->before, newcomer.before);
    newcomer.length = newcomer.length_before + vec3_distance(newcomer.before, newcomer.point);

    struct arrival *place = place_for(search, side_of(search, model, id, zone), &newcomer);
    if (!place)
        return;
    newcomer.entry = place->entry;
    newcomer.rival = place->rival;
    *place = newcomer;
    heap_put(&search->frontier, &place->entry, key_of(arrival_cost(place)));
}

static void note_exit(struct search *search, const struct model *model,
                      const struct arrival *arrival)
{
    struct search_side *side = side_of(search, model, arrival->portal, OUTSIDE);
    if (!side->is_exit && search->exit_count < MAX_OPENINGS)
        search->exits[search->exit_count++] = arrival;
    side->is_exit = true;
}

/* Returns the steps that it took. */
static uint32_t settle(struct search *search, const struct model *model, struct arrival *arrival)
{
    struct search_zone *zone = &search->zones[arrival->zone];
    uint32_t most_spread = ZONE_TRIALS / map_zone(model, arrival->zone)->portal_count + LEAST_SPREAD;
    uint32_t compared = 0;
    heap_remove(&search->frontier, &arrival->entry);
    arrival->settled = true;
    if (arrival->zone == OUTSIDE && !arrival->been_outside)
        note_exit(search, model, arrival);
    if (zone->round != search->round)
        *zone = (struct search_zone){.round = search->round};
    for (const struct arrival *earlier = zone->first; earlier && compared < most_spread;
         earlier = earlier->next, compared++) {
        if (beats(earlier, arrival))
            return 1 + compared / 8;
    }

    *(zone->last ? &zone->last->next : &zone->first) = arrival;
    zone->last = arrival;
    if (zone->count++ < most_spread && arrival->crossings < MAX_CROSSINGS) {
        search->spreading = arrival;
        search->next_portal = 0;
    }
    return 1 + compared / 8;
}

uint32_t search_advance(struct search *search, const struct model *model, const struct door *doors,
                        uint32_t steps)
{
    uint32_t taken = 0;
    while (taken < steps && !search_is_done(search)) {
        const struct arrival *from = search->spreading;
        if (!from) {
            taken += settle(search, model,
                            CONTAINER_OF(heap_first(&search->frontier), struct arrival, entry));
            continue;
        }
        const struct zone_def *zone = map_zone(model, from->zone);
        for (; search->next_portal < zone->portal_count && taken < steps; taken++)
            try_portal(search, model, doors, from, zone->portals[search->next_portal++]);
        if (search->next_portal == zone->portal_count)
            search->spreading = NULL;
    }
    return taken;
}

float search_horizon(const struct search *search)
{
    if (search->spreading)
        return arrival_cost(search->spreading);
    const struct heap_entry *first = heap_first(&search->frontier);
    return first ? arrival_cost(CONTAINER_OF(first, const struct arrival, entry)) : INFINITY;
}
