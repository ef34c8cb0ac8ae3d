/* Tests the subcommands that need no daemon. */
#include <sndfile.h>
#include <unistd.h>

#include "foleyd/programs.h"
#include "support/process.h"
#include "support/run_script.h"
#include "support/scratch.h"
#include "support/sound_server.h"

static const char project[] =
    "parameters: {x: {}}\n"
    "events: {beep: tone1000_500ms.wav, hum: {clip: dc.wav, loop: true}}\n";

static const char *file(const char *name, const char *text)
{
    clips_make(text);
    return textf("%s", scratch_text(name, text));
}

static int render(const char *script, const char *option, const char *other)
{
    return run_foleyd(WORDS("render", file("foley.yaml", project), file("script.txt", script), "-o",
                            scratch_path("out.wav"), option, other));
}

static const struct run_result *rendered(void)
{
    return result_from_file(scratch_path("out.wav"));
}

TEST(help_and_version_go_to_standard_output)
{
    assert_int_equal(run_foleyd(WORDS("--help")), 0);
    static const char *const words[] = {"check",    "render",   "devices",   "--port",
                                        "--device", "--record", "--seconds", "schema"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        assert_contains(printed(), words[i]);
    assert_string_equal(complained(), "");
    assert_int_equal(run_foleyd(WORDS("--version")), 0);
    assert_string_equal(printed(), PACKAGE_STRING "\n");
}

TEST(wrong_usage_exits_2_and_says_what_is_wrong)
{
    static const struct {
        const char *cause, *words[8];
    } cases[] = {
        {"PROJECT", {"check"}},
        {"PROJECT", {"check", "a", "b"}},
        {"usage: foleyd schema;", {"schema", "a"}},
        {"-o", {"render", "a", "b"}},
        {"--seconds", {"check", "a", "--secnds", "1"}},
        {"--seconds", {"check", "a", "--seconds", "1"}},
        {"--rate", {"render", "a", "b", "-o", "c", "--rate"}},
        {"--rate", {"render", "a", "b", "-o", "c", "--rate=48k"}},
        {"--block", {"render", "a", "b", "-o", "c", "--block=0"}},
        {"--channels", {"render", "a", "b", "-o", "c", "--channels=-2"}},
        {"--seconds", {"render", "a", "b", "-o", "c", "--seconds=nan"}},
        {"--isa", {"render", "a", "b", "-o", "c", "--isa=mmx"}},
        {"--port", {"check", "a", "--port=65536"}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(run_foleyd(cases[i].words), 2);
        assert_contains(complained(), cases[i].cause);
        assert_string_equal(printed(), "");
    }
}

TEST(check_counts_what_is_there_or_reports_every_mistake)
{
    assert_int_equal(run_foleyd(WORDS("check", file("foley.yaml", project))), 0);
    assert_contains(printed(), "2 events, 2 audio files");

    const char *bad =
        file("bad.yaml", "events:\n  a: {clip: dc.wav, volum: 1}\n  b: missing.wav\n");
    assert_int_equal(run_foleyd(WORDS("check", bad)), 1);
    assert_contains(complained(), "bad.yaml:2:21: ");
    assert_contains(complained(), "bad.yaml:3:6: ");
    assert_int_equal(run_foleyd(WORDS("check", scratch_path("nowhere"))), 1);
    assert_contains(complained(), "nowhere");
}

TEST(render_writes_float_wav_of_the_length_asked_for)
{
    assert_int_equal(render("0.25 /post/beep", "--seconds=0.6001", "--channels=4"), 0);
    SF_INFO info = {0};
    sf_close(sf_open(scratch_path("out.wav"), SFM_READ, &info));
    assert_int_equal(info.format & SF_FORMAT_SUBMASK, SF_FORMAT_FLOAT);
    assert_int_equal(info.frames, 28805);
    assert_same_sound(rendered(),
                      run_script(project, "0.25 /post/beep", .seconds = 0.6001, .channels = 4));

    assert_int_equal(render("0 /post/beep", "--seconds=0", "--rate=44100"), 0);
    assert_int_equal(rendered()->frames, 0);
    assert_int_equal(rendered()->rate, 44100);
}

TEST(render_ends_when_all_is_silent_or_ten_seconds_after_the_last_line)
{
    assert_int_equal(render("1 /post/beep", NULL, NULL), 0);
    assert_near(duration(rendered()), 1.51, 0.01);
    assert_int_equal(render("0 /post/hum\n0.5 /sync", "--rate=8000", NULL), 0);
    assert_near(duration(rendered()), 10.5, 0);
    assert_int_equal(render("# nothing\n", NULL, NULL), 0);
    assert_below(duration(rendered()), 0.02);
}

TEST(profiles_are_beside_the_project_unless_another_folder_is_named)
{
    const char *path = file("game/foley.yaml", "modulation: {mixes: {m: {}}}");
    const char *out = textf("%s", scratch_path("out.wav"));
    const char *const cases[][3] = {
        {path, NULL, "game/profiles"},
        {textf("%s", scratch_path("game")), NULL, "game/profiles"},
        {path, textf("--profiles=%s", scratch_path("other")), "other"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *script = file("script.txt", textf("0 /mix/m/save/%zu", i));
        assert_int_equal(run_foleyd(WORDS("render", cases[i][0], script, "-o", out, cases[i][1])),
                         0);
        const char *saved = scratch_path(textf("%s/m.%zu.ini", cases[i][2], i));
        assert_string_equal(process_output(saved), "format = 1\n");
    }
}

TEST(render_prints_replies_as_a_script)
{
    assert_int_equal(render("0.016 /sync \"a \\\"b\\\"\"\n0 /param/x\n0 /stat/events", NULL, NULL),
                     0);
    assert_string_equal(printed(), "0.000000 /param/x 0.0\n"
                                   "0.000000 /stat/events 2\n"
                                   "0.016000 /synced \"a \\\"b\\\"\"\n");
}

TEST(an_error_reply_does_not_stop_a_render_but_it_exits_1)
{
    assert_int_equal(render("0 /post/bleep\n0.1 /post/beep", NULL, NULL), 1);
    assert_contains(printed(), "/error \"unknown_name\" \"/post/bleep\"");
    assert_near(tone_level(rendered(), 1000, 0.1, 0.6), 0, 0.01);
}

TEST(a_bad_script_or_output_exits_1_with_the_cause)
{
    assert_int_equal(render("0 /post/beep\nsoon /stop", NULL, NULL), 1);
    assert_contains(complained(), "script.txt:2:1: ");
    assert_int_equal(render("0 /post/beep", "-o", textf("%s/out.wav", scratch_path("no-folder"))),
                     1);
    assert_contains(complained(), "no-folder");
}

TEST(the_demo_has_no_mistakes_and_its_scripts_give_the_same_bytes_twice)
{
    assert_int_equal(run_foleyd(WORDS("check", built("demo"))), 0);
    assert_string_equal(complained(), "");
    static const char *const scripts[] = {"demo/tour.txt", "demo/flyby.txt"};
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        for (int again = 0; again < 2; again++) {
            const char *output = scratch_path(again ? "again.wav" : "out.wav");
            assert_int_equal(
                run_foleyd(WORDS("render", built("demo"), built(scripts[i]), "-o", output)), 0);
            assert_string_equal(complained(), "");
        }
        assert_int_equal(run(WORDS("cmp", scratch_path("out.wav"), scratch_path("again.wav"))), 0);
        const struct run_result *result = rendered();
        assert_near(decibels(peak(result, 0, duration(result)) * CLIP_PEAK), -11, 10.001);
        assert_below(end_of_sound(result), result->frames);
    }
}

TEST(the_decoder_s_own_remarks_stay_out_of_the_log)
{
    static const float silence[48000];
    const char *path = scratch_audio("cut/a.mp3", silence, 48000, 1, 48000,
                                     SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III);
    assert_int_equal(truncate(path, 2000), 0);
    assert_int_equal(run_foleyd(WORDS("check", scratch_path("cut"))), 0);
    assert_contains(complained(),
                    textf("%s: warning: the file is truncated at ", scratch_path("cut/a.mp3")));
    assert_string_equal(strchr(complained(), '\n'), "\n");
}

static const struct run_result *drawn_with(const char *settings, const char *option)
{
    const char *text =
        textf("{settings: {%s}, events: {a: {clip: dc_10ms.wav, volume: [-40, 0]}}}", settings);
    const char *path = file("foley.yaml", text);
    assert_int_equal(run_foleyd(WORDS("render", path, file("script.txt", "0 /post/a"), "-o",
                                      scratch_path("out.wav"), option)),
                     0);
    return rendered();
}

TEST(the_seed_option_beats_the_project_s_and_a_render_defaults_to_1)
{
    const struct run_result *one = drawn_with("", NULL), *seven = drawn_with("seed: 7", NULL);
    assert_true(difference(one, seven) > 0);
    assert_same_sound(one, drawn_with("seed: 7", "--seed=1"));
    assert_same_sound(seven, drawn_with("", "--seed=7"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_decoder_s_own_remarks_stay_out_of_the_log),
        cmocka_unit_test(help_and_version_go_to_standard_output),
        cmocka_unit_test(wrong_usage_exits_2_and_says_what_is_wrong),
        cmocka_unit_test(check_counts_what_is_there_or_reports_every_mistake),
        cmocka_unit_test(render_writes_float_wav_of_the_length_asked_for),
        cmocka_unit_test(render_ends_when_all_is_silent_or_ten_seconds_after_the_last_line),
        cmocka_unit_test(profiles_are_beside_the_project_unless_another_folder_is_named),
        cmocka_unit_test(render_prints_replies_as_a_script),
        cmocka_unit_test(an_error_reply_does_not_stop_a_render_but_it_exits_1),
        cmocka_unit_test(a_bad_script_or_output_exits_1_with_the_cause),
        cmocka_unit_test(the_demo_has_no_mistakes_and_its_scripts_give_the_same_bytes_twice),
        cmocka_unit_test(the_seed_option_beats_the_project_s_and_a_render_defaults_to_1),
    };
    sound_server_isolate();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
