#include "folder.h"

#include <ftw.h>
#include <limits.h>
#include <sndfile.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/random.h"

static char folder[] = "/tmp/foleyd-bench-XXXXXX";

void could_not(const char *what)
{
    fprintf(stderr, "benchmark: could not %s\n", what);
    exit(EXIT_FAILURE);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

static void remove_folder(void)
{
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *folder_path(const char *format, ...)
{
    static char paths[8][sizeof folder + NAME_MAX];
    static size_t count;
    if (count == 0) {
        require(mkdtemp(folder), "make a folder in /tmp");
        atexit(remove_folder);
    }
    char *path = paths[count++ % COUNT_OF(paths)];
    int length = snprintf(path, sizeof paths[0], "%s/", folder);
    va_list values;
    va_start(values, format);
    vsnprintf(path + length, sizeof paths[0] - length, format, values);
    va_end(values);
    return path;
}

FILE *folder_create(const char *name)
{
    FILE *file = fopen(folder_path("%s", name), "w");
    require(file, "create a file in /tmp");
    return file;
}

void folder_finish(FILE *file)
{
    require(fclose(file) == 0, "write a file in /tmp");
}

void folder_link(const char *existing, const char *path)
{
    require(access(path, F_OK) == 0 || link(existing, path) == 0, "link a file");
}

/* libsndfile's Vorbis encoder takes stack for all that it gets, so it gets a second at a time. */
static void write_sound(const char *path, const float *samples, size_t frames, SF_INFO info)
{
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    require(file, "create a sound file");
    for (size_t done = 0; done < frames; done += RATE) {
        sf_count_t count = (sf_count_t)MIN(frames - done, (size_t)RATE);
        require(sf_writef_float(file, samples + done * info.channels, count) == count,
                "write a sound file");
    }
    require(sf_close(file) == 0, "finish a sound file");
}

void folder_write_clip(const char *path, const float *samples, size_t frames)
{
    SF_INFO info = {.samplerate = RATE, .channels = 1, .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT};
    write_sound(path, samples, frames, info);
}

void folder_write_ogg(const char *path, const float *samples, size_t frames, int channels)
{
    SF_INFO info = {
        .samplerate = RATE, .channels = channels, .format = SF_FORMAT_OGG | SF_FORMAT_VORBIS};
    write_sound(path, samples, frames, info);
}

void folder_write_noise(void)
{
    static float samples[CLIP_FRAMES];
    static int written;
    for (; written < CLIPS; written++) {
        struct random random = {scramble(written)};
        for (size_t i = 0; i < CLIP_FRAMES; i++)
            samples[i] = (float)random_between(&random, -0.5, 0.5);
        folder_write_clip(folder_path("%d.wav", written), samples, CLIP_FRAMES);
    }
}

float *folder_read_sound(const char *path, size_t *frames)
{
    SF_INFO info = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &info);
    float *samples = file ? calloc(info.frames, info.channels * sizeof *samples) : NULL;
    require(samples && sf_readf_float(file, samples, info.frames) == info.frames, "read a sound");
    sf_close(file);
    *frames = info.frames;
    for (size_t i = 0; i < *frames; i++)
        samples[i] = samples[i * info.channels];
    return samples;
}
