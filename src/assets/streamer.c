/* The engine never wakes a thread, which would take a system call. So one idle reader at a time
 * looks for requests every few milliseconds, and the others sleep until there is work for them. */
#include "assets/streamer.h"

#include <stdlib.h>
#include <uv.h>

#include "base/macros.h"
#include "os/resources.h"
#include "os/thread.h"

/* Loading takes a reader for each core. One more is kept for a play that waits, and one for
 * streams, so that no long read holds those up. */
enum { MOST_LOADERS = 8, SPARE_READERS = 2 };

/* A stream's first quarter of a second is in memory, which covers the longer wait. */
enum { PLAYING_WAIT_NS = 2000000, IDLE_WAIT_NS = 50000000 };

struct streamer {
    uv_thread_t readers[MOST_LOADERS + SPARE_READERS];
    uint32_t loader_count;
    uv_cond_t has_work, has_read;
    _Atomic bool is_playing;

    uv_mutex_t lock; /* The lock guards the members below, and is never held during a read. */
    struct page_store store;
    uint32_t reader_count;
    uint32_t bulk_reads; /* A bulk read is any but that of a page that a stream has asked for. */
    bool only_reads_due, is_ending;
    bool is_polling; /* One of the readers will wake by itself. */
};

struct streamer *streamer_create(struct pages *pages, struct store_clock clock)
{
    struct streamer *streamer = calloc(1, sizeof *streamer);
    if (!streamer || uv_mutex_init(&streamer->lock) != 0 ||
        uv_cond_init(&streamer->has_work) != 0 || uv_cond_init(&streamer->has_read) != 0) {
        free(streamer);
        return NULL;
    }
    streamer->loader_count = MIN(resources_core_count(), (unsigned)MOST_LOADERS);
    page_store_init(&streamer->store, pages, clock);
    return streamer;
}

/* Choosing what to read */

static bool is_bulk_read(const struct stored_page *stored)
{
    return !stored->page->clip->is_streamed || !stored->is_requested;
}

enum { RANK_LATE = 0, RANK_FORESEEN = INT32_MAX - 1, RANK_PRELOADED };

/* What the engine is waiting for comes first. Streams then take turns, so that each gets its next
 * page before any gets the one after. Clips that a play foresees come next, and those that only a
 * client has asked for come last. */
static uint32_t urgency_rank(const struct page_store *store, const struct stored_page *stored)
{
    int64_t recently = atomic_load(store->clock.frame) - 2 * (int64_t)store->clock.block;
    if (atomic_load(&stored->page->late_in) >= MAX(recently, 0))
        return RANK_LATE;
    if (!stored->is_due && atomic_load(&stored->page->wanted_at) <= stored->preloaded_at)
        return RANK_PRELOADED;
    return stored->page->clip->is_streamed ? 1 + stored->turn : RANK_FORESEEN;
}

/* A load or a /define waits for the pages that are due, so no preloading may hold those up. */
static struct stored_page *next_requested(struct streamer *streamer)
{
    struct stored_page *best = NULL;
    uint32_t best_rank = list_is_empty(&streamer->store.due) ? UINT32_MAX : RANK_PRELOADED;
    LIST_EACH(struct stored_page, stored, &streamer->store.requested, link) {
        uint32_t rank = urgency_rank(&streamer->store, stored);
        bool has_reader = !is_bulk_read(stored) ||
                          streamer->bulk_reads < streamer->loader_count + (rank == RANK_LATE);
        if (rank < best_rank && has_reader && !open_file_is_taken(stored->page->clip)) {
            best = stored;
            best_rank = rank;
        }
    }
    return best;
}

static struct stored_page *next_due(struct streamer *streamer)
{
    if (streamer->bulk_reads >= streamer->loader_count)
        return NULL;
    LIST_EACH(struct stored_page, stored, &streamer->store.due, link) {
        if (!open_file_is_taken(stored->page->clip))
            return stored;
    }
    return NULL;
}

/* Reading in the background takes one core at most, and leaves the others to the game. A render
 * never waits, so it has no use for it. */
static struct stored_page *next_in_background(struct streamer *streamer)
{
    if (streamer->bulk_reads > 0 || streamer->only_reads_due ||
        streamer->store.pages->are_never_late)
        return NULL;
    struct stored_page *stored = page_store_next_in_background(&streamer->store);
    return stored && !open_file_is_taken(stored->page->clip) ? stored : NULL;
}

/* Returns false if there was nothing to read. The caller holds the lock. */
static bool read_next(struct streamer *streamer)
{
    page_store_update(&streamer->store);
    struct stored_page *stored = next_requested(streamer);
    stored = stored ? stored : next_due(streamer);
    stored = stored ? stored : next_in_background(streamer);
    if (!stored)
        return false;
    bool is_bulk = is_bulk_read(stored);
    struct page_read read = page_store_begin_read(&streamer->store, stored);
    streamer->bulk_reads += is_bulk;
    uv_cond_signal(&streamer->has_work); /* Another reader takes over meanwhile. */
    uv_mutex_unlock(&streamer->lock);
    page_read_run(&read);
    uv_mutex_lock(&streamer->lock);
    streamer->bulk_reads -= is_bulk;
    page_store_end_read(&streamer->store, &read);
    uv_cond_broadcast(&streamer->has_read);
    return true;
}

/* The threads */

static void wait_for_work(struct streamer *streamer)
{
    bool expects_requests = atomic_load(&streamer->store.pages->may_be_missing);
    if (streamer->is_polling || (!expects_requests && page_store_is_at_rest(&streamer->store))) {
        uv_cond_wait(&streamer->has_work, &streamer->lock);
        return;
    }
    streamer->is_polling = true;
    uv_cond_timedwait(&streamer->has_work, &streamer->lock,
                      expects_requests && streamer->is_playing ? PLAYING_WAIT_NS : IDLE_WAIT_NS);
    streamer->is_polling = false;
}

static void run_reader(void *context)
{
    struct streamer *streamer = context;
    uv_mutex_lock(&streamer->lock);
    while (!streamer->is_ending) {
        if (!read_next(streamer))
            wait_for_work(streamer);
    }
    uv_mutex_unlock(&streamer->lock);
}

static bool start_readers(struct streamer *streamer, uint32_t count)
{
    uv_mutex_lock(&streamer->lock);
    while (streamer->reader_count < count &&
           thread_start(&streamer->readers[streamer->reader_count], run_reader, streamer))
        streamer->reader_count++;
    uv_mutex_unlock(&streamer->lock);
    return streamer->reader_count == count;
}

static void stop_readers(struct streamer *streamer)
{
    uv_mutex_lock(&streamer->lock);
    streamer->is_ending = true;
    uv_cond_broadcast(&streamer->has_work);
    uv_mutex_unlock(&streamer->lock);
    for (uint32_t i = 0; i < streamer->reader_count; i++)
        uv_thread_join(&streamer->readers[i]);
    streamer->reader_count = 0;
    streamer->is_ending = false;
}

bool streamer_start(struct streamer *streamer)
{
    return start_readers(streamer, streamer->loader_count + SPARE_READERS);
}

void streamer_free(struct streamer *streamer)
{
    if (!streamer)
        return;
    stop_readers(streamer);
    pages_drop_requests(streamer->store.pages);
    page_store_free(&streamer->store);
    uv_cond_destroy(&streamer->has_work);
    uv_cond_destroy(&streamer->has_read);
    uv_mutex_destroy(&streamer->lock);
    free(streamer);
}

void streamer_fill(struct streamer *streamer)
{
    uv_mutex_lock(&streamer->lock);
    while (read_next(streamer))
        continue;
    uv_mutex_unlock(&streamer->lock);
}

/* The calling thread is one of the readers. */
void streamer_read_due(struct streamer *streamer, clip_progress *progress, void *context)
{
    uint32_t total = streamer->store.due_count;
    streamer->only_reads_due = true;
    start_readers(streamer, MIN(streamer->loader_count, MAX(total, 1u)) - 1);
    uv_mutex_lock(&streamer->lock);
    while (streamer->store.due_count > 0) {
        if (progress)
            progress(context, total - streamer->store.due_count, total);
        if (!read_next(streamer))
            uv_cond_wait(&streamer->has_read, &streamer->lock);
    }
    uv_mutex_unlock(&streamer->lock);
    stop_readers(streamer);
    streamer->only_reads_due = false;
}

/* The project's audio */

static void count_user(struct streamer *streamer, const struct clip_group *group,
                       enum preload preload, int change)
{
    uv_mutex_lock(&streamer->lock);
    page_store_count_user(&streamer->store, group, preload, change);
    uv_mutex_unlock(&streamer->lock);
}

void streamer_add(struct streamer *streamer, const struct clip_group *group, enum preload preload)
{
    count_user(streamer, group, preload, 1);
}

void streamer_remove(struct streamer *streamer, const struct clip_group *group,
                     enum preload preload)
{
    count_user(streamer, group, preload, -1);
}

/* Every reader is woken, since the one that polls may be in its longer wait. */
static void wake_readers_if_needed(struct streamer *streamer)
{
    if (atomic_load(&streamer->store.pages->may_be_missing) ||
        !page_store_is_at_rest(&streamer->store))
        uv_cond_broadcast(&streamer->has_work);
}

void streamer_commit(struct streamer *streamer, size_t budget)
{
    uv_mutex_lock(&streamer->lock);
    page_store_commit(&streamer->store, budget);
    wake_readers_if_needed(streamer);
    uv_cond_broadcast(&streamer->has_read); /* What somebody awaits may no longer be due. */
    uv_mutex_unlock(&streamer->lock);
}

static bool has_loaded(const struct streamer *streamer, const struct clip_group *group)
{
    return streamer->store.due_count == 0 || !page_store_has_due_pages(group);
}

bool streamer_has_loaded(struct streamer *streamer, const struct clip_group *group)
{
    uv_mutex_lock(&streamer->lock);
    bool is_loaded = has_loaded(streamer, group);
    uv_mutex_unlock(&streamer->lock);
    return is_loaded;
}

void streamer_await(struct streamer *streamer, const struct clip_group *group)
{
    uv_mutex_lock(&streamer->lock);
    while (!has_loaded(streamer, group)) {
        if (streamer->reader_count > 0)
            uv_cond_wait(&streamer->has_read, &streamer->lock);
        else
            read_next(streamer);
    }
    uv_mutex_unlock(&streamer->lock);
}

void streamer_request(struct streamer *streamer, const struct clip_group *group)
{
    uv_mutex_lock(&streamer->lock);
    page_store_request(&streamer->store, group);
    wake_readers_if_needed(streamer);
    uv_mutex_unlock(&streamer->lock);
}

size_t streamer_bytes(struct streamer *streamer)
{
    uv_mutex_lock(&streamer->lock);
    size_t bytes = streamer->store.bytes - streamer->store.reading_bytes;
    uv_mutex_unlock(&streamer->lock);
    return bytes;
}

void streamer_set_playing(struct streamer *streamer, bool is_playing)
{
    if (atomic_exchange(&streamer->is_playing, is_playing) == is_playing || !is_playing)
        return;
    uv_mutex_lock(&streamer->lock);
    wake_readers_if_needed(streamer);
    uv_mutex_unlock(&streamer->lock);
}
