#include "foleyd/files/capture_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "foleyd/files/shell_word.h"
#include "os/descriptor.h"
#include "os/log.h"
#include "os/stdio_streams.h"
#include "osc/script.h"
#include "server/runtime/workers.h"

#define FIRST_WORDS "# foleyd render PROJECT THIS_FILE"

enum { WRITE_EVERY_MS = 250, MOST_WAITING_BYTES = 64 << 20 };

struct capture_file {
    struct job job;
    uv_loop_t *loop;
    const char *path;
    uint32_t rate;
    bool is_writing, has_failed;
    uint64_t written_at;

    FILE *lines; /* The stream is in memory, and is NULL while no lines wait. */
    char *text;
    size_t size;

    /* The remaining members belong to the worker while it writes. */
    int descriptor, error;
    char *chunk;
    size_t chunk_size;
    int64_t whole; /* So many bytes of the file are whole lines. */
};

static void fail(struct capture_file *file, const char *cause)
{
    if (!file->has_failed)
        log_error("the capture %s ends here: %s", file->path, cause);
    file->has_failed = true;
}

static void write_chunk(struct job *job)
{
    struct capture_file *file = (struct capture_file *)job;
    if (!file->error && !file_write(file->descriptor, file->chunk, file->chunk_size))
        file->error = errno;
    /* If the truncation fails too, half a line stays, and a render will point to it. */
    if (file->error)
        file_truncate(file->descriptor, file->whole);
    else
        file->whole += (int64_t)file->chunk_size;
}

static void has_written(struct job *job)
{
    struct capture_file *file = (struct capture_file *)job;
    free(file->chunk);
    file->is_writing = false;
    if (file->error)
        fail(file, strerror(file->error));
}

static void take_chunk(struct capture_file *file)
{
    if (fclose(file->lines) != 0)
        fail(file, "out of memory");
    file->lines = NULL;
    file->chunk = file->text;
    file->chunk_size = file->size;
    file->is_writing = true;
}

static void write_now(struct capture_file *file)
{
    take_chunk(file);
    write_chunk(&file->job);
    has_written(&file->job);
}

static FILE *open_lines(struct capture_file *file)
{
    if (!file->lines && !file->has_failed &&
        !(file->lines = stdio_open_memory(&file->text, &file->size)))
        fail(file, "out of memory");
    if (file->lines && ftell(file->lines) > MOST_WAITING_BYTES)
        fail(file, "the disk cannot keep up");
    return file->has_failed ? NULL : file->lines;
}

void capture_file_add(struct capture_file *file, int64_t frame, const struct osc_message *message)
{
    FILE *lines = open_lines(file);
    if (!lines)
        return;
    if (frame > (int64_t)SCRIPT_MAX_SECONDS * file->rate) {
        fail(file, "a script lasts at most 1,000,000 seconds");
        return;
    }
    fprintf(lines, "%.6f ", (double)frame / file->rate);
    script_print(lines, message);
}

bool capture_file_is_own(const char *path)
{
    char start[sizeof FIRST_WORDS - 1];
    file_read_start(path, start, sizeof start);
    return memcmp(start, FIRST_WORDS, sizeof start) == 0;
}

/* A comment tells how to render the capture, and messages restore what the options began with. */
static void add_first_lines(struct capture_file *file, const struct options *options, uint64_t seed)
{
    fprintf(file->lines, FIRST_WORDS " -o OUT.wav --rate %u --block %u --channels %u",
            options->rate, options->block, options->channels);
    if (options->skips_missing)
        fputs(" --missing warn", file->lines);
    if (options->hrtf) {
        fputs(" --hrtf ", file->lines);
        shell_word_print(file->lines, options->hrtf);
    }
    fputc('\n', file->lines);
    struct osc_argument number = osc_int64((int64_t)seed), on = osc_int(1);
    capture_file_add(file, 0, &(struct osc_message){"/seed", &number, 1});
    if (options->headphones)
        capture_file_add(file, 0, &(struct osc_message){"/headphones", &on, 1});
}

struct capture_file *capture_file_create(int descriptor, uv_loop_t *loop,
                                         const struct options *options, uint64_t seed)
{
    struct capture_file *file = calloc(1, sizeof *file);
    int copy = file ? file_duplicate(descriptor) : -1;
    if (copy < 0) {
        log_error("cannot write %s: %s", options->capture, strerror(errno));
        free(file);
        return NULL;
    }
    *file = (struct capture_file){
        {write_chunk, has_written}, loop, options->capture, options->rate, .descriptor = copy};
    if (open_lines(file)) {
        add_first_lines(file, options, seed);
        write_now(file);
    }
    return file;
}

void capture_file_tick(struct capture_file *file)
{
    if (!file->lines || file->is_writing || uv_now(file->loop) < file->written_at + WRITE_EVERY_MS)
        return;
    file->written_at = uv_now(file->loop);
    take_chunk(file);
    workers_run(file->loop, &file->job);
}

bool capture_file_finish(struct capture_file *file)
{
    while (file->is_writing)
        uv_run(file->loop, UV_RUN_ONCE);
    if (file->lines)
        write_now(file);
    if (!file_close(file->descriptor))
        fail(file, strerror(errno));
    bool whole = !file->has_failed;
    free(file);
    return whole;
}
