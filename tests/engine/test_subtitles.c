/* Tests which text a play gets, and that a length is what a play really lasts. */
#include "base/random.h"
#include "support/run_script.h"
#include "support/scratch.h"

#define LANGUAGE "selectors: {language: {labels: [en, de, ja], label: en, fallback: en}}\n"
#define WATCH "0 /subscribe /on/subtitle\n"

TEST(a_subtitle_follows_the_start_with_the_play_s_own_text_and_length)
{
    const struct run_result *result = run_script(
        LANGUAGE "subtitles: <language>.yaml\n"
                 "events: {halt: dc_500ms.wav, hum: {clip: dc.wav, loop: true}, mute: dc_1f.wav}\n"
                 "#file en.yaml {halt: Stop!, hum: Hmm}\n"
                 "#file de.yaml {halt: Halt!, hum: ''}\n#file ja.yaml {}",
        "0 /subscribe /on/{started,subtitle}\n0 /post/mute\n"
        "0 /emitter/e/selector/language de\n0 /post halt emitter e pitch 12\n"
        "0 /post halt selector/language ja time 0.2\n0 /post hum emitter e",
        .seconds = 0.1);
    assert_sent(result, "/on/*",
                "/on/started ~1 mute | /on/started ~2 halt | /on/subtitle ~2 halt Halt! 0.25 | "
                "/on/started ~3 halt | /on/subtitle ~3 halt Stop! 0.3 | "
                "/on/started ~4 hum | /on/subtitle ~4 hum Hmm -1");
}

TEST(a_labeled_parameter_chooses_the_text_even_if_the_event_never_reads_it)
{
    const struct run_result *result = run_script(
        "parameters: {mood: {labels: [calm, angry]}}\nsubtitles: [any.yaml, <mood>.yaml]\n"
        "events: {a: dc_10ms.wav, b: dc_10ms.wav}\n#file any.yaml {a: Well, b: Oh}\n"
        "#file calm.yaml {a: Please}\n#file angry.yaml {a: Now!}",
        WATCH "0 /emitter/e/param/mood angry\n0 /emitter/e/post/{a,b}\n0 /post/a\n"
              "0.1 /param/mood angry\n0.1 /event/subtitle/a\n0.2 /subscribe /event/length/b",
        .seconds = 0.21);
    assert_near(first_argument(result, "/event/length/b", 0), 0.01, 1e-6);
    assert_sent(result, "/on/subtitle", "~1 a Now! 0.01 | ~2 b Oh 0.01 | ~3 a Please 0.01");
    assert_sent(result, "/event/subtitle/a", "Now!");
}

TEST(the_text_of_the_bank_loaded_last_wins_and_stays_with_a_queued_play)
{
    const struct run_result *result = run_script(
        "groups: {g: {when_full: queue}}\nsubtitles: main.yaml\nevents: {a: dc_10ms.wav}\n"
        "banks: {inn: inn.yaml, farm: farm.yaml}\n#file main.yaml {a: Main, late: Defined}\n"
        "#file inn.yaml {subtitles: inn.txt, events: {b: {clip: dc_100ms.wav, group: g}}}\n"
        "#file inn.txt {a: Inn, b: Beer}\n#file farm.yaml {subtitles: farm.txt}\n"
        "#file farm.txt {a: Farm}\n#file more.txt {more: More}",
        WATCH "0 /event/subtitle/a\n0 /bank/farm/load\n0 /bank/inn/load\n0 /event/subtitle/a\n"
              "0 /post/b\n0 /post/b\n0.05 /bank/inn/unload\n0.05 /event/subtitle/a\n"
              "0.3 /define \"events: {late: dc_10ms.wav}\"\n0.3 /post/late\n"
              "0.4 /define \"{events: {more: dc_10ms.wav}, subtitles: more.txt}\"\n0.4 /post/more");
    assert_sent(result, "/event/subtitle/a", "Main | Inn | Farm");
    assert_sent(result, "/on/subtitle",
                "~1 b Beer 0.1 | ~2 b Beer 0.1 | ~3 late Defined 0.01 | ~4 more More 0.01");
}

TEST(a_text_arrives_as_it_was_written)
{
    static const struct {
        const char *file, *contents, *text;
    } cases[] = {
        {"t.yaml", "a: No", "No"},
        {"t.yaml", "a: Null", "Null"},
        {"t.yaml", "a: null", ""},
        {"t.yaml", "a: 007", "007"},
        {"t.yaml",
         "\xEF\xBB\xBF"
         "a: |\r\n  One\r\n  two %s\r\n",
         "One\ntwo %s"},
        {"t.JSON", "{\n\t\"a\":\"\\u00e9\\/\\ud83d\\udd0a \\\\ud83d\\\\udd0a\"\n}",
         "é/🔊 \\ud83d\\udd0a"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_text(cases[i].file, cases[i].contents);
        assert_sent(run_script(textf("subtitles: %s\nevents: {a: dc_1f.wav}", cases[i].file),
                               "0 /event/subtitle/a"),
                    "/event/subtitle/a", cases[i].text);
    }
}

/* Lengths */

static const char head[] = LANGUAGE "parameters: {x: {initial: 0.5}, gear: {labels: [low, high]}}\n"
                                    "modulation: {controls: {bend: {kind: pitch}}}\n"
                                    "classes: {fast: {pitch: 5}, bent: {modulate: {pitch: bend}}}\n"
                                    "events:\n"
                                    "  geared: {selector: gear, switch: {low: dc.wav}}\n";

TEST(a_length_is_the_longest_or_else_minus_one)
{
    static const struct {
        const char *event;
        double seconds;
    } cases[] = {
        {"clip: dc.wav, pitch: [-12, 12], delay: [0, 0.5], probability: 0.1", 2.5},
        {"random: [dc.wav, dc_2s.wav, {clip: dc_3s.wav, weight: 0}]", 2},
        {"sequence: [dc.wav, {clip: dc_500ms.wav, delay_after: 1}], step: true", 1.5},
        {"clip: dc.wav, actions: {stop: geared, delay: [1, 3]}", 3},
        {"actions: {stop: geared}", 0},
        {"event: geared, set: {x: 1}", 1},
        {"parameter: x, blend: [{clip: dc.wav, root: 1, follow_pitch: false}]", 1},
        {"parameter: x, blend: [{clip: dc.wav, root: 1}]", -1},
        {"event: geared, set: {gear: high}", -1},
        {"clip: dc.wav, curves: {parameter: x, pitch: [[0, 0], [1, 5]]}", -1},
        {"clip: dc.wav, class: bent", -1},
        {"clip: dc.wav, while: {x: [0, 1]}", -1},
        {"selector: language, on_change: crossfade, switch: {de: dc.wav}", -1},
        {"timeline: [dc.wav], loops: {from: 0, to: 1}", -1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct run_result *result =
            run_script(textf("%s  e: {%s}", head, cases[i].event), "0 /event/length/e");
        assert_near(first_argument(result, "/event/length/e", 0), cases[i].seconds, 1e-6);
    }
}

static void add_node(struct text_buffer *yaml, struct random *random, int depth, bool *has_timeline)
{
    static const char *const clips[] = {
        "clip: dc_100ms.wav", "clip: dc_70ms_44100hz.wav, start: 0.02",
        "clip: dc_50ms.wav, loop_points: [100, 1000]", "clip: dc_30ms_<language>.wav"};
    static const char *const keys[] = {"",          ", pitch: -5",           ", pitch: 7",
                                       ", loop: 2", ", delay: 0.03",         ", when: {x: [0, 1]}",
                                       "",          ", when: {language: de}"};
    uint32_t kind = depth == 0 ? 0 : random_below(random, *has_timeline ? 4 : 5);
    *has_timeline |= kind == 4;
    if (kind == 0) {
        buffer_printf(yaml, "%s", clips[random_below(random, COUNT_OF(clips))]);
    } else {
        static const char *const parts[][3] = {
            {"sequence: [{delay_after: 0.02, ", "}, {", "}], order: ping_pong"},
            {"layers: [{", "}, {", "}]"},
            {"selector: language, switch: {en: {", "}, de: {", "}}"},
            {"markers: {m: 0.08}, timeline: [{length: 0.06, ", "}, {at: 0.04, ", "}]"}};
        for (int i = 0; i < 2; i++) {
            buffer_printf(yaml, "%s", parts[kind - 1][i]);
            add_node(yaml, random, depth - 1, has_timeline);
        }
        buffer_printf(yaml, "%s", parts[kind - 1][2]);
    }
    buffer_printf(yaml, "%s", keys[random_below(random, COUNT_OF(keys))]);
}

TEST(a_play_of_any_tree_lasts_what_its_length_says)
{
    clips_make("dc_30ms_en.wav");
    for (uint64_t seed = 1; seed <= 150; seed++) {
        struct text_buffer yaml = {0};
        struct random random = {seed};
        add_node(&yaml, &random, 3, &(bool){false});
        const struct run_result *result =
            run_script(textf("%s  e: {class: fast, %s}", head, yaml.text),
                       "0 /subscribe /on/ended\n0 /event/length/e\n0 /post/e", .block = 16);
        double length = first_argument(result, "/event/length/e", 0);
        if (fabs(time_of(result, "/on/ended", 0) - length) > 0.003)
            fail_msg("%s lasts %g s, not %g", yaml.text, time_of(result, "/on/ended", 0), length);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_subtitle_follows_the_start_with_the_play_s_own_text_and_length),
        cmocka_unit_test(a_labeled_parameter_chooses_the_text_even_if_the_event_never_reads_it),
        cmocka_unit_test(the_text_of_the_bank_loaded_last_wins_and_stays_with_a_queued_play),
        cmocka_unit_test(a_text_arrives_as_it_was_written),
        cmocka_unit_test(a_length_is_the_longest_or_else_minus_one),
        cmocka_unit_test(a_play_of_any_tree_lasts_what_its_length_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
