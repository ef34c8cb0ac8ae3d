#include "assets/framing/mp3_holes.h"

#include <math.h>
#include <stdlib.h>

#include "base/macros.h"

/* At a constant bit rate, the sizes of frames differ only by this much padding. */
enum { MOST_PADDING = 4 };

void mp3_holes_add_frame(struct mp3_holes *holes, int64_t bytes)
{
    holes->smallest = holes->frames > 0 ? MIN(holes->smallest, bytes) : bytes;
    holes->largest = MAX(holes->largest, bytes);
    holes->frames++;
    holes->frame_bytes += bytes;
}

bool mp3_holes_add_hole(struct mp3_holes *holes, int64_t bytes)
{
    if (holes->count == holes->capacity) {
        size_t capacity = MAX(8, 2 * holes->capacity);
        struct mp3_hole *items = realloc(holes->items, capacity * sizeof *items);
        if (!items)
            return false;
        holes->items = items;
        holes->capacity = capacity;
    }
    holes->items[holes->count++] = (struct mp3_hole){holes->frames, .bytes = bytes};
    return true;
}

/* The missing frames are shared among the holes, and any end that was cut off, by their sizes. */
static void settle_by_count(struct mp3_holes *holes, int64_t missing, int64_t cut_bytes)
{
    int64_t all = cut_bytes, so_far = 0;
    for (size_t i = 0; i < holes->count; i++)
        all += holes->items[i].bytes;
    for (size_t i = 0; i < holes->count; i++) {
        so_far += holes->items[i].bytes;
        holes->items[i].lost = llround((double)missing * (double)so_far / (double)all);
    }
}

/* A hole that is not the size of whole frames may be junk that was put in, and takes no time. */
static void settle_by_size(struct mp3_holes *holes)
{
    double size = (double)holes->frame_bytes / (double)holes->frames;
    int64_t lost = 0;
    for (size_t i = 0; i < holes->count; i++) {
        double bytes = (double)holes->items[i].bytes, frames = round(bytes / size);
        lost += fabs(bytes - frames * size) <= MOST_PADDING ? (int64_t)frames : 0;
        holes->items[i].lost = lost;
    }
}

void mp3_holes_settle(struct mp3_holes *holes, const struct mp3_tag *tag, int64_t cut_bytes)
{
    if (mp3_tag_is_trusted(tag) && tag->frame_count >= holes->frames)
        settle_by_count(holes, tag->frame_count - holes->frames, cut_bytes);
    else if (holes->frames > 0 && holes->largest - holes->smallest <= MOST_PADDING)
        settle_by_size(holes);
}

/* Returns how many holes end at or before a frame's number, or its place in time. */
static size_t count_passed(const struct mp3_holes *holes, int64_t frame, bool is_place)
{
    size_t low = 0, high = holes->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const struct mp3_hole *hole = &holes->items[middle];
        if (hole->number + (is_place ? hole->lost : 0) <= frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int64_t mp3_holes_lost_before(const struct mp3_holes *holes, int64_t number)
{
    size_t passed = count_passed(holes, number, false);
    return passed > 0 ? holes->items[passed - 1].lost : 0;
}

int64_t mp3_holes_number_at(const struct mp3_holes *holes, int64_t place)
{
    size_t passed = count_passed(holes, place, true);
    int64_t number = place - (passed > 0 ? holes->items[passed - 1].lost : 0);
    return passed < holes->count ? MIN(number, holes->items[passed].number) : number;
}

void mp3_holes_free(struct mp3_holes *holes)
{
    free(holes->items);
}
