#include "assets/decoders/decoding.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/random.h"
#include "support/scratch.h"

static struct input save_as(const char *name, struct bytes bytes)
{
    static int descriptor = -1, error;
    if (descriptor >= 0)
        close(descriptor);
    const char *path = scratch_bytes(name, bytes.data, bytes.size);
    descriptor = open(path, O_RDONLY);
    assert_true(descriptor >= 0);
    return (struct input){descriptor, .size = (int64_t)bytes.size, .error = &error, .path = path};
}

struct input input_of(struct bytes bytes)
{
    return save_as("sound", bytes);
}

static struct audio_file *open_file(struct input input, const struct audio_info *info,
                                    struct audio_problems *problems)
{
    struct audio_file *file = audio_file_open(input.descriptor, input.path, info, problems);
    assert_string_equal(problems->fault, "");
    assert_non_null(file);
    return file;
}

/* The steps are of an odd size, and the last goes beyond the end. */
static void read_in_order(struct input input, struct decoded *decoded)
{
    enum { STEP = 5003 };
    static float planes[CLIP_MAX_CHANNELS][STEP];
    struct sound sound = decoded->sound;
    struct audio_file *file = open_file(input, &decoded->info, &decoded->problems);
    for (size_t at = 0; at <= sound.frames; at += STEP) {
        memset(planes, 0xFF, sound.channels * sizeof *planes);
        assert_true(audio_file_read(file, STEP, planes[0], STEP, &decoded->problems));
        for (size_t i = 0; i < (size_t)STEP * sound.channels; i++) {
            float sample = planes[i % sound.channels][i / sound.channels];
            if (at + i / sound.channels < sound.frames)
                sound.samples[at * sound.channels + i] = sample;
            else if (sample != 0)
                fail_msg("there is sound beyond the end");
        }
    }
    audio_file_close(file);
}

static void check_page(struct sound sound, uint32_t page, const float *samples, float tolerance)
{
    for (size_t channel = 0; channel < sound.channels; channel++) {
        for (size_t i = 0, frame = (size_t)page * PAGE_FRAMES; i < PAGE_FRAMES; i++, frame++) {
            float wanted =
                frame < sound.frames ? sound.samples[frame * sound.channels + channel] : 0;
            if (!(fabsf(samples[channel * PAGE_FRAMES + i] - wanted) <= tolerance))
                fail_msg("frame %zu is %g by pages and %g in order", frame,
                         samples[channel * PAGE_FRAMES + i], wanted);
        }
    }
}

static void check_pages(struct input input, const struct decoded *decoded, float tolerance)
{
    uint32_t count = (decoded->info.frames - 1) / PAGE_FRAMES + 1;
    size_t size = (size_t)PAGE_FRAMES * decoded->info.channels;
    float *pages = test_malloc((count + 1) * size * sizeof *pages), *again = pages + count * size;
    struct audio_problems problems = decoded->probed;
    struct audio_file *file = open_file(input, &decoded->info, &problems);
    for (uint32_t page = 0; page < count; page++) {
        assert_true(audio_file_read_page(file, page, pages + page * size, &problems));
        check_page(decoded->sound, page, pages + page * size, tolerance);
    }
    audio_file_close(file);

    file = open_file(input, &decoded->info, &problems);
    struct random random = {count};
    for (uint32_t i = 0; i <= count; i++) {
        uint32_t page = i == 0 ? count - 1 : random_below(&random, count);
        assert_true(audio_file_read_page(file, page, again, &problems));
        assert_int_equal(memcmp(again, pages + page * size, size * sizeof *again), 0);
    }
    audio_file_close(file);
    test_free(pages);
    if (!decoded->problems.damage[0])
        assert_string_equal(problems.damage, "");
}

struct decoded decode_as(const char *name, struct bytes bytes)
{
    struct decoded decoded = {0};
    const struct audio_info *info = &decoded.info;
    struct input input = save_as(name, bytes);
    bool is_readable =
        audio_file_probe(input.descriptor, input.path, &decoded.info, &decoded.probed);
    assert_string_equal(decoded.probed.fault, "");
    assert_true(is_readable);
    decoded.problems = decoded.probed;
    decoded.sound = (struct sound){info->frames, info->channels, info->rate,
                                   lasting_memory(sizeof(float) * info->frames * info->channels)};
    read_in_order(input, &decoded);
    bool is_opus = memmem(bytes.data, bytes.size, "OpusHead", 8);
    bool is_mp3 = memmem(bytes.data, bytes.size, "LAME", 4);
    check_pages(input, &decoded, is_opus ? 1e-4f : is_mp3 ? 1e-6f : 0);
    assert_int_equal(lseek(input.descriptor, 0, SEEK_CUR), 0);
    return decoded;
}

struct decoded decode(struct bytes bytes)
{
    return decode_as("sound", bytes);
}

struct decoded decode_whole(struct bytes bytes)
{
    struct decoded decoded = decode(bytes);
    assert_string_equal(decoded.problems.damage, "");
    assert_string_equal(decoded.problems.bad_loop, "");
    return decoded;
}

struct sound decode_file_by_sndfile(const char *path)
{
    SF_INFO info = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &info);
    assert_non_null(file);
    float *samples = lasting_memory(sizeof(float) * (size_t)(info.frames * info.channels));
    sf_count_t frames = sf_readf_float(file, samples, info.frames);
    sf_close(file);
    return (struct sound){(uint32_t)frames, (uint32_t)info.channels, (uint32_t)info.samplerate,
                          samples};
}

struct sound decode_by_sndfile(struct bytes bytes)
{
    return decode_file_by_sndfile(scratch_bytes("reference", bytes.data, bytes.size));
}

const char *fault_of(struct bytes bytes)
{
    struct audio_problems *problems = lasting_memory(sizeof *problems);
    assert_false(
        audio_file_probe(input_of(bytes).descriptor, "", &(struct audio_info){0}, problems));
    return problems->fault;
}

struct sound excerpt(struct sound sound, uint32_t from, uint32_t to)
{
    assert_true(from < MIN(to, sound.frames));
    sound.samples += (size_t)from * sound.channels;
    sound.frames = MIN(to, sound.frames) - from;
    return sound;
}

double largest_difference(struct sound a, struct sound b)
{
    assert_int_equal(a.frames, b.frames);
    assert_int_equal(a.channels, b.channels);
    assert_int_equal(a.rate, b.rate);
    double largest = 0;
    for (size_t i = 0; i < (size_t)a.frames * a.channels; i++) {
        double difference = fabsf(a.samples[i] - b.samples[i]);
        largest = isnan(difference) ? INFINITY : MAX(largest, difference);
    }
    return largest;
}

double seconds_in(const char *damage)
{
    assert_contains(damage, " at ");
    char *colon;
    double minutes = strtod(strstr(damage, " at ") + 4, &colon);
    return 60 * minutes + strtod(colon + 1, NULL);
}

const char *speakers_of(struct bytes bytes)
{
    static const char *const names[SPEAKER_COUNT] = {"L",  "R",  "C",  "LFE", "BL",
                                                     "BR", "SL", "SR", "BC",  "?"};
    struct audio_info info = decode_whole(bytes).info;
    char *text = lasting_memory(4 * CLIP_MAX_CHANNELS), *end = text;
    for (uint32_t i = 0; i < info.channels; i++)
        end += sprintf(end, "%s%s", i ? " " : "", names[info.speakers[i]]);
    return text;
}
