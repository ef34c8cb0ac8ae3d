#include "engine/buses/channel_strip.h"
#include "engine/plays/play.h"

static struct destinations destinations_of(const struct play *play)
{
    struct destinations destinations = destinations_of_bus(play->bus->in_mixer);
    destinations.send_count = play->event->strip.send_count;
    strip_send_specs(&play->event->strip, destinations.sends);
    return destinations;
}

static void start_submix(struct play *play)
{
    struct mixer *mixer = &play->world->mixer;
    struct effect_spec effects[MAX_EFFECTS];
    struct submix_spec spec = {.pool = play->version->submixes,
                               .effects = strip_effect_specs(&play->event->strip, effects),
                               .effect_count = play->event->strip.effect_count,
                               .destinations = destinations_of(play),
                               .users = &play->version->users};
    play->strip.submix = submix_start(&mixer->submixes, &mixer->format, &spec);
    if (!play->strip.submix)
        return;
    submix_set_gains(play->strip.submix, play->strip.distance_gain, &play->strip.rooms, 0);
    list_append(&play->plays->with_submix, &play->strip.among_submixed);
}

struct voice *play_start_voice(struct play *play, const struct track *track)
{
    bool has_effects = play->event->strip.effect_count > 0;
    if (has_effects && !play->strip.submix)
        start_submix(play);
    if (has_effects && !play->strip.submix)
        return NULL;
    struct destinations destinations = destinations_of(play);
    return voice_start(&play->world->mixer.voices, track, &destinations, play->strip.submix,
                       &play->version->users);
}

bool play_applies_distance_last(const struct play *play)
{
    return play->event->strip.effect_count > 0 && event_has_one_placement(play->event);
}

bool play_applies_route_last(const struct play *play, const struct placement *placement)
{
    return placement->rooms.to_own > 0 && placement->lowpass < placement->rooms.own_lowpass &&
           play_applies_distance_last(play);
}

void play_set_distance_gains(struct play *play, const struct placement *placement, uint32_t blocks)
{
    struct play_strip *strip = &play->strip;
    strip->distance_gain = play_applies_distance_last(play) ? placement->gain : 1;
    if (play->event->strip.effect_count == 0)
        return;
    strip->rooms = placement->rooms;
    strip->rooms.route_lowpass = play_applies_route_last(play, placement) ? placement->lowpass : 0;
    if (!play_applies_distance_last(play))
        room_send_params_scale(&strip->rooms, 1 / MAX(placement->gain, SILENCE_GAIN));
    if (strip->submix && (blocks > 0 || !strip->submix->is_sounding))
        submix_set_gains(strip->submix, strip->distance_gain, &strip->rooms, blocks);
}

static void modulate_effect(struct play *play, uint32_t index, float *settings)
{
    const struct effect_def *def = &play->event->strip.effects[index];
    effect_modulate(&play->world->modulators, def, def->settings, &play->samples, settings);
}

void play_sample_effect_patches(struct play *play)
{
    for (uint32_t i = 0; i < play->event->strip.effect_count; i++) {
        float unused[FOLEYD_MAX_SETTINGS];
        world_update(play->world);
        modulate_effect(play, i, unused);
    }
}

static void update_effects(struct play *play)
{
    const struct effect_chain *chain = &play->strip.submix->effects;
    for (uint32_t i = 0; i < chain->count; i++)
        modulate_effect(play, i, chain->effects[i].settings);
}

static void forget_submix(struct play *play)
{
    play->strip.submix = NULL;
    list_remove(&play->strip.among_submixed);
}

void play_release_submix(struct play *play)
{
    if (!play->strip.submix)
        return;
    update_effects(play);
    submix_release(play->strip.submix);
    forget_submix(play);
}

void play_redefine_submix(struct play *play)
{
    struct submix *submix = play->strip.submix;
    if (!submix)
        return;
    users_move(&submix->users, &play->version->users);
    for (uint32_t i = 0; i < submix->effects.count; i++) {
        submix->effects.effects[i].bypass = play->event->strip.effects[i].bypass;
        submix->effects.effects[i].sidechain = play->event->strip.effects[i].sidechain;
    }
}

void plays_update_effects(struct plays *plays)
{
    LIST_EACH(struct play, play, &plays->with_submix, strip.among_submixed)
        update_effects(play);
}

void plays_free_idle_submixes(struct plays *plays)
{
    LIST_EACH(struct play, play, &plays->with_submix, strip.among_submixed) {
        if (submix_is_idle(play->strip.submix)) {
            submix_free(play->strip.submix);
            forget_submix(play);
        }
    }
}
