/* The engine never wakes a thread, which would take a system call. So one idle reader at a time
 * looks for requests every few milliseconds, and the others sleep until there is work for them. */
#include "assets/streamer.h"

#include <stdlib.h>
#include <uv.h>

#include "assets/page_store.h"
#include "assets/stream.h"
#include "os/log.h"

/* There are several readers, so that one slow read does not hold up every stream. */
enum { READERS = 3 };

/* A stream's first quarter of a second is always in memory, which covers the longer wait. */
enum { PLAYING_WAIT_NS = 2000000, IDLE_WAIT_NS = 50000000 };

struct streamer {
    uv_thread_t readers[READERS];
    uint32_t reader_count;
    uv_cond_t wake_up;

    uv_mutex_t lock; /* The lock guards the members below, and is never held during a read. */
    struct page_store store;
    bool has_streams, is_playing, is_ending;
    bool is_polling; /* One of the readers will wake by itself. */
};

struct streamer *streamer_create(struct pages *pages, const _Atomic int64_t *clock, uint32_t rate)
{
    struct streamer *streamer = calloc(1, sizeof *streamer);
    if (!streamer || uv_mutex_init(&streamer->lock) != 0 || uv_cond_init(&streamer->wake_up) != 0) {
        free(streamer);
        return NULL;
    }
    page_store_init(&streamer->store, pages, clock, rate);
    streamer->has_streams = stream_any_exists();
    return streamer;
}

void streamer_free(struct streamer *streamer)
{
    if (!streamer)
        return;
    uv_mutex_lock(&streamer->lock);
    streamer->is_ending = true;
    uv_cond_broadcast(&streamer->wake_up);
    uv_mutex_unlock(&streamer->lock);
    for (uint32_t i = 0; i < streamer->reader_count; i++)
        uv_thread_join(&streamer->readers[i]);
    page_store_free(&streamer->store);
    uv_cond_destroy(&streamer->wake_up);
    uv_mutex_destroy(&streamer->lock);
    free(streamer);
}

static void wait_for_work(struct streamer *streamer)
{
    if (streamer->is_polling || !streamer->has_streams) {
        uv_cond_wait(&streamer->wake_up, &streamer->lock);
        return;
    }
    bool is_active = streamer->is_playing || !page_store_is_empty(&streamer->store);
    streamer->is_polling = true;
    uv_cond_timedwait(&streamer->wake_up, &streamer->lock,
                      is_active ? PLAYING_WAIT_NS : IDLE_WAIT_NS);
    streamer->is_polling = false;
}

static void run_reader(void *context)
{
    struct streamer *streamer = context;
    uv_mutex_lock(&streamer->lock);
    while (!streamer->is_ending) {
        page_store_update(&streamer->store);
        struct page *page = page_store_begin_read(&streamer->store);
        if (!page) {
            wait_for_work(streamer);
            continue;
        }
        uv_cond_signal(&streamer->wake_up); /* Another reader takes over meanwhile. */
        uv_mutex_unlock(&streamer->lock);
        page_store_read(page);
        uv_mutex_lock(&streamer->lock);
        page_store_end_read(&streamer->store, page);
    }
    uv_mutex_unlock(&streamer->lock);
}

bool streamer_start(struct streamer *streamer)
{
    streamer->store.most_bytes = STREAMER_MAX_BYTES;
    for (; streamer->reader_count < READERS; streamer->reader_count++) {
        int error =
            uv_thread_create(&streamer->readers[streamer->reader_count], run_reader, streamer);
        if (error) {
            log_error("cannot start a thread: %s", uv_strerror(error));
            return false;
        }
    }
    return true;
}

void streamer_fill(struct streamer *streamer)
{
    page_store_update(&streamer->store);
    for (struct page *page; (page = page_store_begin_read(&streamer->store));) {
        page_store_read(page);
        page_store_end_read(&streamer->store, page);
    }
}

/* Only the calling thread writes the two flags, so it may read them without the lock. */
void streamer_set_playing(struct streamer *streamer, bool is_playing)
{
    if (streamer->has_streams ? is_playing == streamer->is_playing : !stream_any_exists())
        return;
    uv_mutex_lock(&streamer->lock);
    streamer->has_streams = true;
    streamer->is_playing = is_playing;
    uv_cond_broadcast(&streamer->wake_up);
    uv_mutex_unlock(&streamer->lock);
}
