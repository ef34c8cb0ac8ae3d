#include "assets/decoders/cues.h"

#include <stdlib.h>

#include "base/macros.h"
#include "base/text.h"

enum { HEADER_BYTES = 8, MOST_CHUNKS = 256 };
enum { POINT_BYTES = 24, POSITION_AT = 4, OFFSET_AT = 20, ID_BYTES = 4 };
enum { MOST_LISTS = 16, MOST_LIST_BYTES = 8 << 20 };

/* A `cue ` chunk gives each point a number and a time. Lists of the type `adtl` label them. */
struct cue_chunks {
    struct input points, lists[MOST_LISTS];
    int list_count;
    size_t list_bytes;
};

static void add_list(struct cue_chunks *chunks, struct input list)
{
    if (chunks->list_count == MOST_LISTS ||
        chunks->list_bytes + (size_t)list.size > MOST_LIST_BYTES)
        return;
    chunks->lists[chunks->list_count++] = list;
    chunks->list_bytes += (size_t)list.size;
}

static struct cue_chunks find_chunks(const struct input *input)
{
    struct cue_chunks found = {.points = input_range(input, 0, 0)};
    uint8_t head[24];
    input_read_at(input, head, sizeof head, 0);
    if (!bytes_match(head + 8, "WAVE") || bytes_match(head, "RIFX"))
        return found;
    int64_t at = 12, long_data_size = 0;
    for (int i = 0; i < MOST_CHUNKS && input_read_at(input, head, sizeof head, at) > 0; i++) {
        int64_t size = (int64_t)little_endian(head + 4, 4);
        at += HEADER_BYTES;
        if (bytes_match(head, "ds64"))
            long_data_size = (int64_t)little_endian(head + 16, 7);
        else if (bytes_match(head, "data") && size == UINT32_MAX)
            size = MAX(long_data_size, 0);
        else if (bytes_match(head, "cue "))
            found.points = input_range(input, at + 4, at + size);
        else if (bytes_match(head, "LIST") && bytes_match(head + HEADER_BYTES, "adtl"))
            add_list(&found, input_range(input, at + 4, at + size));
        at += size + size % 2;
    }
    return found;
}

bool cues_exist(const struct input *input)
{
    return find_chunks(input).points.size >= POINT_BYTES;
}

/* Points */

struct point {
    uint32_t id, frame;
    const char *label;
};

static int compare_ids(const void *first, const void *second)
{
    const struct point *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

static int compare_times(const void *first, const void *second)
{
    const struct point *a = first, *b = second;
    return a->frame != b->frame ? (a->frame > b->frame) - (a->frame < b->frame) : compare_ids(a, b);
}

/* Some editors fill in only one of a point's two fields for its time. */
static void read_points(const struct input *chunk, struct point *points, uint32_t count)
{
    uint8_t bytes[64 * POINT_BYTES];
    for (uint32_t i = 0; i < count; i++) {
        size_t at = (size_t)i * POINT_BYTES;
        if (at % sizeof bytes == 0)
            input_read_at(chunk, bytes, sizeof bytes, (int64_t)at);
        const uint8_t *point = bytes + at % sizeof bytes;
        uint64_t offset = little_endian(point + OFFSET_AT, 4);
        points[i] = (struct point){
            (uint32_t)little_endian(point, ID_BYTES),
            .frame = (uint32_t)(offset ? offset : little_endian(point + POSITION_AT, 4))};
    }
}

/* Each label is moved back over its id, which leaves room to terminate it. Some editors leave
 * out the byte that pads a label to an even length. */
static void attach_labels(uint8_t *list, size_t size, struct point *points, uint32_t count)
{
    for (size_t at = 0; at + HEADER_BYTES <= size;) {
        uint8_t *body = list + at + HEADER_BYTES;
        size_t length = MIN((size_t)little_endian(list + at + 4, 4), size - at - HEADER_BYTES);
        if (bytes_match(list + at, "labl") && length > ID_BYTES) {
            struct point key = {.id = (uint32_t)little_endian(body, ID_BYTES)};
            struct point *point = bsearch(&key, points, count, sizeof *points, compare_ids);
            memmove(body, body + ID_BYTES, length - ID_BYTES);
            body[length - ID_BYTES] = '\0';
            if (point && body[0])
                point->label = (const char *)body;
        }
        at += HEADER_BYTES + length;
        at += length % 2 && at < size && list[at] == 0;
    }
}

/* A cue at the very end counts as on the last frame, so that the clip passes it. */
static bool keep_labelled(struct point *points, uint32_t count, uint32_t frames, struct cues *cues)
{
    uint32_t kept = 0;
    size_t text_bytes = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!points[i].label || points[i].frame > frames)
            continue;
        text_bytes += text_length(points[i].label, MAX_CUE_LABEL_BYTES) + 1;
        points[kept++] = points[i];
    }
    if (kept == 0)
        return true;
    qsort(points, kept, sizeof *points, compare_times);
    struct cue *items = malloc(kept * sizeof *items + text_bytes);
    if (!items)
        return false;
    char *text = (char *)(items + kept);
    for (uint32_t i = 0; i < kept; i++) {
        items[i] = (struct cue){MIN(points[i].frame, frames - 1), text};
        text += text_clean(text, MAX_CUE_LABEL_BYTES + 1, points[i].label, true) + 1;
    }
    *cues = (struct cues){items, kept};
    return true;
}

bool cues_read(const struct input *input, uint32_t frames, struct cues *cues)
{
    struct cue_chunks chunks = find_chunks(input);
    uint32_t count = (uint32_t)MIN(chunks.points.size / POINT_BYTES, MAX_CUES);
    *cues = (struct cues){0};
    if (count == 0 || chunks.list_bytes == 0)
        return true;
    struct point *points = malloc(count * sizeof *points + chunks.list_bytes);
    if (!points)
        return false;
    uint8_t *list = (uint8_t *)(points + count);
    read_points(&chunks.points, points, count);
    qsort(points, count, sizeof *points, compare_ids);
    for (int i = 0; i < chunks.list_count; i++) {
        size_t size = input_read_at(&chunks.lists[i], list, (size_t)chunks.lists[i].size, 0);
        attach_labels(list, size, points, count);
        list += size;
    }
    bool has_room = keep_labelled(points, count, frames, cues);
    free(points);
    return has_room;
}
