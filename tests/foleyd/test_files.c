/* No command destroys a file. */
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "foleyd/programs.h"
#include "support/process.h"
#include "support/run_script.h"
#include "support/scratch.h"

#define PROJECT "include: part.yaml\nevents: {hum: {clip: tone500.wav, loop: true}}\n"

/* The tests run in the scratch folder, so that they can spell paths as users do. */
static void enter_project(void)
{
    scratch_clear();
    clips_make(PROJECT "tone700.wav tone700.flac");
    scratch_text("foley.yaml", PROJECT);
    scratch_text("part.yaml", "");
    scratch_text("options.yaml", "");
    scratch_text("profiles/m.0.ini", "");
    scratch_text("cue.txt", "0 /post/hum\n");
    scratch_text("notes.txt", "Ask for more rain.\n");
    assert_int_equal(chdir(scratch_path("")), 0);
    assert_int_equal(symlink("tone500.wav", "soft.wav"), 0);
    assert_int_equal(link("tone500.wav", "hard.wav"), 0);
}

/* Returns the names and checksums of all files, but for the logs of the programs. */
static const char *fingerprint(void)
{
    assert_int_equal(run(WORDS("sh", "-c",
                               "cksum $(find . -type f ! -name '*.log' ! -name printed ! -name "
                               "complained | sort) | cksum")),
                     0);
    return textf("%s", printed());
}

static void assert_refused(const char *const *arguments, const char *cause)
{
    const char *before = fingerprint();
    assert_int_equal(run_foleyd(arguments), 1);
    assert_contains(complained(), cause);
    assert_string_equal(fingerprint(), before);
}

#define RENDER(project, out) "render", project, "cue.txt", "--seconds", "0.5", "-o", out
#define SERVE(...) WORDS(".", "--device", "null", "--port", daemon_port(), __VA_ARGS__)

static void record_and_capture(const char *project, const char *wav, const char *script)
{
    pid_t daemon =
        daemon_start(WORDS(project, "--device", "null", "--record", wav, "--capture", script));
    assert_int_equal(run_foleyctl(WORDS("/post/*")), 0);
    daemon_play_for(0.1);
    daemon_quit(daemon);
}

TEST(a_render_replaces_neither_what_it_reads_nor_what_is_no_wav)
{
    static const char *const cases[][2] = {
        {"foley.yaml", "the project reads it"},  {"part.yaml", "the project reads it"},
        {"tone500.wav", "the project reads it"}, {"profiles/../soft.wav", "the project reads it"},
        {"hard.wav", "the project reads it"},    {"cue.txt", "it is the script"},
        {"profiles/m.0.ini", "profiles"},        {"notes.txt", "it is not a WAV"},
        {"tone700.flac", "it is not a WAV"},     {"profiles", "it is a folder"},
    };
    enter_project();
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(WORDS(RENDER(".", cases[i][0])), cases[i][1]);
    scratch_text("cue.txt", "0.2 /define \"events: {late: tone700.wav}\"");
    assert_refused(WORDS(RENDER(".", "tone700.wav")), "the project reads it");
}

TEST(no_output_is_the_file_of_standard_output_or_of_the_log)
{
    enter_project();
    assert_refused(WORDS(RENDER(".", "printed")), "standard output goes there");
    assert_refused(WORDS(RENDER(".", "complained")), "standard error goes there");
}

TEST(a_render_replaces_a_wav_through_a_link_and_keeps_its_permissions)
{
    enter_project();
    assert_int_equal(symlink("tone700.wav", "latest.wav"), 0);
    assert_int_equal(chmod("tone700.wav", 0640), 0);
    assert_int_equal(run_foleyd(WORDS(RENDER(".", "latest.wav"))), 0);
    assert_near(tone_level(result_from_file("tone700.wav"), 500, 0.1, 0.4), 0, 0.01);
    struct stat status;
    assert_true(lstat("latest.wav", &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat("latest.wav", &status) == 0 && (status.st_mode & 0777) == 0640);
}

TEST(among_a_folder_s_sounds_only_foleyd_s_own_make_way)
{
    enter_project();
    clips_make("tone900.wav");
    scratch_path("sounds/");
    assert_int_equal(rename("tone900.wav", "sounds/hum.wav"), 0);
    for (int i = 0; i < 2; i++)
        assert_int_equal(run_foleyd(WORDS(RENDER("sounds", "sounds/mix.wav"))), 0);
    assert_refused(WORDS(RENDER("sounds", "sounds/hum.wav")), "the project reads it");
    assert_refused(WORDS("layout", "sounds", "-o", "sounds/foley.yaml"), "the project reads it");
    record_and_capture("sounds", "sounds/mix.wav", "/dev/null");
    assert_near(duration(result_from_file("sounds/mix.1.wav")), 0.5, 0);
}

TEST(a_layout_replaces_only_a_layout_and_may_go_to_a_pipe)
{
    enter_project();
    for (int i = 0; i < 2; i++)
        assert_int_equal(run_foleyd(WORDS("layout", ".", "-o", "desk.tosc")), 0);
    assert_refused(WORDS("layout", ".", "-o", "tone700.wav"), "it is not a TouchOSC layout");
    assert_int_equal(
        run(WORDS("sh", "-c", "\"$0\" layout . -o /dev/stdout | cmp - desk.tosc", built("foleyd"))),
        0);
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_refused(WORDS(RENDER(".", "pipe")), "cannot go to a pipe");
}

TEST(a_render_that_fails_or_is_killed_leaves_the_old_file_and_nothing_else)
{
    enter_project();
    static struct text_buffer script;
    for (int i = 0; i < 10000; i++)
        buffer_printf(&script, "%d /stat/version\n", i);
    scratch_text("long.txt", script.text);
    const char *before = fingerprint();
    const char *limited = "ulimit -f 16; exec \"$0\" render . cue.txt -o tone700.wav";
    assert_int_equal(run(WORDS("sh", "-c", limited, built("foleyd"))), 1);
    assert_contains(complained(), "File too large");
    /* The reader's going away ends the render with SIGPIPE. */
    const char *cut_off =
        "\"$0\" render . long.txt -o tone700.wav --rate 8000 --channels 1 | head -n 1";
    signal(SIGPIPE, SIG_DFL);
    assert_int_equal(run(WORDS("sh", "-c", cut_off, built("foleyd"))), 0);
    assert_string_equal(fingerprint(), before);
}

TEST(the_daemon_refuses_any_file_that_is_not_an_earlier_take)
{
    enter_project();
    choose_port();
    assert_refused(SERVE("--record", "soft.wav"), "the project reads it");
    assert_refused(SERVE("--capture", "part.yaml"), "the project reads it");
    assert_refused(SERVE("--record", "tone700.wav"), "not one of foleyd's recordings");
    assert_refused(SERVE("--capture", "cue.txt"), "not one of foleyd's captures");
    assert_refused(SERVE("--config", "options.yaml", "--capture", "options.yaml"), "configuration");
    assert_refused(SERVE("--record", "new", "--capture", "profiles/../new"), "the same file");
}

TEST(an_earlier_take_gets_the_first_free_number_unless_the_start_fails)
{
    enter_project();
    scratch_text("take.1.wav", "someone else's");
    scratch_text("take.txt", "");
    record_and_capture(".", "take.wav", "take.txt");
    assert_int_equal(scratch_count("take.*.txt"), 0); /* An empty file is no take. */
    const struct run_result *first = result_from_file("take.wav");
    assert_true(peak(first, 0, duration(first)) > 0.5);

    choose_port();
    assert_refused(SERVE("--record", "take.wav", "--capture", "nowhere/take.txt"), "nowhere");
    assert_refused(SERVE("--record", "take.wav", "--feedback", "127.0.0.1:9/["), "feedback");
    assert_refused(SERVE("--record", "take.wav", "--capture", textf("%0300d", 0)), "too long");
    /* This name has no room for a number. */
    assert_int_equal(rename("take.txt", textf("%0255d", 0)), 0);
    assert_refused(SERVE("--record", "take.wav", "--capture", textf("%0255d", 0)), "too long");
    assert_int_equal(rename(textf("%0255d", 0), "take.txt"), 0);

    record_and_capture(".", "take.wav", "take.txt");
    assert_contains(daemon_log(), "take.2.wav");
    assert_same_sound(first, result_from_file("take.2.wav"));
    assert_contains(process_output("take.1.txt"), "/post/hum");
    assert_string_equal(process_output("take.1.wav"), "someone else's");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DAEMON_TEST(a_render_replaces_neither_what_it_reads_nor_what_is_no_wav),
        DAEMON_TEST(no_output_is_the_file_of_standard_output_or_of_the_log),
        DAEMON_TEST(a_render_replaces_a_wav_through_a_link_and_keeps_its_permissions),
        DAEMON_TEST(among_a_folder_s_sounds_only_foleyd_s_own_make_way),
        DAEMON_TEST(a_layout_replaces_only_a_layout_and_may_go_to_a_pipe),
        DAEMON_TEST(a_render_that_fails_or_is_killed_leaves_the_old_file_and_nothing_else),
        DAEMON_TEST(the_daemon_refuses_any_file_that_is_not_an_earlier_take),
        DAEMON_TEST(an_earlier_take_gets_the_first_free_number_unless_the_start_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
