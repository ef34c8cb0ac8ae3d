/* What the Vorbis and Opus decoders share: keeping count of frames through seeks and holes. */
#pragma once

#include "assets/decoders/decoder.h"
#include "assets/framing/ogg_index.h"

/* Timestamps that were rounded, or copied carelessly, misstate a length by less than this. */
enum { OGG_LENGTH_TOLERANCE = 2048 };

struct ogg_reader;

struct ogg_codec {
    /* Fills in the block's samples and format. Returns its frames, 0 at the end, less at a hole. */
    long (*read)(struct ogg_reader *reader, struct block *block);
    /* Goes to the page at a byte offset. Returns the library's position, or less than 0. */
    int64_t (*resume)(struct ogg_reader *reader, int64_t offset);
    /* The context is the reader. */
    int (*packet_frames)(void *context, ogg_packet *packet);
    /* Decoding must resume this many frames early to give the samples of a whole decode. */
    int64_t pre_roll;
};

/* The state of each codec begins with this. */
struct ogg_reader {
    struct reader reader;
    struct input input;
    const struct ogg_codec *codec;
    struct ogg_index index;
    int64_t position;
    int64_t resumed_at; /* Decoding last began at this byte. */
};

/* The library has opened `input` and is at its start. The other members are all zeroes. */
void ogg_reader_start(struct ogg_reader *self, const struct ogg_codec *codec, int serial);
void ogg_reader_finish(struct ogg_reader *self);

/* Sets the probe's length and ending, given the length that the library finds. */
void ogg_reader_probe(struct ogg_reader *self, int64_t frames, struct probe *probe);

bool ogg_reader_decode(struct reader *reader, struct block *block);
bool ogg_reader_seek(struct reader *reader, int64_t frame);
