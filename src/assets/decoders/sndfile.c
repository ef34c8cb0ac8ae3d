/* Decodes WAV, AIFF, CAF and whatever else libsndfile reads. */
#include <errno.h>
#include <sndfile.h>
#include <stdlib.h>
#include <uv.h>

#include "assets/decoders/decoder.h"
#include "assets/decoders/headerless.h"
#include "assets/decoders/speakers.h"
#include "assets/decoders/wav.h"
#include "assets/framing/caf.h"
#include "assets/framing/ogg_pages.h"

enum { BLOCK_SAMPLES = 8192, HEAD_BYTES = 1024 };

struct sndfile_reader {
    struct reader reader;
    struct input input;
    SNDFILE *sound;
    SF_INFO info;
    struct wav_layout wav;
    struct caf_layout caf;
    int64_t position, padding_from;
    bool is_in_low_bytes;
    uint8_t head[HEAD_BYTES]; /* libsndfile reads a header a few bytes at a time. */
    union {
        float samples[BLOCK_SAMPLES];
        int words[BLOCK_SAMPLES];
    };
};

/* The lock guards the globals in which libsndfile keeps the reason why it could not open a file. */
static uv_mutex_t open_lock;

static void create_open_lock(void)
{
    if (uv_mutex_init(&open_lock) != 0)
        abort();
}

static sf_count_t on_size(void *context)
{
    return ((struct sndfile_reader *)context)->input.size;
}

static sf_count_t on_seek(sf_count_t offset, int whence, void *context)
{
    return input_seek(&((struct sndfile_reader *)context)->input, offset, whence);
}

static sf_count_t on_tell(void *context)
{
    return ((struct sndfile_reader *)context)->input.position;
}

/* Puts a big-endian number of `size` bytes at `offset`, in `count` bytes that were read `from`. */
static void overwrite(uint8_t *bytes, int64_t from, int64_t count, int64_t offset, int size,
                      uint64_t number)
{
    for (int64_t at = MAX(offset, from); at < MIN(offset + size, from + count); at++)
        bytes[at - from] = (uint8_t)(number >> 8 * (offset + size - 1 - at));
}

static sf_count_t on_read(void *bytes, sf_count_t count, void *context)
{
    struct sndfile_reader *self = context;
    int64_t from = self->input.position;
    if (count <= 0)
        return 0;
    if (count <= MIN(HEAD_BYTES, self->input.size) - from) {
        memcpy(bytes, self->head + from, (size_t)count);
        self->input.position += count;
    } else {
        count = (sf_count_t)input_read(&self->input, bytes, (size_t)count);
    }
    /* libsndfile takes a WAV's size of 0 at its word, but the largest to mean the whole file. */
    if (self->wav.has_unfilled_size)
        overwrite(bytes, from, count, self->wav.data.start - self->input.start - 4, 4, UINT32_MAX);
    if (self->is_in_low_bytes)
        overwrite(bytes, from, count, self->wav.bits_at, 1, 32);
    if (self->caf.data_size_at)
        overwrite(bytes, from, count, self->caf.data_size_at, 8, (uint64_t)self->caf.data_size);
    if (self->caf.alac_flags_at)
        overwrite(bytes, from, count, self->caf.alac_flags_at, 4, self->caf.alac_flags);
    return count;
}

/* ADPCM fills its last block with silence, which libsndfile reads, and which would be a gap in a
 * loop. Some writers misstate the true length, so it counts only within that block. */
static int64_t find_padding(const struct wav_layout *wav, int64_t frames)
{
    int64_t stated = wav->stated_frames;
    return stated > 0 && stated < frames && frames - stated < wav->adpcm_block_frames ? stated
                                                                                      : INT64_MAX;
}

/* Only for these codings does libsndfile know the length from the size, and seek exactly. */
static bool has_fixed_layout(const SF_INFO *info)
{
    int type = info->format & SF_FORMAT_TYPEMASK;
    switch (info->format & SF_FORMAT_SUBMASK) {
    case SF_FORMAT_PCM_S8:
    case SF_FORMAT_PCM_U8:
    case SF_FORMAT_PCM_16:
    case SF_FORMAT_PCM_24:
    case SF_FORMAT_PCM_32:
    case SF_FORMAT_FLOAT:
    case SF_FORMAT_DOUBLE:
    case SF_FORMAT_ULAW:
    case SF_FORMAT_ALAW:
        return type != SF_FORMAT_PAF && type != SF_FORMAT_SDS;
    case SF_FORMAT_MS_ADPCM:
    case SF_FORMAT_IMA_ADPCM:
        return type == SF_FORMAT_WAV;
    default:
        return false;
    }
}

static bool is_alac(const SF_INFO *info)
{
    int coding = info->format & SF_FORMAT_SUBMASK;
    return coding >= SF_FORMAT_ALAC_16 && coding <= SF_FORMAT_ALAC_32;
}

static void close_reader(struct reader *reader)
{
    struct sndfile_reader *self = (struct sndfile_reader *)reader;
    if (self->sound)
        sf_close(self->sound);
    free(self);
}

static struct reader *open_reader(const struct input *input, struct audio_problems *problems)
{
    struct sndfile_reader *self = malloc(sizeof *self);
    if (!self) {
        problems_fail_with_errno(problems, ENOMEM);
        return NULL;
    }
    memset(self, 0, offsetof(struct sndfile_reader, head));
    self->input = *input;
    wav_find_layout(input, &self->wav);
    self->is_in_low_bytes = wav_has_samples_in_low_bytes(&self->wav);
    caf_find_layout(input, &self->caf);
    input_read_at(input, self->head, HEAD_BYTES, 0);

    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, create_open_lock);
    uv_mutex_lock(&open_lock);
    SF_VIRTUAL_IO callbacks = {on_size, on_seek, on_read, NULL, on_tell};
    self->sound = sf_open_virtual(&callbacks, SFM_READ, &self->info, self);
    if (!self->sound && input->path && headerless_find_format(input->path, &self->info)) {
        self->input.position = 0;
        self->sound = sf_open_virtual(&callbacks, SFM_READ, &self->info, self);
    }
    if (!self->sound)
        problems_fail(problems, "%s",
                      self->caf.is_truncated ? "it is truncated" : sf_strerror(NULL));
    uv_mutex_unlock(&open_lock);
    if (!self->sound) {
        close_reader(&self->reader);
        return NULL;
    }
    self->padding_from = find_padding(&self->wav, self->info.frames);
    self->reader.group_pages = has_fixed_layout(&self->info) || is_alac(&self->info) ? 1 : 0;
    return &self->reader;
}

/* For plain formats libsndfile mends the length quietly, and tells only its log, in lines such as
 * "data : 192000 (should be 96000)". */
static bool log_shows_truncation(SNDFILE *sound)
{
    static const char *const chunks[] = {
        "data :", "SSND :", "Data Size   :", "riff :", "Riff size :"};
    static const char mended[] = " (should be ";
    char log[4096] = "";
    sf_command(sound, SFC_GET_LOG_INFO, log, sizeof log);
    for (size_t i = 0; i < COUNT_OF(chunks); i++) {
        char *at = strstr(log, chunks[i]);
        long long claimed = at ? strtoll(at + strlen(chunks[i]), &at, 10) : 0;
        if (at && !wav_size_is_placeholder(claimed) && strncmp(at, mended, strlen(mended)) == 0 &&
            claimed > strtoll(at + strlen(mended), NULL, 10))
            return true;
    }
    return false;
}

static struct stated_loop find_loop(SNDFILE *sound)
{
    SF_INSTRUMENT instrument = {0};
    if (!sf_command(sound, SFC_GET_INSTRUMENT, &instrument, sizeof instrument) ||
        instrument.loop_count < 1 || instrument.loops[0].mode == SF_LOOP_NONE)
        return (struct stated_loop){0};
    return (struct stated_loop){LOOP_IN_CHUNK, instrument.loops[0].start, instrument.loops[0].end};
}

static bool probe_part(const struct input *input, struct probe *probe,
                       struct audio_problems *problems)
{
    struct sndfile_reader *self = (struct sndfile_reader *)open_reader(input, problems);
    if (!self)
        return false;
    const SF_INFO *info = &self->info;
    probe->rate = (uint32_t)info->samplerate;
    probe->channels = (uint32_t)info->channels;
    probe->frames = info->frames == SF_COUNT_MAX ? 0 : MIN(info->frames, self->padding_from);
    probe->needs_measuring = !has_fixed_layout(info);
    probe->loop = find_loop(self->sound);
    /* An Ogg stream has no length without its last page; other formats may simply not tell it. */
    bool is_ogg = (info->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG;
    if (self->caf.is_truncated ||
        (info->frames == SF_COUNT_MAX ? is_ogg : log_shows_truncation(self->sound)))
        probe->ending = FLAW_TRUNCATED;
    if (info->channels <= CLIP_MAX_CHANNELS)
        speakers_find(self->sound, info, probe->speakers);
    close_reader(&self->reader);
    return true;
}

static sf_count_t read_frames(struct sndfile_reader *self, sf_count_t wanted)
{
    if (!self->is_in_low_bytes)
        return sf_readf_float(self->sound, self->samples, wanted);
    /* The highest byte may be 0 or a copy of the sign, so it is shifted out. */
    sf_count_t count = sf_readf_int(self->sound, self->words, wanted);
    for (sf_count_t i = 0; i < count * self->info.channels; i++)
        self->samples[i] = (float)(int32_t)((uint32_t)self->words[i] << 8) * 0x1p-31f;
    return count;
}

static bool decode(struct reader *reader, struct block *block)
{
    struct sndfile_reader *self = (struct sndfile_reader *)reader;
    int64_t wanted = MIN(BLOCK_SAMPLES / self->info.channels, self->padding_from - self->position);
    sf_count_t count = wanted > 0 ? read_frames(self, wanted) : 0;
    if (count <= 0)
        return false;
    *block = (struct block){self->position, (uint32_t)count, (uint32_t)self->info.samplerate,
                            (uint32_t)self->info.channels, .interleaved = self->samples};
    self->position += count;
    return true;
}

static bool seek(struct reader *reader, int64_t frame)
{
    struct sndfile_reader *self = (struct sndfile_reader *)reader;
    self->position = frame;
    return sf_seek(self->sound, frame, SF_SEEK_SET) == frame;
}

const struct decoder sndfile_decoder = {.probe = probe_part,
                                        .open = open_reader,
                                        .decode = decode,
                                        .seek = seek,
                                        .close = close_reader};

const struct decoder ogg_sndfile_decoder = {
    .find_end = ogg_find_link_end,
    .probe = probe_part,
    .open = open_reader,
    .decode = decode,
    .seek = seek,
    .close = close_reader,
};
