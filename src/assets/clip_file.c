#include "assets/clip_file.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <uv.h>

#include "assets/decoders/audio_file.h"
#include "base/macros.h"
#include "os/descriptor.h"
#include "os/files.h"
#include "os/resources.h"

enum { MAX_EXTRA_THREADS = 63, THREAD_STACK_BYTES = 1 << 20, CHUNK_SAMPLES = 16384 };

/* Starting a thread costs as much as probing this many files. */
enum { PROBES_A_THREAD = 16 };

int clip_file_open(const char *path, struct audio_problems *problems, bool *is_missing)
{
    struct file_status status = file_status(path);
    int descriptor =
        status.type == FILE_REGULAR && status.size > 0 ? file_open_regular_to_read(path) : -1;
    if (descriptor >= 0)
        return descriptor;
    int error = errno;
    const char *cause = status.type == FILE_MISSING   ? strerror(error)
                        : status.type == FILE_FOLDER  ? "it is a folder"
                        : status.type != FILE_REGULAR ? "it is not a regular file"
                        : status.size == 0            ? "it is empty"
                                                      : strerror(error);
    snprintf(problems->fault, sizeof problems->fault, "%s", cause);
    *is_missing = status.type == FILE_MISSING && error == ENOENT;
    return -1;
}

/* A file that has gone since its probe is reported when it is played. */
bool clip_read_cues(struct clip *clip)
{
    int descriptor = file_open_regular_to_read(clip->path);
    if (descriptor < 0)
        return true;
    bool has_room = audio_file_read_cues(descriptor, clip->frames, &clip->cues);
    file_close(descriptor);
    return has_room;
}

static void read_to_end(int descriptor, const char *path, const struct audio_info *info,
                        struct audio_problems *problems)
{
    float chunk[CHUNK_SAMPLES];
    uint32_t step = CHUNK_SAMPLES / info->channels;
    struct audio_file *file = audio_file_open(descriptor, path, info, problems);
    if (!file)
        return;
    for (uint32_t done = 0; done < info->frames; done += step) {
        if (!audio_file_read(file, MIN(step, info->frames - done), chunk, step, problems))
            break;
    }
    audio_file_close(file);
}

static void probe(struct clip_file *file, bool reads_to_end)
{
    struct audio_problems problems = {0};
    file->stamp = stamp_take(file->path);
    int descriptor = clip_file_open(file->path, &problems, &file->is_missing);
    if (descriptor >= 0) {
        if (audio_file_probe(descriptor, file->path, &file->info, &problems) && reads_to_end)
            read_to_end(descriptor, file->path, &file->info, &problems);
        file_close(descriptor);
    }
    if (problems.fault[0] || problems.damage[0] || problems.bad_loop[0])
        *file->problems = problems;
}

/* The probing threads share one queue. */
struct file_queue {
    struct clip_file *const *files;
    size_t count;
    bool reads_to_end;
    atomic_size_t taken, done;
};

/* Returns false if no file was left. */
static bool probe_next(struct file_queue *queue)
{
    size_t index = atomic_fetch_add(&queue->taken, 1);
    if (index >= queue->count)
        return false;
    probe(queue->files[index], queue->reads_to_end);
    atomic_fetch_add(&queue->done, 1);
    return true;
}

static void run_thread(void *queue)
{
    while (probe_next(queue))
        continue;
}

/* Returns how many threads started. With none, the work only takes longer. */
static size_t start_threads(struct file_queue *queue, uv_thread_t *threads)
{
    const uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, THREAD_STACK_BYTES};
    size_t useful = queue->reads_to_end ? queue->count : queue->count / PROBES_A_THREAD, count = 0;
    size_t wanted = useful > 1 ? MIN(resources_core_count(), useful) : 1;
    while (count + 1 < wanted && count < MAX_EXTRA_THREADS &&
           uv_thread_create_ex(&threads[count], &options, run_thread, queue) == 0)
        count++;
    return count;
}

void clip_files_probe(struct clip_file *const *files, size_t count, struct probe_options options)
{
    struct file_queue queue = {files, count, .reads_to_end = options.reads_to_end};
    uv_thread_t threads[MAX_EXTRA_THREADS];
    size_t thread_count = start_threads(&queue, threads);
    do {
        size_t done = atomic_load(&queue.done);
        if (options.progress && done < count)
            options.progress(options.context, done, count);
    } while (probe_next(&queue));
    for (size_t i = 0; i < thread_count; i++)
        uv_thread_join(&threads[i]);
    if (options.progress && count > 0)
        options.progress(options.context, count, count);
}
