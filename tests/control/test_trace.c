/* The trace, and the explanation of a single voice. */
#include <stdio.h>

#include "support/harness.h"
#include "support/scratch.h"

#define FOLLOW "0 /subscribe /trace\n"

static const char project[] =
    "parameters: {mix: {max: 1}}\n"
    "groups: {speech: {when_full: queue}}\n"
    "buses: {sfx: {volume: -9}, few: {voices: 1}}\n"
    "events:\n"
    "  tick: {clip: click_1f.wav, bus: sfx, volume: -2, cooldown: 1}\n"
    "  hum: {clip: dc.wav, loop: true, bus: sfx}\n"
    "  swell: {clip: dc.wav, volume: -3, envelope: {attack: 0.5}}\n"
    "  line: {clip: dc.wav, loop: true, group: speech}\n"
    "  song: {clip: dc.wav, loop: true, tempo: 120}\n"
    "  rare: {clip: dc.wav, loop: true, bus: few}\n"
    "  pair: {loop: true, layers: [{clip: dc.wav, volume: -1}, {clip: dc.wav, volume: -96}]}\n";

/* Returns the trace's messages of one kind, without that word. */
static const char *traced(const struct run_result *result, const char *kind)
{
    static char text[4096];
    size_t length = 0;
    text[0] = '\0';
    for (size_t i = 0; i < count_of(result, "/trace"); i++) {
        const char *words = nth_message(result, "/trace", i)->words;
        if (strncmp(words, kind, strlen(kind)) == 0 && length < sizeof text)
            length += (size_t)snprintf(text + length, sizeof text - length, "%s%s",
                                       length ? " | " : "", words + strlen(kind) + 1);
    }
    return text;
}

TEST(a_play_of_one_frame_has_its_times_and_its_causes)
{
    const struct run_result *result =
        run_script(project, FOLLOW "0.1 /emitter/e/post/tick\n0.2 /post tick as late emitter e",
                   .seconds = 0.3);
    assert_string_equal(traced(result, "state"), "100 1 ~1 tick e real 100");
    assert_string_equal(traced(result, "why"),
                        "100 1 event tick -2 | 100 1 bus sfx -9 | 100 1 total click_1f.wav -11");
    assert_string_equal(traced(result, "ended"), "100 1 ~1 tick e finished");
    assert_string_equal(traced(result, "dropped"), "200 2 late tick e cooldown");
}

TEST(an_attack_is_not_explained_as_silence)
{
    const struct run_result *result = run_script(project, FOLLOW "0.1 /post/swell", .seconds = 0.9);
    assert_string_equal(traced(result, "why"), "100 1 event swell -3 | 100 1 total dc.wav -3");
}

TEST(a_living_play_is_told_of_at_first_and_when_it_changes)
{
    const struct run_result *result = run_script(project,
                                                 "0 /play/h/post/hum\n0.2 /subscribe /trace\n"
                                                 "1 /bus/sfx/volume -9.5\n2 /bus/sfx/mute 1",
                                                 .seconds = 3, .block = 48);
    assert_contains(traced(result, "state"), " 1 h hum  real 0 | ");
    assert_contains(traced(result, "state"), " 1 h hum  silent 0");
    assert_contains(traced(result, "why"), " 1 total dc.wav -9 | 200");
    assert_contains(traced(result, "why"), " 1 mute sfx -96 | ");
}

TEST(queues_subtitles_beats_and_warnings_are_told)
{
    scratch_text("text.yaml", "line: Halt");
    const struct run_result *result = run_script(
        textf("%ssubtitles: text.yaml", project),
        FOLLOW "0.1 /play/a/post/line\n0.1 /play/b/post/line\n0.1 /play/s/post/song\n0.3 /post/no",
        .seconds = 0.7, .errors = "unknown_name");
    assert_contains(traced(result, "state"), " 2 b line  queued 100");
    assert_string_equal(traced(result, "subtitle"), "100 1 a line  Halt");
    assert_string_equal(traced(result, "beat"), "100 3 s song  1.1 | 600 3 s song  1.2");
    assert_contains(traced(result, "warning"), "/post/no: there is no event");
    assert_contains(traced(result, "figures"), " 2 2 0 ");
}

TEST(no_pattern_asks_for_it_and_it_ends_with_the_last_subscription)
{
    struct harness *harness = harness_open(project, 0);
    harness_ask(harness, 1, "/subscribe /{trace,on}*");
    assert_int_equal(harness->core.link->trace_epoch, 0);
    harness_ask(harness, 2, "/subscribe /trace");
    harness_ask(harness, 3, "/subscribe /trace");
    harness_ask(harness, 2, "/unsubscribe /trace");
    harness_ask(harness, 1, "/post/hum");
    assert_string_equal(sent_text_to(harness->result, 1, "/trace"), "");
    assert_contains(sent_text_to(harness->result, 3, "/trace"), "hum  real");
    harness_ask(harness, 3, "/unsubscribe");
    assert_int_equal(harness->core.link->trace_epoch, 0);
}

TEST(every_play_of_a_crowd_is_explained_in_the_end)
{
    struct harness *harness = harness_open(project, 0);
    harness_ask(harness, 1, "/subscribe /trace");
    for (int i = 0; i < 300; i++)
        harness_send(harness, 2, "/post/hum");
    harness_run_to(harness, 0.5);
    bool is_explained[301] = {0};
    for (size_t i = 0; i < count_of(harness->result, "/trace"); i++) {
        const struct sent_message *message = nth_message(harness->result, "/trace", i);
        if (strstr(message->words, " total "))
            is_explained[(int)message->numbers[2]] = true;
    }
    for (int id = 1; id <= 300; id++)
        assert_true(is_explained[id]);
}

static const char house[] =
    "modulation: {generators: {wave: {type: lfo, frequency: 3, shape: random}}}\n"
    "acoustics:\n"
    "  settings: {max_players: 2}\n"
    "  zones: {hut: {box: [[2, 0, 2], [6, 3, 6]]}}\n"
    "  portals: {door: {between: [hut, outside], position: [4, 1, 2], size: [1, 2, 0],\n"
    "                   open: 0, closed_loss: 14}}\n"
    "events:\n"
    "  hum: {clip: tone440.wav, loop: true, pitch: [-3, 3], modulate: {volume: wave}}\n"
    "  rain: {clip: dc.wav, loop: true, environmental: true}\n"
    "  birds: {scatter: tone440.wav, every: [0.1, 0.2], radius: [1, 5]}\n";

#define WALK                                                                                 \
    "0 /post hum position 4 1 4\n0 /post/rain\n0.3 /post birds position 3 1 0\n"             \
    "0.4 /portal/door/open 1 0.5\n0.7 /listener/0/position 4 1 3\n0.9 /post hum position 9 " \
    "1 9\n1 /post hum position 30 1 9"

TEST(the_sound_is_the_same_with_it_and_doors_and_limits_are_named)
{
    const struct run_result *plain = run_script(house, WALK, .seconds = 1.5, .seed = 1);
    const struct run_result *result = run_script(house, FOLLOW WALK, .seconds = 1.5, .seed = 1);
    assert_same_sound(plain, result);
    assert_contains(traced(result, "why"), " 1 portal door -14 | ");
    assert_contains(sent_text(result, "/trace"), " max_players  0 | ");
}

static const char *explain_nth_voice(struct harness *harness, size_t nth)
{
    char line[64];
    harness_ask(harness, 1, "/voices");
    snprintf(line, sizeof line, "/explain %.0f",
             nth_message(harness->result, "/voice", nth)->numbers[1]);
    return harness_ask(harness, 1, line);
}

TEST(each_layer_has_its_own_explanation)
{
    struct harness *harness = harness_open(project, 0);
    harness_ask(harness, 1, "/play/p/post/pair");
    assert_string_equal(explain_nth_voice(harness, 0),
                        "/why p node layers[2]/clip -96 | /why p virtual silent 0 | "
                        "/why p total dc.wav -96 | /done /explain 3");
    assert_string_equal(
        explain_nth_voice(harness, 1),
        "/why p node layers[1]/clip -1 | /why p total dc.wav -1 | /done /explain 2");
    assert_string_equal(harness_ask(harness, 1, "/explain 999"), "/done /explain 0");
    assert_contains(harness_ask(harness, 1, "/explain -1"), "/error bad_argument");
    assert_contains(harness_ask(harness, 1, "/explain"), "/error bad_argument");
}

TEST(a_bus_that_has_no_more_voices_is_named_only_by_explain)
{
    struct harness *harness = harness_open(project, 0);
    harness_ask(harness, 1, "/post rare as a");
    harness_ask(harness, 1, "/post rare as b volume -20");
    assert_contains(explain_nth_voice(harness, 1), "/why b voices few 0 | /why b virtual over_cap");
    assert_null(strstr(harness_ask(harness, 1, "/play/b/why"), "voices"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_play_of_one_frame_has_its_times_and_its_causes),
        cmocka_unit_test(an_attack_is_not_explained_as_silence),
        cmocka_unit_test(a_living_play_is_told_of_at_first_and_when_it_changes),
        cmocka_unit_test(queues_subtitles_beats_and_warnings_are_told),
        cmocka_unit_test(no_pattern_asks_for_it_and_it_ends_with_the_last_subscription),
        cmocka_unit_test(every_play_of_a_crowd_is_explained_in_the_end),
        cmocka_unit_test(the_sound_is_the_same_with_it_and_doors_and_limits_are_named),
        cmocka_unit_test(each_layer_has_its_own_explanation),
        cmocka_unit_test(a_bus_that_has_no_more_voices_is_named_only_by_explain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
