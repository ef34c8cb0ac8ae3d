#include "control/analysis/loudness.h"

#include <ebur128.h>
#include <stdlib.h>

#include "base/macros.h"
#include "base/units.h"

/* After this much silence every window is empty, and more changes nothing. */
enum { EMPTY_SECONDS = 4 };

/* The library would keep all three seconds of the short-term window as samples, at over a megabyte
 * for each channel. Only the power of each interval is kept here. */
enum { INTERVALS_PER_SECOND = 10, INTERVALS = 3 * INTERVALS_PER_SECOND };

struct loudness {
    struct link *link;
    ebur128_state *meter;
    uint64_t silent_frames;
    bool is_unwanted;
    double powers[INTERVALS];
    uint32_t oldest;          /* The index of the interval that is being replaced. */
    uint32_t interval_frames; /* So many frames of the new interval have been measured. */
    float block[];
};

static ebur128_state *create_meter(const struct link *link)
{
    /* With a histogram the meter takes no more memory however long it runs. */
    ebur128_state *meter =
        ebur128_init(link->channels, link->rate, EBUR128_MODE_I | EBUR128_MODE_HISTOGRAM);
    /* The library knows the layouts up to 5.1. Beyond that the side pair comes last, and BS.1770
     * weights only that pair more, not the speakers further back. */
    uint32_t placed = MIN(link->channels, 8);
    for (uint32_t channel = 4; meter && placed > 6 && channel < placed; channel++)
        ebur128_set_channel(meter, channel,
                            channel + 2 < placed ? EBUR128_LEFT : EBUR128_LEFT_SURROUND);
    return meter;
}

struct loudness *loudness_create(struct link *link)
{
    struct loudness *loudness = calloc(1, sizeof *loudness + link->output.item_size);
    if (loudness && (loudness->meter = create_meter(link))) {
        loudness->link = link;
        return loudness;
    }
    free(loudness);
    return NULL;
}

void loudness_restart(struct loudness *loudness)
{
    ebur128_state *meter = create_meter(loudness->link);
    if (meter) {
        ebur128_destroy(&loudness->meter);
        *loudness =
            (struct loudness){loudness->link, meter, .silent_frames = loudness->silent_frames,
                              .is_unwanted = loudness->is_unwanted};
    }
}

void loudness_forgo(struct loudness *loudness)
{
    loudness->is_unwanted = true;
}

void loudness_free(struct loudness *loudness)
{
    if (loudness)
        ebur128_destroy(&loudness->meter);
    free(loudness);
}

/* Returns the power of the latest frames, whose length is rounded to a millisecond. */
static double recent_power(const struct loudness *loudness, uint32_t frames)
{
    double lufs = -INFINITY;
    long milliseconds = lround(1000.0 * frames / loudness->link->rate);
    if (milliseconds > 0)
        ebur128_loudness_window(loudness->meter, milliseconds, &lufs);
    return pow(10, lufs / 10);
}

static void take_block(struct loudness *loudness)
{
    const struct link *link = loudness->link;
    uint32_t whole = link->rate / INTERVALS_PER_SECOND;
    for (uint32_t taken = 0, count = 0; taken < link->block; taken += count) {
        count = MIN(link->block - taken, whole - loudness->interval_frames);
        ebur128_add_frames_float(loudness->meter, loudness->block + taken * link->channels, count);
        loudness->interval_frames = (loudness->interval_frames + count) % whole;
        if (loudness->interval_frames == 0) {
            loudness->powers[loudness->oldest] = recent_power(loudness, whole);
            loudness->oldest = (loudness->oldest + 1) % INTERVALS;
        }
    }
}

static double short_term(const struct loudness *loudness)
{
    double replaced =
        (double)loudness->interval_frames * INTERVALS_PER_SECOND / loudness->link->rate;
    double sum = replaced * recent_power(loudness, loudness->interval_frames);
    for (uint32_t i = 0; i < INTERVALS; i++)
        sum += loudness->powers[i] * (i == loudness->oldest ? 1 - replaced : 1);
    return 10 * log10(sum / INTERVALS);
}

void loudness_catch_up(struct loudness *loudness)
{
    struct link *link = loudness->link;
    while (ring_pop(&link->output, loudness->block)) {
        bool silent = samples_are_silent(loudness->block, (size_t)link->block * link->channels);
        loudness->silent_frames = silent ? loudness->silent_frames + link->block : 0;
        if (!loudness->is_unwanted &&
            loudness->silent_frames < (uint64_t)EMPTY_SECONDS * link->rate)
            take_block(loudness);
    }
}

struct loudness_levels loudness_read(struct loudness *loudness)
{
    struct loudness_levels lufs = {0};
    loudness_catch_up(loudness);
    ebur128_loudness_momentary(loudness->meter, &lufs.momentary);
    lufs.short_term = short_term(loudness);
    ebur128_loudness_global(loudness->meter, &lufs.integrated);
    return (struct loudness_levels){fmax(lufs.momentary, SILENCE_DB),
                                    fmax(lufs.short_term, SILENCE_DB),
                                    fmax(lufs.integrated, SILENCE_DB)};
}

uint64_t loudness_silent_frames(const struct loudness *loudness)
{
    return loudness->silent_frames;
}
