#include "mix/voice_renderer.h"

#include <string.h>

#include "base/macros.h"
#include "dsp/simd/inline.h"

/* A voice is planned this many voices early, so that its samples come from memory meanwhile. */
enum { LOOKAHEAD = 7 };

/* What a voice reads in this block. */
struct voice_read {
    struct voice *voice;
    bool is_unresampled; /* The samples pass as they are, so only the plan's window is set. */
    int64_t first;       /* The window starts at this frame of the track. */
    struct prefetch_range in_place; /* The first channel, or empty if it must be gathered. */
    struct read_plan plan;
};

void voice_renderer_init(struct voice_renderer *renderer, struct arena *arena,
                         const struct mix_format *format)
{
    *renderer = (struct voice_renderer){
        .format = *format,
        .gain_count = MIN(format->channels, PAN_GAINS),
        .lane_mixer = {.kernels = format->kernels, .frames = format->block}};
    renderer->window = buffer_create(arena, WINDOW_MAX);
    renderer->rows = buffer_create(arena, FILTER_GROUP * (format->block + SUBBLOCK));
}

/* The rows are staggered, or those that are filtered together would compete for one cache set. */
static float *row(const struct voice_renderer *renderer, uint32_t index)
{
    return renderer->rows + index * (renderer->format.block + SUBBLOCK);
}

/* Reading */

/* This must be inlined, since GCC drops a call to a function that only prefetches. */
INLINE void prefetch(const void *object, size_t bytes)
{
    for (size_t at = 0; at < bytes; at += DSP_ALIGN)
        __builtin_prefetch((const char *)object + at);
    if (bytes > 0) /* The object may straddle one cache line more. */
        __builtin_prefetch((const char *)object + bytes - 1);
}

/* Plans the voice at `link`, if the list has not ended, and returns the link after it. */
INLINE struct list *plan_read(const struct voice_renderer *renderer, const struct list *voices,
                              struct list *link, struct voice_read *read)
{
    if (link == voices) {
        *read = (struct voice_read){0};
        return link;
    }
    struct voice *voice = CONTAINER_OF(link, struct voice, link);
    prefetch(link->next, offsetof(struct voice, destinations.sends));
    prefetch(voice->lanes, offsetof(struct lane, pan_gains));

    uint32_t block = renderer->format.block;
    const struct playhead *playhead = &voice->playhead;
    struct read_position position = playhead_position(playhead, renderer->frame);
    struct read_path path = {position.fraction, playhead->step - playhead->slope * (block - 1) / 2,
                             playhead->slope};
    read->voice = voice;
    read->is_unresampled = path.step == STEP_ONE && playhead->slope == 0 && path.fraction == 0;
    if (read->is_unresampled)
        read->plan.window = (struct read_window){0, block};
    else
        resampler_plan(renderer->resampler, &path, block, &read->plan);

    uint32_t length = read_window_length(read->plan.window);
    read->first = position.frame - read->plan.window.before;
    const float *samples = track_peek(&voice->track, read->first, length);
    read->in_place = (struct prefetch_range){samples, samples ? length : 0};
    return link->next;
}

/* The range is empty if it must be gathered. A channel that the clip lacks stands for its last. */
static struct prefetch_range channel_in_place(const struct voice_read *read, uint32_t channel)
{
    struct prefetch_range window = read->in_place;
    if (channel == 0 || !window.samples)
        return window;
    const struct clip *clip = read->voice->track.clip;
    window.samples += (size_t)MIN(channel, clip->channels - 1) * clip->frames;
    return window;
}

static void read_channel(struct voice_renderer *renderer, const struct voice_read *read,
                         uint32_t channel, struct prefetch_range next, float *out)
{
    const struct track *track = &read->voice->track;
    if (read->is_unresampled) {
        prefetch(next.samples, next.count * sizeof(float));
        track_copy(track, channel, read->first, renderer->format.block, out);
        return;
    }
    const struct read_plan *plan = &read->plan;
    const float *window = channel_in_place(read, channel).samples;
    if (!window) {
        track_copy(track, channel, read->first, read_window_length(plan->window), renderer->window);
        window = renderer->window;
    }
    resampler_run(renderer->resampler, plan, window + plan->window.before, out, next);
}

/* Writes the gains by which a lane is panned, and returns their count. Through the head, they are
 * the weights of its filters. */
static uint32_t gains_as_heard(const struct lane *lane, float *gains)
{
    const struct headphone_pan *pan = lane->headphones ? &lane->headphones->pan : NULL;
    const void *heard = lane->pan_gains;
    size_t size = sizeof lane->pan_gains;
    if (pan && panning_uses_head(&pan->panning)) {
        heard = pan->target.weights;
        size = sizeof pan->target.weights;
    } else if (pan) {
        heard = pan->pan_gains;
        size = sizeof pan->pan_gains;
    }
    memcpy(gains, heard, size);
    return (uint32_t)(size / sizeof *gains);
}

static void measure_correlation(const struct voice_read *read)
{
    struct voice *voice = read->voice;
    float left[256], right[COUNT_OF(left)];
    _Static_assert(sizeof left >= sizeof(struct ear_response), "a lane's gains fit too");
    uint32_t length = read_window_length(read->plan.window);
    for (uint32_t at = 0; at < length; at += COUNT_OF(left)) {
        uint32_t count = MIN(length - at, (uint32_t)COUNT_OF(left));
        track_copy(&voice->track, 0, read->first + at, count, left);
        track_copy(&voice->track, 1, read->first + at, count, right);
        correlation_measure(&voice->correlation, left, right, count, voice->track.clip->rate);
    }
    uint32_t count = gains_as_heard(voice->lanes, left);
    gains_as_heard(voice->lanes->next, right);
    correlation_update(&voice->correlation, left, right, count);
}

/* Compilers make vector code of the inner loop only because its length is fixed. */
static void apply_ramp(float *samples, int count, float first, float slope)
{
    int frame = 0;
    for (; frame + SUBBLOCK <= count; frame += SUBBLOCK) {
        for (int i = 0; i < SUBBLOCK; i++)
            samples[frame + i] *= first + slope * (float)(frame + i);
    }
    for (; frame < count; frame++)
        samples[frame] *= first + slope * (float)frame;
}

/* The gain line comes before the filters, so that a cut rings out as it would in the sum of two
 * spliced clips. */
static void apply_gain_line(const struct voice *voice, float *samples)
{
    uint32_t at = 0;
    for (uint32_t i = 0; i < voice->segment_count; at = voice->segments[i++].end) {
        const struct gain_segment *segment = &voice->segments[i];
        int count = (int)(segment->end - at);
        float slope = count > 1 ? (segment->last - segment->first) / (float)(count - 1) : 0;
        if (segment->first != 1 || segment->last != 1)
            apply_ramp(samples + at, count, segment->first, slope);
    }
}

/* Adding to the destinations */

/* Writes the targets for one of a lane's gains, and returns how many there are. */
static inline uint32_t gain_targets(struct voice_renderer *renderer,
                                    const struct lane_block *pending, uint32_t index, float from,
                                    float to, struct mix_target *targets)
{
    if (from == 0 && to == 0)
        return 0;
    return destinations_targets(&pending->voice->destinations, renderer->graph,
                                index < PANNED_CHANNELS ? index : pending->channel, from, to,
                                targets);
}

/* Moves one of a lane's gains on to the end of the block, and returns it. */
static inline float advance_gain(const struct lane_block *pending, uint32_t index)
{
    struct lane *lane = pending->lane;
    struct ramp ramp = {lane->gains[index], lane->targets[index], pending->ramp_blocks};
    return lane->gains[index] = ramp_next(&ramp);
}

/* This is add_lane() while headphones are heard. */
static void add_headphone_lane(struct voice_renderer *renderer, const struct lane_block *pending,
                               const float *samples, const float *next)
{
    struct lane *lane = pending->lane;
    struct lane_gains gains;
    for (uint32_t i = 0; i < renderer->gain_count; i++) {
        gains.from[i] = lane->gains[i];
        gains.to[i] = advance_gain(pending, i);
    }
    headphones_add_lane(renderer->headphones, renderer->graph, pending, samples, next, &gains);

    struct mix_target targets[PAN_GAINS * MAX_DESTINATIONS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < renderer->gain_count; i++)
        count += gain_targets(renderer, pending, i, gains.from[i], gains.to[i], targets + count);
    if (count)
        lane_mixer_add(&renderer->lane_mixer, samples, targets, count, next);
}

static void add_any_lane(struct voice_renderer *renderer, const struct lane_block *pending,
                         const float *samples, const float *next)
{
    const struct voice *voice = pending->voice;
    if (voice->has_room_sends) {
        room_target_add(pending->is_for_own_room ? &voice->room_sends.own
                                                 : &voice->room_sends.listener,
                        &renderer->format, samples);
        if (pending->is_for_own_room)
            return;
    }
    if (renderer->headphones) {
        add_headphone_lane(renderer, pending, samples, next);
        return;
    }
    struct mix_target targets[PAN_GAINS * MAX_DESTINATIONS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < renderer->gain_count; i++) {
        float from = pending->lane->gains[i], to = advance_gain(pending, i);
        count += gain_targets(renderer, pending, i, from, to, targets + count);
    }
    if (count)
        lane_mixer_add(&renderer->lane_mixer, samples, targets, count, next);
}

static inline struct mix_target stereo_target(const struct voice_renderer *renderer,
                                              const struct lane_block *pending, uint32_t channel)
{
    uint32_t block = renderer->format.block;
    float from = pending->lane->gains[channel], to = advance_gain(pending, channel);
    return (struct mix_target){pending->voice->destinations.input->samples + channel * block, from,
                               from == to ? 0 : (to - from) / (float)block};
}

/* Most lanes go to both sides of one stereo bus that is already sounding, and nowhere else. The
 * samples must stay as they are until the lane mixer is flushed. */
INLINE void add_lane(struct voice_renderer *renderer, const struct lane_block *pending,
                     const float *samples, const float *next)
{
    const struct voice *voice = pending->voice;
    const float *gains = pending->lane->gains;
    if (renderer->is_plain_stereo && !voice->has_room_sends &&
        voice->destinations.send_count == 0 && voice->destinations.input->has_signal &&
        gains[0] != 0 && gains[1] != 0)
        lane_mixer_add_pair(&renderer->lane_mixer, samples, stereo_target(renderer, pending, 0),
                            stereo_target(renderer, pending, 1), next);
    else
        add_any_lane(renderer, pending, samples, next);
}

/* Filtering */

static void flush_pending(struct voice_renderer *renderer)
{
    struct filter_job lowpasses[FILTER_GROUP], highpasses[FILTER_GROUP];
    uint32_t low_count = 0, high_count = 0;
    for (uint32_t i = 0; i < renderer->pending_count; i++) {
        struct lane *lane = renderer->pending[i].lane;
        bool is_copy = renderer->pending[i].is_for_own_room;
        struct filter *lowpass = is_copy ? &lane->room_lowpass : &lane->lowpass;
        struct filter *highpass = is_copy ? &lane->room_highpass : &lane->highpass;
        if (filter_is_on(lowpass))
            lowpasses[low_count++] = (struct filter_job){lowpass, row(renderer, i)};
        if (filter_is_on(highpass))
            highpasses[high_count++] = (struct filter_job){highpass, row(renderer, i)};
    }
    if (low_count)
        filter_run(&renderer->format.filters, FILTER_LOWPASS, lowpasses, low_count);
    if (high_count)
        filter_run(&renderer->format.filters, FILTER_HIGHPASS, highpasses, high_count);
    for (uint32_t i = 0; i < renderer->pending_count; i++)
        add_lane(renderer, &renderer->pending[i], row(renderer, i), NULL);
    lane_mixer_flush(&renderer->lane_mixer);
    renderer->pending_count = 0;
}

/* Returns whether the lane's send to its own room is filtered. */
static bool tune_room_filters(const struct voice_renderer *renderer, const struct lane_block *block)
{
    const struct voice *voice = block->voice;
    struct lane *lane = block->lane;
    bool at_once = voice->room_sends.own_is_new;
    filter_tune(&renderer->format.filters, &lane->room_lowpass, FILTER_LOWPASS,
                voice->params.rooms.own_lowpass, at_once);
    filter_tune(&renderer->format.filters, &lane->room_highpass, FILTER_HIGHPASS,
                voice->params.highpass, at_once);
    return filter_is_on(&lane->room_lowpass) || filter_is_on(&lane->room_highpass);
}

/* The room that a sound is in hears it before its route has muffled it. The samples are in the next
 * row, and that is where they are afterwards. */
static void send_to_own_room(struct voice_renderer *renderer, struct lane_block copy)
{
    const float *samples = row(renderer, renderer->pending_count);
    if (!tune_room_filters(renderer, &copy)) {
        room_target_add(&copy.voice->room_sends.own, &renderer->format, samples);
        return;
    }
    copy.is_for_own_room = true;
    renderer->pending[renderer->pending_count++] = copy;
    memcpy(row(renderer, renderer->pending_count), samples, renderer->format.block * sizeof(float));
}

static void render_lane(struct voice_renderer *renderer, const struct voice_read *read,
                        const struct voice_read *next, struct lane_block pending)
{
    const struct voice *voice = read->voice;
    bool is_filtered =
        filter_is_on(&pending.lane->lowpass) || filter_is_on(&pending.lane->highpass);
    bool feeds_own_room = voice->has_room_sends && voice->room_sends.own.row;
    const float *in_place = channel_in_place(read, pending.channel).samples;
    struct prefetch_range ahead = channel_in_place(next, pending.channel);
    if (read->is_unresampled && in_place && !is_filtered && !feeds_own_room &&
        voice->segment_count == 0 && !voice->needs_correlation) {
        add_lane(renderer, &pending, in_place,
                 ahead.count >= renderer->format.block ? ahead.samples : NULL);
        return;
    }

    if (feeds_own_room && renderer->pending_count + 2 > FILTER_GROUP)
        flush_pending(renderer);
    float *samples = row(renderer, renderer->pending_count);
    read_channel(renderer, read, pending.channel, ahead, samples);
    apply_gain_line(voice, samples);
    if (voice->needs_correlation)
        correlation_apply(&voice->correlation, samples, renderer->format.block);
    if (feeds_own_room)
        send_to_own_room(renderer, pending);
    if (!is_filtered) {
        add_lane(renderer, &pending, row(renderer, renderer->pending_count), NULL);
        lane_mixer_flush(&renderer->lane_mixer);
        return;
    }
    renderer->pending[renderer->pending_count++] = pending;
    if (renderer->pending_count == FILTER_GROUP)
        flush_pending(renderer);
}

static void render_voice(struct voice_renderer *renderer, const struct voice_read *read,
                         const struct voice_read *next)
{
    struct voice *voice = read->voice;
    uint32_t channel = 0, block = renderer->format.block;
    struct mixer_bus *bus = voice->destinations.bus;
    if (voice->destinations.send_count > 0)
        destinations_begin_block(&voice->destinations, renderer->graph);
    if (voice->has_room_sends)
        room_sends_begin_block(&voice->room_sends, renderer->graph->rooms.slots, &bus->room_feed,
                               bus->to_rooms.gain);
    if (renderer->headphones)
        headphones_begin_voice(renderer->headphones, voice);
    if (voice->needs_correlation)
        measure_correlation(read);
    for (struct lane *lane = voice->lanes; lane; lane = lane->next, channel++)
        render_lane(renderer, read, next,
                    (struct lane_block){lane, voice, channel, voice->ramp_blocks, false});
    voice->was_heard = true;
    voice->segment_count = 0;
    voice->ramp_blocks -= voice->ramp_blocks > 0;
    if (voice->is_released)
        playhead_coast(&voice->playhead, renderer->frame + block, block);
}

void voice_renderer_run(struct voice_renderer *renderer, struct list *voices,
                        struct resampler *resampler, struct bus_graph *graph,
                        struct headphones *headphones, int64_t frame)
{
    renderer->resampler = resampler;
    renderer->graph = graph;
    renderer->headphones = headphones;
    renderer->is_plain_stereo = renderer->gain_count == 2 && !headphones;
    renderer->frame = frame;
    struct voice_read reads[LOOKAHEAD + 1];
    struct list *link = voices->next;
    for (uint32_t i = 0; i < LOOKAHEAD; i++)
        link = plan_read(renderer, voices, link, &reads[i]);
    for (uint32_t i = 0; reads[i % COUNT_OF(reads)].voice; i++) {
        struct voice_read *next = &reads[(i + LOOKAHEAD) % COUNT_OF(reads)];
        link = plan_read(renderer, voices, link, next);
        render_voice(renderer, &reads[i % COUNT_OF(reads)], next);
    }
    flush_pending(renderer);
    if (headphones)
        headphones_flush(headphones, graph);
}
