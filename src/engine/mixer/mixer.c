#include "engine/mixer/mixer.h"

#include <string.h>

#include "engine/state.h"

/* Beyond the real limit, for fades: every voice can be replaced at once, and then some. */
enum { SPARE_VOICES = 128, LANES_PER_VOICE = 8 };

/* A voice is planned this many turns early, so that its samples come from memory meanwhile. */
enum { LOOKAHEAD = 7 };

/* Where a voice reads in this block. */
struct reading {
    struct voice *voice;
    bool unchanged; /* its samples pass as they are, so of its plan only the window counts */
    int64_t first;  /* of that window, in the track */
    struct prefetch_range in_place; /* its first channel; empty if it has to be gathered */
    struct read_plan plan;
};

float *mixer_buffer(struct engine *engine, size_t samples)
{
    char *bytes = arena_alloc(&engine->arena, samples + DSP_ALIGN, sizeof(float));
    return (float *)(void *)(bytes + (-(uintptr_t)bytes & (DSP_ALIGN - 1)));
}

uint32_t mixer_capacity(const struct model *model)
{
    return 2 * model->settings.real_voices + SPARE_VOICES;
}

bool mixer_init(struct engine *engine, const struct engine_options *options)
{
    struct mixer *mixer = &engine->mixer;
    uint32_t voices = mixer_capacity(engine->model);
    mixer->kernels = options->kernels;
    filter_setup_init(&mixer->filters, mixer->kernels, engine->rate, engine->block);
    mixer->queue = (struct lane_mixer){.kernels = mixer->kernels, .frames = engine->block};
    speakers_init(&mixer->speakers, engine->link->channels);
    pool_init(&mixer->voice_pool, &engine->arena, voices, sizeof(struct voice));
    pool_init(&mixer->lane_pool, &engine->arena, voices * LANES_PER_VOICE, sizeof(struct lane));
    list_init(&mixer->voices);
    list_init(&mixer->dying);
    mixer->window = mixer_buffer(engine, WINDOW_MAX);
    mixer->rows = mixer_buffer(engine, FILTER_GROUP * (engine->block + SUBBLOCK));
    mixer->high = resampler_create(mixer->kernels, QUALITY_HIGH);
    mixer->fast = resampler_create(mixer->kernels, QUALITY_FAST);
    mixer->limiter = limiter_create(engine->rate, mixer->speakers.count, INFINITY);
    return mixer->high && mixer->fast && mixer->limiter;
}

void mixer_free(struct mixer *mixer)
{
    resampler_free(mixer->high);
    resampler_free(mixer->fast);
    limiter_free(mixer->limiter);
}

void mixer_take_settings(struct mixer *mixer, const struct model *model)
{
    mixer->resampler = model->settings.fast_resampling ? mixer->fast : mixer->high;
    limiter_set_ceiling(mixer->limiter, model->limiter_ceiling);
}

/* The rows are staggered, or those that are filtered together would compete for one cache set. */
static float *row(const struct engine *engine, uint32_t index)
{
    return engine->mixer.rows + index * (engine->block + SUBBLOCK);
}

/* Stage one */

static void prefetch(const void *object, size_t bytes)
{
    for (size_t at = 0; at < bytes; at += DSP_ALIGN)
        __builtin_prefetch((const char *)object + at);
    if (bytes > 0) /* it may straddle one line more */
        __builtin_prefetch((const char *)object + bytes - 1);
}

/* Returns the link of the voice after it. */
static struct list *plan_reading(const struct engine *engine, struct list *link,
                                 struct reading *reading)
{
    if (link == &engine->mixer.voices) {
        *reading = (struct reading){0};
        return link;
    }
    struct voice *voice = CONTAINER_OF(link, struct voice, link);
    prefetch(link->next, offsetof(struct voice, version));
    prefetch(voice->lanes, offsetof(struct lane, shares));

    const struct playhead *playhead = &voice->playhead;
    struct position position = playhead_position(playhead, engine->block_start);
    struct read_path path = {position.fraction,
                             playhead->step - playhead->bend * (engine->block - 1) / 2,
                             playhead->bend};
    reading->voice = voice;
    reading->unchanged = path.step == STEP_ONE && path.bend == 0 && path.fraction == 0;
    if (reading->unchanged)
        reading->plan.window = (struct read_window){0, engine->block};
    else
        resampler_plan(engine->mixer.resampler, &path, engine->block, &reading->plan);

    uint32_t length = read_window_length(reading->plan.window);
    reading->first = position.frame - reading->plan.window.before;
    const float *samples = track_peek(&voice->track, reading->first, length);
    reading->in_place = (struct prefetch_range){samples, samples ? length : 0};
    return link->next;
}

/* Empty if it has to be gathered. A channel that the clip lacks stands for its last. */
static struct prefetch_range channel_in_place(const struct reading *reading, uint32_t channel)
{
    struct prefetch_range window = reading->in_place;
    if (channel == 0 || !window.samples)
        return window;
    const struct clip *clip = reading->voice->track.clip;
    window.samples += (size_t)MIN(channel, clip->channels - 1) * clip->frames;
    return window;
}

static void read_channel(struct engine *engine, const struct reading *reading, uint32_t channel,
                         struct prefetch_range next, float *out)
{
    struct mixer *mixer = &engine->mixer;
    const struct track *track = &reading->voice->track;
    if (reading->unchanged) {
        prefetch(next.samples, next.count * sizeof(float));
        track_copy(track, channel, reading->first, engine->block, out);
        return;
    }
    const struct read_plan *plan = &reading->plan;
    const float *window = channel_in_place(reading, channel).samples;
    if (!window) {
        track_copy(track, channel, reading->first, read_window_length(plan->window), mixer->window);
        window = mixer->window;
    }
    resampler_run(mixer->resampler, plan, window + plan->window.before, out, next);
}

/* Before the filters, so that a cut rings out as it would in the sum of two spliced clips. */
static void apply_fades(const struct voice *voice, float *samples)
{
    uint32_t at = 0;
    for (uint32_t i = 0; i < voice->stretch_count; at = voice->stretches[i++].end) {
        const struct stretch *stretch = &voice->stretches[i];
        int count = (int)(stretch->end - at);
        float slope = count > 1 ? (stretch->last - stretch->first) / (float)(count - 1) : 0;
        if (stretch->first == 1 && stretch->last == 1)
            continue;
        for (int frame = 0; frame < count; frame++)
            samples[at + frame] *= stretch->first + slope * (float)frame;
    }
}

/* Stage three */

/* As outlet_taps(), with a short cut for the commonest case. */
static uint32_t lane_taps(struct engine *engine, const struct outlet *outlet, uint32_t output,
                          float from, float to, struct mix_target *taps)
{
    if (outlet->send_count > 0 || !outlet->input->fed ||
        (outlet->reverberates && engine->rooms->halls.listening))
        return outlet_taps(engine, outlet, output, from, to, taps);
    taps[0] = (struct mix_target){outlet->input->samples + output * engine->block, from,
                                  from == to ? 0 : (to - from) / (float)engine->block};
    return 1;
}

/* The samples must stay as they are until the queue is flushed. */
static void add_to_bus(struct engine *engine, const struct pending_lane *pending,
                       const float *samples, const float *next)
{
    struct lane *lane = pending->lane;
    struct mix_target taps[LANE_GAINS * OUTLET_TAPS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < engine->mixer.speakers.gain_count; i++) {
        float from = lane->gains[i];
        lane->gains[i] = ramp_next(&(struct ramp){from, lane->targets[i], pending->ramp_blocks});
        if (from != 0 || lane->gains[i] != 0)
            count += lane_taps(engine, pending->outlet, i < PLACED_OUTPUTS ? i : pending->channel,
                               from, lane->gains[i], taps + count);
    }
    if (count)
        lane_mixer_add(&engine->mixer.queue, samples, taps, count, next);
}

/* Stage two */

static void flush_pending(struct engine *engine)
{
    struct mixer *mixer = &engine->mixer;
    struct filter_job lowpasses[FILTER_GROUP], highpasses[FILTER_GROUP];
    uint32_t low_count = 0, high_count = 0;
    for (uint32_t i = 0; i < mixer->pending_count; i++) {
        struct lane *lane = mixer->pending[i].lane;
        if (filter_is_on(&lane->lowpass))
            lowpasses[low_count++] = (struct filter_job){&lane->lowpass, row(engine, i)};
        if (filter_is_on(&lane->highpass))
            highpasses[high_count++] = (struct filter_job){&lane->highpass, row(engine, i)};
    }
    if (low_count)
        filter_run(&mixer->filters, FILTER_LOWPASS, lowpasses, low_count);
    if (high_count)
        filter_run(&mixer->filters, FILTER_HIGHPASS, highpasses, high_count);
    for (uint32_t i = 0; i < mixer->pending_count; i++)
        add_to_bus(engine, &mixer->pending[i], row(engine, i), NULL);
    lane_mixer_flush(&mixer->queue);
    mixer->pending_count = 0;
}

static void render_lane(struct engine *engine, const struct reading *reading,
                        const struct reading *next, struct pending_lane pending)
{
    struct mixer *mixer = &engine->mixer;
    const struct voice *voice = reading->voice;
    bool filtered = filter_is_on(&pending.lane->lowpass) || filter_is_on(&pending.lane->highpass);
    const float *in_place = channel_in_place(reading, pending.channel).samples;
    struct prefetch_range ahead = channel_in_place(next, pending.channel);
    if (reading->unchanged && in_place && !filtered && voice->stretch_count == 0) {
        add_to_bus(engine, &pending, in_place, ahead.count >= engine->block ? ahead.samples : NULL);
        return;
    }

    float *samples = row(engine, mixer->pending_count);
    read_channel(engine, reading, pending.channel, ahead, samples);
    apply_fades(voice, samples);
    if (!filtered) {
        add_to_bus(engine, &pending, samples, NULL);
        lane_mixer_flush(&mixer->queue);
        return;
    }
    mixer->pending[mixer->pending_count++] = pending;
    if (mixer->pending_count == FILTER_GROUP)
        flush_pending(engine);
}

static void render_voice(struct engine *engine, const struct reading *reading,
                         const struct reading *next)
{
    struct voice *voice = reading->voice;
    if (voice->fades)
        voice_trace(engine, voice, engine->block_start + engine->block);
    uint32_t channel = 0;
    for (struct lane *lane = voice->lanes; lane; lane = lane->next, channel++)
        render_lane(engine, reading, next,
                    (struct pending_lane){lane, &voice->outlet, channel, voice->ramp_blocks});
    voice->heard = true;
    voice->stretch_count = 0;
    voice->ramp_blocks -= voice->ramp_blocks > 0;
    if (!voice->owner)
        playhead_coast(&voice->playhead, engine->block_start + engine->block, engine->block);
}

void mixer_render(struct engine *engine)
{
    struct mixer *mixer = &engine->mixer;
    LIST_EACH(struct voice, voice, &mixer->dying, dying) {
        if (voice_is_spent(engine, voice))
            voice_free(engine, voice);
    }

    struct reading ring[LOOKAHEAD + 1];
    struct list *link = mixer->voices.next;
    for (uint32_t turn = 0; turn < LOOKAHEAD; turn++)
        link = plan_reading(engine, link, &ring[turn]);
    for (uint32_t turn = 0; ring[turn % COUNT_OF(ring)].voice; turn++) {
        struct reading *next = &ring[(turn + LOOKAHEAD) % COUNT_OF(ring)];
        link = plan_reading(engine, link, next);
        render_voice(engine, &ring[turn % COUNT_OF(ring)], next);
    }
    flush_pending(engine);
}
