#include "engine/rooms/weather.h"

#include "engine/state.h"

static const struct sides no_side = {1, {{.share = 1}}};
static const struct panning all_round = {.spatial = true, .spread = 1, .sides = &no_side};

void weather_init(struct engine *engine)
{
    pool_init(&engine->weather.pool, &engine->arena, engine->plays.pool.capacity,
              sizeof(struct exposure));
    list_init(&engine->weather.exposures);
}

void weather_drop(struct play *play)
{
    if (!play->exposure)
        return;
    list_remove(&play->exposure->link);
    pool_give(&play->engine->weather.pool, play->exposure);
    play->exposure = NULL;
}

void weather_rouse(struct engine *engine)
{
    LIST_EACH(struct exposure, exposure, &engine->weather.exposures, link)
        refresh_rouse(exposure->play);
}

/* How far each thing may move on this look, and whether all have arrived. */
struct stride {
    float db, distance, share, swing;
    bool arrived;
};

static void approach(struct stride *stride, float *value, float target, float most)
{
    *value = fabsf(target - *value) <= most ? target : *value + copysignf(most, target - *value);
    stride->arrived &= *value == target;
}

static void head_for(struct stride *stride, struct vec3 *point, struct vec3 target, float most)
{
    float gap = vec3_distance(*point, target);
    *point = gap <= most ? target : vec3_lerp(*point, target, most / gap);
    stride->arrived &= gap <= most;
}

static void move_inlet(struct inlet *inlet, const struct opening *target, struct stride *stride)
{
    inlet->portal = target->portal;
    head_for(stride, &inlet->place, target->position, stride->distance);
    approach(stride, &inlet->share, target->share, stride->share);
    approach(stride, &inlet->narrowing, target->narrowing, stride->share);
}

/* A place may glide right past the listener's head, so its side has a top speed of its own. */
static void turn_inlets(struct exposure *exposure, struct vec3 listener, struct stride *stride)
{
    for (uint32_t i = 0; i < exposure->count; i++) {
        struct inlet *inlet = &exposure->inlets[i];
        struct vec3 side = inlet->side;
        direction_of(vec3_sub(inlet->place, listener), &side);
        head_for(stride, &inlet->side, side, stride->swing);
    }
}

/* Each inlet keeps its opening. A new opening takes an inlet that has lost its own, which then
 * glides there; failing that it gets a new one, which grows from nothing. */
static void match(struct exposure *exposure, const struct environmental_mix *outlook,
                  const struct opening *targets[MAX_OPENINGS])
{
    bool placed[MAX_OPENINGS] = {0};
    for (uint32_t o = 0; o < outlook->count; o++) {
        for (uint32_t i = 0; i < exposure->count && !placed[o]; i++) {
            placed[o] = !targets[i] && exposure->inlets[i].portal == outlook->openings[o].portal;
            targets[i] = placed[o] ? &outlook->openings[o] : targets[i];
        }
    }
    for (uint32_t o = 0, i = 0; o < outlook->count; o++) {
        if (placed[o])
            continue;
        while (targets[i])
            i++;
        targets[i] = &outlook->openings[o];
        if (i == exposure->count)
            exposure->inlets[exposure->count++] = (struct inlet){.place = targets[i]->position};
    }
}

static void move_inlets(struct exposure *exposure, const struct environmental_mix *outlook,
                        struct stride *stride)
{
    const struct opening *targets[MAX_OPENINGS] = {0};
    match(exposure, outlook, targets);
    for (uint32_t i = exposure->count; i-- > 0;) {
        struct inlet *inlet = &exposure->inlets[i];
        if (targets[i]) {
            move_inlet(inlet, targets[i], stride);
            continue;
        }
        approach(stride, &inlet->share, 0, stride->share);
        if (inlet->share == 0)
            *inlet = exposure->inlets[--exposure->count];
    }
}

/* With no opening left, they keep their shares and widen, until all are all round. */
static void widen_inlets(struct exposure *exposure, struct stride *stride)
{
    float narrowest = 0;
    for (uint32_t i = 0; i < exposure->count; i++) {
        approach(stride, &exposure->inlets[i].narrowing, 0, stride->share);
        narrowest = MAX(narrowest, exposure->inlets[i].narrowing);
    }
    if (narrowest == 0)
        exposure->count = 0;
}

static void expose(struct play *play, const struct environmental_mix *outlook,
                   const struct listener *listener, bool at_once)
{
    const struct engine *engine = play->engine;
    const struct environmental_settings *settings = &engine->model->acoustics.environmental;
    struct exposure *exposure = play->exposure;
    int64_t frames = engine->now - exposure->looked_at;
    float seconds = (float)(exposure->settled ? MIN(frames, engine->block) : frames) / engine->rate;
    struct stride stride = {INFINITY, INFINITY, INFINITY, INFINITY, true};
    if (!at_once)
        stride = (struct stride){settings->slew * seconds, settings->glide_speed * seconds,
                                 seconds / MAX(settings->blend_seconds, 1e-6f),
                                 SWING_A_SECOND * seconds, true};
    approach(&stride, &exposure->loss, MIN(environmental_mix_loss(outlook), -SILENCE_DB),
             stride.db);
    if (outlook->count > 0)
        move_inlets(exposure, outlook, &stride);
    else
        widen_inlets(exposure, &stride);
    turn_inlets(exposure, listener->vectors[VECTOR_POSITION], &stride);
    dimming_follow(&exposure->dimming, play, outlook->muffling.cutoff, at_once);
    exposure->looked_at = engine->now;
    exposure->settled = stride.arrived;
    if (!stride.arrived)
        play->restless_until = MAX(play->restless_until, engine->now + 1);
}

/* In stereo, a speaker's power goes by the sine of the pan, so one voice at the mean of those sines
 * gives each just what a voice at every opening would. More speakers need the sides themselves. */
static struct panning pan(struct exposure *exposure, const struct listener *listener)
{
    const float quarter = (float)(PI / 2);
    struct sides *sides = &exposure->sides;
    float right = 0, ahead = 0, focus = 0, total = 0;
    for (uint32_t i = 0; i < exposure->count; i++)
        total += exposure->inlets[i].share;
    if (total == 0)
        return all_round;

    sides->count = exposure->count;
    for (uint32_t i = 0; i < sides->count; i++) {
        const struct inlet *inlet = &exposure->inlets[i];
        struct vec3 way = vec3_scale(inlet->side, inlet->narrowing);
        struct side side = {vec3_dot(way, listener->right), vec3_dot(way, listener->forward),
                            inlet->share / total};
        right += side.share * sinf(quarter * side.right);
        ahead += side.share * sinf(quarter * side.ahead);
        focus += side.share * sinf(quarter * inlet->narrowing);
        sides->all[i] = side;
    }
    right = asinf(clampf(right, -1, 1)) / quarter;
    ahead = asinf(clampf(ahead, -1, 1)) / quarter;
    for (uint32_t i = 0; i < sides->count; i++) {
        sides->all[i].right -= right;
        sides->all[i].ahead -= ahead;
    }
    return (struct panning){true, right, ahead, fmaxf(1 - focus, 0), sides};
}

struct placement weather_placement(struct play *play)
{
    struct engine *engine = play->engine;
    struct placement placement = placement_nowhere;
    placement.panning = all_round;
    if (engine->listeners.hearing_count == 0) {
        weather_drop(play); /* or it would slew from where it was last heard */
        placement.gain = 0;
        return placement;
    }
    bool at_once = !play->exposure || play_is_new(play);
    if (!play->exposure) {
        play->exposure = pool_take(&engine->weather.pool);
        play->exposure->play = play;
        list_append(&engine->weather.exposures, &play->exposure->link);
    }
    const struct environmental_mix *outlook = weather_outlook(engine);
    const struct listener *listener = &engine->listeners.all[engine->listeners.hearing[0]];
    expose(play, outlook, listener, at_once);
    placement.listener = engine->listeners.hearing[0];
    placement.gain = gain_from_db(-play->exposure->loss);
    placement.distance = outlook->best ? outlook->best->length : 0;
    placement.lowpass = play->exposure->dimming.at;
    placement.panning = pan(play->exposure, listener);
    return placement;
}
