/* Works out a clip's gain, filters and panning from its values, its placement and its modulation.
 */
#include "engine/nodes/node.h"

static struct clip_values values_of(const struct node *node, const struct properties *properties)
{
    return (struct clip_values){
        .gain = node->play->bus->is_solo_muted ? 0 : properties_gain(properties),
        .semitones = properties->values[PROPERTY_PITCH],
        .pan = properties->values[PROPERTY_PAN],
        .lowpass = properties->values[PROPERTY_LOWPASS],
        .highpass = properties->values[PROPERTY_HIGHPASS],
        .is_silent_layer = properties->is_silent_layer,
        .keeps_playing = properties->keeps_playing,
    };
}

static void place_values(struct voice_params *params, const struct play *play,
                         const struct clip_values *values, const struct placement *placement)
{
    float lowpass = play_applies_route_last(play, placement) ? placement->rooms.own_lowpass
                                                             : placement->lowpass;
    params->gain = values->gain * (play_applies_distance_last(play) ? 1 : placement->gain);
    params->lowpass = MIN(values->lowpass, lowpass);
    params->highpass = values->highpass;
    params->rooms = placement->rooms;
    room_send_params_scale(&params->rooms, values->gain);
    params->rooms.own_lowpass = MIN(values->lowpass, placement->rooms.own_lowpass);
    params->panning = placement->panning;
    params->panning.is_binaural = play->is_binaural;
    float *right = &params->panning.direction.right;
    if (!placement->panning.is_spatial)
        *right = clampf(values->pan, -1, 1);
    else if (play->event->environmental)
        *right = clampf(*right + params->panning.spread * values->pan, -1, 1);
}

struct voice_params player_params(const struct node *node, const struct properties *properties,
                                  const struct placement *placement)
{
    struct clip_values values = values_of(node, properties);
    struct voice_params params;
    place_values(&params, node->play, &values, placement);
    return params;
}

struct voice_params player_refreshed_params(const struct player *player)
{
    const struct modulation *modulation = &player->modulation;
    struct voice_params params = player->placed;
    params.gain *= modulation->gain;
    params.lowpass = MIN(params.lowpass, modulation->lowpass);
    params.highpass = MAX(params.highpass, modulation->highpass);
    room_send_params_scale(&params.rooms, modulation->gain);
    params.rooms.own_lowpass = MIN(params.rooms.own_lowpass, modulation->lowpass);
    return params;
}

void player_update_level(struct node *node)
{
    struct player *player = &node->player;
    float modulation = player->modulation.gain, buses = node->play->bus->total_gain;
    player->level = player->placed.gain * modulation * player->submix_gains.distance * buses;
    /* A cone may silence a sound that still rings in a room. */
    float audible = MAX(player->level, player->placed.rooms.to_listener * modulation * buses);
    if (player->silence == STATE_REAL || player->silence == STATE_SILENT)
        player->silence =
            audible <= SILENCE_GAIN && !player->values.keeps_playing ? STATE_SILENT : STATE_REAL;
}

void player_take_values(struct node *node, const struct properties *unmodulated)
{
    node->player.values = values_of(node, unmodulated);
}

void player_take_placement(struct node *node, const struct placement *placement)
{
    struct player *player = &node->player;
    place_values(&player->placed, node->play, &player->values, placement);
    submix_gains_set(&player->submix_gains, node->play, placement);
    player->silence = placement->past_max >= 0         ? STATE_PAST_MAX_DISTANCE
                      : placement->is_unheard          ? STATE_UNHEARD
                      : player->values.is_silent_layer ? STATE_SILENT_LAYER
                                                       : STATE_REAL;
}
