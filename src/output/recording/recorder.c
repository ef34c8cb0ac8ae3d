#include "output/recording/recorder.h"

#include <stdlib.h>
#include <string.h>

#include "base/ring.h"
#include "os/clock.h"
#include "os/log.h"
#include "os/thread.h"
#include "output/recording/wav_file.h"

enum { QUEUE_SECONDS = 2 };
#define WRITER_SLEEP (20 * MILLISECOND)

struct recorder {
    /* Each block travels with its number, from which the writer learns of any that were dropped. */
    struct ring blocks, numbers;
    uint64_t offered; /* The audio thread counts its blocks here. */

    uv_thread_t writer;
    atomic_bool finishing;
    /* The remaining members belong to the writer. */
    struct wav_file *file;
    uint32_t block;
    float *samples;
    uint64_t written;
    bool has_gaps;
};

void recorder_push(struct recorder *recorder, const float *block)
{
    /* A number is popped before its block, so it has room whenever the block has. */
    if (ring_push(&recorder->blocks, block)) {
        ring_push(&recorder->numbers, &recorder->offered);
        ring_publish(&recorder->blocks);
        ring_publish(&recorder->numbers);
    }
    recorder->offered++;
}

/* A file that fails says why, once, and ignores what follows. */
static void write_block(struct recorder *recorder)
{
    wav_file_write(recorder->file, recorder->samples, recorder->block);
    recorder->written++;
}

static void write_silence_until(struct recorder *recorder, uint64_t number)
{
    if (recorder->written == number)
        return;
    if (!recorder->has_gaps)
        log_warning("the disk cannot keep up, so the recording has silent gaps");
    recorder->has_gaps = true;
    memset(recorder->samples, 0, recorder->blocks.item_size);
    while (recorder->written < number)
        write_block(recorder);
}

static void write_queued(struct recorder *recorder)
{
    uint64_t number;
    while (ring_pop(&recorder->numbers, &number)) {
        write_silence_until(recorder, number);
        ring_pop(&recorder->blocks, recorder->samples);
        write_block(recorder);
    }
}

static void run_writer(void *context)
{
    struct recorder *recorder = context;
    while (!recorder->finishing) {
        write_queued(recorder);
        sleep_for(WRITER_SLEEP);
    }
    write_queued(recorder);
    write_silence_until(recorder, recorder->offered);
}

static void destroy(struct recorder *recorder)
{
    ring_free(&recorder->blocks);
    ring_free(&recorder->numbers);
    free(recorder->samples);
    free(recorder);
}

static struct recorder *allocate(uint32_t rate, uint32_t channels, uint32_t block)
{
    struct recorder *recorder = calloc(1, sizeof *recorder);
    if (!recorder)
        return NULL;
    size_t block_size = sizeof(float) * block * channels;
    uint32_t capacity = QUEUE_SECONDS * rate / block + 2;
    recorder->block = block;
    recorder->samples = malloc(block_size);
    if (!recorder->samples || !ring_init(&recorder->blocks, capacity, block_size) ||
        !ring_init(&recorder->numbers, capacity, sizeof(uint64_t))) {
        destroy(recorder);
        return NULL;
    }
    /* Touching the pages here spares the audio thread their page faults. */
    memset(recorder->blocks.items, 0, recorder->blocks.capacity * block_size);
    return recorder;
}

struct recorder *recorder_start(int descriptor, const char *path, uint32_t rate, uint32_t channels,
                                uint32_t block, uint32_t skip)
{
    struct recorder *recorder = allocate(rate, channels, block);
    if (!recorder) {
        log_error("cannot write %s: out of memory", path);
        return NULL;
    }
    recorder->file = wav_file_create(descriptor, path, rate, channels, skip);
    if (recorder->file && thread_start(&recorder->writer, run_writer, recorder))
        return recorder;
    if (recorder->file)
        wav_file_close(recorder->file);
    destroy(recorder);
    return NULL;
}

bool recorder_finish(struct recorder *recorder)
{
    recorder->finishing = true;
    uv_thread_join(&recorder->writer);
    bool whole = wav_file_close(recorder->file) && !recorder->has_gaps;
    destroy(recorder);
    return whole;
}
