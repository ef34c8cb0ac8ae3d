/* Decodes MPEG audio with libmpg123. The library's own trimming and seeking go wrong in files that
 * were cut or joined, and its seeks remember what was decoded before. So it is used only to decode
 * frame after frame, and is opened afresh for each seek. */
#include <errno.h>
#include <mpg123.h>
#include <stdlib.h>

#include "assets/decoders/decoder.h"
#include "assets/decoders/speakers.h"
#include "assets/framing/id3.h"
#include "assets/framing/mp3_holes.h"

enum {
    DECODER_DELAY = 529,
    /* The index has every eighth MPEG frame, at which the synthesis filter's phase repeats. */
    INDEX_STEP = 8,
    /* The filters remember no more than this many MPEG frames. */
    PRE_ROLL = 3,
    GROUP_PAGES = 4,
    LARGEST_FRAME = 3456,
};

struct mp3_reader {
    struct reader reader;
    struct input all, input; /* The library sees the part of `all` at which it was opened. */
    mpg123_handle *handle;
    struct mp3_tag tag;
    int64_t skipped;  /* This many decoded frames precede the sound. */
    int64_t number;   /* The next MPEG frame has this number. The tag's frame is -1. */
    int64_t next_at;  /* The next MPEG frame should begin at this byte. */
    int64_t *offsets; /* The index has the offsets of the frames that have been passed. */
    size_t count, capacity;
    struct mpg123_frameinfo first, frame;
    uint32_t frame_length;
    bool is_free_format;
    int64_t hole_bytes;     /* The latest hole had this size. It is 0 until one has been met. */
    struct mp3_holes holes; /* Frames' numbers leave out those that the holes have taken. */
};

static mpg123_ssize_t on_read(void *input, void *bytes, size_t size)
{
    return (mpg123_ssize_t)input_read(input, bytes, size);
}

static off_t on_seek(void *input, off_t offset, int whence)
{
    return (off_t)input_seek(input, offset, whence);
}

static bool resume(struct mp3_reader *self, int64_t offset, int64_t number)
{
    mpg123_close(self->handle);
    self->input = input_range(&self->all, offset, self->all.size);
    self->number = number;
    self->next_at = offset;
    return mpg123_open_handle(self->handle, &self->input) == MPG123_OK;
}

static void add_to_index(struct mp3_reader *self, int64_t offset)
{
    if (self->count == self->capacity) {
        size_t capacity = MAX(256, 2 * self->capacity);
        int64_t *offsets = realloc(self->offsets, capacity * sizeof *offsets);
        if (!offsets) {
            *self->all.error = ENOMEM;
            return;
        }
        self->offsets = offsets;
        self->capacity = capacity;
    }
    self->offsets[self->count++] = offset;
}

static uint32_t channels_of(const struct mpg123_frameinfo *frame)
{
    return frame->mode == MPG123_M_MONO ? 1 : 2;
}

/* Returns the offset of the frame that the library comes to next, or -1. */
static int64_t parse_frame(struct mp3_reader *self)
{
    int result = mpg123_framebyframe_next(self->handle);
    if ((result != MPG123_OK && result != MPG123_NEW_FORMAT) ||
        mpg123_info(self->handle, &self->frame) != MPG123_OK)
        return -1;
    return self->input.start - self->all.start + mpg123_framepos(self->handle);
}

static bool is_like_first(const struct mp3_reader *self)
{
    return self->frame.rate == self->first.rate && self->frame.layer == self->first.layer &&
           channels_of(&self->frame) == channels_of(&self->first);
}

/* The library would take noise for frames, and differently after a seek, so this finds the frame
 * after a gap for it. Tags between frames are no hole, but anything else is. */
static bool cross_gap(struct mp3_reader *self, bool seems_to_go_on, enum flaw *flaw)
{
    uint8_t gap[ID3_HEAD_BYTES];
    int64_t from = self->next_at, offset = mp3_find_next_frame(&self->all, from);
    input_read_at(&self->all, gap, sizeof gap, from);
    /* A free format's frames cannot be found again, so the bytes that are left must tell. */
    if (self->is_free_format)
        seems_to_go_on |= self->all.size - id3_skip(&self->all, from) > LARGEST_FRAME;
    if ((offset > from || (offset < 0 && seems_to_go_on)) && !id3_is_tag(gap))
        *flaw = FLAW_HOLE;
    if (offset > from && !id3_is_tag(gap))
        self->hole_bytes = offset - from;
    return offset >= 0 && resume(self, offset, self->number) && parse_frame(self) == offset;
}

static bool next_frame(struct mp3_reader *self, enum flaw *flaw)
{
    int64_t offset = parse_frame(self);
    bool is_alike = offset >= 0 && (self->first.rate == 0 || is_like_first(self));
    if ((offset != self->next_at || !is_alike) && !cross_gap(self, is_alike, flaw))
        return false;
    if (self->first.rate == 0)
        self->first = self->frame;
    if (self->number++ == (int64_t)self->count * INDEX_STEP)
        add_to_index(self, self->next_at);
    self->next_at += self->frame.framesize;
    return true;
}

static void close_reader(struct reader *reader)
{
    struct mp3_reader *self = (struct mp3_reader *)reader;
    mpg123_delete(self->handle);
    mp3_holes_free(&self->holes);
    free(self->offsets);
    free(self);
}

static bool configure(struct mp3_reader *self)
{
    const long *rates;
    size_t count;
    mpg123_rates(&rates, &count);
    mpg123_format_none(self->handle);
    for (size_t i = 0; i < count; i++)
        mpg123_format(self->handle, rates[i], MPG123_MONO | MPG123_STEREO, MPG123_ENC_FLOAT_32);
    long flags = MPG123_QUIET | MPG123_IGNORE_INFOFRAME | MPG123_SKIP_ID3V2 | MPG123_FORCE_FLOAT;
    mpg123_param(self->handle, MPG123_FLAGS, flags, 0);
    mpg123_param(self->handle, MPG123_INDEX_SIZE, 0, 0);
    return mpg123_replace_reader_handle(self->handle, on_read, on_seek, NULL) == MPG123_OK;
}

/* Finds the first MPEG frame of sound, and leaves the reader before it. */
static bool find_sound(struct mp3_reader *self)
{
    enum flaw ignored;
    int64_t start = mp3_find_first_frame(&self->all);
    bool has_tag = mp3_read_tag(&self->all, start, &self->tag);
    /* Looking ahead would skip the frame before a hole, but a free format has no other size. */
    self->is_free_format = mp3_is_free_format(&self->all, start);
    if (!self->is_free_format)
        mpg123_param(self->handle, MPG123_ADD_FLAGS, MPG123_NO_READAHEAD, 0);
    if (start < 0 || !resume(self, start, has_tag ? -1 : 0))
        return false;
    if (!next_frame(self, &ignored) || (has_tag && !next_frame(self, &ignored)) || self->count == 0)
        return false;
    self->frame_length = (uint32_t)MAX(mpg123_spf(self->handle), 1);
    self->skipped = self->tag.frame_count > 0 ? self->tag.delay + DECODER_DELAY : 0;
    return resume(self, self->offsets[0], 0);
}

static struct reader *open_reader(const struct input *input, struct audio_problems *problems)
{
    struct mp3_reader *self = calloc(1, sizeof *self);
    if (!self || !(self->handle = mpg123_new(NULL, NULL))) {
        problems_fail_with_errno(problems, ENOMEM);
        free(self);
        return NULL;
    }
    self->reader.group_pages = GROUP_PAGES;
    self->all = *input;
    if (!configure(self) || !find_sound(self)) {
        problems_fail(problems, "it holds no whole MP3 frame");
        close_reader(&self->reader);
        return NULL;
    }
    return &self->reader;
}

/* Reads all the headers with a second reader, once this one has met a hole. */
static void survey_holes(struct mp3_reader *self)
{
    if (self->hole_bytes == 0 || self->holes.frames > 0)
        return;
    struct mp3_reader *scout =
        (struct mp3_reader *)open_reader(&self->all, &(struct audio_problems){0});
    if (!scout) {
        *self->all.error = ENOMEM;
        return;
    }
    for (enum flaw ignored; next_frame(scout, &ignored) && is_like_first(scout);) {
        if (scout->hole_bytes > 0 && !mp3_holes_add_hole(&self->holes, scout->hole_bytes))
            *self->all.error = ENOMEM;
        scout->hole_bytes = 0;
        mp3_holes_add_frame(&self->holes, scout->frame.framesize);
    }
    /* A stream that is somewhat short but ends with a whole frame has lost its bytes in the holes.
     */
    int64_t short_by = mp3_find_first_frame(&self->all) + self->tag.bytes - scout->next_at;
    bool ends_whole = id3_skip(&self->all, scout->next_at) == self->all.size;
    bool is_cut = short_by > (ends_whole ? self->all.size : 0);
    mp3_holes_settle(&self->holes, &self->tag, is_cut ? short_by : 0);
    close_reader(&scout->reader);
}

static int64_t find_end(const struct input *input)
{
    int64_t end = mp3_find_stated_end(input, &(struct mp3_tag){0});
    return end > 0 ? end : input->size;
}

/* Returns the frames of sound in `count` MPEG frames that follow the tag. */
static int64_t trimmed_length(const struct mp3_tag *tag, int64_t count, uint32_t frame_length)
{
    int64_t decoded = count * frame_length;
    if (tag->frame_count == 0)
        return decoded;
    if (count == tag->frame_count)
        decoded -= MAX((int64_t)tag->padding - DECODER_DELAY, 0);
    return decoded - tag->delay - DECODER_DELAY;
}

static void scan(struct mp3_reader *self, struct probe *probe)
{
    probe->rate = (uint32_t)self->first.rate;
    probe->channels = channels_of(&self->first);
    int64_t count = 0;
    bool has_hole = false;
    enum flaw flaw = FLAW_NONE;
    for (; next_frame(self, &flaw); count++) {
        has_hole |= flaw != FLAW_NONE;
        flaw = FLAW_NONE;
        if (!is_like_first(self)) {
            flaw = FLAW_NEW_FORMAT;
            break;
        }
    }
    survey_holes(self);
    count += mp3_holes_lost_before(&self->holes, count);
    /* Some encoders count the tag's own frame, so one missing frame alone proves nothing. */
    int64_t missing = self->tag.frame_count - count;
    if (!flaw && !has_hole && missing > (self->tag.bytes > self->all.size ? 0 : 1))
        flaw = FLAW_TRUNCATED;
    probe->ending = flaw;
    probe->frames = trimmed_length(&self->tag, count, self->frame_length);
}

static bool probe_part(const struct input *input, struct probe *probe,
                       struct audio_problems *problems)
{
    struct mp3_tag tag;
    if (mp3_find_stated_end(input, &tag) == input->size && mp3_tag_is_trusted(&tag)) {
        probe->rate = tag.rate;
        probe->channels = tag.channels;
        probe->frames = trimmed_length(&tag, tag.frame_count, tag.frame_length);
    } else {
        struct reader *reader = open_reader(input, problems);
        if (!reader)
            return false;
        scan((struct mp3_reader *)reader, probe);
        close_reader(reader);
    }
    speakers_in_wav_order(probe->channels, probe->speakers);
    return true;
}

static bool decode(struct reader *reader, struct block *block)
{
    struct mp3_reader *self = (struct mp3_reader *)reader;
    unsigned char *bytes = NULL;
    size_t size = 0;
    off_t number;
    if (!next_frame(self, &block->flaw) ||
        mpg123_framebyframe_decode(self->handle, &number, &bytes, &size) != MPG123_OK)
        return false;
    survey_holes(self);
    int64_t place = self->number - 1 + mp3_holes_lost_before(&self->holes, self->number - 1);
    block->first = place * self->frame_length - self->skipped;
    block->rate = (uint32_t)self->frame.rate;
    block->channels = channels_of(&self->frame);
    block->frames = (uint32_t)MIN(size / sizeof(float) / block->channels, self->frame_length);
    block->interleaved = (const float *)(void *)bytes;
    return true;
}

/* A frame's data may begin up to 511 bytes back, not counting the headers in between. At the lowest
 * bit rates that is over a hundred frames. */
static size_t find_reservoir(const struct mp3_reader *self, size_t entry)
{
    enum { RESERVOIR_BYTES = 511, MOST_ENTRIES = 32 };
    int64_t header_bytes = self->first.version == MPG123_1_0 ? 38 : 23, bytes = 0;
    for (int i = 0; i < MOST_ENTRIES && entry > 0 && bytes < RESERVOIR_BYTES; i++, entry--)
        bytes += self->offsets[entry] - self->offsets[entry - 1] - INDEX_STEP * header_bytes;
    return entry;
}

static size_t entry_before(const struct mp3_reader *self, int64_t frame)
{
    int64_t place = (frame + self->skipped) / self->frame_length;
    return (size_t)(MAX(mp3_holes_number_at(&self->holes, place) - PRE_ROLL, 0) / INDEX_STEP);
}

static bool seek(struct reader *reader, int64_t frame)
{
    struct mp3_reader *self = (struct mp3_reader *)reader;
    /* The index reaches past the frame, so that any hole before it has been met. */
    size_t entry = entry_before(self, frame) + 2, last = self->count - 1;
    if (entry > last && resume(self, self->offsets[last], (int64_t)last * INDEX_STEP)) {
        for (enum flaw ignored; entry >= self->count && next_frame(self, &ignored);)
            continue;
    }
    survey_holes(self);
    entry = find_reservoir(self, MIN(entry_before(self, frame), self->count - 1));
    return resume(self, self->offsets[entry], (int64_t)entry * INDEX_STEP);
}

const struct decoder mp3_decoder = {
    .find_end = find_end,
    .probe = probe_part,
    .open = open_reader,
    .decode = decode,
    .seek = seek,
    .close = close_reader,
};
