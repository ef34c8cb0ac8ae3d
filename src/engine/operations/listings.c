/* Listings are copied out as plain numbers; all the slow work is left to the control side. */
#include "engine/fade.h"
#include "engine/foresight.h"
#include "engine/operations/operations.h"
#include "engine/rooms/account.h"
#include "engine/space/source.h"
#include "engine/state.h"
#include "link/listing.h"

static struct voice_record *add_record(struct listing *listing, const struct play *play)
{
    play->engine->glances += VISIT;
    if (listing->count == listing->capacity)
        return NULL;
    struct voice_record *record = &listing->records[listing->count++];
    record->model = play->model;
    record->play = (uint32_t)play->entry.key;
    record->event = play->event->id;
    record->emitter = play_emitter_handle(play);
    record->voices = play->clips;
    record->age = (float)(play->engine->now - play->posted_at) / (float)play->engine->rate;
    return record;
}

/* Returns the copy of the play's sound that the node is in. */
static const struct node *trace_path(struct voice_record *record, const struct node *node)
{
    record->depth = node->depth;
    for (; node->parent->parent; node = node->parent) {
        if (node->parent->type != &gate_type && node->parent->depth < MAX_LISTED_DEPTH)
            record->path[node->parent->depth] = node->index;
        record->fading |= node->stopping;
    }
    record->fading |= node->stopping || node->parent->stopping;
    return node;
}

static float level_of(const struct node *node)
{
    const struct play *play = node->play;
    return node->clip.tone.gain * play->submix_gain * play->bus->chain_gain *
           fade_level(node, play_now(play));
}

static struct placement describe_place(struct voice_record *record, struct play *play,
                                       uint32_t copy)
{
    struct handover handover = play->handover;
    struct placement placement = placement_of(play, copy);
    record->spatial = placement.panning.spatial && !play->event->environmental;
    record->spatial_gain = placement.gain;
    record->distance = isfinite(placement.distance) ? placement.distance : 0;
    record->listener = (uint8_t)placement.listener;
    if (record->spatial)
        record->position = source_of(play).positions[placement.position];
    play->handover = handover; /* looking must not set off a glide */
    return placement;
}

static struct placement describe_voice(struct voice_record *record, const struct node *node)
{
    const struct clip_state *clip = &node->clip;
    struct play *play = node->play;
    struct position position = playhead_position(&clip->playhead, play_now(play));
    struct run run = track_run(&clip->track, MAX(position.frame, clip->track.first));
    record->state = clip_state_now(node);
    record->fading = !clip->voice && play->engine->now < clip->faded_at;
    record->loops = node->def->passes != 1;
    record->id = clip->serial & INT32_MAX;
    record->clip = clip->track.clip->id;
    record->gain = level_of(node);
    bool is_bent = clip->doppler != 1 && !timeline_holds_to_grid(node);
    record->semitones = clip->semitones + (is_bent ? 12 * log2f(clip->doppler) : 0);
    record->importance = play->importance;
    record->pan = clip->tone.panning.right;
    record->age = (float)(play_now(play) - clip->opened_at) / (float)play->engine->rate;
    record->time = (float)((double)(run.silent ? clip->track.clip->frames : run.in_file) /
                           clip->track.clip->rate);
    return describe_place(record, play, trace_path(record, node)->index);
}

enum outcome list_voices(struct engine *engine, struct command *command,
                         const struct target *target)
{
    (void)target;
    ranking_end_frame(engine);
    LIST_EACH(struct play, play, &engine->plays.all, all) {
        FORESEE(&engine->plays.all, play, all);
        NODE_EACH(node, play->top) {
            struct voice_record *record =
                node_is_sounding_clip(node) ? add_record(command->listing, play) : NULL;
            if (record)
                describe_voice(record, node);
        }
    }
    return OUTCOME_DONE;
}

enum outcome list_plays(struct engine *engine, struct command *command, const struct target *target)
{
    (void)target;
    ranking_end_frame(engine);
    LIST_EACH(struct play, play, &engine->plays.all, all) {
        struct voice_record *record = add_record(command->listing, play);
        if (record)
            record->state = play_state(play);
    }
    return OUTCOME_DONE;
}

static const struct node *loudest_clip(const struct play *play)
{
    const struct node *loudest = NULL;
    NODE_EACH(node, play->top) {
        if (node_is_sounding_clip(node) && (!loudest || level_of(node) >= level_of(loudest)))
            loudest = node;
    }
    return loudest;
}

static void explain_place(struct voicing *voicing, struct play *play,
                          const struct placement *placement)
{
    float others = placement->cone * placement->weight * account_losses(play, placement, voicing);
    voicing_scale(voicing, others > 0 ? placement->gain / others : 1, CAUSE_DISTANCE, NO_ID);
    voicing_scale(voicing, placement->cone, CAUSE_CONE, NO_ID);
    voicing_scale(voicing, placement->weight, CAUSE_LISTENER, placement->listener);
}

static void explain_buses(struct voicing *voicing, const struct play *play)
{
    struct engine *engine = play->engine;
    bool shut_out = play->bus->shut_out;
    for (const struct bus *bus = play->bus; bus; bus = bus->parent) {
        struct voicing of_bus = voicing_of_bus(engine, bus, voicing->ledger);
        voicing_scale(&of_bus, bus->to_parent.target, CAUSE_BUS, bus->def->id);
        voicing->scale = MIN(voicing->scale * voicing_gain(&of_bus), GAIN_MAX);
    }
    for (uint32_t id = 0; shut_out && id < engine->model->names[NAMES_BUS].count; id++) {
        if (engine->buses.all[id].solo)
            voicing_scale(voicing, 0, CAUSE_SOLO, id);
    }
}

enum outcome tell_why(struct engine *engine, struct command *command, const struct target *target)
{
    struct play *play = target->play;
    refresh_world(engine);
    ranking_end_frame(engine);
    struct voice_record *record = add_record(command->listing, play);
    const struct node *clip = loudest_clip(play);
    record->state = STATE_WAITING;
    if (!clip)
        return OUTCOME_DONE;

    struct placement placement = describe_voice(record, clip);
    struct voicing of_play = voicing_of_play(play, command->listing);
    struct voicing voicing = voicing_of_node(clip, &of_play);
    for (const struct node *node = clip; node; node = node->parent) {
        voicing_scale(&voicing, fade_envelope(node, play_now(play)), CAUSE_ENVELOPE, node->depth);
        voicing_scale(&voicing, fade_own(node, play_now(play)), CAUSE_FADE, node->depth);
    }
    explain_place(&voicing, play, &placement);
    explain_buses(&voicing, play);
    record->gain = voicing_gain(&voicing);
    return OUTCOME_DONE;
}
