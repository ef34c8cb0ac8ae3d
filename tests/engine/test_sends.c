/* Tests sends, sidechains and meters, which all take a bus's sound elsewhere. */
#include "support/playback.h"
#include "support/run_script.h"

/* The bus `echo` delays its input by 0.1 s, so a click's dry and sent paths can be told apart. */
static const char echoing[] =
    "modulation: {controls: {slider: {kind: volume}}}\n"
    "buses:\n"
    "  master: {volume: -1}\n"
    "  echo: {effects: {type: delay, time: 0.1, wet: 0, dry: -inf}}\n"
    "  world: {volume: -2, modulate: {volume: slider}}\n"
    "  guns: {parent: world, volume: -4}\n"
    "  cave: {parent: world, volume: -4, sends: {echo: -8}}\n"
    "events:\n"
    "  shot: {clip: click_1f.wav, bus: guns, sends: {echo: -8}}\n"
    "  drip: {clip: click_1f.wav, bus: cave}\n"
    "  crushed: {clip: click_1f.wav, bus: guns, sends: {echo: -8},\n"
    "            effects: {type: bitcrusher, bits: 24}}\n"
    "  hum: {clip: tone1000.wav, lowpass: 1000, bus: guns, sends: {echo: 0}}\n";

static const struct run_result *echoed(const char *script)
{
    return run_script(echoing, script, .seconds = 0.4);
}

TEST(a_play_s_send_follows_its_gains_and_those_of_its_buses_below_the_master)
{
    static const char *const events[] = {"shot", "crushed"};
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        const struct run_result *result = echoed(
            textf("0 /control/slider -3\n0.01 /post %s volume -16 position 2 0 0", events[i]));
        assert_near(level_at(result, 0.01), -32.02, 0.01);
        assert_near(level_at(result, 0.11), -40.02, 0.01);
        assert_near(pan_at(result, 0.11), 1, 1e-3);
    }
    assert_silent(echoed("0 /bus/world/mute 1\n0 /post/shot"), 0, 0.4);
    assert_silent(echoed("0 /bus/cave/solo 1\n0 /post/shot"), 0, 0.4);
}

TEST(a_play_s_send_follows_its_own_filters_but_not_its_bus_s)
{
    const struct run_result *result = echoed("0 /bus/guns/lowpass 10\n0 /post/hum");
    assert_near(tone_level(result, 1000, 0.2, 0.4), -10.01, 0.02);
}

TEST(a_bus_s_send_comes_after_its_own_volume_and_can_be_set)
{
    const struct run_result *result =
        echoed("0 /post/drip\n0.15 /bus/cave/send/echo -20\n0.15 /post/drip");
    assert_near(level_at(result, 0), -7, 0.01);
    assert_near(level_at(result, 0.1), -13, 0.01);
    assert_near(level_at(result, 0.25), -25, 0.1);
    assert_string_equal(onsets(echoed("0 /bus/cave/send/echo -96\n0 /post/drip")), "0");
}

TEST(a_tail_rings_out_after_a_pause_or_a_solo_elsewhere)
{
    assert_string_equal(onsets(echoed("0 /post/shot\n0.05 /bus/master/paused 1")), "0 4800");
    assert_string_equal(onsets(echoed("0 /post/shot\n0.05 /bus/cave/solo 1")), "0 4800");
}

/* Runs a script with the music on the left, and the voice on the right 20 dB over the threshold. */
static const struct run_result *keyed(const char *buses, const char *script)
{
    return run_script(textf("buses: {%s}\n"
                            "events: {music: {clip: dc.wav, bus: music, pan: -1, volume: -30},\n"
                            "         voice: {clip: dc_300ms.wav, bus: voice, pan: 1}}",
                            buses),
                      script, .seconds = 0.8);
}

#define DUCKER(key, attack)                                                             \
    "music: {effects: {type: compressor, threshold: -38.062, ratio: 2, release: 0.02, " \
    "attack: " #attack ", sidechain: " #key "}}"

static double ducking_at(const struct run_result *result, size_t frame)
{
    return -30 - decibels(side_at(result, LEFT, frame));
}

TEST(a_sidechain_hears_its_key_on_the_same_frame_in_whatever_order_they_are_written)
{
    static const char *const orders[] = {DUCKER(voice, 0.0001) ", voice: {}",
                                         "voice: {}, " DUCKER(voice, 0.0001)};
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        const struct run_result *result = keyed(orders[i], "0 /post/music\n0.1 /post/voice");
        assert_near(ducking_at(result, 4799), 0, 1e-3);
        assert_near(ducking_at(result, 4850), 10, 0.01);
        assert_near(ducking_at(result, 36000), 0, 1e-3);
    }
}

TEST(a_sidechain_hears_its_key_after_the_volume)
{
    const struct run_result *result =
        keyed(DUCKER(voice, 0.001) ", voice: {volume: -12}", "0 /post/*");
    assert_near(ducking_at(result, 9600), 4, 0.01);
}

TEST(a_key_that_the_bus_itself_feeds_is_heard_one_block_late)
{
    const struct run_result *result =
        keyed(DUCKER(master, 0.0001) ", voice: {}", "0 /post/music\n0.1 /post/voice");
    assert_near(ducking_at(result, 4799 + 256), 0, 1e-3);
    assert_near(ducking_at(result, 4850 + 256), 10, 0.01);
    assert_near(ducking_at(result, 36000), 0, 1e-3);
}

TEST(a_sidechain_follows_its_key_while_its_own_bus_is_silent)
{
    static const char buses[] = DUCKER(voice, 0.02) ", voice: {}";
    assert_near(ducking_at(keyed(buses, "0 /post/voice\n0.2 /post/music"), 9600), 10, 0.01);
    assert_near(ducking_at(keyed(buses, "0 /post/voice\n0.7 /post/music"), 33600), 0, 1e-3);
}

static const char metered[] = "buses: {b: {volume: -6}, master: {volume: 12, limiter: false}}\n"
                              "events: {left: {clip: tone1000_500ms.wav, bus: b, pan: -1},\n"
                              "         both: {clip: tone1000.wav, loop: true, volume: -12}}";

static double second_number(const struct run_result *result, const char *address, size_t nth)
{
    return nth_message(result, address, nth)->numbers[1];
}

TEST(a_meter_gives_the_loudest_peak_and_the_mean_power_of_the_last_tenth_of_a_second)
{
    const struct run_result *result =
        run_script(metered,
                   "0 /bus/b/meter\n0 /post/left\n0.3 /bus/*/meter\n0.3 /norm/bus/b/meter\n"
                   "0.55 /bus/b/meter\n0.62 /bus/b/meter",
                   .seconds = 0.7, .block = 48);
    double full = decibels(CLIP_PEAK) - 6;
    assert_string_equal(nth_message(result, "/bus/b/meter", 0)->words, "-96 -96");
    assert_near(first_argument(result, "/bus/b/meter", 1), full, 0.01);
    assert_near(second_number(result, "/bus/b/meter", 1), full - 6.02, 0.01);
    assert_near(first_argument(result, "/bus/master/meter", 0), full + 12, 0.01);
    assert_near(decibels(first_argument(result, "/norm/bus/b/meter", 0)), full, 0.01);
    assert_near(first_argument(result, "/bus/b/meter", 2), full, 0.01);
    assert_near(second_number(result, "/bus/b/meter", 2), full - 9.03, 0.1);
    assert_string_equal(nth_message(result, "/bus/b/meter", 3)->words, "-96 -96");
}

/* By BS.1770, a sine of 1 kHz at full scale in one front channel reads -3.01 LUFS. */
TEST(loudness_reads_a_tone_as_the_standard_says_and_gates_out_silence)
{
    static const uint32_t layouts[] = {1, 2, 6};
    double lufs = decibels(CLIP_PEAK) - 3.01;
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        const struct run_result *result = run_script(
            metered, "0 /loudness\n0.1 /post/both\n3.5 /loudness\n3.5 /stop\n5 /loudness",
            .seconds = 5.01, .channels = layouts[i]);
        assert_string_equal(nth_message(result, "/loudness", 0)->words, "-96 -96 -96");
        for (int window = 0; window < 3; window++)
            assert_near(nth_message(result, "/loudness", 1)->numbers[window], lufs, 0.1);
        assert_near(first_argument(result, "/loudness", 2), -96, 0);
        assert_near(second_number(result, "/loudness", 2), lufs - 3.01, 0.1);
        assert_near(nth_message(result, "/loudness", 2)->numbers[2], lufs, 0.3);
    }
}

TEST(loudness_weights_only_the_speakers_at_the_sides_more)
{
    static const struct {
        uint32_t channels;
        const char *position;
        double weight;
    } places[] = {{8, "-1 0 -1.73205", 0}, {8, "1 0 -1.73205", 0}, {8, "2 0 0", 1.5},
                  {8, "-2 0 0", 1.5},      {7, "0 0 -2", 0},       {7, "-2 0 0", 1.5}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const struct run_result *result =
            run_script("events: {hum: {clip: tone1000.wav}}",
                       textf("0 /post hum position %s\n0.9 /loudness", places[i].position),
                       .seconds = 1, .channels = places[i].channels);
        double in_front = decibels(CLIP_PEAK) - 3.01 + tone_level(result, 1000, 0.4, 0.9);
        assert_near(first_argument(result, "/loudness", 0) - in_front, places[i].weight, 0.1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_play_s_send_follows_its_gains_and_those_of_its_buses_below_the_master),
        cmocka_unit_test(a_play_s_send_follows_its_own_filters_but_not_its_bus_s),
        cmocka_unit_test(a_bus_s_send_comes_after_its_own_volume_and_can_be_set),
        cmocka_unit_test(a_tail_rings_out_after_a_pause_or_a_solo_elsewhere),
        cmocka_unit_test(
            a_sidechain_hears_its_key_on_the_same_frame_in_whatever_order_they_are_written),
        cmocka_unit_test(a_sidechain_hears_its_key_after_the_volume),
        cmocka_unit_test(a_key_that_the_bus_itself_feeds_is_heard_one_block_late),
        cmocka_unit_test(a_sidechain_follows_its_key_while_its_own_bus_is_silent),
        cmocka_unit_test(
            a_meter_gives_the_loudest_peak_and_the_mean_power_of_the_last_tenth_of_a_second),
        cmocka_unit_test(loudness_reads_a_tone_as_the_standard_says_and_gates_out_silence),
        cmocka_unit_test(loudness_weights_only_the_speakers_at_the_sides_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
