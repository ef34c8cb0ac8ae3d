#include "engine/scene/listeners.h"

#define SHORTEST_VECTOR 1e-12f
/* Forward and up count as parallel if the sine of their angle is less than this. */
#define LEAST_SINE 1e-4f

bool normalize(struct vec3 vector, struct vec3 *unit)
{
    float length = vec3_length(vector);
    if (length < SHORTEST_VECTOR)
        return false;
    *unit = vec3_scale(vector, 1 / length);
    return true;
}

static void orient(const struct listeners *listeners, struct listener *listener)
{
    struct vec3 forward, up;
    if (!normalize(listener->vectors[VECTOR_FORWARD], &forward) ||
        !normalize(listener->vectors[VECTOR_UP], &up))
        return;
    struct vec3 side = vec3_cross(up, forward);
    if (vec3_length(side) < LEAST_SINE)
        return;
    normalize(side, &side);
    listener->forward = forward;
    listener->up = vec3_cross(forward, side);
    listener->right = listeners->is_right_handed ? vec3_scale(side, -1) : side;
}

static void find_active(struct listeners *listeners)
{
    listeners->active_count = 0;
    for (uint32_t number = 0; number < MAX_LISTENERS; number++) {
        if (listeners->all[number].exists && listeners->all[number].weight > 0)
            listeners->active[listeners->active_count++] = (uint8_t)number;
    }
    listeners->moved += LONGEST_MOVEMENT;
}

static void replace_default(struct vec3 *vector, struct vec3 old, struct vec3 new)
{
    if (vec3_equals(*vector, old))
        *vector = new;
}

void listeners_set_axes(struct listeners *listeners, enum axes axes)
{
    static const struct vec3 forwards[] = {
        [AXES_UNITY] = {0, 0, 1}, [AXES_GODOT] = {0, 0, -1}, [AXES_UNREAL] = {1, 0, 0}};
    struct vec3 up = axes == AXES_UNREAL ? (struct vec3){0, 0, 1} : (struct vec3){0, 1, 0};
    listeners->is_right_handed = axes == AXES_GODOT;
    for (uint32_t number = 0; number < MAX_LISTENERS; number++) {
        struct listener *listener = &listeners->all[number];
        replace_default(&listener->vectors[VECTOR_FORWARD], listeners->world_forward,
                        forwards[axes]);
        replace_default(&listener->vectors[VECTOR_UP], listeners->world_up, up);
        orient(listeners, listener);
    }
    listeners->world_forward = forwards[axes];
    listeners->world_up = up;
    find_active(listeners);
}

void listeners_init(struct listeners *listeners, struct change_log *changes, enum axes axes)
{
    listeners->changes = changes;
    listeners_set_axes(listeners, axes);
    listener_prepare_change(listeners, 0);
    listeners->is_default = true;
}

void listener_prepare_change(struct listeners *listeners, uint32_t number)
{
    struct listener *listener = &listeners->all[number];
    note_change(listeners->changes, CHANGED_LISTENER);
    if (listeners->is_default)
        listeners->all[0].exists = listeners->is_default = false;
    if (listener->exists)
        return;
    *listener = (struct listener){.exists = true, .weight = 1, .zone = NO_ID};
    listener->vectors[VECTOR_FORWARD] = listeners->world_forward;
    listener->vectors[VECTOR_UP] = listeners->world_up;
    orient(listeners, listener);
    find_active(listeners);
}

void listener_remove(struct listeners *listeners, uint32_t number)
{
    listeners->all[number].exists = false;
    find_active(listeners);
    for (uint32_t other = 0; other < MAX_LISTENERS; other++) {
        if (listeners->all[other].exists)
            return;
    }
    listener_prepare_change(listeners, 0);
    listeners->is_default = true;
}

void listener_set_vector(struct listeners *listeners, uint32_t number, enum vector which,
                         struct vec3 vector)
{
    struct listener *listener = &listeners->all[number];
    if (which == VECTOR_POSITION)
        listeners->moved +=
            fminf(vec3_length(vec3_sub(vector, listener->vectors[which])), LONGEST_MOVEMENT);
    listener->vectors[which] = vector;
    if (which == VECTOR_FORWARD || which == VECTOR_UP)
        orient(listeners, listener);
}

void listener_set_weight(struct listeners *listeners, uint32_t number, float weight)
{
    bool changes = listeners->all[number].weight != weight;
    listeners->all[number].weight = weight;
    if (changes)
        find_active(listeners);
}

void listener_set_zone(struct listeners *listeners, uint32_t number, uint32_t zone)
{
    if (listeners->all[number].zone != zone)
        listeners->moved += LONGEST_MOVEMENT;
    listeners->all[number].zone = zone;
}

void listener_set_ear(struct listeners *listeners, uint32_t number, struct ear ear)
{
    listeners->all[number].ear = ear;
    note_change(listeners->changes, CHANGED_ROUTES);
}
