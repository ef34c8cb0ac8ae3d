/* Decodes FLAC, plain or in a link of Ogg, with libFLAC. */
#include <FLAC/stream_decoder.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "assets/decoders/comments.h"
#include "assets/decoders/flac_quick.h"
#include "assets/decoders/speakers.h"
#include "assets/framing/ogg_pages.h"

enum { GROUP_PAGES = 4, SEEK_TRIES = 4, OGG_MARK_WITHIN = 64 };

struct flac_reader {
    struct reader reader;
    struct input input;
    FLAC__StreamDecoder *decoder;
    FLAC__StreamMetadata_StreamInfo stated;
    struct comments comments;
    bool is_ogg;
    struct ogg_track track;
    int64_t first_number; /* A file that was cut out of another does not count from 0. */
    int64_t searched_to;  /* No second stream begins before this byte. */
    bool ends_at_join;    /* The input has been cut off where a second stream begins. */
    int64_t position;     /* The last block ended at this frame. */
    bool has_block, has_error;
    struct block block;
    float *samples;
    size_t capacity;
};

static FLAC__StreamDecoderReadStatus on_read(const FLAC__StreamDecoder *decoder, FLAC__byte *bytes,
                                             size_t *size, void *context)
{
    (void)decoder;
    *size = input_read(&((struct flac_reader *)context)->input, bytes, *size);
    return *size ? FLAC__STREAM_DECODER_READ_STATUS_CONTINUE
                 : FLAC__STREAM_DECODER_READ_STATUS_END_OF_STREAM;
}

static FLAC__StreamDecoderSeekStatus on_seek(const FLAC__StreamDecoder *decoder,
                                             FLAC__uint64 offset, void *context)
{
    (void)decoder;
    return input_seek(&((struct flac_reader *)context)->input, (int64_t)offset, SEEK_SET) < 0
               ? FLAC__STREAM_DECODER_SEEK_STATUS_ERROR
               : FLAC__STREAM_DECODER_SEEK_STATUS_OK;
}

static FLAC__StreamDecoderTellStatus on_tell(const FLAC__StreamDecoder *decoder,
                                             FLAC__uint64 *offset, void *context)
{
    (void)decoder;
    *offset = (FLAC__uint64)((struct flac_reader *)context)->input.position;
    return FLAC__STREAM_DECODER_TELL_STATUS_OK;
}

static FLAC__StreamDecoderLengthStatus on_size(const FLAC__StreamDecoder *decoder,
                                               FLAC__uint64 *size, void *context)
{
    (void)decoder;
    *size = (FLAC__uint64)((struct flac_reader *)context)->input.size;
    return FLAC__STREAM_DECODER_LENGTH_STATUS_OK;
}

/* The end shows as an empty read. Telling it sooner would lose the last pages of Ogg FLAC. */
static FLAC__bool on_is_at_end(const FLAC__StreamDecoder *decoder, void *context)
{
    (void)decoder, (void)context;
    return false;
}

/* libFLAC may write silence for a hole before it writes a frame. The last block is the one kept. */
static FLAC__StreamDecoderWriteStatus on_frame(const FLAC__StreamDecoder *decoder,
                                               const FLAC__Frame *frame,
                                               const FLAC__int32 *const planes[], void *context)
{
    (void)decoder;
    struct flac_reader *self = context;
    const FLAC__FrameHeader *header = &frame->header;
    size_t channels = header->channels, count = header->blocksize * channels;
    if (count > self->capacity) {
        float *samples = realloc(self->samples, count * sizeof *samples);
        if (!samples) {
            *self->input.error = ENOMEM;
            return FLAC__STREAM_DECODER_WRITE_STATUS_ABORT;
        }
        self->samples = samples;
        self->capacity = count;
    }
    float scale = ldexpf(1, 1 - (int)header->bits_per_sample);
    for (size_t channel = 0; channel < channels; channel++) {
        for (size_t i = 0; i < header->blocksize; i++)
            self->samples[i * channels + channel] = (float)planes[channel][i] * scale;
    }
    self->block =
        (struct block){(int64_t)header->number.sample_number, header->blocksize,
                       header->sample_rate, header->channels, .interleaved = self->samples};
    self->has_block = true;
    return FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE;
}

static void on_metadata(const FLAC__StreamDecoder *decoder, const FLAC__StreamMetadata *metadata,
                        void *context)
{
    (void)decoder;
    struct flac_reader *self = context;
    if (metadata->type == FLAC__METADATA_TYPE_STREAMINFO) {
        self->stated = metadata->data.stream_info;
    } else if (metadata->type == FLAC__METADATA_TYPE_VORBIS_COMMENT) {
        const FLAC__StreamMetadata_VorbisComment *tags = &metadata->data.vorbis_comment;
        for (uint32_t i = 0; i < tags->num_comments; i++)
            comments_add(&self->comments, (const char *)tags->comments[i].entry,
                         tags->comments[i].length);
    }
}

static void on_error(const FLAC__StreamDecoder *decoder, FLAC__StreamDecoderErrorStatus error,
                     void *context)
{
    (void)decoder, (void)error;
    ((struct flac_reader *)context)->has_error = true;
}

static bool find_block(struct flac_reader *self)
{
    while (!self->has_block &&
           FLAC__stream_decoder_get_state(self->decoder) < FLAC__STREAM_DECODER_END_OF_STREAM) {
        if (!FLAC__stream_decoder_process_single(self->decoder))
            break;
    }
    return self->has_block;
}

static void close_reader(struct reader *reader)
{
    struct flac_reader *self = (struct flac_reader *)reader;
    FLAC__stream_decoder_delete(self->decoder);
    free(self->samples);
    free(self);
}

static bool start(struct flac_reader *self)
{
    self->is_ogg = ogg_find_track(&self->input, &self->track);
    if (self->is_ogg)
        FLAC__stream_decoder_set_ogg_serial_number(self->decoder, self->track.serial);
    FLAC__stream_decoder_set_metadata_respond(self->decoder, FLAC__METADATA_TYPE_VORBIS_COMMENT);
    FLAC__StreamDecoderInitStatus status =
        (self->is_ogg ? FLAC__stream_decoder_init_ogg_stream : FLAC__stream_decoder_init_stream)(
            self->decoder, on_read, on_seek, on_tell, on_size, on_is_at_end, on_frame, on_metadata,
            on_error, self);
    return status == FLAC__STREAM_DECODER_INIT_STATUS_OK &&
           FLAC__stream_decoder_process_until_end_of_metadata(self->decoder) &&
           self->stated.channels > 0;
}

/* Returns the length if the end of the part confirms it, and otherwise 0. */
static int64_t confirmed_length(const struct flac_reader *self)
{
    int64_t stated = (int64_t)self->stated.total_samples;
    if (self->first_number != 0)
        return 0;
    if (!self->is_ogg)
        return flac_ends_at(&self->input, stated, self->stated.max_blocksize) ? stated : 0;
    int64_t granule = ogg_final_granule(&self->input, self->track.serial);
    return granule > 0 && (stated == 0 || stated == granule) ? granule : 0;
}

/* A late first frame means a cut, unless there is damage before it. */
static int64_t find_first_number(struct flac_reader *self)
{
    if (!find_block(self) || self->has_error || self->block.first == 0 ||
        (self->is_ogg && ogg_is_damaged_before(&self->input, self->input.position)))
        return 0;
    return self->block.first;
}

static struct reader *open_reader(const struct input *input, struct audio_problems *problems)
{
    struct flac_reader *self = calloc(1, sizeof *self);
    if (!self || !(self->decoder = FLAC__stream_decoder_new())) {
        problems_fail_with_errno(problems, ENOMEM);
        free(self);
        return NULL;
    }
    self->input = *input;
    if (!start(self)) {
        problems_fail(problems, "its FLAC headers are damaged or cut short");
        close_reader(&self->reader);
        return NULL;
    }
    /* libFLAC tells where the frames begin only in a plain file. */
    FLAC__uint64 frames_at;
    self->searched_to = FLAC__stream_decoder_get_decode_position(self->decoder, &frames_at)
                            ? (int64_t)frames_at
                            : OGG_MARK_WITHIN;
    self->first_number = find_first_number(self);
    /* libFLAC's search assumes that frames count from 0. */
    self->reader.group_pages = self->first_number == 0 ? GROUP_PAGES : 0;
    return &self->reader;
}

static bool probe_part(const struct input *input, struct probe *probe,
                       struct audio_problems *problems)
{
    if (flac_quick_probe(input, probe))
        return true;
    struct flac_reader *self = (struct flac_reader *)open_reader(input, problems);
    if (!self)
        return false;
    probe->rate = self->stated.sample_rate;
    probe->channels = self->stated.channels;
    probe->frames = confirmed_length(self);
    probe->needs_measuring = probe->frames == 0;
    if (probe->needs_measuring && self->first_number == 0)
        probe->frames = (int64_t)self->stated.total_samples;
    if (self->is_ogg && ogg_is_truncated(input, self->track.serial))
        probe->ending = FLAW_TRUNCATED;
    probe->loop = comments_loop(&self->comments);
    speakers_from_mask(comments_channel_mask(&self->comments), probe->channels, probe->speakers);
    close_reader(&self->reader);
    return true;
}

static bool is_as_stated(const struct flac_reader *self)
{
    return self->block.rate == self->stated.sample_rate &&
           self->block.channels == self->stated.channels;
}

static bool decode(struct reader *reader, struct block *block)
{
    struct flac_reader *self = (struct flac_reader *)reader;
    /* An error with no frame after it may be a mere tag, so the length tells whether it matters. */
    if (!find_block(self)) {
        block->flaw = self->ends_at_join ? FLAW_UNREAD_REST : FLAW_NONE;
        return false;
    }
    *block = self->block;
    block->first -= self->first_number;
    block->flaw = self->has_error ? FLAW_HOLE : FLAW_NONE;
    self->has_block = self->has_error = false;
    if (block->first < self->position) {
        block->flaw = is_as_stated(self) ? FLAW_UNREAD_REST : FLAW_NEW_FORMAT;
        return false;
    }
    self->position = block->first + block->frames;
    return true;
}

/* Ends the input at a second stream, if one begins before the offset. */
static bool cut_at_join(struct flac_reader *self, int64_t offset)
{
    int64_t join = flac_find_stream(&self->input, self->searched_to, offset);
    self->searched_to = MAX(self->searched_to, offset);
    if (join < 0)
        return false;
    self->input.size = self->searched_to = join;
    self->ends_at_join = true;
    return true;
}

/* Files that were joined number their frames alike, so a search may stray into the second. */
static bool search(struct flac_reader *self, int64_t frame)
{
    bool is_found;
    do {
        /* Without a reset, the search would start from wherever the decoder is. */
        self->has_block = false;
        is_found = FLAC__stream_decoder_reset(self->decoder) &&
                   FLAC__stream_decoder_seek_absolute(self->decoder, (FLAC__uint64)frame);
    } while (cut_at_join(self, is_found ? self->input.position : self->input.size));
    return is_found;
}

/* A seek into a hole fails, so earlier frames are tried too. */
static bool seek(struct reader *reader, int64_t frame)
{
    struct flac_reader *self = (struct flac_reader *)reader;
    /* A hole also takes the frames just after it from a decoder that comes through it. */
    frame -= 2 * (int64_t)self->stated.max_blocksize;
    for (int i = 0; i < SEEK_TRIES && frame > 0; i++, frame -= PAGE_FRAMES << i) {
        if (search(self, frame)) {
            self->has_error = false;
            self->position = frame;
            return self->has_block && self->block.first == frame && is_as_stated(self);
        }
    }
    return false;
}

const struct decoder flac_decoder = {.probe = probe_part,
                                     .open = open_reader,
                                     .decode = decode,
                                     .seek = seek,
                                     .close = close_reader};

const struct decoder ogg_flac_decoder = {
    .find_end = ogg_find_link_end,
    .probe = probe_part,
    .open = open_reader,
    .decode = decode,
    .seek = seek,
    .close = close_reader,
};
