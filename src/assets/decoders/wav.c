#include "assets/decoders/wav.h"

#include <stdlib.h>

enum { CHUNK_HEADER_BYTES = 8, CHUNK_HEAD_BYTES = 64, MOST_CHUNKS = 256, BITS_AT = 14 };

static void read_format(const uint8_t *body, struct wav_layout *wav)
{
    enum { PCM = 1, MS_ADPCM = 2, IMA_ADPCM = 0x11, MPEG = 0x50, MPEG_LAYER_3 = 0x55 };
    uint64_t coding = little_endian(body, 2), channels = little_endian(body + 2, 2);
    uint64_t frame_bytes = little_endian(body + 12, 2), bits = little_endian(body + BITS_AT, 2);
    wav->holds_mp3 = coding == MPEG || coding == MPEG_LAYER_3;
    wav->has_24_bits_in_4_bytes = coding == PCM && bits == 24 && frame_bytes == 4 * channels;
    if (coding == MS_ADPCM || coding == IMA_ADPCM)
        wav->adpcm_block_frames = (uint32_t)little_endian(body + 18, 2);
}

static void read_sampler(const uint8_t *body, struct wav_layout *wav)
{
    enum { COUNT_AT = 28, FIRST_AT = 44, LAST_AT = 48 };
    if (little_endian(body + COUNT_AT, 4) > 0) {
        wav->loop = (struct stated_loop){LOOP_IN_CHUNK, (int64_t)little_endian(body + FIRST_AT, 4),
                                         (int64_t)little_endian(body + LAST_AT, 4) + 1};
    }
}

static bool is_chunk(const uint8_t *header, int64_t room)
{
    for (int i = 0; i < 4; i++) {
        if (header[i] < ' ' || header[i] > '~')
            return false;
    }
    return (int64_t)little_endian(header + 4, 4) + CHUNK_HEADER_BYTES <= room;
}

bool wav_size_is_placeholder(int64_t size)
{
    static const int64_t limits[] = {0x7F000000, 0x80000000, 0x100000000, INT64_MAX};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        if (size > 0 && llabs(size - limits[i]) <= 8192)
            return true;
    }
    return false;
}

void wav_find_layout(const struct input *input, struct wav_layout *wav)
{
    uint8_t chunk[CHUNK_HEAD_BYTES];
    const uint8_t *body = chunk + CHUNK_HEADER_BYTES;
    *wav = (struct wav_layout){.data = input_range(input, 0, 0)};
    input_read_at(input, chunk, sizeof chunk, 0);
    if (!bytes_match(chunk, "RIFF") || !bytes_match(chunk + 8, "WAVE"))
        return;
    int64_t at = 12;
    for (int i = 0; i < MOST_CHUNKS && input_read_at(input, chunk, sizeof chunk, at) > 0; i++) {
        int64_t size = (int64_t)little_endian(chunk + 4, 4);
        at += CHUNK_HEADER_BYTES;
        if (bytes_match(chunk, "fmt ")) {
            read_format(body, wav);
            wav->bits_at = at + BITS_AT;
        } else if (bytes_match(chunk, "fact")) {
            wav->stated_frames = (uint32_t)little_endian(body, 4);
        } else if (bytes_match(chunk, "smpl")) {
            read_sampler(body, wav);
        } else if (bytes_match(chunk, "data") && wav->data.size == 0) {
            wav->has_unfilled_size =
                size == 0 && at < input->size && !is_chunk(body, input->size - at);
            if (wav->has_unfilled_size)
                size = input->size - at;
            wav->is_truncated = at + size > input->size && !wav_size_is_placeholder(size);
            wav->data = input_range(input, at, at + size);
        }
        at += size + size % 2;
    }
}

bool wav_has_samples_in_low_bytes(const struct wav_layout *wav)
{
    if (!wav->has_24_bits_in_4_bytes)
        return false;
    uint8_t bytes[4096];
    bool uses_lowest_byte = false;
    for (int64_t at = 0; input_read_at(&wav->data, bytes, sizeof bytes, at) > 0;
         at += sizeof bytes) {
        for (size_t i = 0; i < sizeof bytes; i += 4) {
            if (bytes[i + 3] != 0 && bytes[i + 3] != 0xFF)
                return false;
            uses_lowest_byte |= bytes[i] != 0; /* Quiet sound in the high bytes never does. */
        }
    }
    return uses_lowest_byte;
}
