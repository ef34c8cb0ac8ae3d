#include "engine/update/dependencies.h"

#include "engine/nodes/node_properties.h"

bool far_plays_may_be_stale(const struct world *world, uint64_t stamp)
{
    const struct change_log *log = &world->changes;
    return changed_since(log, CHANGED_PLAY_INPUT, stamp) ||
           changed_since(log, CHANGED_MODULATOR, stamp) || changed_since(log, CHANGED_BUS, stamp) ||
           changed_since(log, CHANGED_ALL_PLAYS, stamp) ||
           changed_since(log, CHANGED_ROUTES, stamp) ||
           changed_since(log, CHANGED_EVENT_FADER, stamp);
}

bool plays_may_be_stale(const struct world *world, uint64_t stamp)
{
    return far_plays_may_be_stale(world, stamp) ||
           changed_since(&world->changes, CHANGED_LISTENER, stamp);
}

bool watchers_may_be_stale(const struct world *world, uint64_t stamp)
{
    return changed_since(&world->changes, CHANGED_PLAY_INPUT, stamp) ||
           changed_since(&world->changes, CHANGED_LISTENER, stamp);
}

static bool parameters_have_jumped(struct play *play)
{
    if (!play->parameters.first ||
        !changed_since(&play->world->changes, CHANGED_PLAY_INPUT, play->refresh.seen))
        return false;
    bool were_moving = play->parameters.are_moving;
    play_parameters_update(play);
    return play->parameters.have_changed && !were_moving;
}

static bool listeners_have_moved(const struct play *play)
{
    const struct world *world = play->world;
    return changed_since(&world->changes, CHANGED_LISTENER, play->refresh.seen) &&
           world->space.listeners.moved >= play_heeds_listeners_from(play);
}

static bool routes_have_changed(const struct play *play)
{
    const struct change_log *log = &play->world->changes;
    return play->is_spatial && changed_since(log, CHANGED_ROUTES, play->refresh.seen) &&
           (play->source.environmental || !list_is_empty(&play->source.routes) ||
            changed_since(log, CHANGED_MAP, play->refresh.seen));
}

/* Returns whether any fader of the play was set after that stamp, or glides past that frame. */
static bool has_fader_after(const struct play *play, uint64_t stamp, double frame)
{
    NODE_EACH(node, play->top) {
        const struct event_fader *fader = node_first_fader(node);
        for (; fader; fader = event_fader_next(fader)) {
            if (fader->stamp > stamp || glide_is_moving(&fader->glide, frame))
                return true;
        }
    }
    return false;
}

static bool faders_have_moved(const struct play *play)
{
    return changed_since(&play->world->changes, CHANGED_EVENT_FADER, play->refresh.seen) &&
           has_fader_after(play, play->refresh.seen, INFINITY);
}

bool play_take_changes(struct play *play)
{
    struct play_refresh *refresh = &play->refresh;
    const struct change_log *log = &play->world->changes;
    bool values_have_jumped = parameters_have_jumped(play) || faders_have_moved(play);
    bool values_have_moved = values_have_jumped || play->parameters.have_changed ||
                             play->parameters.are_moving ||
                             changed_since(log, CHANGED_ALL_PLAYS, refresh->seen);
    bool has_moved = listeners_have_moved(play) || routes_have_changed(play);
    bool level_has_moved =
        play->bus->changed > refresh->seen ||
        (changed_since(log, CHANGED_MODULATOR, refresh->seen) && play_is_modulated(play));
    refresh->seen = latest_stamp(log);
    refresh->has_jumped |= values_have_jumped || has_moved;
    refresh->has_steady_values &= !values_have_moved;
    return values_have_moved || has_moved || level_has_moved;
}

bool play_is_gliding(const struct play *play)
{
    const struct emitter *emitter = play->emitter;
    double now = play_now(play), engine_now = play->world->clock.now;
    for (enum property property = 0; property < PROPERTY_COUNT; property++) {
        if (glide_is_moving(&play->settings.values[property], now))
            return true;
    }
    if (engine_now < play->world->faders.moving_until &&
        has_fader_after(play, UINT64_MAX, engine_now))
        return true;
    return play->parameters.are_moving || play->event->reads_time ||
           now < play->source.choice.glide_end ||
           (emitter && (glide_is_moving(&emitter->volume, engine_now) ||
                        glide_is_moving(&emitter->lowpass, engine_now)));
}
