/* Each level of partitions has a stage, which convolves by overlap-save. When a stage has gathered
 * a segment of input, one partition long, it works on one channel after another in small steps,
 * which are spread evenly over the blocks of the next segment. Nothing is ever cleared: what has
 * not been written since the start is not read. */
#include "dsp/convolution/convolver.h"

#include <assert.h>
#include <string.h>

#include "base/macros.h"
#include "dsp/tail_floor.h"

/* A transform reads two segments while a third fills. One is played while another is made. */
enum { INPUT_SEGMENTS = 3, OUTPUT_SEGMENTS = 2 };

/* Costs count the time that it takes to multiply one bin by another. A butterfly costs about 1, and
 * each bin of a band costs this much to transform and to invert. */
enum { BAND_TRANSFORM_COST = 16 };

/* Each array has the channels one after another, without the LFE. */
struct stage {
    struct stepped_fft fft;
    float *input, *output;
    struct bin_group *history; /* A channel has a ring of spectra, one for each partition. */

    struct progress {
        uint64_t segments; /* This many segments of input are complete. */
        uint32_t filled;   /* The next segment has this many frames so far. */
        /* The work on the latest complete segment has come this far, and cost this much. */
        uint32_t lane, step, cost;
    } progress;
};

struct convolver {
    struct effect_format format;
    uint32_t longest_frames;
    const struct convolution_response *response;
    uint32_t tail_frames; /* Nothing more can be heard after this many frames. */
    struct stage stages[MAX_PARTITION_LEVELS];
};

/* A lane is a channel other than the LFE. */
static uint32_t lane_count(const struct effect_format *format)
{
    return format->channels - (format->lfe < format->channels);
}

static uint32_t channel_of(const struct effect_format *format, uint32_t lane)
{
    return lane + (lane >= format->lfe);
}

/* Setup */

struct layout {
    char *memory; /* This is NULL while the size is being found. */
    size_t size;
};

static void *take(struct layout *layout, size_t bytes)
{
    void *piece = layout->memory ? layout->memory + layout->size : NULL;
    layout->size += ROUND_UP(bytes, (size_t)DSP_ALIGN);
    return piece;
}

static struct stage lay_out_stage(struct layout *layout, const struct partition_level *level,
                                  size_t lanes)
{
    struct stage stage = {0};
    void *fft = take(layout, stepped_fft_size(level->shape));
    if (fft)
        stage.fft = stepped_fft_init(fft, level->shape);
    stage.input = take(layout, lanes * INPUT_SEGMENTS * level->frames * sizeof(float));
    stage.output = take(layout, lanes * OUTPUT_SEGMENTS * level->frames * sizeof(float));
    stage.history = take(layout, lanes * level_group_count(level) * sizeof(struct bin_group));
    return stage;
}

static struct convolver lay_out(struct layout *layout, const struct effect_format *format,
                                uint32_t longest_frames)
{
    struct convolver convolver = {*format, .longest_frames = longest_frames};
    struct partitioning partitioning = partitioning_for(format, longest_frames);
    take(layout, sizeof convolver);
    for (uint32_t i = 0; i < partitioning.count; i++)
        convolver.stages[i] = lay_out_stage(layout, &partitioning.levels[i], lane_count(format));
    return convolver;
}

size_t convolver_size(const struct effect_format *format, uint32_t longest_frames)
{
    struct layout layout = {0};
    lay_out(&layout, format, longest_frames);
    return layout.size;
}

struct convolver *convolver_init(void *memory, const struct effect_format *format,
                                 uint32_t longest_frames)
{
    /* Writing every page here spares the audio thread the page faults. */
    struct convolver *convolver = memset(memory, 0, convolver_size(format, longest_frames));
    *convolver = lay_out(&(struct layout){.memory = memory}, format, longest_frames);
    return convolver;
}

void convolver_start(struct convolver *convolver, const struct convolution_response *response)
{
    assert(response->frames <= convolver->longest_frames);
    convolver->response = response;
    convolver->tail_frames = 0;
    for (uint32_t i = 0; i < MAX_PARTITION_LEVELS; i++)
        convolver->stages[i].progress = (struct progress){0};
}

/* The steps */

/* One lane's part of a stage. */
struct lane {
    const struct stepped_fft *fft;
    const struct partition_level *level;
    float *input, *output;
    struct bin_group *history;
    const struct bin_group *partitions;
};

static struct lane lane_at(const struct convolver *convolver, uint32_t index, size_t lane)
{
    const struct convolution_response *response = convolver->response;
    const struct partition_level *level = &response->partitioning.levels[index];
    const struct stage *stage = &convolver->stages[index];
    size_t groups = level_group_count(level);
    size_t channel = channel_of(&convolver->format, (uint32_t)lane) % response->channels;
    return (struct lane){&stage->fft,
                         level,
                         stage->input + lane * INPUT_SEGMENTS * level->frames,
                         stage->output + lane * OUTPUT_SEGMENTS * level->frames,
                         stage->history + lane * groups,
                         response->spectra[index] + channel * groups};
}

static float *input_of(const struct lane *lane, uint64_t segment)
{
    return lane->input + segment % INPUT_SEGMENTS * lane->level->frames;
}

static float *output_of(const struct lane *lane, uint64_t segment)
{
    return lane->output + segment % OUTPUT_SEGMENTS * lane->level->frames;
}

static void read_input(const struct lane *lane, uint64_t segment)
{
    float *samples = lane->fft->samples;
    size_t frames = lane->level->frames;
    if (segment > 0)
        memcpy(samples, input_of(lane, segment - 1), frames * sizeof(float));
    else
        memset(samples, 0, frames * sizeof(float));
    memcpy(samples + frames, input_of(lane, segment), frames * sizeof(float));
    memset(samples + 2 * frames, 0, 2 * (lane->fft->shape.bins - frames) * sizeof(float));
}

static void add_product(struct bin_group *restrict sum, const struct bin_group *restrict a,
                        const struct bin_group *restrict b, uint32_t groups)
{
    for (const struct bin_group *end = a + groups; a < end; a++, b++, sum++) {
        for (int i = 0; i < GROUP_BINS; i++) {
            sum->real[i] += a->real[i] * b->real[i] - a->imaginary[i] * b->imaginary[i];
            sum->imaginary[i] += a->real[i] * b->imaginary[i] + a->imaginary[i] * b->real[i];
        }
    }
}

/* The ring fills backwards, so that the spectra which the partitions meet lie in their order. */
static void convolve_band(const struct lane *lane, uint64_t segment, uint32_t band)
{
    const struct partition_level *level = lane->level;
    uint32_t slot = level->count - 1 - (uint32_t)(segment % level->count);
    stepped_fft_forward(lane->fft, band, lane->history + level_group_index(level, band, slot));
    struct bin_group sum[MAX_BAND_BINS / GROUP_BINS] = {0};
    for (uint32_t partition = 0; partition < level->count && partition <= segment; partition++) {
        add_product(sum, lane->history + level_group_index(level, band, slot),
                    lane->partitions + level_group_index(level, band, partition),
                    level->shape.band_bins / GROUP_BINS);
        slot = slot + 1 < level->count ? slot + 1 : 0;
    }
    stepped_fft_inverse(lane->fft, band, sum);
}

static uint32_t band_cost(const struct partition_level *level)
{
    return level->shape.band_bins * (level->count + BAND_TRANSFORM_COST);
}

/* A lane's steps are to read its input, split it, convolve each band, join them, and write. */
static uint32_t steps_in_lane(const struct partition_level *level)
{
    return 2 + 2 * level->shape.split_steps + level->shape.bands;
}

static uint32_t lane_cost(const struct partition_level *level)
{
    return (steps_in_lane(level) - level->shape.bands) * level->shape.step_butterflies +
           level->shape.bands * band_cost(level);
}

/* Returns the step's cost. */
static uint32_t take_step(const struct lane *lane, uint64_t segment, uint32_t step)
{
    const struct partition_level *level = lane->level;
    uint32_t first_band = 1 + level->shape.split_steps,
             first_join = first_band + level->shape.bands;
    if (step == 0) {
        read_input(lane, segment);
    } else if (step < first_band) {
        stepped_fft_split(lane->fft, step - 1);
    } else if (step < first_join) {
        convolve_band(lane, segment, step - first_band);
        return band_cost(level);
    } else if (step + 1 < steps_in_lane(level)) {
        stepped_fft_join(lane->fft, step - first_join);
    } else {
        memcpy(output_of(lane, segment), lane->fft->samples + level->frames,
               level->frames * sizeof(float));
    }
    return level->shape.step_butterflies;
}

/* Running */

static void gather_input(struct convolver *convolver, uint32_t index, const float *samples)
{
    const struct effect_format *format = &convolver->format;
    struct progress *progress = &convolver->stages[index].progress;
    for (uint32_t i = 0; i < lane_count(format); i++) {
        struct lane lane = lane_at(convolver, index, i);
        memcpy(input_of(&lane, progress->segments) + progress->filled,
               samples + (size_t)channel_of(format, i) * format->frames,
               format->frames * sizeof(float));
    }
    progress->filled += format->frames;
    if (progress->filled == convolver->response->partitioning.levels[index].frames)
        *progress = (struct progress){.segments = progress->segments + 1};
}

/* Takes steps until they have cost the share of the whole that is due by the end of this block. */
static void take_steps(struct convolver *convolver, uint32_t index)
{
    const struct partition_level *level = &convolver->response->partitioning.levels[index];
    struct progress *progress = &convolver->stages[index].progress;
    uint64_t whole = (uint64_t)lane_count(&convolver->format) * lane_cost(level);
    uint64_t due = whole * (progress->filled + convolver->format.frames) / level->frames;
    while (progress->segments > 0 && progress->cost < due) {
        struct lane lane = lane_at(convolver, index, progress->lane);
        progress->cost += take_step(&lane, progress->segments - 1, progress->step++);
        if (progress->step == steps_in_lane(level)) {
            progress->step = 0;
            progress->lane++;
        }
    }
}

static void add_samples(float *restrict to, const float *restrict from, uint32_t frames)
{
    for (const float *end = from + frames; from < end; from += SUBBLOCK, to += SUBBLOCK) {
        for (int i = 0; i < SUBBLOCK; i++)
            to[i] += from[i];
    }
}

static void add_output(const struct convolver *convolver, uint32_t index, float *samples)
{
    const struct effect_format *format = &convolver->format;
    const struct partition_level *level = &convolver->response->partitioning.levels[index];
    const struct progress *progress = &convolver->stages[index].progress;
    uint64_t now = progress->segments * level->frames + progress->filled - format->frames;
    if (now < level->first)
        return;
    uint64_t at = now - level->first;
    for (uint32_t i = 0; i < lane_count(format); i++) {
        struct lane lane = lane_at(convolver, index, i);
        add_samples(samples + (size_t)channel_of(format, i) * format->frames,
                    output_of(&lane, at / level->frames) + at % level->frames, format->frames);
    }
}

static bool is_audible(const struct effect_format *format, const float *samples)
{
    for (uint32_t i = 0; i < lane_count(format); i++) {
        for (uint32_t at = 0; at < format->frames; at += SUBBLOCK) {
            if (subblock_is_audible(samples + (size_t)channel_of(format, i) * format->frames + at))
                return true;
        }
    }
    return false;
}

void convolver_run(struct convolver *convolver, float *samples)
{
    const struct effect_format *format = &convolver->format;
    uint32_t stage_count = convolver->response->partitioning.count;
    if (is_audible(format, samples))
        convolver->tail_frames = convolver->response->frames;
    else
        convolver->tail_frames -= MIN(convolver->tail_frames, format->frames);

    for (uint32_t i = 0; i < stage_count; i++)
        gather_input(convolver, i, samples);
    memset(samples, 0, (size_t)format->channels * format->frames * sizeof(float));
    for (uint32_t i = 0; i < stage_count; i++) {
        take_steps(convolver, i);
        add_output(convolver, i, samples);
    }
}

bool convolver_rings(const struct convolver *convolver)
{
    return convolver->tail_frames > 0;
}
