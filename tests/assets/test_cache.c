/* The cache of decoded clips: reuse, change, damage, its bound, and disks that refuse it. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "assets/cache_folder.h"
#include "assets/streaming.h"
#include "base/macros.h"
#include "support/process.h"

enum { FRAMES = 5 * PAGE_FRAMES + 99, LOADERS = 4 };

static bool exists(const char *name)
{
    return access(scratch_path(name), F_OK) == 0;
}

static const struct clip *load_ramp(void)
{
    if (!exists("x.wav"))
        write_ramp("x.wav", FRAMES, 2, FIXTURE_RATE);
    return load_stream("x.wav");
}

/* A second name keeps the copy's inode from being used again, so a new copy can be told from it. */
static ino_t hold_copy(const struct clip *clip)
{
    unlink(scratch_path("held"));
    assert_int_equal(link(clip->stream->path, scratch_path("held")), 0);
    return clip->stream->inode;
}

static void set_date(const char *path, time_t seconds)
{
    struct timespec dates[] = {{.tv_sec = seconds}, {.tv_sec = seconds}};
    assert_int_equal(utimensat(AT_FDCWD, path, dates, 0), 0);
}

static void limit_files_to(rlim_t bytes)
{
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = MIN(bytes, limit.rlim_max);
    setrlimit(RLIMIT_FSIZE, &limit);
}

static void assert_kept_in_memory(const struct clip *clip, const char *cause)
{
    assert_int_equal(said_count, 1);
    assert_contains(said, "x.wav: warning: kept in memory");
    assert_contains(said, cause);
    assert_null(clip->stream);
    assert_int_equal(clip->frames, FRAMES);
    assert_true(clip->samples[2 * FRAMES - 1] == ramp_sample(FRAMES - 1, 1));
}

TEST(a_second_load_reuses_the_copy_and_repeats_its_warning)
{
    assert_int_equal(truncate(write_ramp("x.wav", FRAMES, 2, FIXTURE_RATE), 300000), 0);
    ino_t first = hold_copy(load_ramp());
    assert_contains(said, "\"x.wav\" is truncated");
    assert_int_equal(load_ramp()->stream->inode, first);
    assert_contains(said, "\"x.wav\" is truncated");

    assert_int_equal(symlink("x.wav", scratch_path("link.wav")), 0);
    assert_int_equal(load_stream("link.wav")->stream->inode, first);
    assert_streams_ramp(clip_named("link.wav"));
    assert_int_equal(scratch_count("cache/foleyd/*"), 1);
}

TEST(a_changed_source_is_noticed_even_with_its_old_size_and_date)
{
    set_date(write_ramp("x.wav", 2 * FRAMES, 1, FIXTURE_RATE), 1000);
    assert_int_equal(load_ramp()->rate, FIXTURE_RATE);
    pause_seconds(0.02); /* Files are stamped by a coarse clock. */
    set_date(write_ramp("x.wav", 2 * FRAMES, 1, 44100), 1000);
    assert_int_equal(load_ramp()->rate, 44100);
    assert_int_equal(scratch_count("cache/foleyd/*"), 1);
}

TEST(a_damaged_or_short_copy_is_made_again)
{
    const struct clip *clip = load_ramp();
    off_t size = stream_page_offset(clip, clip_page_count(clip));
    const off_t lengths[] = {0, 20, STREAM_HEADER_BYTES, size - 1, size + 1};
    const off_t places[] = {0, 17, 21, 40, STREAM_HEADER_BYTES + 5};
    for (size_t i = 0; i < COUNT_OF(lengths) + COUNT_OF(places); i++) {
        ino_t spoilt = hold_copy(clip);
        if (i < COUNT_OF(lengths))
            assert_int_equal(truncate(clip->stream->path, lengths[i]), 0);
        else
            damage(clip->stream->path, places[i - COUNT_OF(lengths)]);
        clip = load_ramp();
        assert_string_equal(said, "");
        assert_int_not_equal(clip->stream->inode, spoilt);
        assert_streams_ramp(clip);
    }
}

TEST(damage_further_in_is_found_when_it_is_read_and_mended_at_the_next_load)
{
    static float samples[2 * PAGE_FRAMES];
    const struct clip *clip = load_ramp();
    damage(clip->stream->path, stream_page_offset(clip, 3) + 1003);
    assert_int_equal(stream_read(clip, 3, samples), EBADMSG);
    assert_int_equal(stream_read(clip, 4, samples), 0);
    assert_streams_ramp(load_ramp());
}

TEST(a_stream_outlives_its_source_and_its_cache)
{
    const struct clip *clip = load_ramp();
    scratch_clear();
    assert_streams_ramp(clip);
}

static void ignore_line(void *context, bool is_mistake, const char *line)
{
    (void)context, (void)is_mistake, (void)line;
}

/* The process exits with 0 if it streams the ramp. It is killed at this size of file. */
static pid_t load_elsewhere(rlim_t fatal_bytes)
{
    static float samples[2 * PAGE_FRAMES];
    pid_t child = fork();
    if (child != 0)
        return child;
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    signal(SIGXFSZ, SIG_DFL);
    limit_files_to(fatal_bytes);
    model = load_project(scratch_path("foley.yaml"), &(struct load_options){.report = ignore_line});
    const struct clip *clip = model ? model_definition(model, NAMES_CLIP, 0) : NULL;
    _exit(!clip || !clip->stream || stream_read(clip, 5, samples) ||
          !is_ramp_page(clip, 5, samples));
}

static void write_project(void)
{
    write_ramp("x.wav", FRAMES, 2, FIXTURE_RATE);
    scratch_text("foley.yaml", "events: {e: {clip: x.wav, stream: true}}");
}

TEST(what_a_killed_writer_left_is_cleared_away_but_a_live_one_is_left_alone)
{
    write_project();
    int status = 0;
    waitpid(load_elsewhere(300000), &status, 0);
    assert_true(WIFSIGNALED(status));
    assert_int_equal(scratch_count("cache/foleyd/*.part"), 1);
    assert_int_equal(scratch_count("cache/foleyd/*.pages"), 0);

    struct cache cache;
    char live[PATH_MAX];
    cache_locate(&cache);
    int writer = cache_open_temporary(&cache, live);
    assert_int_equal(write(writer, "so far", 6), 6);
    assert_streams_ramp(load_ramp());
    assert_int_equal(scratch_count("cache/foleyd/*.part"), 1);
    assert_int_equal(access(live, F_OK), 0);
    close(writer);
}

TEST(several_processes_may_fill_the_cache_at_once)
{
    write_project();
    pid_t children[LOADERS];
    for (int i = 0; i < LOADERS; i++)
        children[i] = load_elsewhere(RLIM_INFINITY);
    for (int i = 0; i < LOADERS; i++) {
        int status = -1;
        waitpid(children[i], &status, 0);
        assert_int_equal(status, 0);
    }
    assert_int_equal(scratch_count("cache/foleyd/*"), 1);
    assert_streams_ramp(load_ramp());
}

/* The file is one hole, so it takes no room. */
static void add_large_file(const char *name, uint64_t bytes, time_t date)
{
    assert_int_equal(truncate(scratch_text(name, ""), (off_t)bytes), 0);
    set_date(scratch_path(name), date);
}

TEST(past_the_bound_the_least_recently_used_go)
{
    add_large_file("cache/foleyd/a.pages", CACHE_MAX_BYTES / 3, 3000);
    add_large_file("cache/foleyd/b.pages", CACHE_MAX_BYTES / 3, 1000);
    add_large_file("cache/foleyd/c.pages", CACHE_MAX_BYTES / 3, 2000);
    add_large_file("cache/foleyd/notes.txt", 10, 1);
    const struct clip *clip = load_ramp();
    assert_false(exists("cache/foleyd/b.pages"));
    assert_int_equal(scratch_count("cache/foleyd/*"), 4);

    /* Use renews a copy's date, and one that is in use stays even if it is the oldest. */
    set_date(clip->stream->path, 1);
    add_large_file("cache/foleyd/d.pages", CACHE_MAX_BYTES, time(NULL) + 1000);
    struct stat status;
    assert_int_equal(stat(load_ramp()->stream->path, &status), 0);
    assert_true(status.st_mtime > 3000);
    assert_int_equal(scratch_count("cache/foleyd/*.pages"), 1);
}

TEST(without_xdg_cache_home_the_cache_is_below_home)
{
    setenv("HOME", scratch_path("home"), 1);
    setenv("XDG_CACHE_HOME", "relative", 1);
    assert_streams_ramp(load_ramp());
    assert_int_equal(scratch_count("home/.cache/foleyd/*.pages"), 1);

    unsetenv("HOME");
    unsetenv("XDG_CACHE_HOME");
    assert_kept_in_memory(load_ramp(), "neither XDG_CACHE_HOME nor HOME");
}

TEST(a_cache_that_cannot_be_made_is_one_warning)
{
    scratch_text("cache", "a file where the folder should be");
    write_ramp("x.wav", FRAMES, 2, FIXTURE_RATE);
    load_text("events: {x: {clip: x.wav, stream: true}, a: {clip: a.wav, stream: true}}");
    assert_kept_in_memory(clip_named("x.wav"), "with 1 more");
    assert_contains(said, "the cache in cache/foleyd cannot be written: Not a directory");
    assert_non_null(clip_named("a.wav")->samples);
}

TEST(a_full_disk_is_a_warning_and_leaves_nothing_behind)
{
    write_project();
    signal(SIGXFSZ, SIG_IGN);
    limit_files_to(300000);
    load_path("foley.yaml");
    limit_files_to(RLIM_INFINITY);
    assert_kept_in_memory(clip_named("x.wav"), strerror(EFBIG));
    assert_int_equal(scratch_count("cache/foleyd/*"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STREAM_TEST(a_second_load_reuses_the_copy_and_repeats_its_warning),
        STREAM_TEST(a_changed_source_is_noticed_even_with_its_old_size_and_date),
        STREAM_TEST(a_damaged_or_short_copy_is_made_again),
        STREAM_TEST(damage_further_in_is_found_when_it_is_read_and_mended_at_the_next_load),
        STREAM_TEST(a_stream_outlives_its_source_and_its_cache),
        STREAM_TEST(what_a_killed_writer_left_is_cleared_away_but_a_live_one_is_left_alone),
        STREAM_TEST(several_processes_may_fill_the_cache_at_once),
        STREAM_TEST(past_the_bound_the_least_recently_used_go),
        STREAM_TEST(without_xdg_cache_home_the_cache_is_below_home),
        STREAM_TEST(a_cache_that_cannot_be_made_is_one_warning),
        STREAM_TEST(a_full_disk_is_a_warning_and_leaves_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
