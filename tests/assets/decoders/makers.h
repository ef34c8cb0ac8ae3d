/* Makes audio files in memory, and alters them as users' tools and accidents do. */
#pragma once

#include <ogg/ogg.h>
#include <sndfile.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    RATE = 48000,
    AS_WAV = SF_FORMAT_WAV | SF_FORMAT_PCM_16,
    AS_FLAC = SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
    AS_VORBIS = SF_FORMAT_OGG | SF_FORMAT_VORBIS,
    AS_OPUS = SF_FORMAT_OGG | SF_FORMAT_OPUS,
    AS_MP3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III,
};

struct bytes {
    uint8_t *data;
    size_t size;
};

struct sound {
    uint32_t frames, channels, rate;
    float *samples; /* The samples are interleaved. */
};

/* Returns zeroed memory that lasts until the program ends, as all that is made here does. */
void *lasting_memory(size_t size);

/* Makes noise that comes in bursts, so that encoders use short blocks too. 12 bits hold it. */
struct sound make_noise(uint32_t frames, uint32_t channels, uint32_t rate);

/* Encodes with libsndfile. */
struct bytes encode(struct sound sound, int format);
/* Gives libsndfile a command before it writes. */
struct bytes encode_after(struct sound sound, int format, int command, void *data, size_t size);
/* The compression goes from 0, for the highest constant bit rate, to 1 for the lowest. */
struct bytes encode_constant_mp3(struct sound sound, double compression);
/* Encodes with libFLAC, in Ogg unless the serial number is 0. Spaces separate the tags. */
struct bytes encode_flac(struct sound sound, uint32_t bits, int serial, const char *tags);

#define LITERAL(text) ((struct bytes){(uint8_t *)(text), sizeof(text) - 1})
#define JOIN(...)                       \
    join((struct bytes[]){__VA_ARGS__}, \
         sizeof((struct bytes[]){__VA_ARGS__}) / sizeof(struct bytes))

struct bytes join(const struct bytes *parts, size_t count);
struct bytes slice(struct bytes bytes, size_t from, size_t to);
struct bytes zeroes(size_t size);
struct bytes little_endian_bytes(uint64_t number, size_t size);
/* Returns a copy with `patch` written over it. */
struct bytes patched(struct bytes bytes, size_t at, struct bytes patch);
/* The text must be there. */
size_t offset_of(struct bytes bytes, const char *text);

struct bytes id3v1_tag(void);
struct bytes id3v2_tag(size_t size);
struct bytes riff_chunk(const char *name, struct bytes body);
struct bytes wav_of(struct bytes chunks);

/* How to lay the packets of a Vorbis or Opus file out again. */
struct remux {
    int serial;
    const char *tags;        /* These replace the comments, unless NULL. Spaces separate them. */
    struct bytes setup;      /* This replaces the setup header of Vorbis, unless it is empty. */
    int64_t shift;           /* This is added to each timestamp. */
    int jitter;              /* This is added to every other timestamp, but not the last. */
    long skipped_pages;      /* The pages' numbers jump by this after the headers. */
    bool shares_header_page; /* The sound begins on the last page of the headers. */
    bool has_other_stream;   /* Another stream surrounds the sound, as a cover does. */
    bool lacks_end_mark;
};

struct bytes remux(struct bytes ogg, struct remux how);

/* Makes the checksum of each Ogg page right again. */
void seal_ogg_pages(struct bytes bytes);
