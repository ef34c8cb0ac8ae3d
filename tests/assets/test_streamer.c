/* Pages on their way to the engine and back. The tests themselves play the engine's part. */
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "assets/page_store.h"
#include "assets/streamer.h"
#include "assets/streaming.h"
#include "support/logged.h"
#include "support/process.h"

enum { RATE = 48000, BLOCK = 256, PAGES = 40, SMALL_BUDGET = 4 << 20 };

static struct pages *pages;
static _Atomic int64_t now;
static struct page_store store;
static const struct clip *clip;
static size_t read_count;

static void open_store(void)
{
    pages = pages_create();
    now = 0;
    page_store_init(&store, pages, &now, RATE);
}

static void open_ramp(void)
{
    write_ramp("x.wav", PAGES * PAGE_FRAMES - 5, 2, RATE);
    clip = load_stream("x.wav");
    open_store();
}

static int set_up(void **state)
{
    read_count = 0;
    return streaming_reset(state);
}

static int tear_down(void **state)
{
    page_store_free(&store);
    pages_free(pages);
    return streaming_reset(state);
}

#define STORE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

static void want(uint32_t page)
{
    pages_want(pages, clip, page, now);
}

static const float *find(uint32_t page)
{
    return pages_find(clip, page);
}

/* Ends a block, with a disk that keeps up. */
static void finish_block(void)
{
    pages_publish(pages);
    page_store_update(&store);
    for (struct page *page; (page = page_store_begin_read(&store)); read_count++) {
        page_store_read(page);
        page_store_end_read(&store, page);
    }
    now += BLOCK;
}

static void run_wanting(uint32_t page, double seconds)
{
    for (int64_t end = now + (int64_t)(seconds * RATE); now < end;) {
        want(page);
        finish_block();
    }
}

/* Returns what was logged meanwhile. */
static const char *logged_during(void (*action)(void))
{
    logged_begin();
    action();
    return logged_end();
}

TEST(a_page_is_read_once_and_kept_for_as_long_as_it_is_wanted)
{
    open_ramp();
    assert_null(find(7));
    run_wanting(7, 5);
    assert_true(is_ramp_page(clip, 7, find(7)));
    assert_int_equal(read_count, 1);
    assert_false(page_store_is_empty(&store));

    run_wanting(0, 1);
    assert_non_null(find(7));
    run_wanting(0, 0.5);
    assert_null(find(7));
    assert_true(page_store_is_empty(&store));

    run_wanting(7, 0.01);
    assert_true(is_ramp_page(clip, 7, find(7)));
}

TEST(a_pinned_page_is_always_there_and_never_read)
{
    open_ramp();
    assert_true(is_ramp_page(clip, 0, find(0)));
    run_wanting(0, 0.1);
    run_wanting(7, 3);
    assert_true(is_ramp_page(clip, 0, find(0)));
    assert_int_equal(read_count, 1);
}

static void assert_next_request(uint32_t page)
{
    struct page_request request;
    assert_true(pages_take_request(pages, &request));
    assert_int_equal(request.page, page);
    clip_release(request.clip);
}

TEST(a_queued_request_keeps_its_clip)
{
    open_ramp();
    want(7);
    load_cleanly("events: {}");
    finish_block();
    assert_true(is_ramp_page(clip, 7, find(7)));
}

TEST(requests_wait_in_order_for_a_reader_that_is_held_up)
{
    open_ramp();
    struct page_request request;
    for (uint32_t page = 1; page < PAGES; page++) {
        want(page);
        want(1);
        if (page % 3 == 0)
            pages_publish(pages);
        if (page == 10)
            assert_next_request(1);
    }
    for (uint32_t page = 2; page < PAGES; page++)
        assert_next_request(page);
    assert_false(pages_take_request(pages, &request));
}

TEST(a_withdrawn_page_lasts_until_its_block_is_over)
{
    open_ramp();
    run_wanting(7, 0.01);
    const float *samples = find(7);
    for (int i = 0; i < 5; i++) {
        now += RATE;
        page_store_update(&store);
        if (i == 2)
            pages_publish(pages);
    }
    assert_null(find(7));
    assert_false(page_store_is_empty(&store));
    assert_true(is_ramp_page(clip, 7, samples));
}

static void want_lost_pages(void)
{
    run_wanting(30, 3.5);
    run_wanting(31, 0.5);
}

TEST(a_page_that_cannot_be_read_is_logged_once_and_tried_once_a_second)
{
    open_ramp();
    assert_int_equal(truncate(clip->stream->path, stream_page_offset(clip, 30) + 100), 0);
    const char *log = logged_during(want_lost_pages);
    assert_contains(log, "cannot stream \"x.wav\"");
    assert_string_equal(strchr(log, '\n'), "\n");
    assert_null(find(30));
    assert_int_equal(read_count, 4 + 1);
    run_wanting(29, 0.01);
    assert_true(is_ramp_page(clip, 29, find(29)));
}

/* Wants every page from this one on, and returns how many of those are then missing. */
static size_t want_all_from(uint32_t first, int blocks)
{
    size_t missing = 0;
    for (int block = 0; block <= blocks; block++) {
        for (uint32_t page = first; page < PAGES; page++) {
            want(page);
            missing += block == blocks && !find(page);
        }
        finish_block();
    }
    return missing;
}

static void want_too_much(void)
{
    want_all_from(0, 100);
}

TEST(memory_is_bounded_and_requests_wait_for_room)
{
    open_ramp();
    store.most_bytes = SMALL_BUDGET;
    const char *log = logged_during(want_too_much);
    assert_contains(log, "4 MiB");
    assert_string_equal(strchr(log, '\n'), "\n");
    assert_true(want_all_from(0, 1) > 0);
    assert_int_equal(read_count, SMALL_BUDGET / sizeof(float[2][PAGE_FRAMES]));
    assert_int_equal(want_all_from(PAGES / 2, 2 * RATE / BLOCK), 0);
}

static bool has_every_page(void)
{
    for (uint32_t page = 0; page < PAGES; page++) {
        if (!find(page) || !is_ramp_page(clip, page, find(page)))
            return false;
    }
    return true;
}

static struct streamer *ask_for_every_page(void)
{
    open_ramp();
    for (uint32_t page = 0; page < PAGES; page++)
        want(page);
    pages_publish(pages);
    return streamer_create(pages, &now, RATE);
}

TEST(offline_one_fill_brings_every_page)
{
    struct streamer *streamer = ask_for_every_page();
    streamer_fill(streamer);
    assert_true(has_every_page());
    streamer_free(streamer);
    assert_null(find(7));
}

TEST(live_the_pages_come_though_nobody_calls_the_streamer)
{
    struct streamer *streamer = ask_for_every_page();
    assert_true(streamer_start(streamer));
    assert_eventually(has_every_page());
    streamer_free(streamer);
}

struct race {
    atomic_bool is_over;
    atomic_size_t found;
    size_t wrong;
};

/* Time runs so fast here that pages are forever being taken back, even as they are looked at. */
static void *play_engine(void *context)
{
    struct race *race = context;
    for (uint32_t block = 0; !race->is_over; block++) {
        uint32_t page = 1 + block * 7 % (PAGES - 1), other = 1 + block * 11 % (PAGES - 1);
        const float *early = find(other);
        want(page);
        pages_publish(pages);
        const float *late = find(page);
        race->wrong += early && !is_ramp_page(clip, other, early);
        race->wrong += late && !is_ramp_page(clip, page, late);
        race->found += early != NULL;
        now += RATE / 16;
        pause_seconds(20e-6);
    }
    return NULL;
}

TEST(an_engine_on_another_thread_never_sees_a_wrong_page)
{
    open_ramp();
    struct streamer *streamer = streamer_create(pages, &now, RATE);
    assert_true(streamer_start(streamer));
    streamer_set_playing(streamer, true);
    struct race race = {0};
    pthread_t engine;
    assert_int_equal(pthread_create(&engine, NULL, play_engine, &race), 0);
    double deadline = seconds_now() + PATIENCE;
    while (race.found < 1000 && seconds_now() < deadline) {
        streamer_set_playing(streamer, false); /* Each change wakes the readers. */
        streamer_set_playing(streamer, true);
        pause_seconds(20e-6);
    }
    race.is_over = true;
    pthread_join(engine, NULL);
    streamer_free(streamer);
    assert_true(race.found >= 1000);
    assert_int_equal(race.wrong, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STORE_TEST(a_page_is_read_once_and_kept_for_as_long_as_it_is_wanted),
        STORE_TEST(a_pinned_page_is_always_there_and_never_read),
        STORE_TEST(a_queued_request_keeps_its_clip),
        STORE_TEST(requests_wait_in_order_for_a_reader_that_is_held_up),
        STORE_TEST(a_withdrawn_page_lasts_until_its_block_is_over),
        STORE_TEST(a_page_that_cannot_be_read_is_logged_once_and_tried_once_a_second),
        STORE_TEST(memory_is_bounded_and_requests_wait_for_room),
        STORE_TEST(offline_one_fill_brings_every_page),
        STORE_TEST(live_the_pages_come_though_nobody_calls_the_streamer),
        STORE_TEST(an_engine_on_another_thread_never_sees_a_wrong_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
