/* Measures a result's sound. */
#include "support/run_result.h"

#include "base/units.h"
#include "support/clips.h"
#include "support/test.h"
#include "support/text_buffer.h"

static size_t frame_at(const struct run_result *result, double time)
{
    size_t frame = (size_t)llround(time * result->rate);
    if (frame > result->frames)
        fail_msg("%g s is not within a result of %g s", time, duration(result));
    return frame;
}

double duration(const struct run_result *result)
{
    return (double)result->frames / result->rate;
}

struct signal channel_of(const struct run_result *result, uint32_t channel, double from, double to)
{
    size_t first = frame_at(result, from), end = frame_at(result, to);
    assert_true(first < end && channel < result->channels);
    return (struct signal){result->samples + first * result->channels + channel, end - first,
                           result->channels, result->rate};
}

double sample_at(const struct run_result *result, uint32_t channel, size_t frame)
{
    assert_true(frame < result->frames && channel < result->channels);
    return result->samples[frame * result->channels + channel];
}

double gain_at(const struct run_result *result, double time)
{
    double gain = 0;
    for (uint32_t channel = 0; channel < result->channels; channel++)
        gain = hypot(gain, sample_at(result, channel, frame_at(result, time)));
    return gain / CLIP_PEAK;
}

double level_at(const struct run_result *result, double time)
{
    return decibels(gain_at(result, time));
}

static double pan_of(double left, double right)
{
    return left == 0 && right == 0 ? NAN : atan2(fabs(right), fabs(left)) * 4 / PI - 1;
}

double pan_at(const struct run_result *result, double time)
{
    size_t frame = frame_at(result, time);
    return pan_of(sample_at(result, LEFT, frame), sample_at(result, RIGHT, frame));
}

static double tone_gain(const struct run_result *result, uint32_t channel, double hz, double from,
                        double to)
{
    return signal_tone(channel_of(result, channel, from, to), hz) / CLIP_PEAK;
}

double tone_level(const struct run_result *result, double hz, double from, double to)
{
    double gain = 0;
    for (uint32_t channel = 0; channel < result->channels; channel++)
        gain = hypot(gain, tone_gain(result, channel, hz, from, to));
    return decibels(gain);
}

double tone_level_in(const struct run_result *result, uint32_t channel, double hz, double from,
                     double to)
{
    return decibels(tone_gain(result, channel, hz, from, to));
}

double tone_pan(const struct run_result *result, double hz, double from, double to)
{
    return pan_of(tone_gain(result, LEFT, hz, from, to), tone_gain(result, RIGHT, hz, from, to));
}

static struct signal loudest(const struct run_result *result, double from, double to)
{
    struct signal best = channel_of(result, 0, from, to);
    for (uint32_t channel = 1; channel < result->channels; channel++) {
        if (signal_peak(channel_of(result, channel, from, to)) > signal_peak(best))
            best = channel_of(result, channel, from, to);
    }
    return best;
}

double frequency(const struct run_result *result, double from, double to)
{
    return signal_frequency(loudest(result, from, to));
}

double residue(const struct run_result *result, double from, double to)
{
    return signal_residue(loudest(result, from, to));
}

double peak(const struct run_result *result, double from, double to)
{
    return signal_peak(loudest(result, from, to)) / CLIP_PEAK;
}

/* Returns the largest weighted sum of three frames in a row. Frames before the start are silent. */
static double largest(const struct run_result *result, double from, double to,
                      const double weights[3])
{
    double most = 0;
    size_t end = frame_at(result, to) * result->channels;
    for (size_t i = frame_at(result, from) * result->channels; i < end; i++) {
        double sum = 0;
        for (size_t back = 0; back < 3 && back * result->channels <= i; back++)
            sum += weights[back] * result->samples[i - back * result->channels];
        most = fmax(most, fabs(sum));
    }
    return most / CLIP_PEAK;
}

double steepest_step(const struct run_result *result, double from, double to)
{
    return largest(result, from, to, (double[]){1, -1, 0});
}

double sharpest_bend(const struct run_result *result, double from, double to)
{
    return largest(result, from, to, (double[]){1, -2, 1});
}

static bool sounds(const struct run_result *result, size_t frame)
{
    for (uint32_t channel = 0; channel < result->channels; channel++) {
        if (result->samples[frame * result->channels + channel] != 0)
            return true;
    }
    return false;
}

const char *onsets(const struct run_result *result)
{
    struct text_buffer frames = {0};
    for (size_t frame = 0; frame < result->frames; frame++) {
        if (sounds(result, frame) && (frame == 0 || !sounds(result, frame - 1)))
            buffer_printf(&frames, "%s%zu", frames.length ? " " : "", frame);
    }
    return textf("%s", frames.text);
}

size_t end_of_sound(const struct run_result *result)
{
    size_t end = result->frames;
    while (end > 0 && !sounds(result, end - 1))
        end--;
    return end;
}

double difference(const struct run_result *one, const struct run_result *other)
{
    assert_int_equal(one->channels, other->channels);
    assert_int_equal(one->frames, other->frames);
    double most = 0;
    for (size_t i = 0; i < one->frames * one->channels; i++)
        most = fmax(most, fabs((double)one->samples[i] - other->samples[i]));
    return most / CLIP_PEAK;
}
