#include "assets/decoders/flac_quick.h"

#include "assets/decoders/comments.h"
#include "assets/decoders/speakers.h"
#include "assets/framing/id3.h"

enum { LARGEST_HEADER = 16, TAIL_BYTES = 65536, MOST_COMMENT_BYTES = 8192, MOST_BLOCKS = 64 };

struct frame {
    int64_t first, end;
};

/* Reads where a frame lies in time. The bytes go on for at least LARGEST_HEADER. */
static bool parse_frame(const uint8_t *bytes, uint32_t block_size, struct frame *frame)
{
    if (bytes[0] != 0xFF || (bytes[1] & 0xFE) != 0xF8)
        return false;
    /* The number is coded as UTF-8 codes a character. */
    int ones = 0;
    while (ones < 7 && bytes[4] << ones & 0x80)
        ones++;
    int64_t number = bytes[4] & 0x7F >> ones;
    const uint8_t *at = bytes + 5;
    for (int i = 1; i < ones; i++)
        number = number << 6 | (*at++ & 0x3F);
    int code = bytes[2] >> 4;
    int64_t length = code >= 8   ? 256 << (code - 8)
                     : code >= 6 ? (int64_t)big_endian(at, code - 5) + 1
                     : code >= 2 ? 576 << (code - 2)
                                 : 192;
    bool counts_samples = bytes[1] & 1;
    frame->first = counts_samples ? number : number * block_size;
    frame->end = frame->first + length;
    return true;
}

/* A frame ends with a CRC-16, which makes that of the whole frame 0. */
static bool has_right_checksum(const uint8_t *bytes, size_t size)
{
    unsigned sum = 0;
    for (size_t i = 0; i < size; i++) {
        unsigned top = (sum >> 8 ^ bytes[i]) & 0xFF;
        sum = sum << 8 ^ top << 1 ^ top << 2 ^ (0x8003 & -(unsigned)__builtin_parity(top));
    }
    return (sum & 0xFFFF) == 0;
}

static bool tail_ends_at(const struct input *input, size_t capacity, int64_t frames,
                         uint32_t block_size)
{
    uint8_t tail[TAIL_BYTES + LARGEST_HEADER];
    size_t size = (size_t)MIN((int64_t)capacity, input->size);
    input_read_at(input, tail, size + LARGEST_HEADER, input->size - (int64_t)size);
    if (size > ID3V1_BYTES && bytes_match(tail + size - ID3V1_BYTES, "TAG"))
        size -= ID3V1_BYTES;
    const uint8_t *end = tail + size;
    for (const uint8_t *at = tail; (at = memchr(at, 0xFF, (size_t)(end - at))); at++) {
        struct frame frame;
        if (parse_frame(at, block_size, &frame) && frame.end == frames)
            return has_right_checksum(at, (size_t)(end - at));
    }
    return false;
}

/* Most last frames are small, so a small read is tried first. */
bool flac_ends_at(const struct input *input, int64_t frames, uint32_t block_size)
{
    return tail_ends_at(input, TAIL_BYTES / 8, frames, block_size) ||
           tail_ends_at(input, TAIL_BYTES, frames, block_size);
}

int64_t flac_find_stream(const struct input *input, int64_t from, int64_t to)
{
    enum { STEP = 16384, STREAM_INFO_BYTES = 34 };
    uint8_t bytes[STEP + 8];
    for (; from < to && input_read_at(input, bytes, sizeof bytes, from); from += STEP) {
        for (uint8_t *at = bytes; (at = memchr(at, 'f', (size_t)(bytes + STEP - at))); at++) {
            if (bytes_match(at, "fLaC") && big_endian(at + 5, 3) == STREAM_INFO_BYTES)
                return from + (at - bytes);
        }
    }
    return -1;
}

/* Returns the offset after the metadata, or 0. */
static int64_t read_metadata(const struct input *input, struct comments *comments)
{
    enum { IS_LAST = 0x80, VORBIS_COMMENT = 4 };
    uint8_t header[4] = {0}, body[MOST_COMMENT_BYTES];
    int64_t at = 4;
    for (int i = 0; !(header[0] & IS_LAST); i++) {
        if (i == MOST_BLOCKS || input_read_at(input, header, sizeof header, at) < sizeof header)
            return 0;
        size_t size = (size_t)big_endian(header + 1, 3);
        if ((header[0] & ~IS_LAST) == VORBIS_COMMENT &&
            (size > sizeof body ||
             !comments_add_header(comments, body, input_read_at(input, body, size, at + 4))))
            return 0;
        at += 4 + (int64_t)size;
    }
    return at;
}

bool flac_quick_probe(const struct input *input, struct probe *probe)
{
    enum { TYPE_AT = 4, BLOCK_SIZE_AT = 10, FORMAT_AT = 18, HEAD_BYTES = 26 };
    uint8_t head[HEAD_BYTES], first[LARGEST_HEADER];
    struct comments comments = {0};
    struct frame frame;
    input_read_at(input, head, sizeof head, 0);
    uint32_t block_size = (uint32_t)big_endian(head + BLOCK_SIZE_AT, 2);
    uint64_t format = big_endian(head + FORMAT_AT, 8);
    int64_t frames = (int64_t)(format & 0xFFFFFFFFF);
    input_read_at(input, first, sizeof first, read_metadata(input, &comments));
    if ((head[TYPE_AT] & 0x7F) != 0 || !parse_frame(first, block_size, &frame) ||
        frame.first != 0 || !flac_ends_at(input, frames, block_size))
        return false;
    probe->rate = (uint32_t)(format >> 44);
    probe->channels = (uint32_t)(format >> 41 & 7) + 1;
    probe->frames = frames;
    probe->loop = comments_loop(&comments);
    speakers_from_mask(comments_channel_mask(&comments), probe->channels, probe->speakers);
    return true;
}
