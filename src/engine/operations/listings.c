/* Answers /voices, /plays, /why and /explain with plain numbers. The control side does all the slow
 * work. */
#include "engine/nodes/fade_level.h"
#include "engine/nodes/node_properties.h"
#include "engine/nodes/prefetch.h"
#include "engine/nodes/timekeeping.h"
#include "engine/operations/handler.h"
#include "engine/playback/records.h"
#include "engine/playback/transport.h"
#include "engine/space/explain.h"
#include "engine/update/cache_prefetch.h"
#include "engine/update/virtualization.h"

/* Returns NULL if the listing is full. */
static struct voice_record *add_record(struct listing *listing, const struct play *play)
{
    play->world->budget.walk_cost += VISIT_COST;
    return listing_add_play(listing, play);
}

static uint32_t voice_id(const struct node *node)
{
    return node->player.serial & INT32_MAX;
}

static float level_of(const struct node *node)
{
    const struct play *play = node->play;
    return player_refreshed_params(&node->player).gain * node->player.submix_gains.distance *
           play->bus->total_gain * fade_level(node, play_now(play));
}

static struct placement describe_placement(struct voice_record *record, struct play *play,
                                           struct play_part part)
{
    struct placement placement = play_query_placement(play, part);
    record->spatial = placement.panning.is_spatial && !play->event->environmental;
    record->spatial_gain = placement.gain;
    record->distance = isfinite(placement.distance) ? placement.distance : 0;
    record->listener = (uint8_t)placement.listener;
    if (record->spatial)
        record->position = placement.from.position;
    return placement;
}

static struct placement describe_voice(struct voice_record *record, const struct node *node)
{
    const struct player *player = &node->player;
    const struct clip *clip = player->track.clip;
    struct play *play = node->play;
    const struct engine_clock *clock = &play->world->clock;
    int64_t frame = playhead_position(&player->playhead, play_now(play)).frame;
    struct track_run run = track_run_at(&player->track, MAX(frame, player->track.first));
    bool has_doppler = player->doppler != 1 && !node_is_held_to_grid(node);

    record->state = clip_state(node);
    record->fading = !player->voice && clock->now < player->voice_silent_at;
    record->loops = node->def->passes != 1;
    record->id = voice_id(node);
    record->clip = clip->id;
    record->gain = level_of(node);
    record->semitones = player->semitones + (has_doppler ? 12 * log2f(player->doppler) : 0);
    record->importance = play->rank.importance;
    record->pan = player->placed.panning.direction.right;
    record->age = (float)(play_now(play) - player->opened_at) / (float)clock->rate;
    record->time = (float)((double)(run.is_silent ? clip->frames : run.in_clip) / clip->rate);
    record_describe_path(record, node);
    return describe_placement(record, play, node_part(node));
}

static enum outcome list_voices(struct command_context *context, struct command *command,
                                struct target *target)
{
    (void)target;
    struct plays *plays = context->plays;
    plays_apply_grants(ranking_end_frame(&plays->ranking));
    LIST_EACH(struct play, play, &plays->all, among_all) {
        PREFETCH_NEXT_PLAYS(&plays->all, play, among_all);
        NODE_EACH(node, play->top) {
            struct voice_record *record =
                node_is_sounding(node) ? add_record(command->listing, play) : NULL;
            if (record)
                describe_voice(record, node);
        }
    }
    return OUTCOME_DONE;
}

const struct handler voices_handler = {.run = list_voices, .recheck = needs_no_recheck};

static enum outcome list_plays(struct command_context *context, struct command *command,
                               struct target *target)
{
    (void)target;
    plays_apply_grants(ranking_end_frame(&context->plays->ranking));
    LIST_EACH(struct play, play, &context->plays->all, among_all) {
        struct voice_record *record = add_record(command->listing, play);
        if (record)
            record->state = play_state(play);
    }
    return OUTCOME_DONE;
}

const struct handler plays_handler = {.run = list_plays, .recheck = needs_no_recheck};

static const struct node *loudest_clip(const struct play *play)
{
    const struct node *loudest = NULL;
    NODE_EACH(node, play->top) {
        if (node_is_sounding(node) && (!loudest || level_of(node) >= level_of(loudest)))
            loudest = node;
    }
    return loudest;
}

static void explain_fades(struct properties *properties, const struct node *node)
{
    for (int64_t now = play_now(node->play); node; node = node->parent) {
        properties_add_gain(properties, node_envelope_at(node, now), CAUSE_ENVELOPE, node->depth);
        properties_add_gain(properties, node_fade_at(node, now), CAUSE_FADE, node->depth);
    }
}

/* Returns NULL if the voice has ended. */
static const struct node *find_voice(struct plays *plays, uint32_t id)
{
    LIST_EACH(struct play, play, &plays->all, among_all) {
        plays->world->budget.walk_cost += VISIT_COST;
        NODE_EACH(node, play->top) {
            if (node_is_sounding(node) && voice_id(node) == id)
                return node;
        }
    }
    return NULL;
}

static enum outcome tell_why(struct command_context *context, struct command *command,
                             struct target *target)
{
    struct world *world = context->world;
    command_update_values(command, world);
    plays_apply_grants(ranking_end_frame(&context->plays->ranking));
    const struct node *clip =
        target->play ? loudest_clip(target->play) : find_voice(context->plays, command->id);
    if (!target->play && !clip)
        return OUTCOME_DONE;
    struct play *play = clip ? clip->play : target->play;
    struct voice_record *record = add_record(command->listing, play);
    const struct clip *awaited = prefetch_awaited_clip(play);
    record->state = play->membership.is_queued ? STATE_QUEUED
                    : awaited                  ? STATE_LOADING
                                               : STATE_WAITING;
    record->clip = awaited ? awaited->id : NO_ID;
    if (!clip)
        return OUTCOME_DONE;

    struct placement placement = describe_voice(record, clip);
    struct properties of_play = play_properties(play, command->listing);
    struct properties properties = node_properties(clip, &of_play);
    explain_fades(&properties, clip);
    placement_explain(&world->space, &play->source, play_is_new(play), &placement, &properties);
    plays_take_space_changes(context->plays);
    play_explain_buses(play, &properties);
    if (!target->play && record->state == STATE_OVER_CAP)
        ranking_explain(play, command->listing);
    record->gain = properties_gain(&properties);
    if (awaited)
        record->clip = awaited->id;
    return OUTCOME_DONE;
}

const struct handler why_handler = {.run = tell_why, .recheck = needs_no_recheck};
