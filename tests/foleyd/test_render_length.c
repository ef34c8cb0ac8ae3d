/* Tests where a render ends if it is given no length. */
#include "support/logged.h"
#include "support/run_script.h"

#define HUM "{clip: tone500_8000hz.wav, loop: true}"
#define SONG "{clip: tone700_8000hz.wav, loop: 14}"

static void assert_length(const char *event, const char *script, double seconds, bool is_cut)
{
    logged_begin();
    const struct run_result *result =
        run_script(textf("events: {e: %s, hum: " HUM "}", event),
                   textf("0 /play/p/post/e\n%s", script), .rate = 8000, .channels = 1);
    const char *log = logged_end();
    assert_near(duration(result), seconds, 0.1);
    assert_int_equal(strstr(log, "were cut") != NULL, is_cut);
}

TEST(what_ends_by_itself_is_played_out)
{
    assert_length(SONG, "", 14, false);
    assert_length("{clip: tone700_8000hz.wav, delay: 12}", "", 13, false);
    assert_length(HUM, "1 /play/p/fade_out 15", 16, false);
    assert_length("{sequence: [" HUM ", " SONG "]}", "0.5 /play/p/keyoff", 15, false);
    assert_length("{sequence: [" SONG ", " HUM "]}", "0.5 /play/p/keyoff", 15, false);
    assert_length("{actions: {stop: hum, delay: 20}}", "0 /post/hum", 20, false);
}

TEST(what_is_endless_is_cut_after_ten_seconds_or_when_the_rest_has_ended)
{
    assert_length(HUM, "2 /sync", 12, true);
    assert_length("{sequence: [" SONG ", " HUM "]}", "", 10, true);
    assert_length("{clip: tone700_8000hz.wav, loop: true, delay: 30}", "", 10, true);
    assert_length("{clip: tone700_8000hz.wav, persistent: true}", "", 10, true);
    assert_length("{timeline: [tone700_8000hz.wav], sustain: [0.5]}", "", 10, true);
    assert_length(SONG, "1 /play/p/paused 1", 11, true);
    assert_length(SONG, "0 /post/hum", 14, true);
    assert_length("{clip: tone700_8000hz.wav, actions: {post: e, delay: 0.3}}", "", 10, true);
    assert_length("{clip: tone700_8000hz.wav, loop: 5, tempo: 60}",
                  "0.3 /post e quantize bar sync p\n0.5 /play/p/paused 1", 10.5, true);
}

TEST(nothing_plays_for_more_than_an_hour_past_the_last_line)
{
    logged_begin();
    const struct run_result *result =
        run_script("events: {e: {clip: tone700_8000hz.wav, loop: 4000}}",
                   "0 /post/e\n2 /bus/master/mute 1", .rate = 8000, .block = 1024, .channels = 1);
    assert_contains(logged_end(), "cut an hour after");
    assert_near(duration(result), 3602, 0);
}

TEST(the_silence_before_an_echo_is_not_the_end)
{
    const struct run_result *result =
        run_script("{buses: {master: {effects: {type: delay, time: 0.5, wet: -6, feedback: 0}}}, "
                   "events: {blip: tone1000_100ms.wav}}",
                   "0 /post/blip", .channels = 2);
    assert_near(tone_level(result, 1000, 0.52, 0.58), -6, 0.05);
    assert_silent(result, 0.11, 0.49);
    assert_near(duration(result), 0.61, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_ends_by_itself_is_played_out),
        cmocka_unit_test(what_is_endless_is_cut_after_ten_seconds_or_when_the_rest_has_ended),
        cmocka_unit_test(nothing_plays_for_more_than_an_hour_past_the_last_line),
        cmocka_unit_test(the_silence_before_an_echo_is_not_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
