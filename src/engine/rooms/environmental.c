#include "engine/rooms/environmental.h"

#include "engine/rooms/exits.h"

_Static_assert((int)MAX_OPENINGS <= MAX_PAN_LOBES, "each opening has a lobe");

static const struct pan_lobes one_lobe = {1, {{.share = 1}}};
static const struct panning all_round = {.is_spatial = true, .spread = 1, .lobes = &one_lobe};

void environmental_init(struct environmental_sources *sources, struct arena *arena,
                        struct rooms *rooms, uint32_t capacity)
{
    sources->rooms = rooms;
    pool_init(&sources->pool, arena, capacity, sizeof(struct environmental_source));
    list_init(&sources->all);
}

void environmental_drop(struct environmental_sources *sources, struct source *source)
{
    if (!source->environmental)
        return;
    list_remove(&source->environmental->link);
    pool_give(&sources->pool, source->environmental);
    source->environmental = NULL;
}

/* Slewing */

/* How far each kind of value may move in this update, and whether all have reached their targets.
 */
struct slew_limits {
    float db, distance, share, direction;
    bool has_arrived;
};

static void slew_value(struct slew_limits *limits, float *value, float target, float most)
{
    *value = fabsf(target - *value) <= most ? target : *value + copysignf(most, target - *value);
    limits->has_arrived &= *value == target;
}

static void slew_point(struct slew_limits *limits, struct vec3 *point, struct vec3 target,
                       float most)
{
    float gap = vec3_distance(*point, target);
    *point = gap <= most ? target : vec3_lerp(*point, target, most / gap);
    limits->has_arrived &= gap <= most;
}

/* Each heard opening keeps its portal if it can. A new portal takes one that has lost its own,
 * which then glides there. Failing that, it gets a new one, which grows from nothing. */
static void match_openings(struct environmental_source *own,
                           const struct environmental_target *target,
                           const struct opening *targets[MAX_OPENINGS])
{
    bool is_matched[MAX_OPENINGS] = {0};
    for (uint32_t o = 0; o < target->count; o++) {
        for (uint32_t i = 0; i < own->count && !is_matched[o]; i++) {
            is_matched[o] = !targets[i] && own->openings[i].portal == target->openings[o].portal;
            targets[i] = is_matched[o] ? &target->openings[o] : targets[i];
        }
    }
    for (uint32_t o = 0, i = 0; o < target->count; o++) {
        if (is_matched[o])
            continue;
        while (targets[i])
            i++;
        targets[i] = &target->openings[o];
        if (i == own->count)
            own->openings[own->count++] = (struct heard_opening){.position = targets[i]->position};
    }
}

static void slew_openings(struct environmental_source *own,
                          const struct environmental_target *target, struct slew_limits *limits)
{
    const struct opening *targets[MAX_OPENINGS] = {0};
    match_openings(own, target, targets);
    for (uint32_t i = own->count; i-- > 0;) {
        struct heard_opening *opening = &own->openings[i];
        const struct opening *match = targets[i];
        if (match) {
            opening->portal = match->portal;
            slew_point(limits, &opening->position, match->position, limits->distance);
            slew_value(limits, &opening->share, match->share, limits->share);
            slew_value(limits, &opening->narrowing, match->narrowing, limits->share);
            continue;
        }
        slew_value(limits, &opening->share, 0, limits->share);
        if (opening->share == 0)
            *opening = own->openings[--own->count];
    }
}

/* With no target left, the openings keep their shares and widen until they are all round. */
static void widen_openings(struct environmental_source *own, struct slew_limits *limits)
{
    float narrowest = 0;
    for (uint32_t i = 0; i < own->count; i++) {
        slew_value(limits, &own->openings[i].narrowing, 0, limits->share);
        narrowest = MAX(narrowest, own->openings[i].narrowing);
    }
    if (narrowest == 0)
        own->count = 0;
}

/* A position may glide right past the listener's head, so its direction has a limit of its own. */
static void slew_directions(struct environmental_source *own, struct vec3 listener,
                            struct slew_limits *limits)
{
    for (uint32_t i = 0; i < own->count; i++) {
        struct heard_opening *opening = &own->openings[i];
        struct vec3 target = opening->direction;
        normalize(vec3_sub(opening->position, listener), &target);
        slew_point(limits, &opening->direction, target, limits->direction);
    }
}

static struct slew_limits limits_since_update(const struct rooms *rooms,
                                              const struct environmental_source *own)
{
    const struct engine_clock *clock = rooms->clock;
    const struct environmental_settings *settings = &rooms->model->acoustics.environmental;
    int64_t frames = clock->now - own->updated_at;
    float seconds = (float)(own->has_arrived ? MIN(frames, clock->block) : frames) / clock->rate;
    return (struct slew_limits){settings->slew * seconds, settings->glide_speed * seconds,
                                seconds / MAX(settings->blend_seconds, 1e-6f),
                                DIRECTION_SPEED * seconds, true};
}

static void update(const struct rooms *rooms, struct environmental_source *own,
                   const struct environmental_target *target, struct vec3 listener, bool at_once)
{
    struct slew_limits limits = {INFINITY, INFINITY, INFINITY, INFINITY, true};
    if (!at_once)
        limits = limits_since_update(rooms, own);
    slew_value(&limits, &own->loss, MIN(environmental_target_loss(target), -SILENCE_DB), limits.db);
    if (target->count > 0)
        slew_openings(own, target, &limits);
    else
        widen_openings(own, &limits);
    slew_directions(own, listener, &limits);
    cutoff_glide_follow(&own->cutoff, rooms, own->source, target->muffling.cutoff, at_once);
    own->updated_at = rooms->clock->now;
    own->has_arrived = limits.has_arrived;
    if (!limits.has_arrived)
        source_keep_moving(own->source, rooms->clock->now + 1);
}

/* Panning */

#define QUARTER_TURN ((float)(PI / 2))

static float pan_of_sine(float sine)
{
    return asinf(clampf(sine, -1, 1)) / QUARTER_TURN;
}

/* In stereo, a speaker's power goes by the sine of the pan. So one voice at the mean of those sines
 * gives each speaker what a voice at every opening would. More speakers need the lobes themselves.
 */
static struct panning panning_of(struct environmental_source *own, const struct listener *listener)
{
    float total = 0, focus = 0;
    for (uint32_t i = 0; i < own->count; i++)
        total += own->openings[i].share;
    if (total == 0)
        return all_round;
    struct pan_direction sines = {0};
    own->lobes.count = own->count;
    for (uint32_t i = 0; i < own->count; i++) {
        const struct heard_opening *opening = &own->openings[i];
        struct vec3 way = vec3_scale(opening->direction, opening->narrowing);
        struct pan_lobe lobe = {{vec3_dot(way, listener->right), vec3_dot(way, listener->forward),
                                 vec3_dot(way, listener->up)},
                                opening->share / total};
        sines.right += lobe.share * sinf(QUARTER_TURN * lobe.offset.right);
        sines.ahead += lobe.share * sinf(QUARTER_TURN * lobe.offset.ahead);
        sines.up += lobe.share * sinf(QUARTER_TURN * lobe.offset.up);
        focus += lobe.share * sinf(QUARTER_TURN * opening->narrowing);
        own->lobes.lobes[i] = lobe;
    }
    struct pan_direction mean = {pan_of_sine(sines.right), pan_of_sine(sines.ahead),
                                 pan_of_sine(sines.up)};
    for (uint32_t i = 0; i < own->count; i++) {
        struct pan_direction *offset = &own->lobes.lobes[i].offset;
        *offset = (struct pan_direction){offset->right - mean.right, offset->ahead - mean.ahead,
                                         offset->up - mean.up};
    }
    return (struct panning){true, mean, fmaxf(1 - focus, 0), &own->lobes, .head_direction = mean};
}

struct placement environmental_placement(struct environmental_sources *sources,
                                         struct source *source, bool is_new)
{
    const struct listeners *listeners = sources->rooms->listeners;
    struct placement placement = placement_nowhere;
    placement.panning = all_round;
    if (listeners->active_count == 0) {
        /* Otherwise the source would later slew from where it was last heard. */
        environmental_drop(sources, source);
        placement.gain = 0;
        return placement;
    }
    bool at_once = !source->environmental || is_new;
    if (!source->environmental) {
        source->environmental = pool_take(&sources->pool);
        source->environmental->source = source;
        list_append(&sources->all, &source->environmental->link);
    }
    struct environmental_source *own = source->environmental;
    const struct environmental_target *target = exits_current_target(sources->rooms);
    const struct listener *listener = &listeners->all[listeners->active[0]];
    update(sources->rooms, own, target, listener->vectors[VECTOR_POSITION], at_once);
    placement.listener = listeners->active[0];
    placement.gain = gain_from_db(-own->loss);
    placement.distance = target->best ? target->best->length : 0;
    placement.lowpass = own->cutoff.current;
    placement.panning = panning_of(own, listener);
    return placement;
}
