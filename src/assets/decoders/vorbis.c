/* Decodes a link of Ogg Vorbis with libvorbisfile. */
#include <errno.h>
#include <stdlib.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include "assets/decoders/comments.h"
#include "assets/decoders/ogg_quick.h"
#include "assets/decoders/ogg_reader.h"
#include "assets/decoders/speakers.h"
#include "assets/decoders/vorbis_setup.h"

enum { LARGEST_BLOCK = 8192, SETUP_PACKET = 2 };

struct vorbis_reader {
    struct ogg_reader ogg;
    OggVorbis_File file;
    long previous_block; /* The index last counted a packet with this block size. */
    bool has_empty_vectors;
};

static size_t on_read(void *bytes, size_t size, size_t count, void *input)
{
    size_t done = input_read(input, bytes, size * count) / size;
    errno = 0; /* libvorbisfile takes the end of the file for an error otherwise. */
    return done;
}

static int on_seek(void *input, ogg_int64_t offset, int whence)
{
    return input_seek(input, offset, whence) < 0 ? -1 : 0;
}

static long on_tell(void *input)
{
    return (long)((struct input *)input)->position;
}

static long read_block(struct ogg_reader *reader, struct block *block)
{
    OggVorbis_File *file = &((struct vorbis_reader *)reader)->file;
    float **planes = NULL;
    long frames = ov_read_float(file, &planes, LARGEST_BLOCK, NULL);
    if (frames > 0) {
        block->planes = planes;
        block->rate = (uint32_t)ov_info(file, -1)->rate;
        block->channels = (uint32_t)ov_info(file, -1)->channels;
    }
    return frames;
}

static int64_t resume(struct ogg_reader *reader, int64_t offset)
{
    OggVorbis_File *file = &((struct vorbis_reader *)reader)->file;
    return ov_raw_seek(file, offset) == 0 ? ov_pcm_tell(file) : -1;
}

static int packet_frames(void *context, ogg_packet *packet)
{
    struct vorbis_reader *self = context;
    if (packet->packetno == SETUP_PACKET)
        self->has_empty_vectors = vorbis_setup_has_empty_vectors(packet);
    long size = vorbis_packet_blocksize(ov_info(&self->file, 0), packet);
    if (size <= 0)
        return -1;
    long frames = self->previous_block ? (self->previous_block + size) / 4 : 0;
    self->previous_block = size;
    return (int)frames;
}

/* Resuming loses the end of one packet and all of the next. */
static const struct ogg_codec codec = {read_block, resume, packet_frames, LARGEST_BLOCK};

static void close_reader(struct reader *reader)
{
    struct vorbis_reader *self = (struct vorbis_reader *)reader;
    ogg_reader_finish(&self->ogg);
    ov_clear(&self->file);
    free(self);
}

static struct reader *open_reader(const struct input *input, struct audio_problems *problems)
{
    struct vorbis_reader *self = calloc(1, sizeof *self);
    if (!self) {
        problems_fail_with_errno(problems, ENOMEM);
        return NULL;
    }
    self->ogg.input = *input;
    ov_callbacks callbacks = {on_read, on_seek, NULL, on_tell};
    if (ov_open_callbacks(&self->ogg.input, &self->file, NULL, 0, callbacks) != 0) {
        problems_fail(problems, "its Vorbis headers are damaged or cut short");
        free(self);
        return NULL;
    }
    /* Opening alone skips sound that shares a page with the headers, or that precedes a cover. */
    ov_raw_seek(&self->file, 0);
    ogg_reader_start(&self->ogg, &codec, (int)ov_serialnumber(&self->file, 0));
    if (self->has_empty_vectors || !vorbis_setup_build(ov_info(&self->file, 0))) {
        problems_fail(problems, "its Vorbis codebooks are invalid");
        close_reader(&self->ogg.reader);
        return NULL;
    }
    return &self->ogg.reader;
}

static bool probe_part(const struct input *input, struct probe *probe,
                       struct audio_problems *problems)
{
    if (ogg_quick_probe_vorbis(input, probe))
        return true;
    struct vorbis_reader *self = (struct vorbis_reader *)open_reader(input, problems);
    if (!self)
        return false;
    probe->rate = (uint32_t)ov_info(&self->file, 0)->rate;
    probe->channels = (uint32_t)ov_info(&self->file, 0)->channels;
    ogg_reader_probe(&self->ogg, ov_pcm_total(&self->file, 0), probe);
    speakers_in_vorbis_order(MIN(probe->channels, CLIP_MAX_CHANNELS), probe->speakers);
    const vorbis_comment *tags = ov_comment(&self->file, 0);
    probe->loop = comments_loop_in(tags->user_comments, tags->comment_lengths, tags->comments);
    close_reader(&self->ogg.reader);
    return true;
}

const struct decoder vorbis_decoder = {
    .find_end = ogg_find_link_end,
    .probe = probe_part,
    .open = open_reader,
    .decode = ogg_reader_decode,
    .seek = ogg_reader_seek,
    .close = close_reader,
    .length_tolerance = OGG_LENGTH_TOLERANCE,
};
