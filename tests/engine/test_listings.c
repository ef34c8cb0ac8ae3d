/* Tests what shows the engine's state: /plays, /voices, /stat, notices and /why. */
#include <stdlib.h>

#include "support/run_script.h"

static const char project[] =
    "parameters: {rpm: {initial: 0.5}}\n"
    "classes: {quiet: {volume: -1}}\n"
    "buses: {world: {volume: -2}, sfx: {parent: world, volume: -3}, other: {}}\n"
    "modulation:\n"
    "  controls: {duck: {kind: volume}}\n"
    "  mixes: {talk: {stages: {duck: -4}, active: true}}\n"
    "events:\n"
    "  flat: {clip: dc.wav, loop: true}\n"
    "  shot: {clip: dc_100ms.wav, stealable: false}\n"
    "  pair: {bus: sfx, priority: 102, layers: [{clip: dc_2s_24000hz.wav, pitch: 12}, \n"
    "         {clip: dc_250ms.wav, loop: true, volume: -96}]}\n"
    "  car:\n"
    "    bus: sfx\n"
    "    class: quiet\n"
    "    volume: -0.5\n"
    "    modulate: {volume: [duck]}\n"
    "    curves: [{parameter: rpm, volume: [[0, -10], [1, 0]]}]\n"
    "    envelope: {decay: 0.01, sustain: -1.5}\n"
    "    attenuation: {cone: {inner: 10, outer: 20, volume: -7}}\n"
    "    parameter: rpm\n"
    "    blend: [{clip: dc.wav, loop: true, volume: 9, level: [[0, 0], [1, 1]]}]\n";

TEST(plays_lists_each_play_oldest_first)
{
    const struct run_result *result = run_script(
        project, "0 /plays\n0 /post pair as p emitter e\n0.25 /post shot delay 1\n0.5 /plays",
        .seconds = 0.51);
    assert_sent(
        result, "/playing",
        "play p event pair emitter e bus sfx state real stealable 1 voices 2 age 0.5 | "
        "play ~1 event shot emitter  bus master state waiting stealable 0 voices 0 age 0.25");
    assert_sent(result, "/done", "/plays 0 | /plays 2");
}

/* Returns the number after `key` in the first /voice reply that contains `mark`. */
static double field(const struct run_result *result, const char *mark, const char *key)
{
    size_t nth = 0;
    while (!strstr(nth_message(result, "/voice", nth)->words, mark))
        nth++;
    const char *words = nth_message(result, "/voice", nth)->words, *spaced = textf(" %s ", key);
    assert_contains(words, spaced);
    return strtod(strstr(words, spaced) + strlen(spaced), NULL);
}

TEST(voices_tells_all_that_is_known_of_each_voice)
{
    const struct run_result *result = run_script(
        project, "0 /listener/2/position 0 1 0\n0 /post pair as p position 3 1 4\n0.3 /voices",
        .seconds = 0.31);
    assert_sent(result, "/done", "/voices 2");
    assert_contains(sent_text(result, "/voice"), "play p event pair node layers[1]/clip clip "
                                                 "dc_2s_24000hz.wav bus sfx state real fading 0");
    assert_contains(sent_text(result, "/voice"),
                    "layers[2]/clip clip dc_250ms.wav bus sfx state silent");
    double level = level_at(result, 0.29);
    const struct {
        const char *key;
        double value;
    } wanted[] = {{"level", level},
                  {"pitch", 12},
                  {"time", 0.6},
                  {"length", 2},
                  {"age", 0.3},
                  {"loop", 0},
                  {"priority", 102},
                  {"importance", 0.4 * pow(10, level / 20)},
                  {"stealable", 1},
                  {"spatial", 1},
                  {"x", 3},
                  {"y", 1},
                  {"z", 4},
                  {"distance", 5},
                  {"spatial_level", decibels(0.2)},
                  {"pan", 0.6},
                  {"listener", 2}};
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        assert_near(field(result, "layers[1]", wanted[i].key), wanted[i].value, 1e-3);
    assert_near(field(result, "layers[2]", "time"), 0.05, 1e-4);
    assert_near(field(result, "layers[2]", "loop"), 1, 0);
    assert_near(field(result, "layers[2]", "level"), -96, 0);
}

TEST(a_voice_is_fading_on_its_way_to_virtual_or_to_a_stop)
{
    const struct run_result *result = run_script(
        project,
        "0 /post flat as a\n0 /post flat as b\n0 /post flat as c\n0.1 /play/a/virtual 1\n"
        "0.1 /play/b/fade_out 0.02\n0.1 /play/c/virtual 0\n0.11 /voices",
        .seconds = 0.12);
    assert_near(field(result, "play a", "fading"), 1, 0);
    assert_near(field(result, "play b", "fading"), 1, 0);
    assert_near(field(result, "play b", "level"), -6.02, 0.01);
    assert_near(field(result, "play c", "fading"), 0, 0);
}

TEST(a_listing_changes_nothing_that_is_heard)
{
    const char *script = "0 /emitter/e/positions 0 0 2 9 0 0\n0 /post car as p emitter e\n"
                         "0.1 /listener/0/position 8 0 0\n0.1 /param/rpm 1 0.1\n";
    const char *looks = "0.1 /voices\n0.1 /play/p/why\n0.13 /plays\n0.15 /voices\n0.17 /play/p/why";
    assert_below(difference(run_script(project, script, .seconds = 0.3),
                            run_script(project, textf("%s%s", script, looks), .seconds = 0.3)),
                 1e-6);
}

TEST(the_statistics_count_what_there_is)
{
    const struct run_result *result = run_script(
        project,
        "0 /post pair emitter e\n0 /post shot delay 1\n0 /emitter/f/volume -1\n0 /post/nope\n"
        "0.125 /stat/{real,virtual,free,loops,plays,emitters,events,errors,lost,time}",
        .seconds = 0.13, .errors = "unknown_name");
    static const char *const wanted[][2] = {
        {"real", "1"},     {"virtual", "2"}, {"free", "4349"}, {"loops", "1"}, {"plays", "2"},
        {"emitters", "2"}, {"events", "4"},  {"errors", "1"},  {"lost", "0"},  {"time", "0.125"}};
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        assert_sent(result, textf("/stat/%s", wanted[i][0]), wanted[i][1]);
}

TEST(notices_tell_a_play_s_life_whether_it_is_heard_or_not)
{
    const struct run_result *result =
        run_script(project,
                   "0 /subscribe /on/*\n0 /post shot as a volume -96 delay 0.05\n"
                   "0.1 /post flat as b\n0.2 /stop",
                   .seconds = 0.3);
    assert_sent(result, "/on/*",
                "/on/started a shot | /on/clip a dc_100ms.wav | /on/started b flat | "
                "/on/clip b dc.wav | /on/ended a shot finished | /on/ended b flat stopped");
    assert_near(time_of(result, "/on/started", 0), 0.05, 0.006);
}

static const struct run_result *explained(const char *script)
{
    const struct run_result *result =
        run_script(project, textf("%s\n0.2 /play/p/why", script), .seconds = 0.21);
    assert_sent(result, "/done", textf("/play/p/why %zu", count_of(result, "/why")));
    return result;
}

TEST(why_names_each_stage_and_they_add_up_to_what_is_heard)
{
    const struct run_result *result =
        explained("0 /listener/0/weight 0.5\n0 /emitter/e/volume -2.5\n"
                  "0 /post car as p emitter e volume 3.5 position 0 0 4\n0.1 /play/p/fade_out 0.4");
    static const char *const stages[] = {"p class quiet -1",
                                         "p event car -0.5",
                                         "p node blend[1]/clip 9",
                                         "p blend rpm -6.02",
                                         "p curve rpm -5",
                                         "p control duck -4",
                                         "p envelope car -1.5",
                                         "p fade car -2.49",
                                         "p play p 3.5",
                                         "p emitter e -2.5",
                                         "p bus sfx -3",
                                         "p bus world -2",
                                         "p distance 4 from listener 0 -12.04",
                                         "p cone 4 from listener 0 -7",
                                         "p listener 4 from listener 0 -6.02"};
    double sum = 0;
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        assert_contains(sent_text(result, "/why"), stages[i]);
        sum += nth_message(result, "/why", i)->numbers[3];
    }
    const struct sent_message *total = nth_message(result, "/why", COUNT_OF(stages));
    assert_contains(total->words, "p total dc.wav");
    assert_near(total->numbers[3], sum, 0.001);
    assert_near(total->numbers[3], level_at(result, 0.2), 0.01);
}

TEST(why_names_what_has_silenced_a_play)
{
    static const char *const cases[][2] = {
        {"/bus/master/mute 1", "p mute master -96 | p virtual silent 0 | p total dc.wav -96"},
        {"/bus/other/solo 1", "p solo other -96 | p virtual silent 0 | p total dc.wav -96"},
        {"/play/p/position 0 0 120", "p distance 120 from listener 0 -96 | "
                                     "p virtual past_max_distance 0 | p total dc.wav -96"},
        {"/play/p/paused 1", "p virtual paused 0 | p total dc.wav 0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_sent(explained(textf("0 /post flat as p\n0.1 %s", cases[i][0])), "/why",
                    cases[i][1]);
    assert_sent(explained("0 /post flat as p delay 1"), "/why",
                "p virtual waiting 0 | p total  -96");
}

TEST(why_says_when_no_listener_counts)
{
    assert_sent(explained("0 /post flat as p position 0 0 1\n0.1 /listener/0/weight 0"), "/why",
                "p listener 0 from listener 0 -96 | p virtual silent 0 | p total dc.wav -96");
}

static const struct run_result *with_classes(const char *classes)
{
    const struct run_result *result =
        run_script(textf("classes: {%s}\nevents: {e: {clip: dc.wav, class: near}}", classes),
                   "0 /post e as p\n0.2 /play/p/why", .seconds = 0.21);
    assert_sent(result, "/done", textf("/play/p/why %zu", count_of(result, "/why")));
    return result;
}

TEST(why_names_each_class_that_has_a_volume)
{
    assert_sent(with_classes("near: {class: mid, volume: -1}, mid: {class: far, pitch: 1},"
                             "far: {volume: -4}"),
                "/why", "p class near -1 | p class far -4 | p total dc.wav -5");
    assert_sent(with_classes("near: {class: far}, far: {volume: -4}"), "/why",
                "p class far -4 | p total dc.wav -4");
    assert_contains(
        sent_text(with_classes("near: {class: far, volume: -1}, far: {volume: -96}"), "/why"),
        "p class near -1 | p class far -96 | ");
}

TEST(why_shares_a_drawn_volume_among_the_classes_that_have_ranges)
{
    const struct run_result *result =
        with_classes("near: {class: mid, volume: [-3, -1]},"
                     "mid: {class: far, volume: -2}, far: {volume: [-20, -10]}");
    double near = nth_message(result, "/why", 0)->numbers[3],
           far = nth_message(result, "/why", 2)->numbers[3];
    assert_contains(nth_message(result, "/why", 1)->words, "p class mid -2");
    assert_near(near, -2, 1);
    assert_near(far, -15, 5);
    assert_near(near - 2 + far, level_at(result, 0.2), 0.01);
}

TEST(a_value_that_was_set_is_reported_without_the_noise_of_its_conversions)
{
    static const char controlled[] =
        "modulation: {controls: {duck: {kind: volume}, murk: {kind: lowpass}}}\n"
        "events: {flat: {clip: dc.wav, loop: true}}\n";
    for (int db = -9; db > -90; db -= 20) {
        const struct run_result *result =
            run_script(controlled,
                       textf("0 /post flat as p\n0 /bus/master/volume %d\n0 /control/duck %d\n"
                             "0 /control/murk %d\n0.3 /play/p/why\n0.3 /modulator/{duck,murk}",
                             db, db, -100 * db),
                       .seconds = 0.31);
        assert_near(nth_message(result, "/why", count_of(result, "/why") - 1)->numbers[3], db, 0);
        assert_near(first_argument(result, "/modulator/duck", 0), db, 0);
        assert_near(first_argument(result, "/modulator/murk", 0), -100 * db, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plays_lists_each_play_oldest_first),
        cmocka_unit_test(voices_tells_all_that_is_known_of_each_voice),
        cmocka_unit_test(a_voice_is_fading_on_its_way_to_virtual_or_to_a_stop),
        cmocka_unit_test(a_listing_changes_nothing_that_is_heard),
        cmocka_unit_test(the_statistics_count_what_there_is),
        cmocka_unit_test(notices_tell_a_play_s_life_whether_it_is_heard_or_not),
        cmocka_unit_test(why_names_each_stage_and_they_add_up_to_what_is_heard),
        cmocka_unit_test(why_names_what_has_silenced_a_play),
        cmocka_unit_test(why_says_when_no_listener_counts),
        cmocka_unit_test(why_names_each_class_that_has_a_volume),
        cmocka_unit_test(why_shares_a_drawn_volume_among_the_classes_that_have_ranges),
        cmocka_unit_test(a_value_that_was_set_is_reported_without_the_noise_of_its_conversions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
