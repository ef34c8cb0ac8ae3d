#include "support/parts.h"

#include <sndfile.h>
#include <stdlib.h>

#include "base/units.h"
#include "support/clips.h"
#include "support/scratch.h"
#include "support/test.h"

#define PULSE_SECONDS 0.001
#define TONE_HZ 50

static void add_part(double *sum, size_t frames, uint32_t rate, const struct part *part)
{
    SF_INFO info = {0};
    SNDFILE *file = sf_open(scratch_path(part->clip), SFM_READ, &info);
    assert_non_null(file);
    float *samples = calloc((size_t)info.frames, sizeof *samples);
    assert_int_equal(sf_readf_float(file, samples, info.frames), info.frames);
    sf_close(file);
    size_t at = (size_t)llround(part->at * rate);
    int64_t end = part->to > 0 ? llround(part->to * rate) : info.frames;
    for (int64_t frame = llround(part->from * rate); frame < end && at < frames; frame++)
        sum[at++] += samples[frame] * sqrt(0.5);
    free(samples);
}

void assert_parts_list(const struct run_result *result, double since, const struct part *parts,
                       size_t count)
{
    double *sum = calloc(result->frames, sizeof *sum);
    for (size_t i = 0; i < count; i++)
        add_part(sum, result->frames, result->rate, &parts[i]);
    size_t frame = (size_t)(since * result->rate);
    while (frame < result->frames && fabs(sample_at(result, LEFT, frame) - sum[frame]) < 1e-7)
        frame++;
    double wanted = frame < result->frames ? sum[frame] : 0;
    free(sum);
    if (frame < result->frames)
        fail_msg("at %.5f s the sound is %.7f, not %.7f", (double)frame / result->rate,
                 sample_at(result, LEFT, frame), wanted);
}

static double raised_cosine(double x)
{
    return x >= 1 ? 1 : x <= 0 ? 0 : 0.5 - 0.5 * cos(PI * x);
}

void pulse_clip_write(const char *name, struct pulse_clip clip)
{
    size_t frames = (size_t)llround(clip.seconds * clip.rate);
    float *samples = calloc(2 * frames, sizeof *samples);
    for (size_t frame = 0; frame < frames; frame++) {
        double time = (double)frame / clip.rate, left = 0;
        for (size_t i = 0; i < clip.count; i++)
            left += raised_cosine(1 - fabs(time - clip.times[i]) / PULSE_SECONDS);
        double level =
            clip.edge > 0 ? raised_cosine(fmin(time, clip.seconds - time) / clip.edge) : 1;
        samples[2 * frame] = (float)(CLIP_PEAK * left);
        samples[2 * frame + 1] = (float)(CLIP_PEAK * level * cos(2 * PI * TONE_HZ * time));
    }
    scratch_audio(name, samples, frames, 2, clip.rate, 0);
    free(samples);
}

size_t pulses_find(const struct run_result *result, uint32_t channel, double *centres, size_t room)
{
    size_t count = 0;
    double weight = 0, moment = 0;
    for (size_t frame = 0; frame < result->frames; frame++) {
        double excess = sample_at(result, channel, frame) - CLIP_PEAK / 100;
        if (excess > 0) {
            weight += excess;
            moment += excess * (double)frame;
        } else if (weight > 0) {
            assert_true(count < room);
            centres[count++] = moment / weight;
            weight = moment = 0;
        }
    }
    return count;
}

double pulse_tone_roughness(const struct run_result *result)
{
    double most = 0;
    for (size_t frame = 200; frame < result->frames; frame++)
        most = fmax(most,
                    fabs(sample_at(result, RIGHT, frame) - 2 * sample_at(result, RIGHT, frame - 1) +
                         sample_at(result, RIGHT, frame - 2)));
    return most / CLIP_PEAK;
}
