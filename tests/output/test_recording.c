#include <fcntl.h>
#include <signal.h>
#include <sndfile.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/macros.h"
#include "output/recording/recorder.h"
#include "output/recording/wav_file.h"
#include "output/recording/wav_header.h"
#include "output/rig.h"
#include "support/process.h"
#include "support/scratch.h"
#include "support/test.h"

/* A low rate makes seconds short. Sample number n has the value n + 1, so only a gap is 0. */
enum { SLOW_RATE = 8000, BLOCK = 100, MOST_SAMPLES = 1 << 20 };
static float ramp[MOST_SAMPLES], found[MOST_SAMPLES];

static size_t read_back(const char *path, uint32_t channels)
{
    SF_INFO info = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &info);
    assert_non_null(file);
    assert_int_equal(info.format, SF_FORMAT_WAVEX | SF_FORMAT_FLOAT);
    assert_int_equal(info.samplerate, SLOW_RATE);
    assert_int_equal(info.channels, channels);
    sf_count_t frames = sf_readf_float(file, found, MOST_SAMPLES / channels);
    sf_close(file);
    return (size_t)frames;
}

/* Returns a 32-bit field of the header, read without libsndfile, which would mend a wrong one. */
static uint32_t header_field(const char *path, const char *chunk, size_t offset)
{
    unsigned char header[256] = {0};
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    const unsigned char *at = memmem(header, fread(header, 1, 200, file), chunk, 4);
    fclose(file);
    assert_non_null(at);
    at += offset;
    return at[0] | at[1] << 8 | at[2] << 16 | (uint32_t)at[3] << 24;
}

static size_t declared_samples(const char *path)
{
    struct stat status;
    uint32_t data = header_field(path, "data", 4), whole = header_field(path, "RIFF", 4) + 8;
    assert_int_equal(stat(path, &status), 0);
    assert_in_range(whole, data, status.st_size);
    return data / sizeof(float);
}

static struct wav_file *create_file(const char *path, uint32_t rate, uint32_t channels,
                                    uint32_t skip)
{
    int descriptor = creat(path, 0666);
    struct wav_file *file = wav_file_create(descriptor, path, rate, channels, skip);
    close(descriptor);
    return file;
}

static const char *write_ramp(const char *name, uint32_t channels, uint32_t frames, uint32_t piece,
                              uint32_t skip)
{
    const char *path = scratch_path(name);
    struct wav_file *file = create_file(path, SLOW_RATE, channels, skip);
    assert_non_null(file);
    for (uint32_t at = 0; at < frames; at += piece)
        assert_true(wav_file_write(file, ramp + at * channels, MIN(piece, frames - at)));
    assert_true(wav_file_close(file));
    return path;
}

TEST(a_file_holds_the_very_samples_after_those_skipped)
{
    static const uint32_t cases[][4] = {
        /* Each case gives channels, frames, the size of a piece, and frames to skip. */
        {1, 20000, 20000, 0}, {2, 16000, 256, 0}, {2, 20000, 7, 300},
        {64, 9000, 256, 64},  {2, 0, 1, 0},       {2, 10, 10, 64},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint32_t channels = cases[i][0], frames = cases[i][1], skip = cases[i][3];
        const char *path = write_ramp("take.wav", channels, frames, cases[i][2], skip);
        size_t kept = frames - MIN(skip, frames);
        assert_int_equal(declared_samples(path), kept * channels);
        assert_int_equal(read_back(path, channels), kept);
        assert_memory_equal(found, ramp + skip * channels, kept * channels * sizeof(float));
    }
}

TEST(speakers_are_named_in_wav_order)
{
    static const uint32_t masks[][2] = {{1, 0x4},  {2, 0x3},   {4, 0x33},
                                        {6, 0x3f}, {8, 0x63f}, {5, 0}};
    for (size_t i = 0; i < COUNT_OF(masks); i++)
        assert_int_equal(header_field(write_ramp("take.wav", masks[i][0], 10, 10, 0), "fmt ", 28),
                         masks[i][1]);
}

TEST(the_same_frames_give_the_same_bytes_at_another_time)
{
    const char *first = write_ramp("first.wav", 2, 9000, 256, 0);
    time_t then = time(NULL);
    assert_eventually(time(NULL) != then);
    const char *second = write_ramp("second.wav", 2, 9000, 77, 0);
    assert_int_equal(process_run((const char *[]){"cmp", first, second, NULL}, NULL, NULL), 0);
}

TEST(a_file_that_is_never_closed_lacks_at_most_a_second)
{
    const char *path = scratch_path("take.wav");
    struct wav_file *file = create_file(path, SLOW_RATE, 1, 0);
    for (uint32_t frames = 0; frames < 3 * SLOW_RATE; frames += 700) {
        assert_in_range(frames - declared_samples(path), 0, SLOW_RATE);
        assert_true(wav_file_write(file, ramp + frames, 700));
    }
    assert_true(wav_file_close(file));
}

TEST(only_a_file_that_was_written_here_is_known_as_one)
{
    for (uint32_t channels = 1; channels <= 8; channels++)
        assert_true(file_is_own_wav(write_ramp("take.wav", channels, 10 * (channels - 1), 10, 0)));
    static const int formats[] = {SF_FORMAT_WAV, SF_FORMAT_WAVEX, SF_FORMAT_RF64};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const char *path = scratch_path("other.wav");
        SF_INFO info = {.samplerate = 48000, .channels = 2, .format = formats[i] | SF_FORMAT_FLOAT};
        SNDFILE *sound = sf_open(path, SFM_WRITE, &info);
        sf_writef_float(sound, ramp, 100);
        sf_close(sound);
        assert_true(file_is_wav(path));
        assert_false(file_is_own_wav(path));
    }
}

static struct recorder *start_recorder(const char *path, uint32_t skip)
{
    int descriptor = creat(path, 0666);
    struct recorder *recorder = recorder_start(descriptor, path, SLOW_RATE, 2, BLOCK, skip);
    close(descriptor);
    return recorder;
}

static void push_ramp(struct recorder *recorder, uint32_t blocks)
{
    for (uint32_t i = 0; i < blocks; i++)
        recorder_push(recorder, ramp + i * BLOCK * 2);
}

TEST(a_recording_reaches_the_disk_as_it_goes_and_ends_whole)
{
    const char *path = scratch_path("take.wav");
    struct recorder *recorder = start_recorder(path, 30);
    push_ramp(recorder, 150);
    assert_eventually(header_field(path, "data", 4) > 0);
    assert_true(recorder_finish(recorder));
    assert_int_equal(read_back(path, 2), 150 * BLOCK - 30);
    assert_memory_equal(found, ramp + 60, (150 * BLOCK - 30) * 2 * sizeof(float));
    assert_string_equal(logged(), "");
}

/* Bursts of blocks, each far more than the queue holds, stand in for a slow disk. */
TEST(blocks_that_cannot_be_queued_leave_silence_and_the_rest_keep_their_place)
{
    enum { BLOCKS = 5000 };
    const char *path = scratch_path("take.wav");
    struct recorder *recorder = start_recorder(path, 0);
    for (uint32_t i = 0; i < BLOCKS; i++) {
        recorder_push(recorder, ramp + i * BLOCK * 2);
        if (i % 1000 == 0)
            pause_seconds(0.05);
    }
    assert_false(recorder_finish(recorder));
    assert_int_equal(read_back(path, 2), BLOCKS * BLOCK);
    for (size_t i = 0; i < BLOCKS * BLOCK * 2; i++)
        assert_true(found[i] == ramp[i] || (found[i] == 0 && i >= SLOW_RATE * 2));
    assert_contains(logged(), "gaps");
    assert_int_equal(logged_lines(), 1);
}

TEST(a_full_disk_ends_the_recording_with_one_message_and_a_valid_file)
{
    const char *path = scratch_path("take.wav");
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){50003, before.rlim_max});
    struct recorder *recorder = start_recorder(path, 0);
    push_ramp(recorder, 162);
    bool whole = recorder_finish(recorder);
    setrlimit(RLIMIT_FSIZE, &before);

    assert_false(whole);
    assert_contains(logged(), "take.wav");
    assert_contains(logged(), "File too large");
    assert_int_equal(logged_lines(), 1);
    assert_in_range(declared_samples(path), 12000, 12500);
    assert_memory_equal(found, ramp, read_back(path, 2) * 2 * sizeof(float));
}

int main(void)
{
    for (int i = 0; i < MOST_SAMPLES; i++)
        ramp[i] = (float)(i + 1);
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_file_holds_the_very_samples_after_those_skipped),
        RIG_TEST(speakers_are_named_in_wav_order),
        RIG_TEST(the_same_frames_give_the_same_bytes_at_another_time),
        RIG_TEST(a_file_that_is_never_closed_lacks_at_most_a_second),
        RIG_TEST(only_a_file_that_was_written_here_is_known_as_one),
        RIG_TEST(a_recording_reaches_the_disk_as_it_goes_and_ends_whole),
        RIG_TEST(blocks_that_cannot_be_queued_leave_silence_and_the_rest_keep_their_place),
        RIG_TEST(a_full_disk_ends_the_recording_with_one_message_and_a_valid_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
