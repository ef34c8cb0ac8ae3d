#include "dsp/binaural/ear_mixer.h"

#include <string.h>

#include "base/macros.h"

bool ear_mixer_init(struct ear_mixer *mixer, struct arena *arena, const struct kernels *kernels,
                    const struct head *head, uint32_t frames)
{
    *mixer = (struct ear_mixer){.kernels = kernels, .head = head, .frames = frames};
    mixer->history = ROUND_UP(head->taps + head->longest_delay + FRACTIONAL_TAPS, SUBBLOCK);
    fractional_delay_init(&mixer->delay);
    /* With an odd number of cache lines in a row, the rows do not compete for one cache set. */
    mixer->stride = (head->taps + frames) | SUBBLOCK;

    size_t rows = EARS * HEAD_FILTERS + EAR_MIXER_GROUP;
    size_t floats = rows * mixer->stride + head->taps + EARS * frames;
    char *memory = arena_alloc(arena, floats + DSP_ALIGN, sizeof(float));
    if (!memory)
        return false;
    mixer->shared = (void *)(memory + (-(uintptr_t)memory & (DSP_ALIGN - 1)));
    mixer->far_ears = mixer->shared + EARS * HEAD_FILTERS * mixer->stride;
    mixer->own_taps = mixer->far_ears + EAR_MIXER_GROUP * mixer->stride;
    mixer->out = mixer->own_taps + head->taps;
    return true;
}

static float *shared_row(const struct ear_mixer *mixer, uint32_t ear, uint32_t filter)
{
    return mixer->shared + (ear * HEAD_FILTERS + filter) * mixer->stride;
}

/* Compares the multiplications that each way needs for one ear. */
static bool is_sharing_cheaper(const struct ear_mixer *mixer, uint64_t count)
{
    uint64_t taps = mixer->head->taps, frames = mixer->frames;
    return HEAD_FILTERS * (count * (taps + frames) + taps * frames) <
           count * taps * (HEAD_FILTERS + frames);
}

void ear_mixer_begin(struct ear_mixer *mixer, uint32_t count)
{
    mixer->shares_filters = is_sharing_cheaper(mixer, count);
    memset(mixer->out, 0, EARS * mixer->frames * sizeof(float));
    if (mixer->shares_filters)
        memset(mixer->shared, 0, EARS * HEAD_FILTERS * mixer->stride * sizeof(float));
}

static void filter_row(const struct ear_mixer *mixer, const float *row, const float *taps,
                       uint32_t ear)
{
    uint32_t count = mixer->head->taps;
    mixer->kernels->fir(row + count, taps, count, mixer->out + ear * mixer->frames, mixer->frames);
}

static void filter_alone(const struct ear_mixer *mixer, struct matrix_input input, uint32_t ear)
{
    const struct head *head = mixer->head;
    mixer->kernels->sum_rows(head->filters, head->taps, input.gains, HEAD_FILTERS, mixer->own_taps,
                             head->taps);
    filter_row(mixer, input.samples, mixer->own_taps, ear);
}

static void mix_waiting(struct ear_mixer *mixer)
{
    for (uint32_t ear = 0; ear < EARS && mixer->waiting > 0; ear++)
        mixer->kernels->mix_matrix(mixer->inputs[ear], mixer->waiting, shared_row(mixer, ear, 0),
                                   mixer->stride, mixer->head->taps + mixer->frames);
    mixer->waiting = 0;
}

void ear_mixer_add(struct ear_mixer *mixer, const float *samples,
                   const struct ear_response *response)
{
    const float *oldest = samples - mixer->head->taps;
    float *delayed = mixer->far_ears + mixer->waiting * mixer->stride;
    fractional_delay_run(&mixer->delay, mixer->kernels, oldest, fabsf(response->delay), delayed,
                         mixer->head->taps + mixer->frames);
    uint32_t far_ear = response->delay < 0 ? LEFT_EAR : RIGHT_EAR;
    for (uint32_t ear = 0; ear < EARS; ear++) {
        struct matrix_input input = {ear == far_ear ? delayed : oldest - FRACTIONAL_LAG,
                                     response->weights[ear]};
        if (mixer->shares_filters)
            mixer->inputs[ear][mixer->waiting] = input;
        else
            filter_alone(mixer, input, ear);
    }
    if (mixer->shares_filters && ++mixer->waiting == EAR_MIXER_GROUP)
        mix_waiting(mixer);
}

const float *ear_mixer_finish(struct ear_mixer *mixer)
{
    const struct head *head = mixer->head;
    mix_waiting(mixer);
    for (uint32_t ear = 0; ear < EARS && mixer->shares_filters; ear++) {
        for (uint32_t k = 0; k < HEAD_FILTERS; k++)
            filter_row(mixer, shared_row(mixer, ear, k), head->filters + k * head->taps, ear);
    }
    return mixer->out;
}
