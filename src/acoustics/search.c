#include "acoustics/search.h"

#include <string.h>

#include "base/macros.h"

enum { MOST_RIVALS = 4 };

/* To spread every entrance to every portal would take the square of their number, and the outside
 * may have thousands. Past this many trials in a zone, later entrances serve only sources within
 * it. */
enum { ZONE_TRIALS = 8192, LEAST_SPREAD = 8 };

/* Close calls are dear, so a search settles only so many steps' worth exactly: the nearest. */
enum { MOST_CARE = 8192, CARE_A_CROSSING = 5 };

#define MOST_TOLL 1e12f
#define DOOR_HEIGHT 2.5f /* metres, at most */
#define DOOR_WIDTH 1.5f

void search_init(struct route_search *search, struct arena *arena, const struct model *model)
{
    uint32_t sides = 2 * model->names[NAMES_PORTAL].count;
    uint32_t capacity = MIN(sides, 2 * MAX_PORTALS) * MOST_RIVALS + 1;
    *search = (struct route_search){
        .entrances = ARENA_NEW(arena, struct entrance, capacity),
        .sides = ARENA_NEW(arena, struct search_side, sides),
        .zones = ARENA_NEW(arena, struct search_zone, model->names[NAMES_ZONE].count),
    };
    heap_init(&search->frontier, arena, capacity);
}

void search_begin(struct route_search *search, struct map_position origin)
{
    struct entrance *start = &search->entrances[0];
    *start = (struct entrance){.before = origin.point,
                               .point = origin.point,
                               .cost_factor = 1,
                               .portal = NO_ID,
                               .zone = origin.zone,
                               .settled = true};
    search->origin = origin;
    search->generation++;
    search->used = 1;
    search->frontier.count = search->exit_count = search->next_portal = search->care = 0;
    search->spreading = start;
    search->zones[origin.zone] = (struct search_zone){search->generation, 1, start, start};
}

static bool beats(struct route_search *search, const struct model *model, const struct entrance *a,
                  const struct entrance *b)
{
    enum contest contest = entrance_seems_to_beat(a, b, model);
    if (contest != CONTEST_CLOSE || search->care >= MOST_CARE)
        return contest != CONTEST_LOST;
    search->care += CARE_A_CROSSING * (a->crossings + b->crossings);
    return entrance_beats(a, b, model);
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

/* A new place, or that of a rival which is worth less. NULL if the newcomer is worth least. */
static struct entrance *place_for(struct route_search *search, const struct model *model,
                                  const struct entrance *newcomer)
{
    struct search_side *side = side_of(search, model, newcomer->portal, newcomer->zone);
    struct entrance *beaten = NULL, *dearest = NULL;
    uint32_t count = 0;
    bool is_clearest = true;
    for (struct entrance *rival = side->first; rival; rival = rival->rival, count++) {
        if (beats(search, model, rival, newcomer))
            return NULL;
        is_clearest &= newcomer->cost_factor * ALIKE < rival->cost_factor;
        if (!rival->settled && beats(search, model, newcomer, rival))
            beaten = rival;
        if (!rival->settled && (!dearest || entrance_cost(rival) > entrance_cost(dearest)))
            dearest = rival;
    }
    if (beaten)
        return beaten;
    if (count == MOST_RIVALS)
        return dearest && (is_clearest || entrance_cost(newcomer) < entrance_cost(dearest))
                   ? dearest
                   : NULL;
    struct entrance *place = &search->entrances[search->used++];
    *place = (struct entrance){.rival = side->first};
    return side->first = place;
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
                       const struct portal_state *doors, const struct entrance *from, uint32_t id)
{
    const struct portal_def *portal = map_portal(model, id);
    uint32_t zone = portal_far_side(portal, from->zone);
    if (zone == search->origin.zone || (from->parent && zone == from->parent->zone))
        return;
    struct entrance newcomer = {
        .parent = from,
        .cost_factor = MIN(from->cost_factor * doors[id].cost_factor, MOST_TOLL),
        .portal = id,
        .zone = zone,
        .crossings = from->crossings + 1,
        .been_outside = from->been_outside || from->zone == OUTSIDE,
        .is_rough = from->is_rough || is_wide(model, &portal->box),
    };
    entrance_reach(from, model, box_nearest(&portal->box, from->point), &newcomer.before);
    newcomer.point = box_nearest(&portal->box, newcomer.before);
    newcomer.length_before = from->length_before + vec3_distance(from->before, newcomer.before);
    newcomer.length = newcomer.length_before + vec3_distance(newcomer.before, newcomer.point);

    struct entrance *place = place_for(search, model, &newcomer);
    if (!place)
        return;
    newcomer.entry = place->entry;
    newcomer.rival = place->rival;
    *place = newcomer;
    heap_put(&search->frontier, &place->entry, key_of(entrance_cost(place)));
}

static void note_exit(struct route_search *search, const struct model *model,
                      const struct entrance *entrance)
{
    struct search_side *side = side_of(search, model, entrance->portal, OUTSIDE);
    if (!side->is_exit && search->exit_count < MAX_OPENINGS)
        search->exits[search->exit_count++] = entrance;
    side->is_exit = true;
}

/* Returns the steps that it took. */
static uint32_t settle(struct route_search *search, const struct model *model,
                       struct entrance *entrance)
{
    struct search_zone *zone = &search->zones[entrance->zone];
    uint32_t most_spread =
        ZONE_TRIALS / map_zone(model, entrance->zone)->portal_count + LEAST_SPREAD;
    uint32_t compared = 0;
    heap_remove(&search->frontier, &entrance->entry);
    entrance->settled = true;
    if (entrance->zone == OUTSIDE && !entrance->been_outside)
        note_exit(search, model, entrance);
    if (zone->generation != search->generation)
        *zone = (struct search_zone){.generation = search->generation};
    for (const struct entrance *earlier = zone->first; earlier && compared < most_spread;
         earlier = earlier->next, compared++) {
        if (beats(search, model, earlier, entrance))
            return 1 + compared / 8;
    }

    *(zone->last ? &zone->last->next : &zone->first) = entrance;
    zone->last = entrance;
    if (zone->count++ < most_spread && entrance->crossings < MAX_CROSSINGS) {
        search->spreading = entrance;
        search->next_portal = 0;
    }
    return 1 + compared / 8;
}

/* Returns the steps that it took, apart from close calls. */
static uint32_t take_step(struct route_search *search, const struct model *model,
                          const struct portal_state *doors)
{
    const struct entrance *from = search->spreading;
    if (!from)
        return settle(search, model,
                      CONTAINER_OF(heap_first(&search->frontier), struct entrance, entry));
    const struct zone_def *zone = map_zone(model, from->zone);
    if (search->next_portal < zone->portal_count)
        try_portal(search, model, doors, from, zone->portals[search->next_portal++]);
    if (search->next_portal == zone->portal_count)
        search->spreading = NULL;
    return 1;
}

uint32_t search_advance(struct route_search *search, const struct model *model,
                        const struct portal_state *doors, uint32_t steps)
{
    uint32_t taken = 0;
    while (taken < steps && !search_is_done(search)) {
        uint32_t care = search->care;
        taken += take_step(search, model, doors);
        taken += search->care - care;
    }
    return taken;
}

float search_lower_bound(const struct route_search *search)
{
    if (search->spreading)
        return entrance_cost(search->spreading);
    const struct heap_entry *first = heap_first(&search->frontier);
    return first ? entrance_cost(CONTAINER_OF(first, const struct entrance, entry)) : INFINITY;
}
