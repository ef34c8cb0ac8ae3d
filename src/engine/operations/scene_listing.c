/* Answers /scene with plain numbers. */
#include "link/scene_listing.h"

#include "engine/operations/handler.h"
#include "engine/playback/transport.h"
#include "engine/plays/play_route.h"
#include "engine/rooms/portals.h"
#include "engine/update/virtualization.h"

/* Returns false, and counts the item as omitted, if there is no room. */
static bool add_item(struct scene_listing *listing, struct scene_item item,
                     const struct vec3 *points)
{
    if (listing->count == listing->capacity ||
        item.point_count > listing->point_capacity - listing->point_count) {
        listing->omitted++;
        return false;
    }
    item.first_point = listing->point_count;
    for (uint32_t i = 0; i < item.point_count; i++)
        listing->points[listing->point_count++] = points[i];
    listing->items[listing->count++] = item;
    return true;
}

/* The answers overwrite the questions, but never one that has yet to be read. */
static void add_emitters(struct scene_listing *listing, const struct emitters *emitters)
{
    uint32_t found = 0;
    for (uint32_t i = 0; i < listing->asked_emitters; i++) {
        const struct emitter *emitter = emitters->by_handle[listing->items[i].id];
        found += emitter != NULL;
        if (emitter && emitter->position_count > 0)
            add_item(listing,
                     (struct scene_item){SCENE_EMITTER, emitter->handle,
                                         .point_count = emitter->position_count,
                                         .facing = emitter->facing},
                     emitter->positions);
    }
    listing->omitted += emitters->count - found;
}

static void add_portals(struct scene_listing *listing, const struct rooms *rooms)
{
    uint32_t count = map_has_zones(rooms->model) ? rooms->model->names[NAMES_PORTAL].count : 0;
    for (uint32_t id = 0; id < count; id++) {
        if (!model_definition(rooms->model, NAMES_PORTAL, id))
            continue;
        float open = (float)rooms->map->portals.motions[id].open.to;
        add_item(listing, (struct scene_item){SCENE_PORTAL, id, .open = open}, NULL);
    }
}

/* Sounds */

struct sound_walk {
    struct scene_listing *listing;
    uint32_t sounds, virtual_routes;
};

/* One part of a play, and what its clips are doing. */
struct part_state {
    struct play_part part;
    bool has_clips, is_real;
};

static enum sound_origin origin_of(const struct play *play, struct play_part part)
{
    struct pose pose = play_pose(play);
    return play->event->environmental  ? ORIGIN_OUTDOORS
           : part.point                ? ORIGIN_SCATTER
           : pose.position_count == 0  ? ORIGIN_NONE
           : play->source.has_position ? ORIGIN_PLAY
           : pose.is_line              ? ORIGIN_LINE
                                       : ORIGIN_EMITTER;
}

/* This finds no route, so of several positions it gives the one that was last chosen. */
static struct vec3 last_position(const struct play *play, struct play_part part)
{
    struct pose pose = play_pose(play);
    const struct position_choice *choice = &play->source.choice;
    return part.point                                   ? part.point->position
           : pose.position_count > 1 && choice->is_made ? choice->current.from.position
                                                        : pose_position(pose, part.copy);
}

static void add_sound(struct sound_walk *walk, struct play *play, struct part_state state)
{
    enum sound_origin origin = origin_of(play, state.part);
    bool has_position = origin != ORIGIN_NONE && origin != ORIGIN_OUTDOORS;
    if (origin == ORIGIN_NONE && !play->event->scatters)
        return;
    if (walk->sounds == MAX_SCENE_SOUNDS) {
        walk->listing->omitted++;
        return;
    }
    bool has_route = state.has_clips && origin != ORIGIN_NONE;
    bool is_routed = has_route && (state.is_real || walk->virtual_routes++ < MAX_VIRTUAL_ROUTES);
    struct vec3 points[MAX_ROUTE_POINTS];
    uint32_t count = is_routed ? play_route(play, state.part, points) : 0;
    if (count == 0 && has_position)
        points[count++] = last_position(play, state.part);
    if (count == 0 && origin == ORIGIN_OUTDOORS)
        return;
    struct scene_item item = {
        SCENE_SOUND, play_key(play), .point_count = count,
        .sound = {play->event->id, play_emitter_handle(play), origin, state.is_real}};
    walk->sounds++;
    if (add_item(walk->listing, item, points))
        walk->listing->unrouted += has_route && !is_routed;
}

static struct play_part placed_part(const struct node *node)
{
    struct play_part part = node_part(node);
    if (node->play->event->multi_position != MULTI_POSITION_DECORRELATED)
        part.copy = 0;
    return part;
}

/* The clips of a scattered child or of a further copy follow each other in the tree. Those of the
 * play's own place may lie on both sides of them. */
static void add_play(struct sound_walk *walk, struct play *play)
{
    struct part_state own = {0}, other = {0};
    NODE_EACH(node, play->top) {
        if (!node_is_sounding(node))
            continue;
        play->world->budget.walk_cost += VISIT_COST;
        struct play_part part = placed_part(node);
        struct part_state *state = part.point || part.copy > 0 ? &other : &own;
        if (state->has_clips &&
            (part.point != state->part.point || part.copy != state->part.copy)) {
            add_sound(walk, play, *state);
            state->is_real = false;
        }
        *state = (struct part_state){part, true, state->is_real || clip_state(node) == STATE_REAL};
    }
    if (other.has_clips)
        add_sound(walk, play, other);
    add_sound(walk, play, own);
}

static enum outcome list_scene(struct command_context *context, struct command *command,
                               struct target *target)
{
    (void)target;
    struct world *world = context->world;
    struct sound_walk walk = {.listing = command->scene};
    plays_apply_grants(ranking_end_frame(&context->plays->ranking));
    add_emitters(walk.listing, &world->space.emitters);
    add_portals(walk.listing, &world->space.rooms);
    LIST_EACH(struct play, play, &context->plays->all, among_all) {
        if (play->event->spatial || play->event->environmental)
            add_play(&walk, play);
    }
    world->budget.walk_cost += walk.listing->asked_emitters + context->plays->pool.used +
                               (uint64_t)walk.listing->count * VISIT_COST;
    return OUTCOME_DONE;
}

const struct handler scene_handler = {.run = list_scene, .recheck = needs_no_recheck};
