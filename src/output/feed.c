#include "output/feed.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "base/units.h"
#include "output/priority.h"
#include "output/thread.h"

#define LOAD_SMOOTHING (250 * MILLISECOND)

bool feed_init(struct feed *feed, uint32_t channels, uint32_t block)
{
    *feed = (struct feed){.channels = channels, .block = block};
    feed->samples = calloc((size_t)block * channels, sizeof(float));
    return feed->samples != NULL;
}

void feed_free(struct feed *feed)
{
    free(feed->samples);
}

uint32_t feed_settle_rate(struct feed *feed, uint32_t rate)
{
    uint32_t unsettled = 0;
    atomic_compare_exchange_strong(&feed->rate, &unsettled, rate);
    return feed->rate;
}

void feed_start(struct feed *feed, output_source *source, void *context)
{
    feed->source = source;
    feed->context = context;
    feed->underruns = 0;
    feed->running = true;
}

void feed_stop(struct feed *feed)
{
    feed->running = false;
    while (atomic_exchange(&feed->token_taken, true))
        sleep_for(MILLISECOND);
}

bool feed_take_token(struct feed *feed)
{
    return feed->running && !atomic_exchange(&feed->token_taken, true);
}

void feed_return_token(struct feed *feed)
{
    feed->token_taken = false;
}

static void make_block(struct feed *feed, int64_t heard_at)
{
    int64_t began = monotonic_now();
    feed->source(feed->context, feed->samples, heard_at);
    float spent = (float)(monotonic_now() - began);

    float length = (float)duration_of_frames(feed->block, feed->rate);
    feed->load = lerpf(feed->load, fminf(spent / length, 1), length / (length + LOAD_SMOOTHING));
    if (!priority_review((int64_t)(spent - length)))
        feed->lacks_priority = true;
}

void feed_read(struct feed *feed, float *samples, uint32_t frames, int64_t heard_at)
{
    for (uint32_t done = 0; done < frames;) {
        if (feed->unread == 0) {
            make_block(feed, heard_at + duration_of_frames(done, feed->rate));
            feed->unread = feed->block;
        }
        uint32_t count = MIN(frames - done, feed->unread);
        memcpy(samples + (size_t)done * feed->channels,
               feed->samples + (size_t)(feed->block - feed->unread) * feed->channels,
               sizeof(float) * count * feed->channels);
        feed->unread -= count;
        done += count;
    }
}

void feed_discard_block(struct feed *feed, int64_t heard_at)
{
    make_block(feed, heard_at);
    feed->unread = 0;
}
