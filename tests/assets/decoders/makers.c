#include "assets/decoders/makers.h"

#include <FLAC/metadata.h>
#include <FLAC/stream_encoder.h>
#include <stdio.h>
#include <stdlib.h>

#include "assets/framing/ogg_pages.h"
#include "base/macros.h"
#include "base/random.h"
#include "os/files.h"
#include "support/scratch.h"
#include "support/test.h"

void *lasting_memory(size_t size)
{
    static struct block {
        struct block *next;
        max_align_t bytes[];
    } *volatile blocks;
    struct block *block = calloc(1, sizeof *block + size);
    if (!block)
        abort();
    block->next = blocks;
    blocks = block;
    return block->bytes;
}

struct sound make_noise(uint32_t frames, uint32_t channels, uint32_t rate)
{
    struct sound sound = {frames, channels, rate,
                          lasting_memory(sizeof(float) * frames * channels)};
    struct random random = {frames};
    for (size_t i = 0; i < (size_t)frames * channels; i++) {
        double level = i / channels % 7000 < 4000 ? 500 : 20;
        sound.samples[i] = (float)(int)random_between(&random, -level, level) / 2048;
    }
    return sound;
}

static struct bytes read_made_file(void)
{
    FILE *file = fopen(scratch_path("made"), "rb");
    assert_non_null(file);
    struct bytes bytes = zeroes((size_t)file_status(scratch_path("made")).size);
    assert_int_equal(fread(bytes.data, 1, bytes.size, file), bytes.size);
    fclose(file);
    return bytes;
}

struct bytes encode(struct sound sound, int format)
{
    scratch_audio("made", sound.samples, sound.frames, sound.channels, sound.rate, format);
    return read_made_file();
}

static SNDFILE *start_encoding(struct sound sound, int format)
{
    SF_INFO info = {
        .samplerate = (int)sound.rate, .channels = (int)sound.channels, .format = format};
    SNDFILE *file = sf_open(scratch_path("made"), SFM_WRITE, &info);
    assert_non_null(file);
    return file;
}

static struct bytes finish_encoding(SNDFILE *file, struct sound sound)
{
    assert_int_equal(sf_writef_float(file, sound.samples, sound.frames), sound.frames);
    assert_int_equal(sf_close(file), 0);
    return read_made_file();
}

struct bytes encode_after(struct sound sound, int format, int command, void *data, size_t size)
{
    SNDFILE *file = start_encoding(sound, format);
    assert_true(sf_command(file, command, data, (int)size));
    return finish_encoding(file, sound);
}

struct bytes encode_constant_mp3(struct sound sound, double compression)
{
    SNDFILE *file = start_encoding(sound, AS_MP3);
    sf_command(file, SFC_SET_COMPRESSION_LEVEL, &compression, sizeof compression);
    sf_command(file, SFC_SET_BITRATE_MODE, &(int){SF_BITRATE_MODE_CONSTANT}, sizeof(int));
    return finish_encoding(file, sound);
}

/* Takes the next word off the text. */
static struct bytes next_word(const char **text)
{
    struct bytes word = {(uint8_t *)*text, strcspn(*text, " ")};
    *text += word.size + ((*text)[word.size] == ' ');
    return word;
}

struct bytes encode_flac(struct sound sound, uint32_t bits, int serial, const char *tags)
{
    FLAC__StreamMetadata *comments = FLAC__metadata_object_new(FLAC__METADATA_TYPE_VORBIS_COMMENT);
    while (*tags) {
        struct bytes tag = next_word(&tags);
        FLAC__StreamMetadata_VorbisComment_Entry entry = {(uint32_t)tag.size, tag.data};
        assert_true(FLAC__metadata_object_vorbiscomment_append_comment(comments, entry, true));
    }
    FLAC__StreamEncoder *encoder = FLAC__stream_encoder_new();
    FLAC__stream_encoder_set_streamable_subset(encoder, false);
    FLAC__stream_encoder_set_channels(encoder, sound.channels);
    FLAC__stream_encoder_set_sample_rate(encoder, sound.rate);
    FLAC__stream_encoder_set_bits_per_sample(encoder, bits);
    FLAC__stream_encoder_set_ogg_serial_number(encoder, serial);
    FLAC__stream_encoder_set_metadata(encoder, &comments, 1);
    assert_int_equal((serial ? FLAC__stream_encoder_init_ogg_file : FLAC__stream_encoder_init_file)(
                         encoder, scratch_path("made"), NULL, NULL),
                     FLAC__STREAM_ENCODER_INIT_STATUS_OK);
    size_t count = (size_t)sound.frames * sound.channels;
    FLAC__int32 *numbers = lasting_memory(count * sizeof *numbers);
    for (size_t i = 0; i < count; i++)
        numbers[i] = (FLAC__int32)ldexpf(sound.samples[i], (int)bits - 1);
    assert_true(FLAC__stream_encoder_process_interleaved(encoder, numbers, sound.frames));
    assert_true(FLAC__stream_encoder_finish(encoder));
    FLAC__stream_encoder_delete(encoder);
    FLAC__metadata_object_delete(comments);
    return read_made_file();
}

struct bytes zeroes(size_t size)
{
    return (struct bytes){lasting_memory(size), size};
}

struct bytes join(const struct bytes *parts, size_t count)
{
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += parts[i].size;
    struct bytes all = {lasting_memory(size), 0};
    for (size_t i = 0; i < count; all.size += parts[i++].size)
        memcpy(all.data + all.size, parts[i].data, parts[i].size);
    return all;
}

struct bytes slice(struct bytes bytes, size_t from, size_t to)
{
    return (struct bytes){bytes.data + from, MIN(to, bytes.size) - from};
}

struct bytes little_endian_bytes(uint64_t number, size_t size)
{
    struct bytes bytes = zeroes(size);
    for (size_t i = 0; i < size; i++)
        bytes.data[i] = (uint8_t)(number >> 8 * i);
    return bytes;
}

struct bytes patched(struct bytes bytes, size_t at, struct bytes patch)
{
    assert_true(at + patch.size <= bytes.size);
    return JOIN(slice(bytes, 0, at), patch, slice(bytes, at + patch.size, SIZE_MAX));
}

size_t offset_of(struct bytes bytes, const char *text)
{
    const uint8_t *found = memmem(bytes.data, bytes.size, text, strlen(text));
    assert_non_null(found);
    return (size_t)(found - bytes.data);
}

struct bytes id3v1_tag(void)
{
    return JOIN(LITERAL("TAGtitle"), zeroes(120));
}

struct bytes id3v2_tag(size_t size)
{
    struct bytes tag = JOIN(LITERAL("ID3\3"), zeroes(6 + size));
    for (int i = 0; i < 4; i++)
        tag.data[9 - i] = size >> 7 * i & 0x7F;
    return tag;
}

struct bytes riff_chunk(const char *name, struct bytes body)
{
    return JOIN({(uint8_t *)name, 4}, little_endian_bytes(body.size, 4), body,
                zeroes(body.size % 2));
}

struct bytes wav_of(struct bytes chunks)
{
    return riff_chunk("RIFF", JOIN(LITERAL("WAVE"), chunks));
}

static struct bytes comment_packet(bool is_opus, const char *tags)
{
    struct bytes list = zeroes(0);
    uint32_t count = 0;
    for (; *tags; count++) {
        struct bytes tag = next_word(&tags);
        list = JOIN(list, little_endian_bytes(tag.size, 4), tag);
    }
    return JOIN(is_opus ? LITERAL("OpusTags") : LITERAL("\3vorbis"), zeroes(4),
                little_endian_bytes(count, 4), list, is_opus ? zeroes(0) : LITERAL("\1"));
}

/* Appends all that the stream holds to a buffer that has room for it. */
static void flush(ogg_stream_state *stream, struct bytes *out)
{
    for (ogg_page page; ogg_stream_flush_fill(stream, &page, INT32_MAX);) {
        memcpy(out->data + out->size, page.header, (size_t)page.header_len);
        memcpy(out->data + out->size + page.header_len, page.body, (size_t)page.body_len);
        out->size += (size_t)(page.header_len + page.body_len);
    }
}

static void add_other_page(ogg_stream_state *other, bool is_last, struct bytes *out)
{
    ogg_stream_packetin(other, &(ogg_packet){(uint8_t *)"\200picture", 8, .e_o_s = is_last});
    flush(other, out);
}

struct bytes remux(struct bytes ogg, struct remux how)
{
    bool is_opus = memcmp(ogg.data + OGG_HEADER_BYTES + 1, "Opus", 4) == 0;
    int64_t headers = is_opus ? 2 : 3, sound_pages = 0;
    struct bytes out = {lasting_memory(2 * ogg.size + (how.tags ? 2 * strlen(how.tags) : 0) + 999),
                        0};
    ogg_stream_state from, to, other;
    ogg_page page;
    assert_true(ogg_parse_page(ogg.data, ogg.size, &page));
    ogg_stream_init(&from, ogg_page_serialno(&page));
    ogg_stream_init(&to, how.serial);
    ogg_stream_init(&other, ~how.serial);
    if (how.has_other_stream)
        add_other_page(&other, false, &out);

    for (size_t at = 0; ogg_parse_page(ogg.data + at, ogg.size - at, &page);
         at += (size_t)(page.header_len + page.body_len)) {
        ogg_stream_pagein(&from, &page);
        for (ogg_packet packet; ogg_stream_packetout(&from, &packet) > 0;) {
            bool ends_page = packet.packetno >= headers && packet.granulepos >= 0;
            if (packet.packetno == 1 && how.tags) {
                struct bytes comments = comment_packet(is_opus, how.tags);
                packet = (ogg_packet){comments.data, (long)comments.size, .packetno = 1};
            }
            if (packet.packetno == 2 && how.setup.size > 0)
                packet = (ogg_packet){how.setup.data, (long)how.setup.size, .packetno = 2};
            if (ends_page)
                packet.granulepos +=
                    how.shift + (sound_pages++ % 2 && !packet.e_o_s ? how.jitter : 0);
            packet.e_o_s = packet.e_o_s && !how.lacks_end_mark;
            ogg_stream_packetin(&to, &packet);
            bool ends_headers = packet.packetno == headers - 1 && !how.shares_header_page;
            if (packet.packetno == 0 || ends_headers || ends_page)
                flush(&to, &out);
            to.pageno += ends_headers ? how.skipped_pages : 0;
        }
    }
    if (how.has_other_stream)
        add_other_page(&other, true, &out);
    ogg_stream_clear(&from);
    ogg_stream_clear(&to);
    ogg_stream_clear(&other);
    return out;
}

void seal_ogg_pages(struct bytes bytes)
{
    ogg_page page;
    for (size_t at = 0; at < bytes.size; at++) {
        if (ogg_parse_page(bytes.data + at, bytes.size - at, &page))
            ogg_page_checksum_set(&page);
    }
}
