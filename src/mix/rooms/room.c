#include "mix/rooms/room.h"

#include <math.h>
#include <string.h>

#include "base/macros.h"
#include "base/units.h"

#define LOW_SHELF_HZ 400.0f
#define HIGH_SHELF_HZ 4000.0f
/* A path comes within 1/e of a change in this time. */
#define SMOOTHING_SECONDS 0.03f
/* On headphones a room is panned only this far, since a head never leaves one ear silent. */
#define WIDEST_HEADPHONE_PAN 0.6f

enum { EQ_LOW_SHELF = 1, EQ_HIGH_SHELF };

const struct room_path room_path_within = {.gain = 1, .lowpass = LOWPASS_OFF, .distance_gain = 1};

static const struct effect_type *const stage_types[ROOM_STAGES] = {&eq_effect, &eq_effect,
                                                                   &reverb_effect};

/* Setup */

static struct effect_format format_of(const struct room_context *context, uint32_t stage)
{
    const struct effect_format *speakers = &context->speakers;
    struct effect_format mono = {speakers->rate, 1, speakers->frames, UINT32_MAX};
    return stage == ROOM_TAIL ? *speakers : mono;
}

void room_context_init(struct room_context *context, struct arena *arena,
                       const struct mix_format *format)
{
    uint32_t channels = MIN(format->channels, PANNED_CHANNELS);
    *context = (struct room_context){
        *format, {format->rate, channels, format->block, format->lfe}, .scratch = NULL};
    speaker_panner_init(&context->stereo, 2);
    context->scratch = buffer_create(arena, (size_t)channels * format->block);
}

/* All of the memory is written here, so that the audio thread meets no page faults. */
static void *create_state(struct arena *arena, size_t size)
{
    return memset(buffer_align(arena_alloc(arena, size + DSP_ALIGN, 1)), 0, size);
}

static uint32_t setting_index(const struct effect_type *type, const char *name)
{
    uint32_t index = 0;
    while (strcmp(type->settings[index].name, name) != 0)
        index++;
    return index;
}

static void set(struct room *room, uint32_t stage, const char *name, float value)
{
    room->stages[stage].settings[setting_index(stage_types[stage], name)] = value;
}

void room_init(struct room *room, struct arena *arena, const struct room_context *context,
               uint32_t longest)
{
    for (uint32_t stage = 0; stage < ROOM_STAGES; stage++) {
        const struct effect_type *type = stage_types[stage];
        struct effect_format format = format_of(context, stage);
        room->stages[stage].state = create_state(arena, type->size(&format));
        if (type->prepare)
            type->prepare(room->stages[stage].state, &format);
        type->start(room->stages[stage].state, &format);
        for (uint32_t i = 0; i < type->setting_count; i++)
            room->stages[stage].settings[i] = type->settings[i].initial;
    }
    set(room, ROOM_LOW_SHELF, "shape", EQ_LOW_SHELF);
    set(room, ROOM_LOW_SHELF, "frequency", LOW_SHELF_HZ);
    set(room, ROOM_HIGH_SHELF, "shape", EQ_HIGH_SHELF);
    set(room, ROOM_HIGH_SHELF, "frequency", HIGH_SHELF_HZ);
    set(room, ROOM_TAIL, "wet", 0);
    set(room, ROOM_TAIL, "dry", SILENCE_DB);
    room->gain_setting = setting_index(&eq_effect, "gain");
    room->decay_setting = setting_index(&reverb_effect, "decay");
    room->is_reverb_unused = true;
    if (longest > 0)
        room->convolver =
            convolver_init(create_state(arena, convolver_size(&context->speakers, longest)),
                           &context->speakers, longest);
}

/* Starting */

static void start_stage(struct room *room, const struct room_context *context, uint32_t stage)
{
    struct effect_format format = format_of(context, stage);
    stage_types[stage]->start(room->stages[stage].state, &format);
}

/* The shelves set the outer bands against the middle one, and the wet gain sets that. */
void room_set_preset(struct room *room, const struct room_preset *preset)
{
    float tilt = preset->absorption_tilt, middle = preset->absorption_mid;
    float mean = (preset->absorption_low + middle + preset->absorption_high) / 3;
    room->stages[ROOM_LOW_SHELF].settings[room->gain_setting] =
        tilt * (middle - preset->absorption_low);
    room->stages[ROOM_HIGH_SHELF].settings[room->gain_setting] =
        tilt * (middle - preset->absorption_high);
    room->stages[ROOM_TAIL].settings[room->decay_setting] = preset->decay;
    room->wet = preset->wet * gain_from_db(tilt * (mean - middle));
}

void room_start(struct room *room, const struct room_context *context,
                const struct convolution_response *response)
{
    start_stage(room, context, ROOM_LOW_SHELF);
    start_stage(room, context, ROOM_HIGH_SHELF);
    room->convolves = response != NULL;
    if (response)
        convolver_start(room->convolver, response);
    else if (!room->is_reverb_unused)
        start_stage(room, context, ROOM_TAIL);
    room->is_reverb_unused |= !response;
    memset(room->lowpass, 0, sizeof room->lowpass);
    room->is_ringing = false;
}

/* Rendering */

static void follow_path(struct room *room, const struct room_context *context,
                        const struct room_path *to)
{
    float seconds = (float)context->format.block / (float)context->format.rate;
    float step = room->is_ringing ? 1 - expf(-seconds / SMOOTHING_SECONDS) : 1;
    struct room_path *path = &room->path;
    path->gain = lerpf(path->gain, to->gain, step);
    path->distance_gain = lerpf(path->distance_gain, to->distance_gain, step);
    path->direction = pan_direction_blend(path->direction, to->direction, step);
    for (uint32_t channel = 0; channel < context->speakers.channels; channel++)
        filter_tune(&context->format.filters, &room->lowpass[channel], FILTER_LOWPASS, to->lowpass,
                    !room->is_ringing);
}

/* When the listener comes nearer, the sends rise before the path has. The boost must not add to
 * that, so it goes by the greater gain. */
static void gather_input(struct room *room, const struct room_context *context,
                         const struct room_block *block, float *samples)
{
    struct block_gain share = block->listener_share;
    float boost = 1 / MAX(room->path.distance_gain, block->path.distance_gain);
    float former = room->is_ringing ? room->input_boost : boost;
    room->input_boost = boost;
    memset(samples, 0, context->format.block * sizeof *samples);
    if (block->arriving)
        channel_add(&context->format, samples, block->arriving, share);
    if (block->own)
        channel_add(&context->format, samples, block->own,
                    block_gain_times(block->own_gain, (struct block_gain){(1 - share.from) * former,
                                                                          (1 - share.to) * boost}));
    samples_remove_overflow(samples, context->format.block);
}

static bool run_stage(struct room *room, uint32_t stage, float *samples)
{
    void *state = room->stages[stage].state;
    stage_types[stage]->process(
        state, &(struct effect_block){samples, .settings = room->stages[stage].settings,
                                      .at_once = !room->is_ringing});
    return stage_types[stage]->rings(state);
}

static uint32_t speaker_count(const struct effect_format *speakers)
{
    return speakers->channels - (speakers->lfe < speakers->channels);
}

/* Shares the first channel's power among this many channels, and clears the rest. */
static void spread_input(const struct effect_format *speakers, float *samples, uint32_t channels,
                         uint32_t sharing)
{
    float gain = 1 / sqrtf((float)sharing);
    size_t bytes = speakers->frames * sizeof *samples;
    for (uint32_t i = 0; i < speakers->frames; i++)
        samples[i] *= gain;
    for (uint32_t channel = 1; channel < speakers->channels; channel++) {
        if (channel < channels)
            memcpy(samples + channel * speakers->frames, samples, bytes);
        else
            memset(samples + channel * speakers->frames, 0, bytes);
    }
}

/* Turns the first channel into the reverb of all. Returns whether that still rings. */
static bool reverberate(struct room *room, const struct effect_format *speakers, float *samples)
{
    bool rings = run_stage(room, ROOM_LOW_SHELF, samples);
    rings |= run_stage(room, ROOM_HIGH_SHELF, samples);
    if (room->convolves) {
        spread_input(speakers, samples, speakers->channels, speaker_count(speakers));
        convolver_run(room->convolver, samples);
        return rings || convolver_rings(room->convolver);
    }
    uint32_t front = MIN(speakers->channels, 2);
    spread_input(speakers, samples, front, front);
    room->is_reverb_unused = false;
    return run_stage(room, ROOM_TAIL, samples) || rings;
}

/* Returns whether the filters still ring. */
static bool muffle(struct room *room, const struct room_context *context, float *samples)
{
    struct filter_job jobs[PANNED_CHANNELS];
    for (uint32_t channel = 0; channel < context->speakers.channels; channel++)
        jobs[channel] =
            (struct filter_job){&room->lowpass[channel], samples + channel * context->format.block};
    filter_run(&context->format.filters, FILTER_LOWPASS, jobs, context->speakers.channels);
    return filter_rings(&room->lowpass[0]);
}

/* Each speaker keeps its own signal, and only its level is panned. So the power stays whole whether
 * or not the channels are alike. */
static void find_gains(const struct room *room, const struct room_context *context,
                       const struct room_block *block, float gains[PAN_GAINS])
{
    const struct panner *stereo = &context->stereo.panner;
    struct panning panning = {.is_spatial = true, .direction = room->path.direction};
    context->format.panner->pan_point(context->format.panner, &panning, gains);
    float ears[PAN_GAINS];
    panning.direction.right *= WIDEST_HEADPHONE_PAN;
    stereo->pan_point(stereo, &panning, ears);

    float level = room->wet * room->path.gain * room->path.distance_gain * block->fade *
                  sqrtf((float)speaker_count(&context->speakers));
    for (uint32_t channel = 0; channel < context->speakers.channels; channel++)
        gains[channel] = level * lerpf(gains[channel], ears[channel], block->headphones);
}

void room_render(struct room *room, const struct room_context *context,
                 const struct room_block *block, struct mix_input *out)
{
    if (!room->is_ringing && !block->arriving && !block->own)
        return;
    const struct mix_format *format = &context->format;
    float *samples = context->scratch, gains[PAN_GAINS];
    follow_path(room, context, &block->path);
    gather_input(room, context, block, samples);
    bool rings = reverberate(room, &context->speakers, samples);
    rings |= muffle(room, context, samples);

    find_gains(room, context, block, gains);
    for (uint32_t channel = 0; channel < context->speakers.channels; channel++) {
        float from = room->is_ringing ? room->gains[channel] : gains[channel];
        channel_add(format, input_open(format, out) + channel * format->block,
                    samples + channel * format->block, (struct block_gain){from, gains[channel]});
        room->gains[channel] = gains[channel];
    }
    room->is_ringing = rings || block->arriving || block->own;
}
