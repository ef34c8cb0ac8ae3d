#include "assets/decoders/ogg_quick.h"

#include "assets/decoders/comments.h"
#include "assets/decoders/speakers.h"
#include "assets/framing/ogg_pages.h"

enum { FIRST_READ_BYTES = 12288, MOST_BYTES = 49152, MOST_PACKETS = 3 + 255, OPUS_RATE = 48000 };

/* The packets of a stream, up to the end of its first page of sound. */
struct opening {
    uint8_t bytes[MOST_BYTES];
    size_t size;
    struct packet {
        const uint8_t *bytes;
        size_t size; /* Only the part on the packet's first page counts. */
    } packets[MOST_PACKETS];
    size_t count;
    int64_t first_granule, final_granule;
    bool is_all; /* The first page of sound is also the last. */
};

static bool read_page(const struct input *input, struct opening *opening, size_t at, ogg_page *page)
{
    while (!ogg_parse_page(opening->bytes + at, opening->size - at, page)) {
        size_t wanted = MIN(FIRST_READ_BYTES, MOST_BYTES - opening->size);
        size_t count =
            input_read_at(input, opening->bytes + opening->size, wanted, (int64_t)opening->size);
        if (count == 0)
            return false;
        opening->size += count;
    }
    return true;
}

/* Adds the packets that begin on the page. Returns how many end on it. */
static size_t add_packets(struct opening *opening, const ogg_page *page)
{
    size_t ended = 0, size = 0;
    const uint8_t *body = page->body;
    bool is_new = !ogg_page_continued(page);
    for (long i = OGG_HEADER_BYTES; i < page->header_len; i++) {
        size += page->header[i];
        if (page->header[i] == 255 && i + 1 < page->header_len)
            continue;
        if (is_new && opening->count < MOST_PACKETS)
            opening->packets[opening->count++] = (struct packet){body, size};
        ended += page->header[i] < 255;
        body += size;
        size = 0;
        is_new = true;
    }
    return ended;
}

static bool read_opening(const struct input *input, size_t headers, struct opening *opening)
{
    ogg_page page;
    int serial = 0;
    size_t at = 0, ended = 0;
    opening->size = opening->count = 0;
    for (long number = 0; ended <= headers; number++) {
        if (!read_page(input, opening, at, &page) || ogg_page_pageno(&page) != number ||
            (number > 0 && ogg_page_serialno(&page) != serial))
            return false;
        serial = ogg_page_serialno(&page);
        bool has_headers = ended < headers;
        ended += add_packets(opening, &page);
        if (opening->count < ended ||
            (has_headers && (opening->count > headers || !ogg_has_right_checksum(&page))))
            return false;
        at += (size_t)(page.header_len + page.body_len);
    }
    opening->count = ended;
    opening->is_all = ogg_page_eos(&page);
    opening->first_granule = ogg_page_granulepos(&page);
    opening->final_granule = ogg_final_granule(input, serial);
    return opening->final_granule >= opening->first_granule && opening->first_granule > 0;
}

/* The final timestamp is the length only if the stream begins at 0. */
static bool begins_at_zero(const struct opening *opening, int64_t first_page_frames)
{
    return opening->is_all ? opening->final_granule <= first_page_frames
                           : opening->first_granule == first_page_frames;
}

static bool begins_with(struct packet packet, const char *signature, size_t least_size)
{
    return packet.size >= least_size && bytes_match(packet.bytes, signature);
}

static bool finish(const struct opening *opening, const char *comment_signature, struct probe found,
                   struct probe *probe)
{
    struct comments comments = {0};
    struct packet packet = opening->packets[1];
    size_t skipped = strlen(comment_signature);
    if (found.channels < 1 || found.channels > CLIP_MAX_CHANNELS || found.frames < 1 ||
        !begins_with(packet, comment_signature, skipped) ||
        !comments_add_header(&comments, packet.bytes + skipped, packet.size - skipped))
        return false;
    *probe = found;
    probe->loop = comments_loop(&comments);
    speakers_in_vorbis_order(probe->channels, probe->speakers);
    return true;
}

bool ogg_quick_probe_vorbis(const struct input *input, struct probe *probe)
{
    enum { HEADERS = 3, CHANNELS_AT = 11, RATE_AT = 12, BLOCK_SIZES_AT = 28, HEAD_BYTES = 30 };
    struct opening opening;
    if (!read_opening(input, HEADERS, &opening) ||
        !begins_with(opening.packets[0], OGG_VORBIS_SIGNATURE, HEAD_BYTES))
        return false;
    const uint8_t *head = opening.packets[0].bytes;
    int sizes[] = {1 << (head[BLOCK_SIZES_AT] & 15), 1 << (head[BLOCK_SIZES_AT] >> 4)};

    /* Encoders use two modes, short and long. With any others, the sum misses the timestamp. */
    int64_t frames = 0;
    int previous = 0;
    for (size_t i = HEADERS; i < opening.count; i++) {
        if (opening.packets[i].size == 0)
            return false;
        int size = sizes[opening.packets[i].bytes[0] >> 1 & 1];
        frames += previous ? (previous + size) / 4 : 0;
        previous = size;
    }
    struct probe found = {.rate = (uint32_t)little_endian(head + RATE_AT, 4),
                          .channels = head[CHANNELS_AT],
                          .frames = opening.final_granule};
    return begins_at_zero(&opening, frames) && finish(&opening, "\003vorbis", found, probe);
}

bool ogg_quick_probe_opus(const struct input *input, struct probe *probe, OpusHead *head)
{
    enum { HEADERS = 2 };
    struct opening opening;
    if (!read_opening(input, HEADERS, &opening) ||
        opus_head_parse(head, opening.packets[0].bytes, opening.packets[0].size) != 0)
        return false;
    int64_t frames = 0;
    for (size_t i = HEADERS; i < opening.count; i++) {
        struct packet packet = opening.packets[i];
        int count = opus_packet_get_nb_samples(packet.bytes, (opus_int32)packet.size, OPUS_RATE);
        if (count <= 0)
            return false;
        frames += count;
    }
    struct probe found = {.rate = OPUS_RATE,
                          .channels = (uint32_t)head->channel_count,
                          .frames = opening.final_granule - head->pre_skip};
    return begins_at_zero(&opening, frames) && finish(&opening, "OpusTags", found, probe);
}
