#include "assets/decode.h"

#include <errno.h>
#include <math.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "assets/decoders/speakers.h"
#include "assets/mpeg.h"
#include "base/macros.h"

enum {
    CHUNK_SAMPLES = 8192,
    MAX_FRAMES = INT32_MAX,
    /* A header that claims more than this is not trusted with memory. */
    LIKELY_FRAMES_PER_BYTE = 64,
};

/* The sink for a resident clip. */
struct memory_sink {
    struct sink sink;
    double most_seconds;
    size_t room; /* Each channel has room for this many frames. */
};

/* The lock guards the globals in which libsndfile and strerror() keep the reason for a failure. */
static uv_mutex_t error_lock;

static void create_error_lock(void)
{
    if (uv_mutex_init(&error_lock) != 0)
        abort();
}

static void lock_errors(void)
{
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, create_error_lock);
    uv_mutex_lock(&error_lock);
}

static void fail(struct clip_file *file, const char *reason)
{
    snprintf(file->fault, sizeof file->fault, "%s", reason);
    size_t length = strlen(file->fault);
    if (length > 0 && file->fault[length - 1] == '.')
        file->fault[length - 1] = '\0';
}

static void fail_with_errno(struct clip_file *file, int error)
{
    lock_errors();
    fail(file, strerror(error));
    uv_mutex_unlock(&error_lock);
    file->is_missing = error == ENOENT;
    file->ran_out_of_memory = error == ENOMEM;
}

/* Changes the room for each channel from `from` frames to `to`, keeping the frames read. */
static bool resize(struct clip *clip, size_t from, size_t to)
{
    size_t bytes = clip->frames * sizeof(float);
    if (to > SIZE_MAX / sizeof(float) / clip->channels)
        return false;
    for (size_t channel = 1; to < from && channel < clip->channels; channel++)
        memmove(clip->samples + channel * to, clip->samples + channel * from, bytes);
    float *samples = realloc(clip->samples, to * clip->channels * sizeof(float));
    if (!samples)
        return to < from;
    clip->samples = samples;
    for (size_t channel = clip->channels - 1; to > from && channel > 0; channel--)
        memmove(samples + channel * to, samples + channel * from, bytes);
    return true;
}

static size_t room_for(const struct clip_file *file, size_t needed, uint64_t claimed)
{
    bool is_likely = needed <= claimed && claimed <= MAX_FRAMES &&
                     claimed / LIKELY_FRAMES_PER_BYTE <= file->status.size;
    return is_likely ? (size_t)claimed : needed + needed / 2;
}

static bool append(struct sink *sink, struct clip_file *file, const float *chunk, size_t frames)
{
    struct memory_sink *memory = CONTAINER_OF(sink, struct memory_sink, sink);
    struct clip *clip = file->clip;
    size_t needed = clip->frames + frames;
    if ((double)MAX(needed, sink->claimed_frames) > memory->most_seconds * clip->rate)
        return false;
    if (needed > memory->room) {
        size_t larger = room_for(file, needed, sink->claimed_frames);
        if (!resize(clip, memory->room, larger)) {
            fail_with_errno(file, ENOMEM);
            return false;
        }
        memory->room = larger;
    }
    for (size_t channel = 0; channel < clip->channels; channel++) {
        float *plane = clip->samples + channel * memory->room + clip->frames;
        for (size_t i = 0; i < frames; i++)
            plane[i] = chunk[i * clip->channels + channel];
    }
    return true;
}

static void clamp_samples(float *samples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!(fabsf(samples[i]) <= CLIP_MAX_SAMPLE))
            samples[i] = isfinite(samples[i]) ? copysignf(CLIP_MAX_SAMPLE, samples[i]) : 0;
    }
}

/* Returns a little-endian number from a chunk of a WAV file, or 0. */
static uint32_t chunk_number(SNDFILE *sound, SF_CHUNK_INFO chunk, uint32_t at, uint32_t size)
{
    unsigned char bytes[32] = {0};
    const SF_CHUNK_ITERATOR *found = sf_get_chunk_iterator(sound, &chunk);
    chunk.data = bytes;
    chunk.datalen = at + size;
    if (found)
        sf_get_chunk_data(found, &chunk);
    uint32_t number = 0;
    while (size-- > 0)
        number = number << 8 | bytes[at + size];
    return number;
}

/* ADPCM fills its last block with silence, which libsndfile reads, and which would be a gap in a
 * loop. Some writers misstate the true length, so it counts only within that block. */
static sf_count_t find_padding(SNDFILE *sound, const SF_INFO *info)
{
    enum { FRAMES_A_BLOCK_AT = 18 };
    if (info->format != (SF_FORMAT_WAV | SF_FORMAT_MS_ADPCM) &&
        info->format != (SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM))
        return SF_COUNT_MAX;
    uint32_t stated = chunk_number(sound, (SF_CHUNK_INFO){.id = "fact", .id_size = 4}, 0, 4);
    uint32_t block =
        chunk_number(sound, (SF_CHUNK_INFO){.id = "fmt ", .id_size = 4}, FRAMES_A_BLOCK_AT, 2);
    return stated > 0 && stated < info->frames && info->frames - stated < block ? stated
                                                                                : SF_COUNT_MAX;
}

/* Reads to the end, wherever that turns out to be: headers can be wrong either way. */
static bool read_samples(struct clip_file *file, SNDFILE *sound, sf_count_t padding_from,
                         struct sink *sink)
{
    struct clip *clip = file->clip;
    float chunk[CHUNK_SAMPLES];
    for (sf_count_t got; (got = sf_readf_float(sound, chunk,
                                               MIN(CHUNK_SAMPLES / clip->channels,
                                                   padding_from - clip->frames))) > 0;) {
        if (clip->frames + got > MAX_FRAMES) {
            fail(file, "it is longer than 2,147,483,647 frames");
            return false;
        }
        clamp_samples(chunk, (size_t)got * clip->channels);
        if (!sink->take(sink, file, chunk, (size_t)got))
            return false;
        clip->frames += (uint32_t)got;
    }
    if (clip->frames == 0)
        fail(file, "it holds no audio");
    return clip->frames > 0;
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
        /* A writer that cannot seek back leaves the largest size that there is. */
        if (at && claimed != UINT32_MAX && strncmp(at, mended, strlen(mended)) == 0 &&
            claimed > strtoll(at + strlen(mended), NULL, 10))
            return true;
    }
    return false;
}

static bool is_truncated(SNDFILE *sound, const SF_INFO *info, sf_count_t expected,
                         const struct clip *clip)
{
    /* An Ogg stream has no length without its last page; other formats may simply not tell it. */
    if (info->frames == SF_COUNT_MAX)
        return (info->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG;
    return clip->frames < expected || log_shows_truncation(sound);
}

static void read_loop(struct clip_file *file, SNDFILE *sound)
{
    struct clip *clip = file->clip;
    clip->loop_end = clip->frames;
    SF_INSTRUMENT instrument = {0};
    if (!sf_command(sound, SFC_GET_INSTRUMENT, &instrument, sizeof instrument) ||
        instrument.loop_count < 1 || instrument.loops[0].mode == SF_LOOP_NONE)
        return;
    /* Some editors store the frame after the loop where its last belongs. */
    uint32_t first = instrument.loops[0].start, end = instrument.loops[0].end;
    if (end == clip->frames + 1)
        end--;
    if (first < end && end <= clip->frames) {
        clip->loop_first = first;
        clip->loop_end = end;
    } else {
        file->flaw = "stores a loop that does not fit it, so all of it loops";
    }
}

static bool read_sound(struct clip_file *file, SNDFILE *sound, const SF_INFO *info,
                       struct sink *sink)
{
    struct clip *clip = file->clip;
    if (info->channels > CLIP_MAX_CHANNELS) {
        snprintf(file->fault, sizeof file->fault, "it has %d channels; the most is %d",
                 info->channels, CLIP_MAX_CHANNELS);
        return false;
    }
    clip->rate = (uint32_t)info->samplerate;
    clip->channels = (uint32_t)info->channels;
    sink->claimed_frames = info->frames == SF_COUNT_MAX ? 0 : (uint64_t)info->frames;
    sf_count_t padding_from = find_padding(sound, info);
    if (!read_samples(file, sound, padding_from, sink))
        return false;
    speakers_find(sound, info, clip->speakers);
    read_loop(file, sound);
    if (is_truncated(sound, info, MIN(info->frames, padding_from), clip))
        file->flaw = "is truncated; what is left of it plays";
    return true;
}

/* What libsndfile does not recognise, it judges by its name: it takes anything called .au for
 * headerless sound, and says of anything called .mp3 that it does not exist. */
static SNDFILE *open_sound(struct clip_file *file, SF_INFO *info, struct mpeg_stream *stream)
{
    const char *unrecognised = sf_error_number(SF_ERR_UNRECOGNISED_FORMAT);
    lock_errors();
    SNDFILE *sound = sf_open(file->path, SFM_READ, info);
    if (!sound) {
        fail(file, strstr(sf_strerror(NULL), "does not exist") ? unrecognised : sf_strerror(NULL));
    } else if (info->format == (SF_FORMAT_RAW | SF_FORMAT_ULAW)) {
        fail(file, unrecognised);
        sf_close(sound);
        sound = NULL;
    } else if ((info->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG) {
        sound = mpeg_reopen(stream, file->path, sound, info);
    }
    uv_mutex_unlock(&error_lock);
    return sound;
}

bool clip_file_examine(struct clip_file *file)
{
    file->status = file_status(file->path);
    if (file->status.type == FILE_MISSING)
        fail_with_errno(file, errno);
    else if (file->status.type == FILE_FOLDER)
        fail(file, "it is a folder");
    else if (file->status.type != FILE_REGULAR) /* Opening a pipe could wait for ever. */
        fail(file, "it is not a regular file");
    else if (file->status.size == 0)
        fail(file, "it is empty");
    return !file->fault[0];
}

bool clip_file_decode_to(struct clip_file *file, struct sink *sink)
{
    file->clip->frames = file->clip->loop_first = 0;
    file->flaw = NULL;
    SF_INFO info = {0};
    struct mpeg_stream stream = {0};
    SNDFILE *sound = open_sound(file, &info, &stream);
    bool is_whole = sound && read_sound(file, sound, &info, sink);
    if (sound)
        sf_close(sound);
    mpeg_close(&stream);
    return is_whole;
}

bool clip_file_decode(struct clip_file *file, double most_seconds)
{
    struct clip *clip = file->clip;
    struct memory_sink memory = {{.take = append}, .most_seconds = most_seconds};
    if (!clip_file_decode_to(file, &memory.sink)) {
        free(clip->samples);
        clip->samples = NULL;
        return false;
    }
    if (clip->frames < memory.room)
        resize(clip, memory.room, clip->frames);
    return true;
}
