#include "output/stream.h"

#include <math.h>
#include <string.h>

#include "base/macros.h"
#include "base/units.h"
#include "output/thread.h"

/* How late a callback may be before the null clock takes over. */
#define GRACE (200 * MILLISECOND)

/* A sound server has buffers of its own, so it can be this far from real time and still be well. */
static int64_t leeway(const struct stream *stream)
{
    return 2 * stream->buffered + GRACE;
}

/* Some devices, such as ALSA's null, call back as fast as they are answered: those are held to real
 * time. The rest never sleep here, since they are forgiven 1%, far more than a crystal drifts. */
static void keep_pace(struct stream *stream, int64_t duration)
{
    int64_t now = monotonic_now();
    int64_t lead = MAX(stream->filled_until - now, 0);
    if (lead > leeway(stream))
        sleep_for(lead - leeway(stream));
    else
        duration -= duration / 100;
    stream->filled_until = now + lead + duration;
}

/* Not every sound server reports its underruns, but each one leaves the stream behind real time. */
static bool has_fallen_behind(struct stream *stream, int64_t now, int64_t duration)
{
    int64_t passed = stream->called_at ? now - stream->called_at : 0;
    stream->called_at = now;
    stream->shortfall = MAX(stream->shortfall + passed - duration - duration / 100, 0);
    return stream->shortfall > leeway(stream);
}

int stream_callback(const void *input, void *samples, unsigned long frames,
                    const PaStreamCallbackTimeInfo *times, PaStreamCallbackFlags flags,
                    void *context)
{
    (void)input;
    struct stream *stream = context;
    struct feed *feed = stream->feed;
    int64_t duration = duration_of_frames(frames, feed->rate);
    keep_pace(stream, duration);
    int64_t now = monotonic_now();
    feed->claimed_until = now + duration + stream->buffered + GRACE;
    stream->callbacks++;
    if (has_fallen_behind(stream, now, duration) || (flags & paOutputUnderflow)) {
        stream->shortfall = 0;
        stream->underruns++;
        feed->underruns++;
    }

    if (!feed_take_token(feed)) {
        memset(samples, 0, sizeof(float) * frames * stream->channels);
        return paContinue;
    }
    /* Each host counts from an origin of its own, so only the difference means anything. */
    double delay = fmax(times->outputBufferDacTime - times->currentTime, 0);
    feed->latency = lerpf(feed->latency, (float)delay, 0.05f);
    feed_read(feed, samples, (uint32_t)frames, wall_now() + (int64_t)(delay * SECOND));
    feed_return_token(feed);
    if (stream->takes_alsa_order)
        channel_order_to_alsa(samples, (uint32_t)frames, feed->channels);
    return paContinue;
}
