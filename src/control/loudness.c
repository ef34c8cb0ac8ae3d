#include "control/loudness.h"

#include <ebur128.h>
#include <stdlib.h>

#include "base/units.h"

/* After this much silence every window is empty, and more changes nothing. */
enum { EMPTY_SECONDS = 4 };

struct loudness {
    struct link *link;
    ebur128_state *meter;
    uint64_t silent_frames;
    float block[];
};

static ebur128_state *create_meter(const struct link *link)
{
    /* With a histogram it takes no more memory however long it runs. */
    ebur128_state *meter = ebur128_init(link->channels, link->rate,
                                        EBUR128_MODE_S | EBUR128_MODE_I | EBUR128_MODE_HISTOGRAM);
    /* The library knows the layouts up to 5.1. */
    for (uint32_t channel = 6; meter && channel < link->channels && channel < 8; channel++)
        ebur128_set_channel(meter, channel, EBUR128_LEFT_SURROUND);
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
        loudness->meter = meter;
    }
}

void loudness_free(struct loudness *loudness)
{
    if (loudness)
        ebur128_destroy(&loudness->meter);
    free(loudness);
}

static bool is_silent(const float *samples, size_t count)
{
    while (count > 0 && samples[count - 1] == 0)
        count--;
    return count == 0;
}

void loudness_catch_up(struct loudness *loudness)
{
    struct link *link = loudness->link;
    while (ring_pop(&link->output, loudness->block)) {
        bool silent = is_silent(loudness->block, (size_t)link->block * link->channels);
        loudness->silent_frames = silent ? loudness->silent_frames + link->block : 0;
        if (loudness->silent_frames < (uint64_t)EMPTY_SECONDS * link->rate)
            ebur128_add_frames_float(loudness->meter, loudness->block, link->block);
    }
}

struct loudness_reading loudness_read(struct loudness *loudness)
{
    struct loudness_reading lufs = {0};
    loudness_catch_up(loudness);
    ebur128_loudness_momentary(loudness->meter, &lufs.momentary);
    ebur128_loudness_shortterm(loudness->meter, &lufs.short_term);
    ebur128_loudness_global(loudness->meter, &lufs.integrated);
    return (struct loudness_reading){fmax(lufs.momentary, SILENCE_DB),
                                     fmax(lufs.short_term, SILENCE_DB),
                                     fmax(lufs.integrated, SILENCE_DB)};
}

uint64_t loudness_silent_frames(const struct loudness *loudness)
{
    return loudness->silent_frames;
}
