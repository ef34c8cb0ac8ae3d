#include "assets/clip_file_load.h"

#include <math.h>
#include <stdatomic.h>
#include <uv.h>

#include "assets/cache.h"
#include "assets/decode.h"
#include "base/macros.h"
#include "os/resources.h"

enum { MAX_EXTRA_THREADS = 63, THREAD_STACK_BYTES = 1 << 20 };

/* The loading threads share one queue. */
struct file_queue {
    struct clip_file *const *files;
    size_t count;
    const struct cache *cache;
    atomic_size_t taken, done;
};

static bool is_long(const struct clip *clip)
{
    return clip->frames > (uint64_t)LONG_CLIP_SECONDS * clip->rate;
}

bool clip_file_can_reuse(const struct clip_file *file, const struct clip *clip,
                         struct clip_stamp stamp)
{
    bool wants_stream =
        file->streaming == STREAM_ALWAYS || (file->streaming == STREAM_IF_LONG && is_long(clip));
    if (!clip_is_streamed(clip))
        return !wants_stream || stamp.cache_failed;
    return wants_stream && cache_has_pins(clip, file->entry_points);
}

/* Only decoding tells a file's length for sure, so a first guess at how to hold the clip may have
 * to be given up. */
static void fill_clip(const struct cache *cache, struct clip_file *file)
{
    struct clip *clip = file->clip;
    if (!clip_file_examine(file))
        return;
    file->stamp = (struct clip_stamp){.file = stamp_take(file->path)};
    bool only_if_long = file->streaming == STREAM_IF_LONG;
    if (file->streaming != STREAM_NEVER && (file->has_changed || !cache_find(cache, file))) {
        if (only_if_long && (clip_file_decode(file, LONG_CLIP_SECONDS) || file->fault[0]))
            return;
        cache_add(cache, file);
    }
    if (only_if_long && !is_long(clip))
        clip_unload(clip);
    if (!clip->stream && !file->fault[0])
        clip_file_decode(file, INFINITY);
    file->stamp.cache_failed = file->cache_error != 0;
}

static void load_file(const struct cache *cache, struct clip_file *file)
{
    file->clip = clip_create(file->id, file->name);
    if (!file->clip) {
        file->ran_out_of_memory = true;
        return;
    }
    fill_clip(cache, file);
    if (!file->clip->samples && !file->clip->stream) {
        clip_release(file->clip);
        file->clip = NULL;
    }
}

/* Returns false if no file was left. */
static bool load_next(struct file_queue *queue)
{
    size_t index = atomic_fetch_add(&queue->taken, 1);
    if (index >= queue->count)
        return false;
    load_file(queue->cache, queue->files[index]);
    if (queue->files[index]->ran_out_of_memory)
        atomic_store(&queue->taken, queue->count);
    atomic_fetch_add(&queue->done, 1);
    return true;
}

static void run_thread(void *queue)
{
    while (load_next(queue))
        continue;
}

/* Returns how many threads started. With none, the load only takes longer. */
static size_t start_threads(struct file_queue *queue, uv_thread_t *threads)
{
    const uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, THREAD_STACK_BYTES};
    size_t wanted = MIN(resources_core_count(), queue->count), count = 0;
    while (count + 1 < wanted && count < MAX_EXTRA_THREADS &&
           uv_thread_create_ex(&threads[count], &options, run_thread, queue) == 0)
        count++;
    return count;
}

void clip_files_load(struct clip_file *const *files, size_t count, const struct cache *cache,
                     clip_progress *progress, void *context)
{
    struct file_queue queue = {files, count, .cache = cache};
    uv_thread_t threads[MAX_EXTRA_THREADS];
    size_t thread_count = start_threads(&queue, threads);
    do {
        size_t done = atomic_load(&queue.done);
        if (progress && done < count)
            progress(context, done, count);
    } while (load_next(&queue));
    for (size_t i = 0; i < thread_count; i++)
        uv_thread_join(&threads[i]);
    if (progress && count > 0)
        progress(context, atomic_load(&queue.done), count);
}
