#include "assets/framing/ogg_index.h"

#include <errno.h>
#include <stdlib.h>

#include "base/macros.h"

/* Larger timestamps are nonsense, and would overflow the arithmetic. */
#define LARGEST_GRANULE (INT64_C(1) << 60)

/* A stream that starts later than this was cut out of a longer one. */
enum { MOST_LOST_FRAMES = 1 << 21 };

static void add_point(struct ogg_index *index, int64_t frame)
{
    if (index->count == index->capacity) {
        size_t capacity = MAX(64, 2 * index->capacity);
        struct ogg_point *points = realloc(index->points, capacity * sizeof *points);
        if (!points) {
            *index->walk.input.error = ENOMEM;
            return;
        }
        index->points = points;
        index->capacity = capacity;
    }
    index->points[index->count++] =
        (struct ogg_point){index->walk.page_start, frame, index->drift, index->needs_point};
    index->needs_point = false;
}

/* Returns the count of packets of sound that end on the page. */
static int count_packets(struct ogg_index *index)
{
    int count = 0;
    ogg_packet packet;
    for (int result; (result = ogg_stream_packetout(&index->stream, &packet)) != 0;) {
        int frames = result > 0 ? index->packet_frames(index->context, &packet) : -1;
        index->is_after_hole |= result < 0;
        index->uncounted += MAX(frames, 0);
        count += frames >= 0;
    }
    return count;
}

static void read_page(struct ogg_index *index)
{
    ogg_page *page = &index->walk.page;
    if (!ogg_walk_next(&index->walk)) {
        index->has_ended = true;
        return;
    }
    if (ogg_stream_pagein(&index->stream, page) != 0)
        return;
    index->has_ended = ogg_page_eos(page);
    int packets = count_packets(index);
    int64_t granule = ogg_page_granulepos(page), frames = index->uncounted;
    if (packets == 0 || granule == -1)
        return;
    granule = MAX(MIN(granule, LARGEST_GRANULE), -LARGEST_GRANULE);

    if (!index->has_begun) {
        int64_t start = MAX(granule - frames, 0);
        index->has_early_start = granule < frames && !index->has_ended;
        index->has_late_start = index->is_after_hole;
        if (index->is_after_hole && index->walk.has_skipped && start <= MOST_LOST_FRAMES)
            index->lost_frames = start;
        index->first_granule = start - index->lost_frames;
    } else {
        /* Only the timestamp can tell how much a hole took. */
        index->drift =
            index->is_after_hole ? 0 : index->drift + frames - (granule - index->granule);
        index->needs_point |= index->is_after_hole;
        /* The libraries cannot resume at the last page, nor at the mere end of a packet. */
        if (!index->has_ended && packets > (ogg_page_continued(page) && !index->is_after_hole))
            add_point(index, granule - frames - index->first_granule + index->drift);
    }
    index->has_begun = true;
    index->is_after_hole = false;
    index->granule = granule;
    index->uncounted = 0;
}

void ogg_index_start(struct ogg_index *index, const struct input *input, int serial)
{
    ogg_walk_start(&index->walk, input);
    if (ogg_stream_init(&index->stream, serial) != 0)
        *input->error = ENOMEM;
    while (!index->has_begun && !index->has_ended)
        read_page(index);
}

void ogg_index_finish(struct ogg_index *index)
{
    ogg_walk_finish(&index->walk);
    ogg_stream_clear(&index->stream);
    free(index->points);
}

static bool has_point(struct ogg_index *index, size_t number)
{
    while (number >= index->count && !index->has_ended)
        read_page(index);
    return number < index->count;
}

bool ogg_index_drifts(struct ogg_index *index)
{
    for (size_t i = 0; i < 8 && has_point(index, i); i++) {
        if (index->points[i].drift != 0)
            return true;
    }
    return false;
}

const struct ogg_point *ogg_index_before(struct ogg_index *index, int64_t frame)
{
    size_t next = 0;
    while (has_point(index, next) && index->points[next].frame <= frame)
        next++;
    return next > 0 ? &index->points[next - 1] : NULL;
}

const struct ogg_point *ogg_index_after_hole(struct ogg_index *index, int64_t beyond_offset)
{
    for (size_t i = 0; has_point(index, i); i++) {
        if (index->points[i].follows_hole && index->points[i].offset > beyond_offset)
            return &index->points[i];
    }
    return NULL;
}
