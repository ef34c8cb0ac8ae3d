#include "output/recording/wav_file.h"

#include <errno.h>
#include <sndfile.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "os/descriptor.h"
#include "os/log.h"

struct wav_file {
    char *path;
    SNDFILE *sound;
    uint32_t channels, skip;
    bool failed;
    uint32_t capacity, buffered; /* Both count frames. The buffer holds a second. */
    float buffer[];
};

static void fail(struct wav_file *file, const char *cause)
{
    if (!file->failed)
        log_error("cannot write %s: %s", file->path, cause);
    file->failed = true;
}

/* libsndfile knows the usual speakers up to 5.1, but its 7.1 is the cinema's, with five in front.
 */
static void name_speakers(struct wav_file *file)
{
    int surround[] = {SF_CHANNEL_MAP_LEFT,      SF_CHANNEL_MAP_RIGHT,     SF_CHANNEL_MAP_CENTER,
                      SF_CHANNEL_MAP_LFE,       SF_CHANNEL_MAP_REAR_LEFT, SF_CHANNEL_MAP_REAR_RIGHT,
                      SF_CHANNEL_MAP_SIDE_LEFT, SF_CHANNEL_MAP_SIDE_RIGHT};
    if (file->channels == COUNT_OF(surround))
        sf_command(file->sound, SFC_SET_CHANNEL_MAP_INFO, surround, sizeof surround);
}

/* libsndfile's RF64 has no dated PEAK chunk, and must not be told to leave one out: that adds one.
 */
static void open_sound(struct wav_file *file, int original, uint32_t rate)
{
    int descriptor = file_duplicate(original);
    if (descriptor < 0) {
        fail(file, strerror(errno));
        return;
    }
    SF_INFO info = {.samplerate = (int)rate,
                    .channels = (int)file->channels,
                    .format = SF_FORMAT_RF64 | SF_FORMAT_FLOAT};
    file->sound = sf_open_fd(descriptor, SFM_WRITE, &info, SF_TRUE);
    if (!file->sound) {
        fail(file, sf_strerror(NULL));
        return;
    }
    sf_command(file->sound, SFC_RF64_AUTO_DOWNGRADE, NULL, SF_TRUE);
    name_speakers(file);
    sf_command(file->sound, SFC_UPDATE_HEADER_NOW, NULL, 0);
}

struct wav_file *wav_file_create(int descriptor, const char *path, uint32_t rate, uint32_t channels,
                                 uint32_t skip)
{
    struct wav_file *file = malloc(sizeof *file + sizeof(float) * rate * channels);
    char *copy = text_duplicate(path);
    if (!file || !copy) {
        log_error("cannot write %s: out of memory", path);
        free(file);
        free(copy);
        return NULL;
    }
    *file = (struct wav_file){.path = copy, .channels = channels, .skip = skip, .capacity = rate};
    open_sound(file, descriptor, rate);
    if (!file->failed)
        return file;
    free(file->path);
    free(file);
    return NULL;
}

static void flush(struct wav_file *file)
{
    if (sf_writef_float(file->sound, file->buffer, file->buffered) != file->buffered)
        fail(file, sf_strerror(file->sound));
    sf_command(file->sound, SFC_UPDATE_HEADER_NOW, NULL, 0);
    file->buffered = 0;
}

bool wav_file_write(struct wav_file *file, const float *samples, uint32_t frames)
{
    uint32_t done = MIN(frames, file->skip);
    file->skip -= done;
    while (done < frames && !file->failed) {
        uint32_t count = MIN(frames - done, file->capacity - file->buffered);
        memcpy(file->buffer + (size_t)file->buffered * file->channels,
               samples + (size_t)done * file->channels, sizeof(float) * count * file->channels);
        file->buffered += count;
        done += count;
        if (file->buffered == file->capacity)
            flush(file);
    }
    return !file->failed;
}

bool wav_file_close(struct wav_file *file)
{
    flush(file);
    int error = sf_close(file->sound);
    if (error)
        fail(file, sf_error_number(error));
    bool whole = !file->failed;
    free(file->path);
    free(file);
    return whole;
}
