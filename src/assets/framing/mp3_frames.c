#include "assets/framing/mp3_frames.h"

#include "assets/framing/id3.h"

enum { MOST_JUNK = 65536, FRAMES_AS_PROOF = 4, MPEG_1 = 3, MONO = 3 };

struct header {
    uint32_t layer, rate, channels, frame_length;
    uint32_t bytes; /* A free format's frames do not tell their size, which is 0 here. */
    bool is_mpeg_1;
};

bool mp3_is_header(const uint8_t *bytes)
{
    return bytes[0] == 0xFF && bytes[1] >= 0xE0 && (bytes[1] >> 3 & 3) != 1 &&
           (bytes[1] >> 1 & 3) != 0 && bytes[2] >> 4 != 15 && (bytes[2] >> 2 & 3) != 3;
}

static bool parse_header(const uint8_t *bytes, struct header *header)
{
    static const uint32_t rates[] = {44100, 48000, 32000};
    static const uint16_t kilobits[2][3][15] = {
        {{0, 32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256},
         {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
         {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}},
        {{0, 32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448},
         {0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384},
         {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}}};
    if (!mp3_is_header(bytes))
        return false;
    uint32_t version = bytes[1] >> 3 & 3, layer = 4 - (bytes[1] >> 1 & 3);
    bool is_mpeg_1 = version == MPEG_1;
    uint32_t rate = rates[bytes[2] >> 2 & 3] >> (is_mpeg_1 ? 0 : version ? 1 : 2);
    uint32_t length = layer == 1 ? 384 : layer == 2 || is_mpeg_1 ? 1152 : 576;
    uint32_t slot = layer == 1 ? 4 : 1,
             bit_rate = 1000u * kilobits[is_mpeg_1][layer - 1][bytes[2] >> 4];
    uint32_t size =
        bit_rate ? (length / 8 / slot * bit_rate / rate + (bytes[2] >> 1 & 1)) * slot : 0;
    *header = (struct header){layer, rate, bytes[3] >> 6 == MONO ? 1 : 2, length, size, is_mpeg_1};
    return true;
}

bool mp3_is_free_format(const struct input *input, int64_t offset)
{
    uint8_t bytes[4];
    struct header header;
    input_read_at(input, bytes, sizeof bytes, offset);
    return parse_header(bytes, &header) && header.bytes == 0;
}

/* Other data often looks like one header, but hardly like several that lead to each other. */
static bool begins_frames(const struct input *input, int64_t offset)
{
    struct header first = {0}, header;
    for (int i = 0; i < FRAMES_AS_PROOF; i++) {
        uint8_t bytes[4];
        input_read_at(input, bytes, sizeof bytes, offset);
        if (!parse_header(bytes, &header) || header.bytes == 0)
            return false;
        first = i == 0 ? header : first;
        if (header.rate != first.rate || header.layer != first.layer)
            return false;
        offset += header.bytes;
    }
    return true;
}

static int64_t search(const struct input *input, int64_t from, int64_t to)
{
    enum { STEP = 2048 };
    uint8_t bytes[STEP + 3];
    for (int64_t at = from; at < to && input_read_at(input, bytes, sizeof bytes, at); at += STEP) {
        for (int i = 0; i < STEP; i++) {
            if (mp3_is_header(bytes + i) && begins_frames(input, at + i))
                return at + i;
        }
    }
    return -1;
}

static bool has_header_at(const struct input *input, int64_t offset)
{
    uint8_t bytes[4];
    input_read_at(input, bytes, sizeof bytes, offset);
    return mp3_is_header(bytes);
}

int64_t mp3_find_first_frame(const struct input *input)
{
    int64_t start = id3_skip(input, 0);
    return has_header_at(input, start) ? start : search(input, start, start + MOST_JUNK);
}

int64_t mp3_find_next_frame(const struct input *input, int64_t offset)
{
    return search(input, id3_skip(input, offset), input->size);
}

int64_t mp3_find_stated_end(const struct input *input, struct mp3_tag *tag)
{
    int64_t start = mp3_find_first_frame(input);
    if (!mp3_read_tag(input, start, tag) || tag->bytes == 0 || start + tag->bytes > input->size)
        return 0;
    int64_t end = start + tag->bytes, next = id3_skip(input, end);
    bool is_joined =
        next > end ? has_header_at(input, next) : mp3_read_tag(input, next, &(struct mp3_tag){0});
    return next == input->size || is_joined ? end : 0;
}

bool mp3_read_tag(const struct input *input, int64_t offset, struct mp3_tag *tag)
{
    enum { HAS_FRAMES = 1, HAS_BYTES = 2, HAS_TABLE = 4, HAS_QUALITY = 8, DELAY_AT = 21 };
    uint8_t bytes[192];
    struct header header;
    *tag = (struct mp3_tag){0};
    input_read_at(input, bytes, sizeof bytes, offset);
    if (!parse_header(bytes, &header) || header.layer != 3)
        return false;
    bool is_mono = header.channels == 1;
    const uint8_t *at = bytes + 4 + (header.is_mpeg_1 ? (is_mono ? 17 : 32) : (is_mono ? 9 : 17));
    if (!bytes_match(at, "Xing") && !bytes_match(at, "Info"))
        return false;
    *tag = (struct mp3_tag){header.rate, header.channels, header.frame_length, .bytes = 0};
    uint8_t flags = at[7];
    at += 8;
    if (flags & HAS_FRAMES) {
        tag->frame_count = (int64_t)big_endian(at, 4);
        at += 4;
    }
    if (flags & HAS_BYTES) {
        tag->bytes = (int64_t)big_endian(at, 4);
        at += 4;
    }
    at += (flags & HAS_TABLE ? 100 : 0) + (flags & HAS_QUALITY ? 4 : 0);
    /* LAME's extension begins with the encoder's name. */
    if (at[0] && (header.bytes == 0 || at - bytes + DELAY_AT + 3 <= header.bytes)) {
        tag->delay = (uint32_t)big_endian(at + DELAY_AT, 3) >> 12;
        tag->padding = (uint32_t)big_endian(at + DELAY_AT, 3) & 0xFFF;
    }
    return true;
}
