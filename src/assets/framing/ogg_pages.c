#include "assets/framing/ogg_pages.h"

#include <errno.h>

#include "assets/framing/id3.h"
#include "base/macros.h"

enum {
    CHECKSUM_AT = 22,
    LARGEST_HEADER = OGG_HEADER_BYTES + 255,
    LARGEST_PAGE = LARGEST_HEADER + 255 * 255,
    WALK_BYTES = 16384,
    MOST_STREAMS = 32,
};

/* Reads only the header, so the body may lie beyond the bytes. */
static bool parse_header(uint8_t *bytes, size_t size, ogg_page *page)
{
    if (size < OGG_HEADER_BYTES || !bytes_match(bytes, "OggS") || bytes[4] != 0)
        return false;
    long header_size = OGG_HEADER_BYTES + bytes[OGG_HEADER_BYTES - 1];
    if ((size_t)header_size > size)
        return false;
    *page = (ogg_page){bytes, header_size, bytes + header_size, 0};
    for (long i = OGG_HEADER_BYTES; i < header_size; i++)
        page->body_len += bytes[i];
    return true;
}

bool ogg_parse_page(uint8_t *bytes, size_t size, ogg_page *page)
{
    return parse_header(bytes, size, page) && (size_t)(page->header_len + page->body_len) <= size;
}

bool ogg_find_track(const struct input *input, struct ogg_track *track)
{
    static const char *const signatures[] = {OGG_VORBIS_SIGNATURE, OGG_OPUS_SIGNATURE,
                                             OGG_FLAC_SIGNATURE, OGG_SPEEX_SIGNATURE};
    uint8_t bytes[LARGEST_HEADER + sizeof track->head];
    ogg_page page;
    int64_t at = 0;
    for (int stream = 0; stream < MOST_STREAMS; stream++) {
        size_t size = input_read_at(input, bytes, sizeof bytes, at);
        if (!parse_header(bytes, size, &page) || !ogg_page_bos(&page))
            break;
        track->serial = ogg_page_serialno(&page);
        memcpy(track->head, page.body, sizeof track->head);
        for (size_t i = 0; i < COUNT_OF(signatures); i++) {
            if (bytes_match(track->head, signatures[i]))
                return true;
        }
        at += page.header_len + page.body_len;
    }
    return false;
}

bool ogg_packet_ends_page(const struct input *input, int serial, int number)
{
    uint8_t bytes[LARGEST_HEADER];
    ogg_page page;
    for (int64_t at = 0; parse_header(bytes, input_read_at(input, bytes, sizeof bytes, at), &page);
         at += page.header_len + page.body_len) {
        if (ogg_page_serialno(&page) != serial)
            continue;
        number -= ogg_page_packets(&page);
        if (number < 0)
            return number == -1 && page.header[page.header_len - 1] < 255;
    }
    return true;
}

bool ogg_has_right_checksum(ogg_page *page)
{
    uint64_t stated = little_endian(page->header + CHECKSUM_AT, 4);
    ogg_page_checksum_set(page);
    return little_endian(page->header + CHECKSUM_AT, 4) == stated;
}

/* Finds the page that ends the input, or that only an ID3v1 tag follows. */
static bool find_last_page(const struct input *input, uint8_t *tail, size_t capacity,
                           ogg_page *page)
{
    size_t size = (size_t)MIN((int64_t)capacity, input->size);
    input_read_at(input, tail, size, input->size - (int64_t)size);
    uint8_t *end = tail + size;
    for (uint8_t *at = tail; (at = memchr(at, 'O', (size_t)(end - at))); at++) {
        if (!ogg_parse_page(at, (size_t)(end - at), page))
            continue;
        const uint8_t *after = page->body + page->body_len;
        if (after == end || (end - after == ID3V1_BYTES && bytes_match(after, "TAG")))
            return true;
    }
    return false;
}

/* Most last pages are small, so a small read is tried first. */
static bool find_any_last_page(const struct input *input, uint8_t tail[LARGEST_PAGE],
                               ogg_page *page)
{
    return find_last_page(input, tail, 8192, page) ||
           find_last_page(input, tail, LARGEST_PAGE, page);
}

int64_t ogg_final_granule(const struct input *input, int serial)
{
    uint8_t tail[LARGEST_PAGE];
    ogg_page page;
    bool is_final = find_any_last_page(input, tail, &page) && ogg_page_serialno(&page) == serial &&
                    ogg_page_eos(&page) && ogg_has_right_checksum(&page);
    return is_final ? MAX(ogg_page_granulepos(&page), -1) : -1;
}

static bool ends_with_stream(const struct input *input, int serial)
{
    uint8_t tail[LARGEST_PAGE];
    ogg_page page;
    return find_any_last_page(input, tail, &page) && ogg_page_serialno(&page) == serial;
}

int64_t ogg_find_link_end(const struct input *input)
{
    struct ogg_track track;
    if (!ogg_find_track(input, &track) || ends_with_stream(input, track.serial))
        return input->size;
    struct ogg_walk walk;
    ogg_walk_start(&walk, input);
    bool has_link = false;
    for (bool has_begun = false; !has_link && ogg_walk_next(&walk);) {
        has_link = has_begun && ogg_page_bos(&walk.page);
        has_begun |= !ogg_page_bos(&walk.page);
    }
    ogg_walk_finish(&walk);
    return has_link ? walk.page_start : input->size;
}

bool ogg_is_truncated(const struct input *input, int serial)
{
    if (ogg_final_granule(input, serial) >= 0)
        return false;
    struct ogg_walk walk;
    ogg_walk_start(&walk, input);
    bool has_ended = false;
    int64_t end = 0;
    while (!has_ended && ogg_walk_next(&walk)) {
        has_ended = ogg_page_serialno(&walk.page) == serial && ogg_page_eos(&walk.page);
        end = walk.page_end;
    }
    ogg_walk_finish(&walk);
    /* Some encoders never mark the last page, so a missing mark alone is no loss. */
    uint8_t next[ID3_HEAD_BYTES];
    return !has_ended && input_read_at(input, next, sizeof next, end) > 0 && !id3_is_tag(next);
}

bool ogg_is_damaged_before(const struct input *input, int64_t offset)
{
    struct ogg_walk walk;
    struct input start = input_range(input, 0, offset);
    ogg_walk_start(&walk, &start);
    while (!walk.has_skipped && ogg_walk_next(&walk))
        continue;
    ogg_walk_finish(&walk);
    return walk.has_skipped;
}

void ogg_walk_start(struct ogg_walk *walk, const struct input *input)
{
    *walk = (struct ogg_walk){.input = input_range(input, 0, input->size)};
    ogg_sync_init(&walk->sync);
}

static bool read_more(struct ogg_walk *walk)
{
    char *buffer = ogg_sync_buffer(&walk->sync, WALK_BYTES);
    if (!buffer) {
        *walk->input.error = ENOMEM;
        return false;
    }
    size_t count = input_read(&walk->input, buffer, WALK_BYTES);
    ogg_sync_wrote(&walk->sync, (long)count);
    return count > 0;
}

bool ogg_walk_next(struct ogg_walk *walk)
{
    walk->page_start = walk->page_end;
    for (long size; (size = ogg_sync_pageseek(&walk->sync, &walk->page)) <= 0;) {
        walk->page_end = walk->page_start -= size;
        walk->has_skipped |= size < 0;
        if (size == 0 && !read_more(walk))
            return false;
    }
    walk->page_end = walk->page_start + walk->page.header_len + walk->page.body_len;
    return true;
}

void ogg_walk_finish(struct ogg_walk *walk)
{
    ogg_sync_clear(&walk->sync);
}
