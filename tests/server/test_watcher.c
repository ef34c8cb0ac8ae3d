/* Tests the watcher, following real loads of a project in the scratch folder. */
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "load/fixture.h"
#include "server/watch/watcher.h"
#include "support/logged.h"

enum { GIVE_UP_MS = 20000 };

static uv_loop_t loop;
static struct watcher *watcher;
static int change_count;

static void count_change(void *context)
{
    (void)context;
    change_count++;
}

static int set_up(void **state)
{
    uv_loop_init(&loop);
    watcher = watcher_create(&loop, count_change, NULL);
    change_count = 0;
    return fixture_reset(state);
}

static int tear_down(void **state)
{
    watcher_close(watcher);
    uv_run(&loop, UV_RUN_DEFAULT);
    return uv_loop_close(&loop) || fixture_reset(state);
}

#define WATCHER_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

static void note_timer(uv_handle_t *handle, void *found)
{
    *(bool *)found |= handle->type == UV_TIMER && uv_is_active(handle);
}

static bool is_busy(void)
{
    bool found = loop.active_reqs.count > 0;
    uv_walk(&loop, note_timer, &found);
    return found;
}

/* Runs the loop until the watcher neither waits for quiet nor scans. An event is queued by the time
 * that its cause returns, so none is still to come. Returns how many changes were reported. */
static int settle(void)
{
    uv_update_time(&loop);
    uint64_t end = uv_now(&loop) + GIVE_UP_MS;
    do {
        usleep(1000);
        uv_run(&loop, UV_RUN_NOWAIT);
        assert_true(uv_now(&loop) < end);
    } while (is_busy());
    int count = change_count;
    change_count = 0;
    return count;
}

static void follow(void)
{
    watcher_follow(watcher, &dependencies);
    assert_int_equal(settle(), 0);
}

/* Returns whether the project then loads. */
static bool expect_change(void)
{
    assert_int_equal(settle(), 1);
    bool loaded = load_again(LOAD_FROM_DISK, NULL);
    follow();
    return loaded;
}

static void move(const char *from, const char *to)
{
    assert_int_equal(rename(scratch_path(from), scratch_path(to)), 0);
}

static void link_to(const char *target, const char *name)
{
    assert_int_equal(symlink(target, scratch_path(".link")), 0);
    move(".link", name);
}

TEST(each_kind_of_save_is_one_change)
{
    scratch_text("parts/more.yaml", "");
    load_cleanly("include: parts/more.yaml\nevents: {a: a.wav}");
    follow();
    for (int i = 0; i < 2; i++) {
        scratch_text("parts/new", "events: {b: ../a.wav}");
        move("parts/new", "parts/more.yaml");
        assert_true(expect_change());
    }
    scratch_text("foley.yaml", "events: {");
    scratch_text("foley.yaml", "events: {c: a.wav}");
    write_sound("a.wav");
    assert_true(expect_change());
    scratch_text("parts/more.yaml", "no longer included");
    assert_int_equal(settle(), 0);
}

TEST(what_a_failed_load_missed_is_watched)
{
    assert_false(load_text("events: {a: deep/down/a.wav}"));
    follow();
    scratch_text("deep/notes.txt", "");
    assert_int_equal(settle(), 0);
    write_sound("deep/down/a.wav");
    assert_true(expect_change());
}

TEST(a_glob_notices_only_what_it_would_match)
{
    write_sound("s/wood/1.wav");
    load_cleanly("events: {step: {random: ['s/*/*.wav']}}");
    follow();
    write_sound("s/wood/1.flac");
    write_sound("s/loose.wav");
    write_sound("a.wav");
    assert_int_equal(settle(), 0);
    write_sound("s/stone/1.wav");
    assert_true(expect_change());
    write_sound("s/stone/2.wav");
    assert_true(expect_change());
    assert_int_equal(root_of("step")->child_count, 3);
}

TEST(a_family_notices_new_lines_languages_and_texts)
{
    write_sound("vo/en/halt.wav");
    write_sound("vo/en/well, then.wav");
    scratch_text("text/en.yaml", "halt: Stop!");
    assert_true(load_text("selectors: {language: {labels: [en, de]}}\n"
                          "subtitles: text/<language>.yaml\n"
                          "events: {'*': vo/<language>/*.wav}"));
    follow();
    write_sound("vo/en/halt.flac");
    write_sound("vo/fr/halt.wav");
    assert_int_equal(settle(), 0);
    write_sound("vo/en/inn/keeper/hello.wav");
    assert_true(expect_change());
    write_sound("vo/de/prost.wav");
    assert_true(expect_change());
    assert_int_equal(model_count(model, NAMES_EVENT), 3);
    scratch_text("text/de.yaml", "halt: Halt!");
    assert_true(expect_change());
    scratch_text("text/en.yaml", "halt: Stop there!");
    assert_true(expect_change());
    assert_int_equal(remove(scratch_path("vo/de/prost.wav")), 0);
    assert_true(expect_change());
    assert_int_equal(model_count(model, NAMES_EVENT), 2);
}

TEST(a_replaced_folder_is_still_watched)
{
    write_sound("f/s/a.wav");
    write_sound("other/b.wav");
    assert_true(load_path("f"));
    follow();
    move("f/s", "old");
    move("other", "f/s");
    assert_true(expect_change());
    write_sound("f/s/c.wav");
    assert_true(expect_change());
    scratch_text("f/foley.yaml", "{}");
    assert_true(expect_change());
    assert_int_equal(model_count(model, NAMES_EVENT), 0);
}

TEST(links_are_followed_and_watched)
{
    write_sound("library/1.wav");
    write_sound("library/2.wav");
    link_to("library/1.wav", "middle.wav");
    link_to("../middle.wav", "p/a.wav");
    scratch_text("p/foley.yaml", "events: {a: a.wav}");
    assert_true(load_path("p/foley.yaml"));
    follow();
    write_sound("library/1.wav");
    assert_true(expect_change());
    link_to("library/2.wav", "middle.wav");
    assert_true(expect_change());
    link_to("p/a.wav", "middle.wav");
    assert_false(expect_change());
}

TEST(a_save_during_a_load_or_before_a_definition_is_not_lost)
{
    write_sound("f/a.wav");
    assert_true(load_path("f"));
    write_sound("f/b.wav");
    watcher_follow(watcher, &dependencies);
    assert_true(expect_change());

    write_sound("f/b.wav");
    assert_true(load_again(LOAD_DEFINITION, "events: {c: b.wav}"));
    watcher_follow(watcher, &dependencies);
    assert_true(expect_change());
}

TEST(scratch_files_and_the_daemons_own_are_no_change)
{
    write_sound("f/a.wav");
    watcher_ignore(watcher, scratch_path("f/take.wav"));
    watcher_ignore(watcher, scratch_path("f/profiles"));
    assert_true(load_path("f"));
    follow();
    static const char *const names[] = {
        "f/.a.wav.swp",
        "f/a.wav~",
        "f/.#a.wav",
        "f/4913",
        "f/capture.txt",
        "f/.git/index",
        "f/profiles/calm.0.ini",
        "f/take.wav",
        "f/brief.wav",
    };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        write_sound(names[i]);
    unlink(scratch_path("f/brief.wav"));
    assert_int_equal(settle(), 0);

    assert_true(load_again(LOAD_FROM_DISK, NULL));
    write_sound("f/take.wav");
    follow();
    write_sound("f/profiles/a.wav");
    assert_true(expect_change());
}

TEST(a_file_that_is_never_quiet_is_still_reported)
{
    load_cleanly("");
    follow();
    for (int ms = 0; change_count == 0; ms += 10) {
        assert_true(ms < GIVE_UP_MS);
        scratch_text("foley.yaml", "# again");
        usleep(10000);
        uv_run(&loop, UV_RUN_NOWAIT);
    }
}

TEST(a_lack_of_watches_is_one_warning)
{
    load_cleanly("events: {a: a.wav}");
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    logged_begin();
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, limit.rlim_max});
    for (int i = 0; i < 2; i++) {
        watcher_follow(watcher, &dependencies);
        settle();
    }
    setrlimit(RLIMIT_NOFILE, &limit);
    const char *logged = logged_end();
    assert_non_null(strstr(logged, "max_user_instances"));
    assert_string_equal(strchr(logged, '\n'), "\n");
}

TEST(a_name_is_followed_in_the_form_in_which_it_is_saved)
{
    assert_false(load_text("events: {e: \u00E9/\u00E9.wav, g: {layers: \u00E9/\u00E8*}}"));
    follow();
    write_sound("e\u0301/e\u0300_1.wav");
    assert_int_equal(settle(), 1);
    assert_false(load_path("foley.yaml"));
    follow();
    write_sound("e\u0301/e\u0301.wav");
    assert_int_equal(settle(), 1);
    assert_true(load_path("foley.yaml"));
    follow();
    write_sound("e\u0301/e\u0300_2.wav");
    assert_true(expect_change());
    move("e\u0301/e\u0301.wav", "e\u0301/\u00E9.wav");
    assert_true(expect_change());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WATCHER_TEST(each_kind_of_save_is_one_change),
        WATCHER_TEST(what_a_failed_load_missed_is_watched),
        WATCHER_TEST(a_glob_notices_only_what_it_would_match),
        WATCHER_TEST(a_name_is_followed_in_the_form_in_which_it_is_saved),
        WATCHER_TEST(a_family_notices_new_lines_languages_and_texts),
        WATCHER_TEST(a_replaced_folder_is_still_watched),
        WATCHER_TEST(links_are_followed_and_watched),
        WATCHER_TEST(a_save_during_a_load_or_before_a_definition_is_not_lost),
        WATCHER_TEST(scratch_files_and_the_daemons_own_are_no_change),
        WATCHER_TEST(a_file_that_is_never_quiet_is_still_reported),
        WATCHER_TEST(a_lack_of_watches_is_one_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
