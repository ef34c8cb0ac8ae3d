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

/* The listing must have room. */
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

/* Returns the link of the oldest play that has yet to be listed. */
static const struct list *start_of_page(const struct plays *plays, const struct listing_page *page)
{
    const struct play *next = pool_item(&plays->pool, page->next_index);
    if (page->next_serial > 0 && next->serial == page->next_serial)
        return &next->among_all;
    LIST_EACH(struct play, play, &plays->all, among_all) {
        plays->world->budget.walk_cost++;
        if (play->serial >= page->next_serial)
            return &play->among_all;
    }
    return &plays->all;
}

struct list_type {
    uint32_t (*count_records)(const struct play *play);
    void (*add_records)(struct listing *listing, const struct play *play);
};

static void list_page(struct plays *plays, struct listing *listing, struct list_type type)
{
    struct listing_page *page = &listing->page;
    plays_apply_grants(ranking_end_frame(&plays->ranking));
    const struct list *link = start_of_page(plays, page);
    page->last_serial = page->next_serial > 0 ? page->last_serial : plays->posted;
    page->next_serial = 0;
    for (; link != &plays->all; link = link->next) {
        const struct play *play = CONTAINER_OF(link, struct play, among_all);
        PREFETCH_NEXT_PLAYS(&plays->all, play, among_all);
        if (play->serial > page->last_serial)
            return;
        page->next_records = type.count_records(play);
        if (page->next_records > listing->capacity - listing->count) {
            page->next_serial = play->serial;
            page->next_index = pool_index(&plays->pool, play);
            return;
        }
        type.add_records(listing, play);
    }
}

static uint32_t count_voices(const struct play *play)
{
    return play->claim.clips;
}

static void add_voices(struct listing *listing, const struct play *play)
{
    NODE_EACH(node, play->top) {
        if (node_is_sounding(node))
            describe_voice(add_record(listing, play), node);
    }
}

static enum outcome list_voices(struct command_context *context, struct command *command,
                                struct target *target)
{
    (void)target;
    list_page(context->plays, command->listing, (struct list_type){count_voices, add_voices});
    return OUTCOME_DONE;
}

const struct handler voices_handler = {.run = list_voices, .recheck = needs_no_recheck};

static uint32_t count_play(const struct play *play)
{
    (void)play;
    return 1;
}

static void add_play(struct listing *listing, const struct play *play)
{
    add_record(listing, play)->state = play_state(play);
}

static enum outcome list_plays(struct command_context *context, struct command *command,
                               struct target *target)
{
    (void)target;
    list_page(context->plays, command->listing, (struct list_type){count_play, add_play});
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
