/* The pages of a Vorbis or Opus stream at which decoding can resume.
 *
 * The libraries seek by timestamps, which are slightly wrong in files that were copied out of other
 * containers. So the index counts the frames of every packet, as decoding from the start would. It
 * reads the file only as far as it is asked to, at about a millisecond a megabyte. */
#pragma once

#include "assets/framing/ogg_pages.h"

struct ogg_point {
    int64_t offset; /* The page begins at this byte. */
    int64_t frame;  /* The page's sound begins at about this frame. */
    int64_t drift;  /* Adding this to the library's position gives the true one. */
    bool follows_hole;
};

struct ogg_index {
    /* Returns the frames that a packet adds, or a negative number for a header. */
    int (*packet_frames)(void *context, ogg_packet *packet);
    void *context;

    bool has_early_start; /* The first page holds more frames than its timestamp allows. */
    bool has_late_start;  /* Pages are missing after the headers, as in a recorded broadcast. */
    int64_t lost_frames;  /* Damage has taken this many frames from the start. */

    /* The remaining members are private. */
    struct ogg_walk walk;
    ogg_stream_state stream;
    struct ogg_point *points;
    size_t count, capacity;
    int64_t first_granule, granule, drift, uncounted;
    bool has_begun, has_ended, is_after_hole, needs_point;
};

/* Reads up to the first page of sound. The caller has set the first two members, and zeroed the
 * rest. Running out of memory counts as an error of the input. */
void ogg_index_start(struct ogg_index *index, const struct input *input, int serial);
void ogg_index_finish(struct ogg_index *index);

/* Tells whether any of the first few timestamps is wrong. */
bool ogg_index_drifts(struct ogg_index *index);

/* Each returns NULL if there is no such point. A point lasts until the next call. */
const struct ogg_point *ogg_index_before(struct ogg_index *index, int64_t frame);
const struct ogg_point *ogg_index_after_hole(struct ogg_index *index, int64_t beyond_offset);
