/* Pages on their way to the engine and back. The tests themselves play the engine's part. */
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "control/control.h"
#include "control/refill.h"
#include "load/streaming.h"
#include "server/workers.h"
#include "support/process.h"

enum { RATE = 48000, BLOCK = 256, PAGES = 40 };

static struct link *wires;
static struct control *control;
static const struct clip *clip;
static uv_loop_t loop;
static size_t job_count;

static void run_on_worker(void *context, struct job *job)
{
    job_count++;
    workers_run(context, job);
}

static void leave_be(struct edition *edition)
{
    (void)edition;
}

static void open_control(bool is_live)
{
    static struct edition edition;
    edition = (struct edition){model, .free = leave_be};
    wires = link_create(&model->settings, RATE, BLOCK, 2);
    assert_true(pages_prepare(model));
    struct control_hooks hooks = {&loop, .run_job = is_live ? run_on_worker : NULL};
    control = control_create(&edition, wires, "profiles", &hooks);
    assert_non_null(control);
}

static void open_ramp(bool is_live)
{
    write_ramp("x.wav", PAGES * PAGE_FRAMES - 5, 2, RATE);
    clip = load_stream("x.wav");
    open_control(is_live);
}

static int set_up(void **state)
{
    job_count = 0;
    return streaming_reset(state) || uv_loop_init(&loop);
}

static int tear_down(void **state)
{
    uv_run(&loop, UV_RUN_DEFAULT);
    control_free(control);
    link_free(wires);
    return uv_loop_close(&loop) || streaming_reset(state);
}

#define REFILL_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

static void want(uint32_t page)
{
    pages_want(wires->pages, clip, page, wires->frame);
}

static const float *find(uint32_t page)
{
    return pages_find(clip, page);
}

/* Ends a block, with a disk that keeps up. */
static void finish_block(void)
{
    pages_publish(wires->pages);
    control_refill(control);
    uv_run(&loop, UV_RUN_DEFAULT);
    wires->frame += BLOCK;
}

static void run_wanting(uint32_t page, double seconds)
{
    for (int64_t end = wires->frame + (int64_t)(seconds * RATE); wires->frame < end;) {
        want(page);
        finish_block();
    }
}

/* Returns what was logged meanwhile. */
static const char *logged_during(void (*action)(void))
{
    int saved = dup(STDERR_FILENO), file = open(scratch_text("log", ""), O_WRONLY);
    dup2(file, STDERR_FILENO);
    action();
    dup2(saved, STDERR_FILENO);
    close(saved);
    close(file);
    return process_output(scratch_path("log"));
}

TEST(a_page_is_read_once_and_kept_for_as_long_as_it_is_wanted)
{
    open_ramp(true);
    assert_null(find(7));
    run_wanting(7, 5);
    assert_true(is_ramp_page(clip, 7, find(7)));
    assert_int_equal(job_count, 1);
    assert_true(control_poll(control) <= 4);

    run_wanting(0, 1);
    assert_non_null(find(7));
    run_wanting(0, 0.5);
    assert_null(find(7));
    assert_true(control_poll(control) > 4);

    run_wanting(7, 0.01);
    assert_true(is_ramp_page(clip, 7, find(7)));
}

TEST(a_pinned_page_is_always_there_and_never_read)
{
    open_ramp(true);
    assert_true(is_ramp_page(clip, 0, find(0)));
    run_wanting(0, 0.1);
    run_wanting(7, 3);
    assert_true(is_ramp_page(clip, 0, find(0)));
    assert_int_equal(job_count, 1);
}

TEST(requests_wait_in_order_for_a_control_side_that_is_held_up)
{
    open_ramp(true);
    struct page_request request;
    for (uint32_t page = 1; page < PAGES; page++) {
        want(page);
        want(1);
        if (page % 3 == 0)
            pages_publish(wires->pages);
        if (page == 10)
            assert_true(pages_take_request(wires->pages, &request) && request.page == 1);
    }
    for (uint32_t page = 2; page < PAGES; page++)
        assert_true(pages_take_request(wires->pages, &request) && request.page == page);
    assert_false(pages_take_request(wires->pages, &request));
}

TEST(a_withdrawn_page_lasts_until_its_block_is_over)
{
    open_ramp(true);
    run_wanting(7, 0.01);
    const float *samples = find(7);
    for (int i = 0; i < 5; i++) {
        wires->frame += RATE;
        control_refill(control);
        if (i == 2)
            pages_publish(wires->pages);
    }
    assert_null(find(7));
    assert_true(control_poll(control) <= 4); /* so it still has a page to look after */
    assert_true(is_ramp_page(clip, 7, samples));
}

static void want_lost_pages(void)
{
    run_wanting(30, 3.5);
    run_wanting(31, 0.5);
}

TEST(a_page_that_cannot_be_read_is_logged_once_and_tried_once_a_second)
{
    open_ramp(true);
    assert_int_equal(truncate(clip->stream->path, stream_page_offset(clip, 30) + 100), 0);
    const char *log = logged_during(want_lost_pages);
    assert_contains(log, "cannot stream \"x.wav\"");
    assert_string_equal(strchr(log, '\n'), "\n");
    assert_null(find(30));
    assert_int_equal(job_count, 4 + 1);
    run_wanting(29, 0.01);
    assert_true(is_ramp_page(clip, 29, find(29)));
}

/* Links to one file are clips of their own, so a small cache gives many pages. */
static void open_more_than_fits(bool is_live)
{
    write_ramp("x.wav", PAGES * PAGE_FRAMES, 3, 8000);
    for (size_t i = 0; i <= REFILL_MAX_BYTES / ((PAGES - 1) * sizeof(float[3][PAGE_FRAMES])); i++) {
        add("f/%zu.wav", i);
        assert_int_equal(symlink("../x.wav", scratch_path(built())), 0);
    }
    assert_true(load_path("f"));
    open_control(is_live);
}

/* Wants every page of the clips from this id on, and returns how many of those are missing. */
static size_t want_all_from(uint32_t first_id, int blocks)
{
    size_t missing = 0;
    for (int block = 0; block <= blocks; block++) {
        for (uint32_t id = first_id; (clip = model_definition(model, NAMES_CLIP, id)); id++) {
            for (uint32_t page = 0; page < PAGES; page++) {
                want(page);
                missing += block == blocks && !find(page);
            }
        }
        finish_block();
    }
    return missing;
}

TEST(offline_one_refill_brings_every_page)
{
    open_more_than_fits(false);
    assert_int_equal(want_all_from(0, 1), 0);
}

static void want_too_much(void)
{
    want_all_from(0, 100);
}

TEST(live_memory_is_bounded_and_requests_wait_for_room)
{
    open_more_than_fits(true);
    const char *log = logged_during(want_too_much);
    assert_contains(log, "256 MiB");
    assert_string_equal(strchr(log, '\n'), "\n");
    assert_true(want_all_from(0, 1) > 0);
    assert_int_equal(job_count, REFILL_MAX_BYTES / sizeof(float[3][PAGE_FRAMES]));
    assert_int_equal(want_all_from(2, 2 * RATE / BLOCK), 0);
}

TEST(the_loop_does_not_end_while_reads_are_under_way)
{
    open_ramp(true);
    for (uint32_t page = 1; page < PAGES; page++)
        want(page);
    pages_publish(wires->pages);
    control_refill(control);
    assert_int_equal(job_count, PAGES - 1);
    assert_null(find(1));
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_true(is_ramp_page(clip, PAGES - 1, find(PAGES - 1)));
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
        pages_publish(wires->pages);
        const float *late = find(page);
        race->wrong += early && !is_ramp_page(clip, other, early);
        race->wrong += late && !is_ramp_page(clip, page, late);
        race->found += early != NULL;
        wires->frame += RATE / 16;
        pause_seconds(20e-6);
    }
    return NULL;
}

TEST(an_engine_on_another_thread_never_sees_a_wrong_page)
{
    open_ramp(true);
    struct race race = {0};
    pthread_t engine;
    assert_int_equal(pthread_create(&engine, NULL, play_engine, &race), 0);
    double deadline = seconds_now() + PATIENCE;
    while ((race.found < 500 || job_count < 1000) && seconds_now() < deadline) {
        control_refill(control);
        uv_run(&loop, UV_RUN_NOWAIT);
        pause_seconds(20e-6);
    }
    race.is_over = true;
    pthread_join(engine, NULL);
    assert_true(race.found >= 500 && job_count >= 1000);
    assert_int_equal(race.wrong, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        REFILL_TEST(a_page_is_read_once_and_kept_for_as_long_as_it_is_wanted),
        REFILL_TEST(a_pinned_page_is_always_there_and_never_read),
        REFILL_TEST(requests_wait_in_order_for_a_control_side_that_is_held_up),
        REFILL_TEST(a_withdrawn_page_lasts_until_its_block_is_over),
        REFILL_TEST(a_page_that_cannot_be_read_is_logged_once_and_tried_once_a_second),
        REFILL_TEST(offline_one_refill_brings_every_page),
        REFILL_TEST(live_memory_is_bounded_and_requests_wait_for_room),
        REFILL_TEST(the_loop_does_not_end_while_reads_are_under_way),
        REFILL_TEST(an_engine_on_another_thread_never_sees_a_wrong_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
