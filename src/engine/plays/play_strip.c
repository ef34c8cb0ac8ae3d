#include "engine/buses/channel_strip.h"
#include "engine/plays/play.h"

static struct destinations destinations_of(const struct play *play)
{
    struct destinations destinations = destinations_of_bus(play->bus->in_mixer);
    destinations.send_count = play->event->strip.send_count;
    strip_send_specs(&play->event->strip, destinations.sends);
    return destinations;
}

static struct submix *find_submix(const struct play *play, uint32_t part)
{
    LIST_EACH(struct submix, submix, &play->strip.submixes, of_owner) {
        if (submix->key == part)
            return submix;
    }
    return NULL;
}

static struct submix *start_submix(struct play *play, uint32_t part,
                                   const struct submix_gains *gains)
{
    struct mixer *mixer = &play->world->mixer;
    struct effect_spec effects[MAX_EFFECTS];
    struct submix_spec spec = {.pool = play->version->submixes,
                               .effects = strip_effect_specs(&play->event->strip, effects),
                               .effect_count = play->event->strip.effect_count,
                               .destinations = destinations_of(play),
                               .users = &play->version->users};
    struct submix *submix = submix_start(&mixer->submixes, &mixer->format, &spec);
    if (!submix)
        return NULL;
    submix->key = part;
    submix_set_gains(submix, gains->distance, &gains->rooms, 0);
    if (list_is_empty(&play->strip.submixes))
        list_append(&play->plays->with_submix, &play->strip.among_submixed);
    list_append(&play->strip.submixes, &submix->of_owner);
    return submix;
}

struct voice *play_start_voice(struct play *play, const struct track *track, uint32_t part,
                               const struct submix_gains *gains)
{
    bool has_effects = play->event->strip.effect_count > 0;
    struct submix *submix = find_submix(play, part);
    if (has_effects && !submix)
        submix = start_submix(play, part, gains);
    if (has_effects && !submix)
        return NULL;
    struct destinations destinations = destinations_of(play);
    return voice_start(&play->world->mixer.voices, track, &destinations, submix,
                       &play->version->users);
}

bool play_applies_distance_last(const struct play *play)
{
    return play->event->strip.effect_count > 0;
}

bool play_applies_route_last(const struct play *play, const struct placement *placement)
{
    return placement->rooms.to_own > 0 && placement->lowpass < placement->rooms.own_lowpass &&
           play_applies_distance_last(play);
}

void submix_gains_set(struct submix_gains *gains, const struct play *play,
                      const struct placement *placement)
{
    gains->distance = 1;
    if (!play_applies_distance_last(play))
        return;
    gains->distance = placement->gain;
    gains->rooms = placement->rooms;
    gains->rooms.route_lowpass = play_applies_route_last(play, placement) ? placement->lowpass : 0;
}

void play_place_submix(struct play *play, uint32_t part, const struct placement *placement,
                       uint32_t blocks)
{
    struct submix *submix = find_submix(play, part);
    if (!submix || (blocks == 0 && submix->is_sounding))
        return;
    struct submix_gains gains = {0};
    submix_gains_set(&gains, play, placement);
    submix_set_gains(submix, gains.distance, &gains.rooms, blocks);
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

static void update_effects(struct play *play, struct submix *submix)
{
    for (uint32_t i = 0; i < submix->effects.count; i++)
        modulate_effect(play, i, submix->effects.effects[i].settings);
}

static void forget_submix(struct play *play, struct submix *submix)
{
    list_remove(&submix->of_owner);
    if (list_is_empty(&play->strip.submixes))
        list_remove(&play->strip.among_submixed);
}

static void release_submix(struct play *play, struct submix *submix)
{
    update_effects(play, submix);
    submix_release(submix);
    forget_submix(play, submix);
}

void play_release_submix(struct play *play)
{
    LIST_EACH(struct submix, submix, &play->strip.submixes, of_owner)
        release_submix(play, submix);
}

void play_release_part(struct play *play, uint32_t part)
{
    struct submix *submix = find_submix(play, part);
    if (submix)
        release_submix(play, submix);
}

void play_redefine_submix(struct play *play)
{
    LIST_EACH(struct submix, submix, &play->strip.submixes, of_owner) {
        users_move(&submix->users, &play->version->users);
        for (uint32_t i = 0; i < submix->effects.count; i++) {
            submix->effects.effects[i].bypass = play->event->strip.effects[i].bypass;
            submix->effects.effects[i].sidechain = play->event->strip.effects[i].sidechain;
        }
    }
}

void plays_update_effects(struct plays *plays)
{
    LIST_EACH(struct play, play, &plays->with_submix, strip.among_submixed) {
        LIST_EACH(struct submix, submix, &play->strip.submixes, of_owner)
            update_effects(play, submix);
    }
}

void plays_free_idle_submixes(struct plays *plays)
{
    LIST_EACH(struct play, play, &plays->with_submix, strip.among_submixed) {
        LIST_EACH(struct submix, submix, &play->strip.submixes, of_owner) {
            if (submix_is_idle(submix)) {
                forget_submix(play, submix);
                submix_free(submix);
            }
        }
    }
}
