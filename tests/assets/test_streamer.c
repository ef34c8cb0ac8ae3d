/* Pages on their way to the engine and back. The tests themselves play the engine's part. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "assets/streamer.h"
#include "base/macros.h"
#include "os/folder.h"
#include "support/logged.h"
#include "support/process.h"
#include "support/scratch.h"
#include "support/test.h"
#include "support/text_buffer.h"

enum { RATE = 48000, BLOCK = 256, PAGES = 40, MOST_CLIPS = 300 };
enum { PAGE_BYTES = 2 * PAGE_FRAMES * sizeof(float) };

/* Each clip has a group of its own, which may have been added with one value of `preload`. */
static struct entry {
    struct clip *clip;
    struct clip_use use;
    struct clip_group group;
    enum preload added;
} entries[MOST_CLIPS];
static size_t entry_count;

static struct pages pages;
static _Atomic int64_t now;
static struct streamer *streamer;

static int set_up(void **state)
{
    (void)state;
    pages = (struct pages){0};
    now = 0;
    streamer = streamer_create(&pages, (struct store_clock){&now, RATE, BLOCK});
    return 0;
}

static void remove_entry(struct entry *entry)
{
    if (entry->added)
        streamer_remove(streamer, &entry->group, entry->added);
    entry->added = PRELOAD_INHERIT;
}

static int tear_down(void **state)
{
    (void)state;
    for (size_t i = 0; i < entry_count; i++)
        remove_entry(&entries[i]);
    streamer_free(streamer);
    while (entry_count > 0)
        clip_release(entries[--entry_count].clip);
    return 0;
}

#define STREAMER_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

static float ramp_sample(uint32_t frame, uint32_t channel)
{
    return (float)(2 * frame + channel + 1) / (1 << 24);
}

/* Writes a stereo file in which no two samples are alike. */
static const char *write_ramp(const char *name, uint32_t frames)
{
    static float samples[2 * PAGES * PAGE_FRAMES];
    for (uint32_t i = 0; i < 2 * frames; i++)
        samples[i] = ramp_sample(i / 2, i % 2);
    return scratch_audio(name, samples, frames, 2, RATE, 0);
}

static bool is_ramp(const struct page *page, const float *samples)
{
    const struct clip *clip = page->clip;
    for (uint32_t i = 0; samples && i < 2 * clip->page_frames; i++) {
        uint32_t frame = (uint32_t)(page - clip->pages) * clip->page_frames + i % clip->page_frames;
        if (samples[i] != (frame < clip->frames ? ramp_sample(frame, i / clip->page_frames) : 0))
            return false;
    }
    return samples != NULL;
}

static bool has_ramp(const struct page *page)
{
    return is_ramp(page, pages_find(page));
}

static struct clip *add_clip(uint32_t frames, bool is_streamed, enum preload preload)
{
    const char *name = textf("%zu.wav", entry_count);
    struct audio_problems problems = {0};
    struct clip_file file = {write_ramp(name, frames), .problems = &problems};
    clip_files_probe((struct clip_file *[]){&file}, 1, (struct probe_options){0});
    struct entry *entry = &entries[entry_count++];
    entry->clip = clip_create(0, name, file.path, &file.info, is_streamed);
    entry->clip->stamp = file.stamp;
    entry->use = (struct clip_use){.clip = entry->clip};
    entry->group = (struct clip_group){&entry->use, .count = 1};
    entry->added = preload;
    streamer_add(streamer, &entry->group, preload);
    return entry->clip;
}

static struct clip *add_stream(void)
{
    struct clip *clip = add_clip(PAGES * PAGE_FRAMES - 5, true, PRELOAD_AUTO);
    streamer_commit(streamer, SIZE_MAX);
    streamer_fill(streamer);
    return clip;
}

/* Ends a block, with a disk that keeps up. */
static void finish_block(void)
{
    pages_publish(&pages);
    streamer_fill(streamer);
    now += BLOCK;
}

/* The page may be NULL. */
static void run_wanting(struct page *page, double seconds)
{
    for (int64_t end = now + (int64_t)(seconds * RATE); now < end;) {
        if (page)
            pages_want(&pages, page, now);
        finish_block();
    }
}

/* Has a 1 for each clip whose first page is in memory. */
static const char *in_memory(void)
{
    static char digits[MOST_CLIPS + 1];
    for (size_t i = 0; i < entry_count; i++)
        digits[i] = pages_find(entries[i].clip->pages) ? '1' : '0';
    digits[entry_count] = '\0';
    return digits;
}

/* Streams */

TEST(a_page_is_kept_for_as_long_as_it_is_wanted_and_a_start_for_good)
{
    struct clip *clip = add_stream();
    assert_null(pages_find(&clip->pages[7]));
    run_wanting(&clip->pages[7], 0.01);
    const float *samples = pages_find(&clip->pages[7]);
    run_wanting(&clip->pages[7], 5);
    assert_ptr_equal(pages_find(&clip->pages[7]), samples);

    run_wanting(NULL, PAGES_KEEP_SECONDS);
    assert_true(has_ramp(&clip->pages[7]));
    run_wanting(NULL, 0.3);
    assert_null(pages_find(&clip->pages[7]));
    assert_true(has_ramp(&clip->pages[0]));
    assert_int_equal(streamer_bytes(streamer), PAGE_BYTES);

    run_wanting(&clip->pages[PAGES - 1], 0.01);
    assert_true(has_ramp(&clip->pages[PAGES - 1]));
}

TEST(a_queued_request_keeps_its_clip)
{
    struct page *page = &add_stream()->pages[7];
    pages_want(&pages, page, now);
    remove_entry(&entries[0]);
    clip_release(entries[--entry_count].clip);
    finish_block();
    assert_true(has_ramp(page));
}

static void assert_next_request(struct page *page)
{
    assert_ptr_equal(pages_take_request(&pages), page);
    clip_release(page->clip);
}

TEST(requests_wait_in_order_for_a_reader_that_is_held_up)
{
    struct clip *clip = add_stream();
    for (uint32_t page = 1; page < PAGES; page++) {
        pages_want(&pages, &clip->pages[page], now);
        pages_want(&pages, &clip->pages[1], now);
        if (page % 3 == 0)
            pages_publish(&pages);
        if (page == 10)
            assert_next_request(&clip->pages[1]);
    }
    for (uint32_t page = 2; page < PAGES; page++)
        assert_next_request(&clip->pages[page]);
    assert_null(pages_take_request(&pages));
}

TEST(a_withdrawn_page_lasts_until_its_block_is_over)
{
    struct page *page = &add_stream()->pages[7];
    run_wanting(page, 0.01);
    const float *samples = pages_find(page);
    for (int i = 0; i < 5; i++) {
        now += RATE;
        streamer_fill(streamer);
        if (i == 2)
            pages_publish(&pages);
    }
    assert_null(pages_find(page));
    assert_true(is_ramp(page, samples));
}

static size_t count_open_files(void)
{
    size_t count = 0;
    struct folder *folder = folder_open("/proc/self/fd");
    while (folder_next(folder, NULL))
        count++;
    folder_close(folder);
    return count;
}

TEST(only_playing_streams_keep_their_files_and_those_outlive_their_names)
{
    size_t before = count_open_files();
    struct clip *playing = add_stream();
    pages_count_player(&pages, playing, 1, now);
    while (entry_count < MOST_CLIPS)
        add_clip(100, true, PRELOAD_AUTO);
    streamer_commit(streamer, SIZE_MAX);
    assert_int_equal(unlink(playing->path), 0);
    run_wanting(NULL, 2);
    assert_null(strchr(in_memory(), '0'));
    assert_in_range(count_open_files(), before + 1, before + 40);
    run_wanting(&playing->pages[30], 0.01);
    assert_true(has_ramp(&playing->pages[30]));

    pages_count_player(&pages, playing, -1, now);
    for (size_t i = 0; i < entry_count; i++)
        remove_entry(&entries[i]);
    run_wanting(NULL, 1);
    assert_int_equal(count_open_files(), before);
    assert_int_equal(streamer_bytes(streamer), 0);
}

/* Files that fail */

TEST(a_file_that_fails_is_logged_once_and_read_when_it_is_back)
{
    struct clip *clip = add_clip(1000, false, PRELOAD_FALSE);
    assert_int_equal(rename(clip->path, scratch_path("away")), 0);
    logged_begin();
    run_wanting(clip->pages, 3.5);
    const char *log = logged_end();
    assert_contains(log, "cannot read \"0.wav\": No such file");
    assert_string_equal(strchr(log, '\n'), "\n");
    assert_true(clip->pages->has_failed);

    assert_int_equal(rename(scratch_path("away"), clip->path), 0);
    run_wanting(clip->pages, 1.2);
    assert_true(has_ramp(clip->pages) && !clip->pages->has_failed);
}

TEST(a_file_that_was_saved_again_is_read_only_if_it_is_as_long)
{
    struct clip *same = add_clip(1000, false, PRELOAD_FALSE);
    struct clip *longer = add_clip(1000, false, PRELOAD_FALSE);
    write_ramp("0.wav", 1000);
    write_ramp("1.wav", 1001);
    logged_begin();
    run_wanting(same->pages, 0.01);
    run_wanting(longer->pages, 0.01);
    assert_contains(logged_end(), "\"1.wav\": it has changed");
    assert_true(has_ramp(same->pages) && longer->pages->has_failed);
}

/* The budget. Each size is in pages of a stream. */

static void add_clips(const char *sizes, enum preload preload)
{
    for (; *sizes; sizes++)
        add_clip((uint32_t)(*sizes - '0') * PAGE_FRAMES, false, preload);
}

static void commit(size_t size)
{
    streamer_commit(streamer, size * PAGE_BYTES);
}

TEST(what_fits_is_due_but_for_what_is_left_to_its_first_use)
{
    add_clips("343", PRELOAD_AUTO);
    add_clips("9", PRELOAD_FALSE);
    commit(10);
    assert_false(streamer_has_loaded(streamer, &entries[0].group));
    assert_true(streamer_has_loaded(streamer, &entries[3].group));
    streamer_read_due(streamer, NULL, NULL);
    assert_string_equal(in_memory(), "1110");
    assert_true(has_ramp(entries[1].clip->pages));
}

TEST(what_a_client_preloads_holds_up_neither_a_play_nor_a_load)
{
    add_clips("1111", PRELOAD_FALSE);
    commit(10);
    for (size_t i = 0; i < entry_count; i++)
        streamer_request(streamer, &entries[i].group);
    now += RATE / 4;
    pages_want(&pages, entries[2].clip->pages, now);
    add_clips("1", PRELOAD_AUTO);
    commit(10);
    streamer_await(streamer, &entries[4].group);
    assert_string_equal(in_memory(), "00101");
    finish_block();
    assert_string_equal(in_memory(), "11111");
}

TEST(of_more_the_shortest_are_read_in_the_background_up_to_half_of_the_budget)
{
    add_clips("9142793", PRELOAD_AUTO);
    add_clips("5", PRELOAD_TRUE);
    commit(24);
    streamer_read_due(streamer, NULL, NULL);
    assert_string_equal(in_memory(), "00000001");
    run_wanting(NULL, 1);
    assert_string_equal(in_memory(), "01010011");
}

TEST(the_clips_that_were_used_longest_ago_are_dropped)
{
    add_clips("222222", PRELOAD_FALSE);
    commit(6);
    for (const char *turn = "01203045"; *turn; turn++)
        run_wanting(entries[*turn - '0'].clip->pages, 0.6);
    assert_string_equal(in_memory(), "100011");
    assert_int_equal(streamer_bytes(streamer), 6 * PAGE_BYTES);
}

TEST(what_plays_or_is_preloaded_stays_and_a_budget_too_small_for_it_is_one_warning)
{
    add_clips("2", PRELOAD_TRUE);
    add_clips("2222", PRELOAD_FALSE);
    commit(5);
    logged_begin();
    pages_count_player(&pages, entries[1].clip, 1, now);
    run_wanting(entries[2].clip->pages, 0.1);
    run_wanting(NULL, 1);
    assert_string_equal(logged_end(), "");
    assert_string_equal(in_memory(), "11000");

    logged_begin();
    for (size_t i = 2; i < 5; i++) {
        pages_count_player(&pages, entries[i].clip, 1, now);
        run_wanting(NULL, 1);
    }
    const char *log = logged_end();
    assert_contains(log, "settings.memory");
    assert_string_equal(strchr(log, '\n'), "\n");
    assert_string_equal(in_memory(), "11111");

    for (size_t i = 1; i < 5; i++) {
        pages_count_player(&pages, entries[i].clip, -1, now);
        run_wanting(NULL, 0.1);
    }
    run_wanting(NULL, 1);
    assert_string_equal(in_memory(), "10001");
}

/* Threads */

TEST(the_pages_come_though_nobody_calls_the_streamer)
{
    struct clip *clip = add_stream();
    assert_true(streamer_start(streamer));
    for (uint32_t page = 0; page < PAGES; page++)
        pages_want(&pages, &clip->pages[page], now);
    pages_publish(&pages);
    for (uint32_t page = 0; page < PAGES; page++)
        assert_eventually(has_ramp(&clip->pages[page]));
}

struct race {
    atomic_bool is_over;
    atomic_size_t found;
    size_t wrong;
};

static struct page *page_in_turn(uint32_t turn)
{
    uint32_t at = turn % (PAGES + (uint32_t)entry_count - 1);
    return at < PAGES ? &entries[0].clip->pages[at] : entries[at - PAGES + 1].clip->pages;
}

/* Time runs so fast here that pages are forever being taken back, even as they are looked at. */
static void *play_engine(void *context)
{
    struct race *race = context;
    for (uint32_t block = 0; !race->is_over; block++) {
        struct page *page = page_in_turn(block / 4 * 7), *other = page_in_turn(block * 11);
        const float *early = pages_find(other);
        pages_want(&pages, page, now);
        bool is_ready = pages_is_ready(&pages, page, now);
        pages_publish(&pages);
        race->wrong += early && !is_ramp(other, early);
        race->wrong += is_ready && !has_ramp(page);
        race->found += is_ready;
        now += RATE / 16;
        pause_seconds(20e-6);
    }
    return NULL;
}

TEST(an_engine_on_another_thread_never_sees_a_wrong_page_or_loses_a_ready_one)
{
    add_stream();
    add_clips("11111111111111111111", PRELOAD_AUTO);
    commit(8);
    assert_true(streamer_start(streamer));
    struct race race = {0};
    pthread_t engine;
    assert_int_equal(pthread_create(&engine, NULL, play_engine, &race), 0);
    double deadline = seconds_now() + PATIENCE;
    while (race.found < 1000 && seconds_now() < deadline) {
        streamer_set_playing(streamer, false);
        streamer_set_playing(streamer, true); /* This wakes the readers. */
        pause_seconds(20e-6);
    }
    race.is_over = true;
    pthread_join(engine, NULL);
    assert_true(race.found >= 1000);
    assert_int_equal(race.wrong, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STREAMER_TEST(a_page_is_kept_for_as_long_as_it_is_wanted_and_a_start_for_good),
        STREAMER_TEST(a_queued_request_keeps_its_clip),
        STREAMER_TEST(requests_wait_in_order_for_a_reader_that_is_held_up),
        STREAMER_TEST(a_withdrawn_page_lasts_until_its_block_is_over),
        STREAMER_TEST(only_playing_streams_keep_their_files_and_those_outlive_their_names),
        STREAMER_TEST(a_file_that_fails_is_logged_once_and_read_when_it_is_back),
        STREAMER_TEST(a_file_that_was_saved_again_is_read_only_if_it_is_as_long),
        STREAMER_TEST(what_fits_is_due_but_for_what_is_left_to_its_first_use),
        STREAMER_TEST(what_a_client_preloads_holds_up_neither_a_play_nor_a_load),
        STREAMER_TEST(of_more_the_shortest_are_read_in_the_background_up_to_half_of_the_budget),
        STREAMER_TEST(the_clips_that_were_used_longest_ago_are_dropped),
        STREAMER_TEST(
            what_plays_or_is_preloaded_stays_and_a_budget_too_small_for_it_is_one_warning),
        STREAMER_TEST(the_pages_come_though_nobody_calls_the_streamer),
        STREAMER_TEST(an_engine_on_another_thread_never_sees_a_wrong_page_or_loses_a_ready_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
