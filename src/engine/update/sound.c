#include "engine/update/sound.h"

#include "engine/nodes/node_properties.h"
#include "engine/nodes/timekeeping.h"
#include "engine/space/smoothing.h"

static bool opens_now(const struct node *node)
{
    const struct player *player = &node->player;
    return !player->has_speed || (player->opened_at == play_now(node->play) && !player->is_spliced);
}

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
    struct placement loudest;
    float movement; /* A listener may move this far before the play must be placed again. */
    bool has_parts, is_in_range;
};

static void add_to_reach(struct reach *reach, const struct play *play,
                         const struct placement *placement)
{
    if (!reach->has_parts || placement->gain > reach->loudest.gain)
        reach->loudest = *placement;
    reach->has_parts = true;
    reach->is_in_range |= placement->past_max < 0 && !placement->is_unheard;
    reach->movement = MIN(reach->movement, movement_allowed(play, placement));
}

static struct placement place_copy(struct play *play, uint32_t copy, uint32_t blocks)
{
    struct placement placement = play_placement(play, (struct play_part){.copy = copy});
    play->is_spatial =
        placement.panning.is_spatial || (play->event->scatters && event_is_positional(play->event));
    if ((blocks > 0 || play_is_new(play)) && play->is_spatial &&
        source_can_be_smoothed(&play->source))
        source_smooth(&play->source, &play->world->clock, play_is_new(play), &placement);
    play_place_submix(play, copy, &placement, blocks);
    return placement;
}

/* If `blocks` is 0, this refreshes only the clips that open now, and returns whether there are any.
 * Otherwise it refreshes all, and returns whether any speed is still ramping. */
static bool refresh_copy(struct node *copy, const struct properties *of_play, uint32_t blocks,
                         struct reach *reach)
{
    struct play *play = copy->play;
    struct properties of_copy = copy_properties(copy, *of_play);
    struct placement common = place_copy(play, copy->index, blocks), scattered;
    bool any = false;
    if (!play->event->scatters)
        add_to_reach(reach, play, &common);
    NODE_EACH(node, copy) {
        if (!node_is_sounding(node)) {
            any |= node_follow_pitch(node, &of_copy, common.doppler, blocks);
            continue;
        }
        const struct placement *placement = &common;
        if (play->event->scatters) {
            struct play_part part = node_part(node);
            scattered = part.point ? play_placement(play, part) : common;
            placement = &scattered;
            play_place_submix(play, play_part_key(part), placement, blocks);
            add_to_reach(reach, play, placement);
        }
        if (blocks == 0 && !opens_now(node))
            continue;
        struct properties properties = node_properties_unmodulated(node, &of_copy);
        player_refresh(node, &properties, placement, opens_now(node) ? 0 : blocks);
        any |= blocks == 0 || playhead_is_ramping(&node->player.playhead);
    }
    return any;
}

static bool refresh_copies(struct play *play, uint32_t blocks)
{
    struct properties of_play = play_properties(play, NULL);
    struct reach reach;
    reach.movement = LONGEST_MOVEMENT;
    reach.has_parts = reach.is_in_range = false;
    bool any = false;
    CHILD_EACH(copy, play->top) {
        if (!copy->type->is_action)
            any |= refresh_copy(copy, &of_play, blocks, &reach);
    }
    if (reach.has_parts) {
        voice_claim_set_distance(&play->claim, reach.loudest.distance);
        play->trace.placement = placement_level_of(&reach.loudest);
    }
    play->refresh.far_until = play->world->space.listeners.moved + reach.movement;
    play_hold_mix(play, !play->clock.is_paused && (reach.is_in_range || !reach.has_parts));
    return any;
}

bool sound_refresh(struct play *play, uint32_t blocks)
{
    bool is_ramping = refresh_copies(play, blocks);
    is_ramping |= play_follow_pitch(play, blocks);
    return is_ramping || play->world->clock.now < play->source.moving_until;
}

bool sound_open_clips(struct play *play)
{
    bool any = refresh_copies(play, 0);
    if (play_starts_now(play))
        play_follow_pitch(play, 0);
    return any;
}

bool sound_refresh_modulation(struct play *play, uint32_t blocks, float *loudest)
{
    bool is_ramping = false;
    *loudest = 0;
    NODE_EACH(node, play->top) {
        if (!node_is_sounding(node)) {
            is_ramping |= node_follow_modulation(node, blocks);
            continue;
        }
        const struct player *player = &node->player;
        enum voice_state silence = player->silence;
        player_refresh_modulation(node, blocks);
        is_ramping |= playhead_is_ramping(&player->playhead);
        play->refresh.has_steady_rank &= player->silence == silence;
        *loudest = MAX(*loudest, player->level);
    }
    if (play_pitch_is_modulated(play) || playhead_is_ramping(&tree_of(play)->timebase.playhead))
        is_ramping |= play_follow_pitch(play, blocks);
    return is_ramping;
}
