/* Tests --missing warn, under which a sound file that is lost is skipped. */
#include <string.h>
#include <unistd.h>

#include "base/macros.h"
#include "foleyd/programs.h"
#include "support/clips.h"
#include "support/process.h"
#include "support/run_result.h"
#include "support/scratch.h"
#include "support/test.h"
#include "support/text_buffer.h"

#define LOST_NODE_PROJECT                                    \
    "parameters: {speed: {}}\n"                              \
    "selectors: {language: {labels: [en, de], label: en}}\n" \
    "events:\n"                                              \
    "  lost: %s\n"                                           \
    "  speech: {sequence: [dc.wav, {event: lost}, dc.wav]}\n"

static void write_files(void)
{
    static float level[4800];
    for (size_t i = 0; i < COUNT_OF(level); i++)
        level[i] = (float)CLIP_PEAK;
    scratch_audio("dc.wav", level, COUNT_OF(level), 1, 48000, 0);
    scratch_text("junk.wav", "This is not a sound.\n");
}

static int render(const char *node, const char *missing)
{
    write_files();
    return run_foleyd(
        WORDS("render", scratch_text("foley.yaml", textf(LOST_NODE_PROJECT, node)),
              scratch_text("script.txt", "0 /post/speech\n0 /post/lost\n0.4 /stat/plays\n"), "-o",
              scratch_path("out.wav"), "--seconds=0.5", "--missing", missing));
}

TEST(a_lost_file_takes_no_time_wherever_it_is_named)
{
    static const char *const nodes[] = {
        "gone.wav",
        "junk.wav",
        "{clip: gone.wav, loop: true, start: 1, loop_points: [0, 9], stream: true}",
        "{random: [gone.wav, junk.wav]}",
        "{random: gone/*.wav, shuffle: true}",
        "{sequence: [gone.wav, gone/*.wav]}",
        "{timeline: [{clip: gone.wav, at: 0}]}",
        "{blend: [{clip: gone.wav, root: 1}], parameter: speed, loop: true}",
        "{selector: language, switch: {en: gone.wav, de: junk.wav}}",
        "gone/<language>/line.wav",
        "{random: gone/<language>/*.wav}",
    };
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        if (render(nodes[i], "warn") != 0 || !strstr(printed(), "/stat/plays 0"))
            fail_msg("%s: %s%s", nodes[i], printed(), complained());
        assert_contains(complained(), "so it is skipped");
        const struct run_result *result = result_from_file(scratch_path("out.wav"));
        assert_near(gain_at(result, 0.15), 1, 0.01);
        assert_int_equal(end_of_sound(result), 9600);
        assert_int_equal(render(nodes[i], "error"), 1);
    }
}

TEST(a_lost_member_of_a_family_is_skipped_by_the_events_that_name_it)
{
    write_files();
    assert_int_equal(link(scratch_path("dc.wav"), scratch_path("vo/here.wav")), 0);
    static const char families[] =
        "events:\n"
        "  vo/*: {clip: vo/*.wav}\n"
        "  barks/*: {clip: barks/*.wav}\n"
        "  talk:\n"
        "    sequence: [{event: vo/here}, {event: vo/gone}, {event: barks/hey}, {event: vo/here}]\n"
        "    actions: [{post: vo/gone}, {stop: barks/hey}]\n";
    const char *project = textf("%s", scratch_text("foley.yaml", families));
    const char *script = scratch_text(
        "script.txt", "0 /define \"events: {more: {event: vo/absent}}\"\n0 /post/{talk,more}\n");
    assert_int_equal(run_foleyd(WORDS("render", project, script, "-o", scratch_path("out.wav"),
                                      "--missing=warn")),
                     0);
    assert_contains(complained(), "\"vo/gone\" has no file");
    assert_int_equal(end_of_sound(result_from_file(scratch_path("out.wav"))), 9600);
    assert_int_equal(run_foleyd(WORDS("check", project)), 1);
}

static int render_music(const char *event, const char *missing)
{
    const char *project = textf(
        "selectors: {m: {labels: [a, b], label: a}}\n"
        "events:\n"
        "  music/*: {timeline: [{clip: music/*.wav, at: 0}], tempo: 120, markers: {cue: 0.05}}\n"
        "  e: %s\n",
        event);
    return run_foleyd(WORDS("render", scratch_text("foley.yaml", project),
                            scratch_text("script.txt", "0 /post/e\n0.2 /selector/m b\n"), "-o",
                            scratch_path("out.wav"), "--seconds=0.5", "--missing", missing));
}

#define SWITCH_FROM_MEMBER \
    "{selector: m, switch: {a: {event: music/calm}, b: {clip: dc.wav, loop: true}}, loop: true, "

TEST(what_relies_on_a_lost_member_s_tempo_or_timeline_still_sounds)
{
    static const char *const events[] = {
        "{clip: dc.wav, loop: true, quantize: bar, sync: music/calm}",
        SWITCH_FROM_MEMBER "on_change: crossfade, fade: 0.01, change_at: bar}",
        SWITCH_FROM_MEMBER "transitions: {from: a, at: {marker: cue}}}",
        SWITCH_FROM_MEMBER "transitions: {to: a, enter: {marker: cue}}}",
        SWITCH_FROM_MEMBER "transitions: {from: a, at: bar, fade: 1 bar}}",
    };
    write_files();
    assert_int_equal(link(scratch_path("dc.wav"), scratch_path("music/tense.wav")), 0);
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        assert_int_equal(link(scratch_path("dc.wav"), scratch_path("music/calm.wav")), 0);
        if (render_music(events[i], "error") != 0)
            fail_msg("%s: %s", events[i], complained());
        assert_int_equal(unlink(scratch_path("music/calm.wav")), 0);
        if (render_music(events[i], "warn") != 0)
            fail_msg("%s: %s", events[i], complained());
        assert_contains(complained(), "\"music/calm\" has no file");
        assert_near(gain_at(result_from_file(scratch_path("out.wav")), 0.45), 1, 0.01);
        assert_int_equal(render_music(events[i], "error"), 1);
    }
    assert_int_equal(
        render_music(SWITCH_FROM_MEMBER "transitions: {from: b, at: {marker: cue}}}", "warn"), 1);
}

TEST(a_convolution_that_has_lost_its_impulse_response_passes_the_sound_on)
{
    static const char *const nodes[] = {
        "{clip: dc.wav, bus: b}\nbuses: {b: {effects: [{type: convolution, impulse: gone.wav}]}}",
        "{clip: dc.wav, bus: b}\nbuses: {b: {effects: [{type: convolution, impulse: junk.wav}]}}",
        "dc.wav\nacoustics: {presets: {cave: {impulse: gone.wav}}}",
    };
    write_files();
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        const char *project =
            textf("%s", scratch_text("foley.yaml", textf("events:\n  e: %s\n", nodes[i])));
        if (run_foleyd(WORDS("render", project, scratch_text("script.txt", "0 /post/e\n"), "-o",
                             scratch_path("out.wav"), "--missing=warn")) != 0)
            fail_msg("%s: %s", nodes[i], complained());
        assert_contains(complained(), "so it is skipped");
        assert_near(gain_at(result_from_file(scratch_path("out.wav")), 0.05), 1, 0.01);
        assert_int_equal(run_foleyd(WORDS("check", project)), 1);
    }
}

TEST(other_mistakes_are_still_mistakes)
{
    static const char *const nodes[] = {"{clip: gone/*.wav}", "{clip: gone.wav, volme: 1}",
                                        "gone/<langage>/line.wav", "{event: nothing}"};
    for (size_t i = 0; i < COUNT_OF(nodes); i++)
        assert_int_equal(render(nodes[i], "warn"), 1);
    assert_int_equal(render("dc.wav", "shrug"), 2);
}

TEST(it_governs_definitions_and_reloads_and_a_file_that_returns_is_played)
{
    write_files();
    const char *project =
        scratch_text("foley.yaml", "events: {line: {clip: back.wav, loop: true}}");
    daemon_start(WORDS(project, "--device=null", "--no-watch", "--missing=warn", "--capture",
                       scratch_path("capture.txt")));
    assert_int_equal(run_foleyctl(WORDS("/define", "events: {late: absent.wav}")), 0);
    assert_contains(daemon_log(), "there is no file \"absent.wav\"");
    assert_int_equal(run_foleyctl(WORDS("/reload")), 0);
    assert_int_equal(run_foleyctl(WORDS("/post/{line,late}")), 0);
    assert_eventually(daemon_query("/stat/plays") == 0);

    assert_int_equal(link(scratch_path("dc.wav"), scratch_path("back.wav")), 0);
    assert_int_equal(run_foleyctl(WORDS("/reload")), 0);
    assert_int_equal(run_foleyctl(WORDS("/post/line")), 0);
    daemon_play_for(0.2);
    assert_near(daemon_query("/stat/plays"), 1, 0);
    assert_eventually(strstr(process_output(scratch_path("capture.txt")), " --missing warn"));
}

static int render_script_text(const char *project, const char *script, const char *missing)
{
    const char *path = textf("%s", scratch_text("foley.yaml", project));
    return run_foleyd(WORDS("render", path, scratch_text("script.txt", script), "-o",
                            scratch_path("out.wav"), "--seconds=0.6", "--missing", missing));
}

TEST(a_post_of_a_lost_member_ends_at_once_with_no_error)
{
    write_files();
    assert_int_equal(link(scratch_path("dc.wav"), scratch_path("vo/first.wav")), 0);
    const char *project = "events: {vo/*: {clip: vo/*.wav, loop: true}}";
    const char *script = "0 /subscribe /on/*\n0 /post/vo/gone\n0 /post vo/first as p\n"
                         "0.1 /post vo/gone as p position 1 2 3\n0.2 /emitter/e/post/vo/gone\n"
                         "0.2 /play/q/post/vo/gone\n0.2 /stop/vo/gone\n";
    assert_int_equal(render_script_text(project, script, "warn"), 0);
    assert_contains(complained(), "\"vo/gone\" has no file");
    assert_contains(printed(), "/on/ended \"~1\" \"vo/gone\" \"finished\"");
    assert_contains(printed(), "/on/started \"p\" \"vo/gone\"");
    assert_contains(printed(), "/on/ended \"p\" \"vo/first\" \"stopped\"");
    assert_contains(printed(), "/on/ended \"q\" \"vo/gone\" \"finished\"");
    assert_int_equal(render_script_text(project, script, "error"), 1);
    assert_int_equal(render_script_text(project, "0 /post/gone\n", "warn"), 1);
    assert_int_equal(render_script_text(project, "0 /event/volume/vo/gone -3\n", "warn"), 1);
}

static const char *live_switch(const char *lost, const char *keys)
{
    return textf("selectors: {m: {labels: [a, b], label: a}, language: {labels: [en], label: en}}\n"
                 "sounds: {once: gone.wav}\n"
                 "events:\n"
                 "  music/*: {clip: music/*.wav, loop: true}\n"
                 "  e: {selector: m, switch: {a: %s, b: {clip: dc.wav, loop: true}}, %s}\n",
                 lost, keys);
}

TEST(a_live_switch_goes_on_silently_in_a_lost_loop)
{
    static const char *const cases[] = {
        "{clip: gone.wav, loop: true}",
        "{clip: gone.wav, loop: true, tempo: 120}",
        "{clip: gone.wav, loop: true, tempo: {bpm: 120, bars: 1}}",
        "{clip: gone/<language>.wav, loop: true}",
        "{sound: once, loop: true}",
        "{sequence: [gone.wav, {clip: gone.wav, loop: true}]}",
        "{event: music/calm}",
    };
    static const char *const modes[] = {"on_change: crossfade, fade: 0.01",
                                        "transitions: {at: now}"};
    const char *script = "0 /post/e\n0.1 /selector/m b\n0.2 /selector/m a\n0.4 /selector/m b\n";
    write_files();
    for (size_t i = 0; i < COUNT_OF(cases) * COUNT_OF(modes); i++) {
        const char *project = live_switch(cases[i / 2], modes[i % 2]);
        if (render_script_text(project, script, "warn") != 0)
            fail_msg("%s: %s", project, complained());
        const struct run_result *result = result_from_file(scratch_path("out.wav"));
        assert_silent(result, 0.3, 0.39);
        if (fabs(gain_at(result, 0.15) - 1) > 0.01 || fabs(gain_at(result, 0.5) - 1) > 0.01)
            fail_msg("%s with %s has ended", cases[i / 2], modes[i % 2]);
    }
}

TEST(a_live_switch_ends_with_a_lost_one_shot_or_at_a_key_off)
{
    const char *script = "0 /post e as p\n0.1 /stat/plays\n0.2 /play/*/keyoff\n"
                         "0.3 /play/p/state\n";
    write_files();
    render_script_text(live_switch("gone.wav", "on_change: crossfade"), script, "warn");
    assert_contains(printed(), "/stat/plays 0");
    render_script_text(live_switch("{clip: gone.wav, loop: true}", "on_change: crossfade"), script,
                       "warn");
    assert_contains(printed(), "/stat/plays 1");
    assert_contains(printed(), "/play/p/state \"ended\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lost_file_takes_no_time_wherever_it_is_named),
        cmocka_unit_test(a_lost_member_of_a_family_is_skipped_by_the_events_that_name_it),
        cmocka_unit_test(what_relies_on_a_lost_member_s_tempo_or_timeline_still_sounds),
        cmocka_unit_test(a_convolution_that_has_lost_its_impulse_response_passes_the_sound_on),
        cmocka_unit_test(other_mistakes_are_still_mistakes),
        cmocka_unit_test(it_governs_definitions_and_reloads_and_a_file_that_returns_is_played),
        cmocka_unit_test(a_post_of_a_lost_member_ends_at_once_with_no_error),
        cmocka_unit_test(a_live_switch_goes_on_silently_in_a_lost_loop),
        cmocka_unit_test(a_live_switch_ends_with_a_lost_one_shot_or_at_a_key_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
