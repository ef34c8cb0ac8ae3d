#include "engine/update/sound.h"

#include "engine/nodes/node_properties.h"
#include "engine/nodes/timekeeping.h"
#include "engine/space/smoothing.h"

static bool opens_now(const struct node *node)
{
    const struct player *player = &node->player;
    return !player->has_speed || (player->opened_at == play_now(node->play) && !player->is_spliced);
}

/* In this file, `blocks` is 0 when only the clips that open now are to be refreshed. */

/* Values */

static void take_values(struct play *play, uint32_t blocks)
{
    struct properties of_play = play_properties(play, NULL);
    CHILD_EACH(copy, play->top) {
        struct properties of_copy = copy_properties(copy, of_play);
        NODE_EACH(node, copy) {
            if (!node_is_sounding(node)) {
                node_take_pitch(node, &of_copy);
            } else if (blocks > 0 || opens_now(node)) {
                struct properties properties = node_properties_unmodulated(node, &of_copy);
                player_take_values(node, &properties);
            }
        }
    }
}

/* Placement */

/* Returns how far a listener may move before the play must be placed again. While the play is
 * virtual only its rough level matters, and a hundredth of its distance is a tenth of a dB. */
static float movement_allowed(const struct play *play, const struct placement *placement)
{
    if (placement->past_max >= 0 && steal_depends_on_distance(play))
        return MIN(placement->past_max, placement->distance / 100);
    if (placement->past_max >= 0 || !(play->refresh.is_outranked || placement->is_unheard))
        return placement->past_max;
    return MIN(placement->distance, -placement->past_max) / 100;
}

/* What the placements of all of a play's parts come to. */
struct reach {
    float movement; /* A listener may move this far before the play must be placed again. */
    bool has_parts, is_in_range;
};

static void add_to_reach(struct reach *reach, struct play *play, const struct placement *placement)
{
    if (!reach->has_parts || placement->gain > play->trace.placement.gain) {
        voice_claim_set_distance(&play->claim, placement->distance);
        play->trace.placement = placement_level_of(placement);
    }
    float movement = movement_allowed(play, placement);
    reach->has_parts = true;
    reach->is_in_range |= placement->past_max < 0 && !placement->is_unheard;
    reach->movement = MIN(reach->movement, movement);
}

/* A clip that has fallen silent, or is heard again, may change its play's claim on voices. */
static void add_clip(struct refreshed_sound *sound, const struct node *node,
                     enum voice_state silence_before)
{
    const struct player *player = &node->player;
    sound->is_ramping |= playhead_is_ramping(&player->playhead);
    sound->loudest = MAX(sound->loudest, player->level);
    node->play->refresh.has_steady_rank &= player->silence == silence_before;
}

static void place_clip(struct refreshed_sound *sound, struct node *node,
                       const struct placement *placement, uint32_t blocks)
{
    enum voice_state silence = node->player.silence;
    bool opens = opens_now(node);
    if (blocks == 0 && !opens)
        return;
    player_place(node, placement, opens ? 0 : blocks);
    add_clip(sound, node, silence);
}

static void place_scattered_clip(struct refreshed_sound *sound, struct reach *reach,
                                 struct node *node, const struct placement *common, uint32_t blocks)
{
    struct play_part part = node_part(node);
    struct placement placement = part.point ? play_placement(node->play, part) : *common;
    play_place_submix(node->play, play_part_key(part), &placement, blocks);
    add_to_reach(reach, node->play, &placement);
    place_clip(sound, node, &placement, blocks);
}

static void place_copy(struct refreshed_sound *sound, struct reach *reach, struct node *copy,
                       uint32_t blocks)
{
    struct play *play = copy->play;
    const struct event_def *event = play->event;
    struct placement placement = play_placement(play, (struct play_part){.copy = copy->index});
    play->is_spatial =
        placement.panning.is_spatial || (event->scatters && event_is_positional(event));
    if ((blocks > 0 || play_is_new(play)) && play->is_spatial &&
        source_can_be_smoothed(&play->source))
        source_smooth(&play->source, &play->world->clock, play_is_new(play), &placement);
    play_place_submix(play, copy->index, &placement, blocks);
    if (!event->scatters)
        add_to_reach(reach, play, &placement);
    NODE_EACH(node, copy) {
        if (!node_is_sounding(node))
            sound->is_ramping |= node_follow_doppler(node, placement.doppler, blocks);
        else if (event->scatters)
            place_scattered_clip(sound, reach, node, &placement, blocks);
        else
            place_clip(sound, node, &placement, blocks);
    }
}

static struct refreshed_sound place_copies(struct play *play, uint32_t blocks)
{
    struct refreshed_sound sound = {0};
    struct reach reach = {.movement = LONGEST_MOVEMENT};
    CHILD_EACH(copy, play->top) {
        if (!copy->type->is_action)
            place_copy(&sound, &reach, copy, blocks);
    }
    play->refresh.far_until = play->world->space.listeners.moved + reach.movement;
    play_hold_mix(play, !play->clock.is_paused && (reach.is_in_range || !reach.has_parts));
    sound.is_ramping |= play->world->clock.now < play->source.moving_until;
    return sound;
}

/* The stages together */

static bool follow_modulated_pitch(struct play *play, uint32_t blocks)
{
    bool may_move = (play_is_modulated(play) && play_pitch_is_modulated(play)) ||
                    playhead_is_ramping(&tree_of(play)->timebase.playhead);
    return may_move && play_follow_pitch(play, blocks);
}

struct refreshed_sound sound_refresh(struct play *play, uint32_t blocks)
{
    take_values(play, blocks);
    struct refreshed_sound sound = place_copies(play, blocks);
    sound.is_ramping |= play_follow_pitch(play, blocks);
    return sound;
}

struct refreshed_sound sound_refresh_placement(struct play *play, uint32_t blocks)
{
    struct refreshed_sound sound = place_copies(play, blocks);
    sound.is_ramping |= follow_modulated_pitch(play, blocks);
    return sound;
}

struct refreshed_sound sound_refresh_modulation(struct play *play, uint32_t blocks)
{
    struct refreshed_sound sound = {0};
    NODE_EACH(node, play->top) {
        if (!node_is_sounding(node)) {
            sound.is_ramping |= node_follow_modulation(node, blocks);
            continue;
        }
        enum voice_state silence = node->player.silence;
        player_modulate(node, blocks);
        add_clip(&sound, node, silence);
    }
    sound.is_ramping |= follow_modulated_pitch(play, blocks);
    return sound;
}

static bool has_opening_clip(const struct play *play)
{
    NODE_EACH(node, play->top) {
        if (node_is_sounding(node) && opens_now(node))
            return true;
    }
    return false;
}

/* Thousands of plays may be stopped on one frame, and that changes nothing of their sound. */
bool sound_open_clips(struct play *play)
{
    bool any = has_opening_clip(play);
    if (play->is_stopping && !any)
        return false;
    take_values(play, 0);
    place_copies(play, 0);
    if (play_starts_now(play))
        play_follow_pitch(play, 0);
    return any;
}
