/* Decodes a link of Ogg Opus with opusfile, always at 48 kHz. */
#include <errno.h>
#include <opusfile.h>
#include <stdlib.h>

#include "assets/decoders/comments.h"
#include "assets/decoders/ogg_quick.h"
#include "assets/decoders/ogg_reader.h"
#include "assets/decoders/speakers.h"

enum { RATE = 48000, BLOCK_SAMPLES = 7680 };

struct opus_reader {
    struct ogg_reader ogg;
    OggOpusFile *file;
    float samples[BLOCK_SAMPLES];
};

static int on_read(void *input, unsigned char *bytes, int size)
{
    return (int)input_read(input, bytes, (size_t)size);
}

static int on_seek(void *input, opus_int64 offset, int whence)
{
    return input_seek(input, offset, whence) < 0 ? -1 : 0;
}

static opus_int64 on_tell(void *input)
{
    return ((struct input *)input)->position;
}

/* Returns opusfile's error, or 0. */
static int open_library(struct opus_reader *self)
{
    static const OpusFileCallbacks callbacks = {on_read, on_seek, on_tell, NULL};
    int error = 0;
    op_free(self->file);
    self->ogg.input.position = 0;
    self->file = op_open_callbacks(&self->ogg.input, &callbacks, NULL, 0, &error);
    return self->file ? 0 : error;
}

static long read_block(struct ogg_reader *reader, struct block *block)
{
    struct opus_reader *self = (struct opus_reader *)reader;
    int frames = op_read_float(self->file, self->samples, BLOCK_SAMPLES, NULL);
    block->interleaved = self->samples;
    block->rate = RATE;
    block->channels = (uint32_t)op_channel_count(self->file, -1);
    return frames;
}

/* Opening again is cheap, and is the one way to be sure that the decoder remembers nothing. */
static int64_t resume(struct ogg_reader *reader, int64_t offset)
{
    struct opus_reader *self = (struct opus_reader *)reader;
    if (open_library(self) != 0 || (offset > 0 && op_raw_seek(self->file, offset) != 0))
        return -1;
    return op_pcm_tell(self->file);
}

static int packet_frames(void *context, ogg_packet *packet)
{
    (void)context;
    if (packet->packetno < 2)
        return -1;
    return opus_packet_get_nb_samples(packet->packet, (opus_int32)packet->bytes, RATE);
}

/* The decoder takes half a second to converge, and opusfile's own pre-roll is too short. */
static const struct ogg_codec codec = {read_block, resume, packet_frames, RATE / 2};

static struct reader *open_reader(const struct input *input, struct audio_problems *problems)
{
    struct opus_reader *self = calloc(1, sizeof *self);
    int error = OP_EFAULT;
    if (self) {
        self->ogg.input = *input;
        error = open_library(self);
    }
    if (self && self->file) {
        ogg_reader_start(&self->ogg, &codec, (int)op_serialno(self->file, 0));
        return &self->ogg.reader;
    }
    if (error == OP_EFAULT)
        problems_fail_with_errno(problems, ENOMEM);
    else if (error == OP_EBADTIMESTAMP)
        problems_fail(problems,
                      "its Opus timestamps are invalid, as after a careless cut; encode it again");
    else
        problems_fail(problems, "its Opus headers are damaged or cut short");
    free(self);
    return NULL;
}

static void close_reader(struct reader *reader)
{
    struct opus_reader *self = (struct opus_reader *)reader;
    ogg_reader_finish(&self->ogg);
    op_free(self->file);
    free(self);
}

static bool probe_part(const struct input *input, struct probe *probe,
                       struct audio_problems *problems)
{
    if (ogg_quick_probe_opus(input, probe))
        return true;
    struct opus_reader *self = (struct opus_reader *)open_reader(input, problems);
    if (!self)
        return false;
    probe->rate = RATE;
    probe->channels = (uint32_t)op_channel_count(self->file, 0);
    ogg_reader_probe(&self->ogg, op_pcm_total(self->file, 0), probe);
    speakers_in_vorbis_order(probe->channels, probe->speakers);
    const OpusTags *tags = op_tags(self->file, 0);
    probe->loop = comments_loop_in(tags->user_comments, tags->comment_lengths, tags->comments);
    close_reader(&self->ogg.reader);
    return true;
}

const struct decoder opus_decoder = {
    .find_end = ogg_find_link_end,
    .probe = probe_part,
    .open = open_reader,
    .decode = ogg_reader_decode,
    .seek = ogg_reader_seek,
    .close = close_reader,
    .length_tolerance = OGG_LENGTH_TOLERANCE,
};
