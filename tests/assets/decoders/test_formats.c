/* What holds for every format: samples, damage, tags, speakers, refusals and threads. */
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#include "assets/decoders/decoding.h"
#include "base/random.h"
#include "os/files.h"
#include "support/scratch.h"

enum { FRAMES = 4 * RATE + 11, OGG_FLAC = -1, COMPRESSED_COUNT = 5 };

/* The compressed formats come first. */
static const int formats[] = {
    AS_VORBIS,
    AS_OPUS,
    AS_FLAC,
    OGG_FLAC,
    AS_MP3,
    AS_WAV,
    SF_FORMAT_WAVEX | SF_FORMAT_PCM_24,
    SF_FORMAT_RF64 | SF_FORMAT_FLOAT,
    SF_FORMAT_W64 | SF_FORMAT_PCM_16,
    SF_FORMAT_AIFF | SF_FORMAT_PCM_16,
    SF_FORMAT_AU | SF_FORMAT_PCM_16,
    SF_FORMAT_CAF | SF_FORMAT_PCM_16,
};

static struct sample_file {
    struct bytes bytes;
    struct sound sound; /* A whole decode gives this. */
} sample_file(size_t index)
{
    static struct sample_file files[COUNT_OF(formats)];
    struct sample_file *file = &files[index];
    if (!file->bytes.data) {
        struct sound noise = make_noise(FRAMES, 2, RATE);
        bool is_ogg_flac = formats[index] == OGG_FLAC;
        file->bytes = is_ogg_flac ? encode_flac(noise, 16, 1, "") : encode(noise, formats[index]);
        file->sound = is_ogg_flac ? noise : decode_by_sndfile(file->bytes);
    }
    return *file;
}

TEST(every_format_gives_all_of_its_samples)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        struct decoded decoded = decode_whole(sample_file(i).bytes);
        assert_int_equal(decoded.info.frames, FRAMES);
        assert_int_equal(decoded.info.loop_first, 0);
        assert_int_equal(decoded.info.loop_end, FRAMES);
        assert_below(largest_difference(decoded.sound, sample_file(i).sound), 1e-6);
    }
}

TEST(rare_formats_and_those_that_cannot_seek_are_read_too)
{
    static const int rare[] = {
        SF_FORMAT_WAV | SF_FORMAT_GSM610,
        SF_FORMAT_WAV | SF_FORMAT_ULAW,
        SF_FORMAT_AU | SF_FORMAT_G721_32,
        SF_FORMAT_CAF | SF_FORMAT_ALAC_16,
        SF_FORMAT_AIFF | SF_FORMAT_IMA_ADPCM,
        SF_FORMAT_VOC | SF_FORMAT_PCM_U8,
        SF_FORMAT_PAF | SF_FORMAT_PCM_24,
        SF_FORMAT_HTK | SF_FORMAT_PCM_16,
        AS_WAV | SF_ENDIAN_BIG,
    };
    for (size_t i = 0; i < COUNT_OF(rare); i++) {
        struct bytes bytes = encode(make_noise(50000, 1, 8000), rare[i]);
        assert_same_sound(decode_whole(bytes).sound, decode_by_sndfile(bytes));
    }
}

TEST(files_with_no_header_are_told_by_their_names)
{
    static const char *const names[] = {"a.vox", "a.VOX8", "a.vox6", "a.Gsm"};
    struct sound noise = make_noise(50000, 1, 8000);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        bool is_gsm = i == 3;
        struct bytes bytes =
            encode(noise, SF_FORMAT_RAW | (is_gsm ? SF_FORMAT_GSM610 : SF_FORMAT_VOX_ADPCM));
        /* Sound may happen to begin as AC-3 does. */
        bytes = is_gsm ? bytes : patched(bytes, 0, LITERAL("\x0B\x77"));
        struct decoded decoded = decode_as(names[i], bytes);
        assert_string_equal(decoded.problems.damage, "");
        assert_same_sound(decoded.sound, decode_file_by_sndfile(scratch_path(names[i])));
    }
    assert_same_sound(decode_as("a.vox", sample_file(5).bytes).sound, sample_file(5).sound);
}

TEST(sound_designer_ii_is_told_by_its_resource_fork)
{
    static const char *const forks[] = {"._mac", ".AppleDouble/mac"};
    struct sound noise = make_noise(50000, 2, 22050);
    for (size_t i = 0; i < COUNT_OF(forks); i++) {
        struct bytes bytes =
            encode(noise, SF_FORMAT_SD2 | (i ? SF_FORMAT_PCM_24 : SF_FORMAT_PCM_16));
        assert_int_equal(rename(scratch_path("._made"), scratch_path(forks[i])), 0);
        /* A quiet first sample looks like the start of AAC. */
        struct decoded decoded = decode_as("mac", patched(bytes, 0, LITERAL("\xFF\xF1")));
        assert_same_sound(decoded.sound, decode_file_by_sndfile(scratch_path("mac")));
        assert_int_equal(remove(scratch_path(forks[i])), 0);
    }
}

TEST(a_file_of_one_frame_is_read)
{
    const int shortest[] = {AS_VORBIS, AS_OPUS, AS_FLAC, AS_MP3, AS_WAV};
    for (size_t i = 0; i < COUNT_OF(shortest); i++)
        assert_int_equal(decode_whole(encode(make_noise(1, 1, RATE), shortest[i])).info.frames, 1);
}

TEST(tags_around_a_file_change_nothing)
{
    for (size_t i = 0; i <= COMPRESSED_COUNT; i++) {
        struct bytes bytes =
            JOIN(id3v2_tag(200000), id3v2_tag(9), zeroes(700), sample_file(i).bytes, id3v1_tag());
        assert_below(largest_difference(decode_whole(bytes).sound, sample_file(i).sound), 1e-6);
    }
}

TEST(the_probe_finds_truncation_and_keeps_what_is_left)
{
    for (size_t i = 0; i < 2 * COUNT_OF(formats); i++) {
        struct sample_file file = sample_file(i / 2);
        struct decoded decoded =
            decode(slice(file.bytes, 0, i % 2 ? file.bytes.size - 9 : file.bytes.size * 5 / 8));
        uint32_t frames = decoded.info.frames;
        assert_in_range(frames, FRAMES / 3, FRAMES - 1);
        assert_int_equal(decoded.info.loop_end, frames);
        assert_contains(decoded.probed.damage, "is truncated at 0:0");
        assert_contains(decoded.probed.damage, "; what is left of it plays");
        assert_near(seconds_in(decoded.probed.damage), (double)frames / RATE, 0.011);
        assert_below(largest_difference(decoded.sound, excerpt(file.sound, 0, frames)), 1e-6);
    }
}

TEST(a_hole_is_a_warning_with_its_time_and_the_rest_keeps_its_time)
{
    struct bytes noise = zeroes(9000);
    struct random random = {1};
    for (size_t i = 0; i < noise.size; i++)
        noise.data[i] = (uint8_t)random_bits(&random);
    for (size_t i = 0; i < 2 * COMPRESSED_COUNT; i++) {
        struct sample_file file = sample_file(i / 2);
        struct decoded decoded =
            decode(patched(file.bytes, file.bytes.size * 3 / 10, i % 2 ? noise : zeroes(2000)));
        assert_int_equal(decoded.info.frames, FRAMES);
        assert_contains(decoded.problems.damage, "is damaged at");
        assert_near(seconds_in(decoded.problems.damage), 1, 0.4);
        assert_below(largest_difference(excerpt(decoded.sound, 0, RATE / 2),
                                        excerpt(file.sound, 0, RATE / 2)),
                     1e-6);
        /* An MP3 does not tell how much a hole took. */
        if (formats[i / 2] != AS_MP3) {
            uint32_t from = FRAMES - RATE / 4;
            assert_below(largest_difference(excerpt(decoded.sound, from, FRAMES),
                                            excerpt(file.sound, from, FRAMES)),
                         1e-3);
        }
    }
}

TEST(random_damage_is_survived_in_silence)
{
    int standard_error = dup(STDERR_FILENO);
    int log = open(scratch_path("log"), O_WRONLY | O_CREAT, 0600);
    dup2(log, STDERR_FILENO);
    struct random random = {2};
    static float page[PAGE_FRAMES * CLIP_MAX_CHANNELS];
    for (size_t i = 0; i < 10 * COUNT_OF(formats); i++) {
        struct bytes bytes = JOIN(slice(sample_file(i / 10).bytes, 0, 40000));
        for (int change = 0; change < 3; change++)
            bytes.data[random_below(&random, i % 2 ? 200 : (uint32_t)bytes.size)] ^=
                (uint8_t)random_bits(&random);
        struct audio_info info;
        struct audio_problems problems = {0};
        int descriptor = input_of(bytes).descriptor;
        struct audio_file *file = audio_file_probe(descriptor, "", &info, &problems)
                                      ? audio_file_open(descriptor, "", &info, &problems)
                                      : NULL;
        if (file)
            audio_file_read_page(file, 0, page, &problems);
        assert_true(file || problems.fault[0]);
        audio_file_close(file);
    }
    dup2(standard_error, STDERR_FILENO);
    assert_int_equal(file_descriptor_status(log).size, 0);
    close(log);
    close(standard_error);
}

TEST(a_file_that_shrinks_after_its_probe_ends_with_a_warning)
{
    static float samples[2 * FRAMES];
    for (size_t i = 0; i <= COMPRESSED_COUNT; i++) {
        struct audio_info info;
        struct audio_problems problems = {0};
        struct input input = input_of(sample_file(i).bytes);
        assert_true(audio_file_probe(input.descriptor, "", &info, &problems));
        struct audio_file *file = audio_file_open(input.descriptor, "", &info, &problems);
        assert_int_equal(truncate(scratch_path("sound"), input.size / 2), 0);
        assert_true(audio_file_read(file, FRAMES, samples, FRAMES, &problems));
        assert_near(seconds_in(problems.damage), 2, 1.1);
        assert_true(samples[FRAMES - 1] == 0);
        audio_file_close(file);
    }
}

TEST(speakers_follow_the_map_or_the_format)
{
    static const struct {
        uint32_t channels;
        int format;
        const char *speakers;
    } cases[] = {
        {1, AS_WAV, "C"},
        {3, AS_WAV, "L R C"},
        {4, AS_WAV, "L R BL BR"},
        {7, AS_FLAC, "L R C LFE BC SL SR"},
        {8, AS_WAV, "L R C LFE BL BR SL SR"},
        {9, AS_WAV, "? ? ? ? ? ? ? ? ?"},
        {1, AS_MP3, "C"},
        {6, AS_OPUS, "L C R BL BR LFE"},
        {9, AS_OPUS, "? ? ? ? ? ? ? ? ?"},
        {8, AS_VORBIS, "L C R SL SR BL BR LFE"},
        {9, AS_VORBIS, "? ? ? ? ? ? ? ? ?"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct bytes bytes = encode(make_noise(4800, cases[i].channels, RATE), cases[i].format);
        assert_string_equal(speakers_of(bytes), cases[i].speakers);
        assert_below(largest_difference(decode(bytes).sound, decode_by_sndfile(bytes)), 1e-6);
    }
    int map[] = {SF_CHANNEL_MAP_LEFT, SF_CHANNEL_MAP_RIGHT, SF_CHANNEL_MAP_LFE};
    assert_string_equal(
        speakers_of(encode_after(make_noise(99, 3, RATE), SF_FORMAT_WAVEX | SF_FORMAT_PCM_16,
                                 SFC_SET_CHANNEL_MAP_INFO, map, sizeof map)),
        "L R LFE");
}

TEST(a_file_that_is_not_read_is_told_why)
{
    struct bytes speex = sample_file(0).bytes;
    const struct {
        struct bytes bytes;
        const char *cause;
    } cases[] = {
        {LITERAL(""), "it is empty"},
        {LITERAL("this is no audio file"), "Format not recognised"},
        {zeroes(100000), "Format not recognised"},
        {id3v2_tag(100), "it holds no audio"},
        {encode(make_noise(0, 1, RATE), AS_WAV), "it holds no audio"},
        {encode(make_noise(0, 1, RATE), AS_VORBIS), "it holds no audio"},
        {encode(make_noise(10, 65, RATE), AS_WAV), "it has 65 channels; the most is 64"},
        {encode(make_noise(10, 65, RATE), AS_VORBIS), "it has 65 channels; the most is 64"},
        {LITERAL("version https://git-lfs.github.com/spec/v1\n"), "it is a Git LFS pointer"},
        {LITERAL("\0\0\0\x20"
                 "ftypM4A "),
         "M4A"},
        {JOIN(id3v2_tag(9), LITERAL("\0\0\0\x20"
                                    "ftypM4A ")),
         "M4A"},
        {LITERAL("\xFF\xF1\x4C\x80"), "it is AAC"},
        {LITERAL("\x30\x26\xB2\x75\x8E\x66\xCF\x11"), "it is WMA"},
        {LITERAL("\x1A\x45\xDF\xA3"), "it is WebM"},
        {LITERAL("MThd"), "it is MIDI"},
        {patched(speex, 28, LITERAL("Speex   ")), "it is Speex"},
        {patched(speex, 28, LITERAL("\200theora")), "no Vorbis, Opus or FLAC"},
        {slice(sample_file(0).bytes, 0, 200), "Vorbis headers are damaged"},
        {patched(sample_file(0).bytes, 2000, LITERAL("damage")), "Vorbis headers are damaged"},
        {slice(sample_file(1).bytes, 0, 70), "Opus headers are damaged"},
        {slice(sample_file(2).bytes, 0, 20), "FLAC headers are damaged"},
        {slice(sample_file(4).bytes, 0, 20), "no whole MP3 frame"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(fault_of(cases[i].bytes), cases[i].cause);
}

TEST(a_failed_read_is_a_fault_with_its_cause)
{
    struct audio_problems problems = {0};
    int descriptor = open(scratch_text("unreadable", "RIFF"), O_WRONLY);
    assert_false(audio_file_probe(descriptor, "", &(struct audio_info){0}, &problems));
    assert_string_equal(problems.fault, "bad file descriptor");
    close(descriptor);
}

struct job {
    pthread_t thread;
    struct audio_problems problems;
    float page[2 * PAGE_FRAMES];
    int descriptor;
    bool has_varied;
};

static void *run_job(void *context)
{
    struct job *job = context;
    for (int i = 0; i < 10; i++) {
        struct audio_info info;
        struct audio_problems problems = {0};
        if (audio_file_probe(job->descriptor, "", &info, &problems)) {
            struct audio_file *file = audio_file_open(job->descriptor, "", &info, &problems);
            audio_file_read_page(file, 4, job->page, &problems);
            audio_file_close(file);
        }
        job->has_varied |= i > 0 && strcmp(problems.fault, job->problems.fault) != 0;
        job->problems = problems;
    }
    return NULL;
}

TEST(threads_share_descriptors_and_keep_their_own_faults)
{
    enum { GOOD = COMPRESSED_COUNT + 1, FILES = GOOD + 2 };
    static struct job jobs[FILES][2];
    const struct bytes bad[] = {LITERAL("this is no audio file"), wav_of(zeroes(64))};
    for (size_t i = 0; i < FILES; i++) {
        struct bytes bytes = i < GOOD ? sample_file(i).bytes : bad[i - GOOD];
        char name[] = {(char)('a' + i), '\0'};
        jobs[i][0].descriptor = jobs[i][1].descriptor =
            open(scratch_bytes(name, bytes.data, bytes.size), O_RDONLY);
    }
    for (size_t i = 0; i < 2 * FILES; i++)
        pthread_create(&jobs[i / 2][i % 2].thread, NULL, run_job, &jobs[i / 2][i % 2]);
    for (size_t i = 0; i < 2 * FILES; i++)
        pthread_join(jobs[i / 2][i % 2].thread, NULL);
    for (size_t i = 0; i < FILES; i++) {
        close(jobs[i][0].descriptor);
        assert_false(jobs[i][0].has_varied || jobs[i][1].has_varied);
        assert_string_equal(jobs[i][0].problems.fault, i < GOOD ? "" : fault_of(bad[i - GOOD]));
        assert_memory_equal(jobs[i][0].page, jobs[i][1].page, sizeof jobs[i][0].page);
        if (i < GOOD)
            assert_near(jobs[i][0].page[0], sample_file(i).sound.samples[8 * PAGE_FRAMES], 1e-4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_all_of_its_samples),
        cmocka_unit_test(rare_formats_and_those_that_cannot_seek_are_read_too),
        cmocka_unit_test(files_with_no_header_are_told_by_their_names),
        cmocka_unit_test(sound_designer_ii_is_told_by_its_resource_fork),
        cmocka_unit_test(a_file_of_one_frame_is_read),
        cmocka_unit_test(tags_around_a_file_change_nothing),
        cmocka_unit_test(the_probe_finds_truncation_and_keeps_what_is_left),
        cmocka_unit_test(a_hole_is_a_warning_with_its_time_and_the_rest_keeps_its_time),
        cmocka_unit_test(random_damage_is_survived_in_silence),
        cmocka_unit_test(a_file_that_shrinks_after_its_probe_ends_with_a_warning),
        cmocka_unit_test(speakers_follow_the_map_or_the_format),
        cmocka_unit_test(a_file_that_is_not_read_is_told_why),
        cmocka_unit_test(a_failed_read_is_a_fault_with_its_cause),
        cmocka_unit_test(threads_share_descriptors_and_keep_their_own_faults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
