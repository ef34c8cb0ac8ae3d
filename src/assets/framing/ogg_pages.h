/* Finds pages, streams and links in an Ogg file, without decoding it. */
#pragma once

#include <ogg/ogg.h>

#include "assets/framing/input.h"

#define OGG_VORBIS_SIGNATURE "\001vorbis"
#define OGG_OPUS_SIGNATURE "OpusHead"
#define OGG_FLAC_SIGNATURE "\177FLAC"
#define OGG_SPEEX_SIGNATURE "Speex   "

enum { OGG_HEADER_BYTES = 27 };

/* Describes the page that begins the bytes, if all of it is there. Its checksum is not checked. */
bool ogg_parse_page(uint8_t *bytes, size_t size, ogg_page *page);

/* This overwrites a wrong checksum with the right one. */
bool ogg_has_right_checksum(ogg_page *page);

/* The first stream of sound in a link, which may also have a cover or a skeleton. */
struct ogg_track {
    int serial;
    uint8_t head[32]; /* The stream's first packet begins with these bytes. */
};

bool ogg_find_track(const struct input *input, struct ogg_track *track);

/* Returns false if more of the stream follows this packet on its page. Packets count from 0. */
bool ogg_packet_ends_page(const struct input *input, int serial, int number);

/* Returns the granule position of the input's last page, if that page is whole and ends the stream
 * with this serial number, and otherwise -1. */
int64_t ogg_final_granule(const struct input *input, int serial);

/* Returns the size of the first link of a chain. */
int64_t ogg_find_link_end(const struct input *input);

/* Tells whether the link breaks off inside a page. */
bool ogg_is_truncated(const struct input *input, int serial);

/* Tells whether anything but whole pages lies before the offset. */
bool ogg_is_damaged_before(const struct input *input, int64_t offset);

/* Goes through the pages whose checksums are right. */
struct ogg_walk {
    struct input input;
    ogg_sync_state sync;
    ogg_page page;
    int64_t page_start, page_end;
    bool has_skipped; /* Bytes that are no page have been passed over. */
};

void ogg_walk_start(struct ogg_walk *walk, const struct input *input);
bool ogg_walk_next(struct ogg_walk *walk);
void ogg_walk_finish(struct ogg_walk *walk);
