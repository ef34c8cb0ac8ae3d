#include "mix/rooms/room_feed.h"

#include <string.h>

#include "base/macros.h"

void room_feed_init(struct room_feed *feed, struct arena *arena, const struct mix_format *format,
                    uint32_t rows)
{
    *feed = (struct room_feed){.samples = buffer_create(arena, (size_t)rows * format->block),
                               .lowpass = ARENA_NEW(arena, struct filter, rows),
                               .highpass = ARENA_NEW(arena, struct filter, rows),
                               .rows = rows};
}

void room_feed_take_over(struct room_feed *feed, const struct room_feed *before)
{
    for (uint32_t row = 0; row < MIN(feed->rows, before->rows); row++) {
        feed->lowpass[row] = before->lowpass[row];
        feed->highpass[row] = before->highpass[row];
        feed->sounding |= before->sounding & 1u << row;
    }
}

float *room_feed_open(struct room_feed *feed, const struct mix_format *format, uint32_t row)
{
    float *samples = feed->samples + (size_t)row * format->block;
    if (!(feed->open & 1u << row))
        memset(samples, 0, format->block * sizeof *samples);
    feed->open |= 1u << row;
    return samples;
}

const float *room_feed_row(const struct room_feed *feed, const struct mix_format *format,
                           uint32_t row)
{
    return feed->open & 1u << row ? feed->samples + (size_t)row * format->block : NULL;
}

static void filter_rows(struct room_feed *feed, const struct mix_format *format,
                        struct filter *filters, enum filter_type type, float hz)
{
    struct filter_job jobs[MAX_FEED_ROWS];
    uint32_t count = 0;
    for (uint32_t row = 0; row < feed->rows; row++) {
        if (!(feed->open & 1u << row))
            continue;
        filter_tune(&format->filters, &filters[row], type, hz, !(feed->sounding & 1u << row));
        jobs[count++] = (struct filter_job){&filters[row], room_feed_open(feed, format, row)};
    }
    filter_run(&format->filters, type, jobs, count);
}

void room_feed_pass_on(struct room_feed *feed, const struct mix_format *format, float lowpass,
                       float highpass, struct room_feed *to)
{
    if (!feed->open && !feed->sounding)
        return;
    for (uint32_t row = 0; row < feed->rows; row++) {
        if (filter_rings(&feed->lowpass[row]) || filter_rings(&feed->highpass[row]))
            room_feed_open(feed, format, row);
    }
    filter_rows(feed, format, feed->lowpass, FILTER_LOWPASS, lowpass);
    filter_rows(feed, format, feed->highpass, FILTER_HIGHPASS, highpass);
    for (uint32_t row = 0; row < feed->rows; row++) {
        const float *samples = room_feed_row(feed, format, row);
        if (samples)
            channel_add(format, room_feed_open(to, format, row), samples,
                        (struct block_gain){1, 1});
    }
    feed->sounding = feed->open;
    feed->open = 0;
}
