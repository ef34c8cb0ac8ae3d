#include "engine/update/tracer.h"

#include "engine/nodes/fade_level.h"
#include "engine/nodes/node_properties.h"
#include "engine/playback/records.h"
#include "engine/playback/transport.h"
#include "link/link.h"

/* These limits are for one block. Plays that have never been explained may take more of it. */
enum { MOST_TURNS = 128, MOST_EXPLANATIONS = 32, MOST_REPEATED_EXPLANATIONS = 2 };
enum { COUNTS_PER_SECOND = 10, EXPLANATIONS_PER_SECOND = 2 };
#define NOTABLE_RATIO 1.19f /* This is 1.5 dB. */
#define NOT_TOLD UINT8_MAX

/* An envelope counts as high as it will yet rise, or every attack would be explained as silence. */
static float ceiling_of(const struct node *node)
{
    return envelope_ceiling(node, play_now(node->play)).level;
}

static float level_of(const struct node *node)
{
    return node->player.level * ceiling_of(node);
}

static const struct node *loudest_clip(const struct play *play)
{
    const struct node *loudest = NULL;
    NODE_EACH(node, play->top) {
        if (node_is_sounding(node) && !node_or_ancestor_is_stopping(node) &&
            (!loudest || level_of(node) > level_of(loudest)))
            loudest = node;
    }
    return loudest;
}

static void explain(const struct node *clip, struct listing *listing)
{
    const struct play *play = clip->play;
    const struct placement_level *placement = &play->trace.placement;
    struct voice_record *record = listing_add_play(listing, play);
    record->state = clip_state(clip);
    record->clip = clip->player.track.clip->id;
    record->distance = isfinite(placement->distance) ? placement->distance : 0;
    record->listener = placement->listener;
    record_describe_path(record, clip);

    struct properties of_play = play_properties(play, listing);
    struct properties properties = node_properties(clip, &of_play);
    properties_add_gain(&properties, ceiling_of(clip), CAUSE_ENVELOPE, 0);
    placement_level_explain(&play->world->space, &play->source, placement, &properties);
    play_explain_buses(play, &properties);
    if (record->state == STATE_OVER_CAP)
        ranking_explain(play, listing);
    record->gain = properties_gain(&properties);
}

static bool may_explain(const struct tracer *tracer, const struct play *play)
{
    const struct play_trace *trace = &play->trace;
    const struct engine_clock *clock = &play->world->clock;
    if (trace->explained_state == NOT_TOLD)
        return tracer->explanations < MOST_EXPLANATIONS;
    return tracer->explanations < MOST_REPEATED_EXPLANATIONS &&
           (trace->explained_state != trace->state ||
            (uint32_t)clock->now - trace->explained_at >= clock->rate / EXPLANATIONS_PER_SECOND);
}

static void explain_if_changed(struct tracer *tracer, struct play *play)
{
    struct play_trace *trace = &play->trace;
    struct ring *explanations = &play->world->link->explanations;
    const struct node *clip = may_explain(tracer, play) ? loudest_clip(play) : NULL;
    if (!clip || ring_room(explanations) == 0)
        return;
    float gain = MAX(level_of(clip), SILENCE_GAIN);
    bool is_alike = trace->explained_state == trace->state && gain < trace->gain * NOTABLE_RATIO &&
                    trace->gain < gain * NOTABLE_RATIO;
    if (is_alike || !play_send_report(play, play_report_of(play, REPORT_EXPLAINED, 0)))
        return;
    union explanation_room room = {.listing.capacity = 1};
    explain(clip, &room.listing);
    ring_push(explanations, &room);
    ring_publish(explanations);
    tracer->explanations++;
    trace->gain = gain;
    trace->explained_state = trace->state;
    trace->explained_at = (uint32_t)play->world->clock.now;
}

static void trace_play(struct tracer *tracer, struct play *play)
{
    struct play_trace *trace = &play->trace;
    if (trace->epoch != play->world->reports.trace_epoch)
        trace->state = trace->explained_state = NOT_TOLD;
    trace->epoch = play->world->reports.trace_epoch;
    enum voice_state state = play_state(play);
    struct report report = play_report_of(play, REPORT_STATE, state);
    report.posted_at = play->clock.posted_at;
    if (state != trace->state && play_send_report(play, report))
        trace->state = state;
    explain_if_changed(tracer, play);
}

void tracer_note_opened(struct tracer *tracer, struct play *play)
{
    if (play->world->reports.trace_epoch)
        trace_play(tracer, play);
}

static void count_voices(struct tracer *tracer, const struct plays *plays)
{
    struct world *world = plays->world;
    tracer->most_real = MAX(tracer->most_real, world->mixer.voices.owned);
    tracer->most_voices = MAX(tracer->most_voices, plays->voice_pool.claimed);
    if (world->clock.now < tracer->next_count)
        return;
    reports_send(&world->reports,
                 (struct report){REPORT_VOICES, NO_ID, NO_ID, (uint32_t)world->clock.now,
                                 .voices = {tracer->most_real, tracer->most_voices}});
    tracer->next_count = world->clock.now + world->clock.rate / COUNTS_PER_SECOND;
    tracer->most_real = tracer->most_voices = 0;
}

/* The next block begins where the explanations ran out, so that no play is always passed over. */
void tracer_end_block(struct tracer *tracer, struct plays *plays)
{
    if (!plays->world->reports.trace_epoch)
        return;
    uint32_t count = plays->pool.touched, first = tracer->next_index;
    for (uint32_t turn = 0; turn < MIN(count, MOST_TURNS); turn++) {
        uint32_t index = (first + turn) % count;
        struct play *play = (struct play *)(plays->pool.items + index * plays->pool.item_size);
        if (count > MOST_TURNS || tracer->explanations < MOST_REPEATED_EXPLANATIONS)
            tracer->next_index = index + 1;
        if (play->serial != 0 && play->top)
            trace_play(tracer, play);
    }
    tracer->explanations = 0;
    count_voices(tracer, plays);
}
