/* Tests what selectors in paths and families of events play, and what they keep in memory. */
#include <stdio.h>
#include <stdlib.h>

#include "support/harness.h"
#include "support/scratch.h"

#define LANGUAGE "selectors: {language: {labels: [en, de, ja], label: en, fallback: en}}\n"

/* Each pair of words is a path and the test clip that is to lie there. */
static void lay_out(const char *pairs)
{
    char path[128], clip[128];
    scratch_clear();
    for (int used = 0; sscanf(pairs, "%127s %127s%n", path, clip, &used) == 2; pairs += used) {
        clips_make(clip);
        assert_int_equal(rename(scratch_path(clip), scratch_path(path)), 0);
    }
}

static const char *files_played(const char *project, const char *script)
{
    return sent_text(run_script(project, textf("0 /subscribe /on/clip\n%s", script)), "/on/clip");
}

TEST(a_path_plays_just_what_the_file_for_its_label_would)
{
    static const char keys[] = "volume: -3, pitch: [1, 5], delay: 0.01, start: 0.02, loop: 3, "
                               "loop_points: [1000, 3000], envelope: {attack: 0.05}";
    lay_out("en.wav ramp_100ms.wav de.wav noise_100ms_44100hz.wav");
    const char *path = textf(LANGUAGE "events: {e: {clip: <language>.wav, %s}}", keys);
    const char *plain = LANGUAGE "events: {e: {clip: %s.wav, %s}}";
    assert_same_sound(run_script(path, "0 /post e selector/language de", .seed = 1),
                      run_script(textf(plain, "de", keys), "0 /post/e", .seed = 1));
    assert_same_sound(run_script(path, "0 /selector/language ja\n0 /post/e", .seed = 1),
                      run_script(textf(plain, "en", keys), "0 /post/e", .seed = 1));
}

TEST(a_looping_clip_keeps_its_file_and_a_looping_container_reads_the_label_again)
{
    lay_out("en.wav tone500_100ms.wav de.wav tone700_100ms.wav");
    static const char *const events[] = {
        "clip: <language>.wav, loop: true",
        "parameter: x, loop: true, blend: [{clip: <language>.wav, root: 1, follow_pitch: false}]",
        "sequence: [<language>.wav], loop: true",
        "random: <language>*.wav, loop: true",
    };
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        const struct run_result *result =
            run_script(textf(LANGUAGE "parameters: {x: }\nevents: {e: {%s}}", events[i]),
                       "0 /post/e\n0.15 /selector/language de", .seconds = 0.4);
        assert_near(tone_level(result, 500, 0, 0.2), 0, 0.01);
        assert_near(tone_level(result, i < 2 ? 500 : 700, 0.2, 0.4), 0, 0.01);
    }
}

TEST(several_selectors_fall_back_together_but_a_missing_label_falls_back_alone)
{
    static const struct {
        const char *keys, *file;
    } cases[] = {
        {"selector/language de selector/voice low selector/mood calm", "de_low_calm"},
        {"selector/language de selector/voice high selector/mood calm", "en_low_calm"},
        {"selector/language de selector/mood calm", "de_low_calm"},
        {"selector/voice high selector/mood angry", "en_high_angry"},
        {"selector/language de selector/voice high selector/mood angry", NULL},
        {"selector/language en selector/voice low", NULL},
    };
    lay_out("en_low_calm.wav dc_1f.wav de_low_calm.wav dc_1f.wav en_high_calm.wav dc_1f.wav "
            "en_high_angry.wav dc_1f.wav");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(files_played("selectors: {language: {labels: [en, de], fallback: en},\n"
                                         "  voice: {labels: [low, high], fallback: low},\n"
                                         "  mood: {labels: [calm, angry]}}\n"
                                         "events: {e: <language>_<voice>_<mood>.wav}",
                                         textf("0 /post e as p %s", cases[i].keys)),
                            cases[i].file ? textf("p %s.wav", cases[i].file) : "");
}

TEST(a_glob_gives_its_container_the_children_of_one_label)
{
    lay_out("en_1.wav dc_1f.wav en_2.wav dc_1f.wav de_1.wav dc_1f.wav wood_1.wav dc_1f.wav "
            "end.wav dc_1f.wav");
    const char *project = LANGUAGE
        "parameters: {floor: {labels: [snow, wood]}}\n"
        "events: {e: {sequence: [<language>_*.wav, <floor>_*.wav, end.wav], order: reverse},\n"
        "  steps: {sequence: <language>_*.wav, step: true}}";
    assert_string_equal(files_played(project, "0 /post e as p"),
                        "p end.wav | p en_2.wav | p en_1.wav");
    assert_string_equal(files_played(project, "0 /post e as p selector/language de param/floor 1"),
                        "p end.wav | p wood_1.wav | p de_1.wav");
    assert_string_equal(files_played(project, "0 /post/steps\n0.1 /post/steps\n0.2 /post/steps"),
                        "~1 en_1.wav | ~2 en_2.wav | ~3 en_1.wav");
}

TEST(a_line_on_a_timeline_stays_in_step_with_the_cursor)
{
    lay_out("en.wav ramp_200ms.wav de.wav ramp_400ms.wav");
    const char *project =
        LANGUAGE "events: {scene: {timeline: [<language>.wav, {clip: <language>.wav, at: 1}]}}";
    const struct run_result *result =
        run_script(project, "0 /post scene time 1.1 selector/language de", .seconds = 0.4);
    assert_near(gain_at(result, 0.1), 0.5, 0.001);
    assert_silent(result, 0.31, 0.4);
    result = run_script(project, "0 /subscribe /on/ended\n0 /event/length/scene\n0 /post/scene");
    assert_sent(result, "/event/length/scene", "1.2");
    assert_near(time_of(result, "/on/ended", 0), 1.2, 0.006);
}

TEST(members_differ_in_their_files_and_in_nothing_else)
{
    lay_out("vo/en/a.wav tone500_200ms.wav vo/en/inn/b.wav tone700_100ms.wav "
            "vo/de/inn/b.wav tone900_300ms.wav wet/a.wav tone1100_200ms.wav end.wav click_1f.wav");
    const char *keys = "class: line, tempo: 600, curves: {parameter: x, pan: [[0, 0], [1, 1]]}";
    const char *head = LANGUAGE "parameters: {x: }\nclasses: {line: {volume: -3}}\nevents:\n";
    const char *family = textf("%s  vo/*: {%s, sequence: [{timeline: [{clip: vo/<language>/*.wav}, "
                               "{clip: wet/*.wav, at: 0.05, loop: 2}]}, end.wav]}",
                               head, keys);
    const char *written =
        textf("%s  vo/a: {%s, sequence: [{timeline: [vo/en/a.wav, {clip: wet/a.wav, at: 0.05, "
              "loop: 2}]}, "
              "end.wav]}\n  vo/inn/b: {%s, sequence: [{timeline: [vo/de/inn/b.wav]}, end.wav]}",
              head, keys, keys);
    const char *script = "0 /selector/language de\n0 /post vo/a param/x 0.5\n0.5 /post/vo/inn/b";
    assert_below(difference(run_script(family, script), run_script(written, script)), 1e-6);
}

TEST(a_definition_replaces_a_member_and_a_reset_brings_it_back)
{
    lay_out("vo/a.wav tone500_100ms.wav vo/b.wav tone700_100ms.wav");
    const struct run_result *result =
        run_script("classes: {line: }\nevents: {vo/*: {clip: vo/*.wav, class: line}}",
                   "0 /define \"events: {vo/a: {event: vo/b, volume: -6}}\"\n0 /post/vo/a\n"
                   "0.1 /define \"classes: {line: {volume: -12}}\"\n0.1 /post/vo/b\n"
                   "0.2 /define \"events: {vo/a: null}\"\n0.2 /reload\n0.2 /post/vo/a\n"
                   "0.3 /reset\n0.4 /post/vo/a\n"
                   "0.5 /define \"events: {vo/*: null, '*': {clip: vo/*.wav}}\"\n0.5 /post/b\n0.5 "
                   "/stat/events",
                   .seconds = 0.6, .errors = "unknown_name");
    assert_near(tone_level(result, 700, 0, 0.1), -6, 0.01);
    assert_near(tone_level(result, 700, 0.1, 0.2), -12, 0.01);
    assert_near(tone_level(result, 500, 0.4, 0.5), 0, 0.01);
    assert_near(tone_level(result, 700, 0.5, 0.6), 0, 0.01);
    assert_sent(result, "/stat/events", "2");
}

/* Memory */

/* An English line takes 1 MiB, a German one 2, and a Japanese one 4. Only one line is in Japanese.
 */
static struct harness *open_lines(const char *keys)
{
    lay_out("en/a.wav dc_262144f.wav en/b.wav dc_262144f.wav de/a.wav dc_524288f.wav "
            "de/b.wav dc_524288f.wav ja/a.wav dc_524288f_2ch.wav");
    return harness_open(textf(LANGUAGE "groups: {speech: {when_full: queue}}\n"
                                       "events: {'*': {clip: <language>/*.wav, group: speech, %s}}",
                              keys));
}

static double memory_after(struct harness *harness, const char *line)
{
    harness_ask(harness, 0, line);
    harness_run_to(harness, (double)harness->frame / harness->options.rate + 0.02);
    harness_ask(harness, 0, "/stat/memory");
    return first_argument(harness->result, "/stat/memory",
                          count_of(harness->result, "/stat/memory") - 1);
}

TEST(only_the_labels_in_use_are_read_ahead)
{
    struct harness *harness = open_lines("");
    assert_near(memory_after(harness, "/post a delay 1"), 2, 0);
    assert_near(memory_after(harness, "/event/preload/a"), 2, 0);
    assert_near(memory_after(harness, "/stop"), 2, 0);
    assert_near(memory_after(harness, "/post a selector/language de"), 6, 0);
    assert_near(memory_after(harness, "/selector/language ja"), 10, 0);
    assert_near(memory_after(open_lines("preload: true"), "/sync"), 10, 0);
    assert_near(memory_after(open_lines("labels: {language: de}"), "/sync"), 6, 0);
}

TEST(a_reload_reads_the_language_that_a_client_has_chosen)
{
    struct harness *harness = open_lines("preload: false");
    assert_near(memory_after(harness, "/selector/language ja"), 0, 0);
    assert_near(memory_after(harness, "/define \"events: {'*': <language>/*.wav}\""), 5, 0);
}

TEST(a_preload_goes_by_the_label_that_was_set_just_before_it)
{
    struct harness *harness = open_lines("preload: false");
    harness_send(harness, 0, "/selector/language de");
    assert_near(memory_after(harness, "/event/preload/a"), 2, 0);
}

TEST(the_next_line_of_a_queue_does_not_wait_even_just_after_a_change_of_language)
{
    lay_out("en/a.wav dc_200ms.wav en/b.wav dc_200ms.wav de/b.wav dc_100ms.wav");
    struct harness *harness = harness_open(
        LANGUAGE "groups: {speech: {when_full: queue}}\n"
                 "events: {'*': {clip: <language>/*.wav, group: speech, preload: false}}");
    harness_ask(harness, 0, "/event/preload/a");
    harness_run_to(harness, 0.03);
    harness_send_at(harness, 0, harness_tag(harness, 0.05), "/post/a\n/post/b");
    harness_send_at(harness, 0, harness_tag(harness, 0.235), "/selector/language de");
    harness_run_to(harness, 0.5);
    assert_string_equal(harness_ask(harness, 0, "/stat/waits"), "/stat/waits 0");
    assert_int_equal(end_of_sound(harness->result) - strtol(onsets(harness->result), NULL, 10),
                     14400);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_plays_just_what_the_file_for_its_label_would),
        cmocka_unit_test(
            a_looping_clip_keeps_its_file_and_a_looping_container_reads_the_label_again),
        cmocka_unit_test(several_selectors_fall_back_together_but_a_missing_label_falls_back_alone),
        cmocka_unit_test(a_glob_gives_its_container_the_children_of_one_label),
        cmocka_unit_test(a_line_on_a_timeline_stays_in_step_with_the_cursor),
        cmocka_unit_test(members_differ_in_their_files_and_in_nothing_else),
        cmocka_unit_test(a_definition_replaces_a_member_and_a_reset_brings_it_back),
        cmocka_unit_test(only_the_labels_in_use_are_read_ahead),
        cmocka_unit_test(a_reload_reads_the_language_that_a_client_has_chosen),
        cmocka_unit_test(a_preload_goes_by_the_label_that_was_set_just_before_it),
        cmocka_unit_test(
            the_next_line_of_a_queue_does_not_wait_even_just_after_a_change_of_language),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
