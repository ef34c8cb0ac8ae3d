/* Measuring a take's sound. */
#include "support/take.h"

#include "base/units.h"
#include "support/clips.h"
#include "support/test.h"
#include "support/words.h"

static size_t frame_at(const struct take *take, double time)
{
    size_t frame = (size_t)llround(time * take->rate);
    if (frame > take->frames)
        fail_msg("%g s is not within a take of %g s", time, duration(take));
    return frame;
}

double duration(const struct take *take)
{
    return (double)take->frames / take->rate;
}

struct signal channel_of(const struct take *take, uint32_t channel, double from, double to)
{
    size_t first = frame_at(take, from), end = frame_at(take, to);
    assert_true(first < end && channel < take->channels);
    return (struct signal){take->samples + first * take->channels + channel, end - first,
                           take->channels, take->rate};
}

double sample_at(const struct take *take, uint32_t channel, size_t frame)
{
    assert_true(frame < take->frames && channel < take->channels);
    return take->samples[frame * take->channels + channel];
}

double gain_at(const struct take *take, double time)
{
    double gain = 0;
    for (uint32_t channel = 0; channel < take->channels; channel++)
        gain = hypot(gain, sample_at(take, channel, frame_at(take, time)));
    return gain / CLIP_PEAK;
}

double level_at(const struct take *take, double time)
{
    return decibels(gain_at(take, time));
}

static double pan_of(double left, double right)
{
    return left == 0 && right == 0 ? NAN : atan2(fabs(right), fabs(left)) * 4 / PI - 1;
}

double pan_at(const struct take *take, double time)
{
    size_t frame = frame_at(take, time);
    return pan_of(sample_at(take, LEFT, frame), sample_at(take, RIGHT, frame));
}

static double tone_gain(const struct take *take, uint32_t channel, double hz, double from,
                        double to)
{
    return signal_tone(channel_of(take, channel, from, to), hz) / CLIP_PEAK;
}

double tone_level(const struct take *take, double hz, double from, double to)
{
    double gain = 0;
    for (uint32_t channel = 0; channel < take->channels; channel++)
        gain = hypot(gain, tone_gain(take, channel, hz, from, to));
    return decibels(gain);
}

double tone_level_in(const struct take *take, uint32_t channel, double hz, double from, double to)
{
    return decibels(tone_gain(take, channel, hz, from, to));
}

double tone_pan(const struct take *take, double hz, double from, double to)
{
    return pan_of(tone_gain(take, LEFT, hz, from, to), tone_gain(take, RIGHT, hz, from, to));
}

static struct signal loudest(const struct take *take, double from, double to)
{
    struct signal best = channel_of(take, 0, from, to);
    for (uint32_t channel = 1; channel < take->channels; channel++) {
        if (signal_peak(channel_of(take, channel, from, to)) > signal_peak(best))
            best = channel_of(take, channel, from, to);
    }
    return best;
}

double frequency(const struct take *take, double from, double to)
{
    return signal_frequency(loudest(take, from, to));
}

double residue(const struct take *take, double from, double to)
{
    return signal_residue(loudest(take, from, to));
}

double peak(const struct take *take, double from, double to)
{
    return signal_peak(loudest(take, from, to)) / CLIP_PEAK;
}

/* The largest weighted sum of three frames in a row. Silence stands before the take. */
static double largest(const struct take *take, double from, double to, const double weights[3])
{
    double most = 0;
    size_t end = frame_at(take, to) * take->channels;
    for (size_t i = frame_at(take, from) * take->channels; i < end; i++) {
        double sum = 0;
        for (size_t back = 0; back < 3 && back * take->channels <= i; back++)
            sum += weights[back] * take->samples[i - back * take->channels];
        most = fmax(most, fabs(sum));
    }
    return most / CLIP_PEAK;
}

double steepest_step(const struct take *take, double from, double to)
{
    return largest(take, from, to, (double[]){1, -1, 0});
}

double sharpest_bend(const struct take *take, double from, double to)
{
    return largest(take, from, to, (double[]){1, -2, 1});
}

static bool sounds(const struct take *take, size_t frame)
{
    for (uint32_t channel = 0; channel < take->channels; channel++) {
        if (take->samples[frame * take->channels + channel] != 0)
            return true;
    }
    return false;
}

const char *onsets(const struct take *take)
{
    struct draft frames = {0};
    for (size_t frame = 0; frame < take->frames; frame++) {
        if (sounds(take, frame) && (frame == 0 || !sounds(take, frame - 1)))
            draft_add(&frames, "%s%zu", frames.length ? " " : "", frame);
    }
    return textf("%s", frames.text);
}

size_t end_of_sound(const struct take *take)
{
    size_t end = take->frames;
    while (end > 0 && !sounds(take, end - 1))
        end--;
    return end;
}

double difference(const struct take *one, const struct take *other)
{
    assert_int_equal(one->channels, other->channels);
    assert_int_equal(one->frames, other->frames);
    double most = 0;
    for (size_t i = 0; i < one->frames * one->channels; i++)
        most = fmax(most, fabs((double)one->samples[i] - other->samples[i]));
    return most / CLIP_PEAK;
}
