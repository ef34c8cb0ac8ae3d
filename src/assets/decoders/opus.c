/* Decodes a link of Ogg Opus with opusfile, at the rate that it was encoded from.
 *
 * opusfile, the index and loop tags all count at 48 kHz. So at a lower rate each decoded frame is
 * repeated for opusfile, and the repeats are dropped from what it gives back. */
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
    OpusMSDecoder *decoder; /* This is NULL at 48 kHz, where opusfile's own decoder serves. */
    int step;               /* Each frame lasts for this many at 48 kHz. */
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

/* Rounds the rate up to one that Opus has. Projects count `loop_points` at the result. */
static int find_step(const OpusHead *head)
{
    uint32_t rate = head->input_sample_rate;
    return rate > 24000 ? 1 : rate > 16000 ? 2 : rate > 12000 ? 3 : rate > 8000 ? 4 : 6;
}

static int on_packet(void *context, OpusMSDecoder *unused, void *pcm, const ogg_packet *packet,
                     int frames, int channels, int format, int link)
{
    (void)unused, (void)link;
    struct opus_reader *self = context;
    float *samples = pcm;
    if (format != OP_DEC_FORMAT_FLOAT || channels != op_channel_count(self->file, 0))
        return OP_DEC_USE_DEFAULT;
    if (opus_multistream_decode_float(self->decoder, packet->packet, (opus_int32)packet->bytes,
                                      samples, frames / self->step, 0) < 0)
        return OP_EBADPACKET;
    for (int frame = frames - 1; frame > 0; frame--) {
        for (int channel = 0; channel < channels; channel++)
            samples[frame * channels + channel] = samples[frame / self->step * channels + channel];
    }
    return 0;
}

static void close_library(struct opus_reader *self)
{
    op_free(self->file);
    if (self->decoder)
        opus_multistream_decoder_destroy(self->decoder);
    self->decoder = NULL;
}

/* Returns opusfile's error, or 0. */
static int open_library(struct opus_reader *self)
{
    static const OpusFileCallbacks callbacks = {on_read, on_seek, on_tell, NULL};
    int error = 0;
    close_library(self);
    self->ogg.input.position = 0;
    self->file = op_open_callbacks(&self->ogg.input, &callbacks, NULL, 0, &error);
    if (!self->file)
        return error;
    const OpusHead *head = op_head(self->file, 0);
    self->step = find_step(head);
    if (self->step == 1)
        return 0;
    self->decoder =
        opus_multistream_decoder_create(RATE / self->step, head->channel_count, head->stream_count,
                                        head->coupled_count, head->mapping, NULL);
    if (!self->decoder)
        return OP_EFAULT;
    opus_multistream_decoder_ctl(self->decoder, OPUS_SET_GAIN(head->output_gain));
    op_set_decode_callback(self->file, on_packet, self);
    return 0;
}

static long read_block(struct ogg_reader *reader, struct block *block)
{
    struct opus_reader *self = (struct opus_reader *)reader;
    int frames = op_read_float(self->file, self->samples, BLOCK_SAMPLES, NULL);
    block->interleaved = self->samples;
    block->rate = (uint32_t)(RATE / self->step);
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
        if (error == 0) {
            ogg_reader_start(&self->ogg, &codec, (int)op_serialno(self->file, 0));
            return &self->ogg.reader;
        }
        close_library(self);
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
    close_library(self);
    free(self);
}

static void lower_rate(struct probe *probe, int step)
{
    struct stated_loop *loop = &probe->loop;
    probe->rate = (uint32_t)(RATE / step);
    probe->frames /= step;
    if (loop->first > 0)
        loop->first /= step;
    if (loop->end != LOOP_TO_THE_END)
        loop->end /= step;
}

static bool probe_part(const struct input *input, struct probe *probe,
                       struct audio_problems *problems)
{
    OpusHead head;
    if (ogg_quick_probe_opus(input, probe, &head)) {
        lower_rate(probe, find_step(&head));
        return true;
    }
    struct opus_reader *self = (struct opus_reader *)open_reader(input, problems);
    if (!self)
        return false;
    probe->channels = (uint32_t)op_channel_count(self->file, 0);
    ogg_reader_probe(&self->ogg, op_pcm_total(self->file, 0), probe);
    speakers_in_vorbis_order(probe->channels, probe->speakers);
    const OpusTags *tags = op_tags(self->file, 0);
    probe->loop = comments_loop_in(tags->user_comments, tags->comment_lengths, tags->comments);
    lower_rate(probe, self->step);
    close_reader(&self->ogg.reader);
    return true;
}

static bool decode(struct reader *reader, struct block *block)
{
    struct opus_reader *self = (struct opus_reader *)reader;
    if (!ogg_reader_decode(reader, block))
        return false;
    if (self->step == 1)
        return true;
    int64_t step = self->step, skipped = (step - block->first % step) % step;
    size_t channels = block->channels, kept = 0;
    for (size_t frame = (size_t)skipped; frame < block->frames; frame += (size_t)step)
        memmove(self->samples + kept++ * channels, self->samples + frame * channels,
                channels * sizeof(float));
    block->first = (block->first + skipped) / step;
    block->frames = (uint32_t)kept;
    return true;
}

static bool seek(struct reader *reader, int64_t frame)
{
    return ogg_reader_seek(reader, frame * ((struct opus_reader *)reader)->step);
}

const struct decoder opus_decoder = {
    .find_end = ogg_find_link_end,
    .probe = probe_part,
    .open = open_reader,
    .decode = decode,
    .seek = seek,
    .close = close_reader,
    .length_tolerance = OGG_LENGTH_TOLERANCE,
};
