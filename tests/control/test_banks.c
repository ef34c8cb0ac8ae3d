/* Loading and unloading banks while the project plays. */
#include "osc/packet.h"
#include "support/harness.h"
#include "support/scratch.h"

enum { GAME = 1, DESK = 2 };

#define TWO_BANKS "banks: {forest: forest.yaml, caves: caves.yaml}\n"
#define HUT                                                                       \
    "acoustics: {zones: {hut: {box: [[-5, -2, 3], [5, 2, 9]]}}, portals: {door: " \
    "{between: [hut, outside], position: [0, 0, 3], open: 0, closed_loss: 12}}}"

static double memory_of(struct harness *harness)
{
    harness_ask(harness, 0, "/stat/memory");
    return first_argument(harness->result, "/stat/memory",
                          count_of(harness->result, "/stat/memory") - 1);
}

static void run_for(struct harness *harness, double seconds)
{
    harness_run_to(harness, (double)harness->frame / harness->options.rate + seconds);
}

TEST(a_bank_loads_on_its_frame_and_repeats_are_harmless)
{
    const struct run_result *result = run_script(
        "banks: {forest: forest.yaml}\n#file forest.yaml {events: {bird: click_10ms.wav}}",
        "0 /subscribe /on/{bank,reloaded}\n0 /bank/forest/unload\n0 /post/bird\n"
        "0.1234 /stat/events\n0.1234 /bank/forest/load\n0.1234 /post/bird\n"
        "0.1234 /stat/events\n0.1234 /bank/forest/state\n0.3 /bank/forest/load\n"
        "0.4 /bank/forest/unload\n0.4 /bank/forest/state\n0.4 /post bird",
        .seconds = 0.5, .errors = "not_loaded not_loaded");
    assert_string_equal(onsets(result), "5923");
    assert_sent(result, "/on/*", "/on/bank forest loaded | /on/bank forest unloaded");
    assert_sent(result, "/stat/events", "0 | 1");
    assert_sent(result, "/bank/forest/state", "loaded | unloaded");
    assert_contains(sent_text(result, "/error"), "\"forest\"");
}

TEST(a_post_takes_the_bank_loaded_last_and_a_living_play_keeps_its_own)
{
    const struct run_result *result = run_script(
        TWO_BANKS "events: {hum: {clip: tone500.wav, loop: true}, walk: {event: hum}}\n"
                  "#file forest.yaml {events: {hum: {clip: tone700.wav, loop: true}}}\n"
                  "#file caves.yaml {events: {hum: {clip: tone500.wav, loop: true, pitch: 12}}}",
        "0 /play/main/post/hum\n0.1 /bank/caves/load\n0.1 /bank/forest/load\n0.1 /bank/caves/load\n"
        "0.2 /play/forest/post/hum\n0.5 /bank/forest/unload\n0.5 /play/caves/post/hum\n"
        "1 /define \"events: {hum: {clip: tone500.wav, loop: true, volume: -6}}\"\n"
        "1.5 /play/*/stop\n1.6 /post/walk",
        .seconds = 2);
    assert_near(tone_level(result, 500, 0.25, 0.45), 0, 0.01);
    assert_near(tone_level(result, 700, 0.25, 0.45), 0, 0.01);
    assert_below(tone_level(result, 700, 0.6, 0.9), -80);
    assert_near(tone_level(result, 1000, 0.6, 0.9), 0, 0.01);
    assert_near(tone_level(result, 500, 1.1, 1.4), -6, 0.01);
    assert_near(tone_level(result, 1000, 1.1, 1.4), 0, 0.01);
    assert_near(tone_level(result, 500, 1.7, 1.9), -6, 0.01);
}

TEST(unloading_stops_what_is_or_turns_endless_and_the_rest_can_still_be_stopped)
{
    const struct run_result *result = run_script(
        "banks: {forest: {include: forest.yaml, loaded: true}}\n"
        "#file forest.yaml {events: {wind: {clip: dc.wav, loop: true}, bird: dc_300ms.wav, song: "
        "{sequence: [dc_400ms.wav, {clip: dc.wav, loop: true}]}, howl: dc_3s.wav}}",
        "0 /subscribe /on/ended\n0 /post/*\n0.1 /bank/forest/unload\n0.6 /stop/howl");
    assert_sent(result, "/on/ended",
                "~1 wind stopped | ~2 bird finished | ~3 song stopped | ~4 howl stopped");
}

TEST(coming_and_going_neither_clicks_nor_counts_as_old_versions)
{
    struct text_buffer script = {0};
    const char *project =
        "banks: {forest: forest.yaml}\nbuses: {hall: {effects: {type: reverb}}}\n"
        "events: {hum: {clip: noise_3s.wav, sends: {hall: -6}}, old: tone500_3s.wav}\n"
        "#file forest.yaml {events: {old: dc.wav, quiet: {clip: dc_3s.wav, volume: -96}}}";
    buffer_printf(&script, "0 /post/{hum,old}\n0.1 /define \"events: {old: null}\"\n");
    const struct run_result *calm = run_script(project, script.text, .seconds = 2);
    for (int i = 0; i < 30; i++)
        buffer_printf(&script, "%g /bank/forest/load\n%g /post/quiet\n%g /bank/forest/unload\n",
                      0.2 + 0.05 * i, 0.2 + 0.05 * i, 0.22 + 0.05 * i);
    assert_same_sound(run_script(project, script.text, .seconds = 2), calm);
}

TEST(zones_come_and_go_and_two_of_one_name_cannot_both_be_loaded)
{
    const struct run_result *result =
        run_script(TWO_BANKS "events: {hum: tone200_3s.wav}\n"
                             "#file forest.yaml {" HUT "}\n#file caves.yaml {" HUT "}",
                   "0 /post hum position 0 0 4\n0.5 /bank/forest/load\n0.5 /bank/caves/load\n"
                   "0.5 /portal/door/open\n1.5 /bank/forest/unload\n1.5 /portal/door/open\n"
                   "2 /bank/caves/load",
                   .seconds = 3, .errors = "invalid_project unknown_name");
    assert_contains(sent_text(result, "/error"),
                    "\"forest\" and \"caves\" both have the zone \"hut\"");
    assert_near(tone_level(result, 200, 0.1, 0.45), -12.04, 0.1);
    assert_near(tone_level(result, 200, 1.1, 1.45), -24.04, 0.6);
    assert_near(tone_level(result, 200, 1.75, 1.95), -12.04, 0.6);
    assert_near(tone_level(result, 200, 2.6, 2.95), -24.04, 0.6);
}

TEST(a_bank_is_loading_until_its_audio_is_read_and_its_memory_returns_after_its_plays)
{
    struct harness *harness = harness_open(
        "banks: {forest: forest.yaml}\n"
        "#file forest.yaml {events: {song: {sequence: [dc_3s.wav, ramp_2s.wav]}, bird: dc_6s.wav}}",
        .seconds = 0);
    const double second = 4. * 48000 / (1 << 20);
    harness_ask(harness, GAME, "/subscribe /on/bank");
    harness_send_at(harness, GAME, OSC_NOW, "/bank/forest/load\n/bank/forest/state");
    control_poll(harness->core.control);
    harness_render_to(harness, 0.1);
    control_poll(harness->core.control);
    assert_sent(harness->result, "/bank/forest/state", "loading");
    assert_int_equal(count_of(harness->result, "/on/bank"), 0);
    assert_near(memory_of(harness), 11 * second, 1e-3);

    harness_send_at(harness, GAME, OSC_NOW, "/post/song\n/bank/forest/unload");
    run_for(harness, 1);
    assert_near(memory_of(harness), 5 * second, 1e-3);
    run_for(harness, 5);
    assert_near(memory_of(harness), 0, 0);
    assert_string_equal(harness_ask(harness, 0, "/stat/waits"), "/stat/waits 0");
}

TEST(a_bank_does_not_wait_for_a_reload_which_then_keeps_it)
{
    struct harness *harness =
        harness_open(TWO_BANKS "#file forest.yaml {events: {bird: tone500.wav}}\n"
                               "#file caves.yaml {events: {bat: dc.wav}}",
                     .holds_jobs = true);
    harness_ask(harness, GAME, "/bank/caves/load");
    harness_do_jobs(harness);
    clips_make("#file forest.yaml {events: {bird: tone700.wav}}");
    harness_ask(harness, DESK, "/reload");
    harness_send_at(harness, GAME, OSC_NOW, "/bank/forest/load\n/bank/caves/unload\n/post/bird");
    harness_run_to(harness, 0.2);
    harness->does_jobs = true;
    harness_run_to(harness, 0.3);
    assert_string_equal(harness_ask(harness, GAME, "/bank/*/state"),
                        "/bank/forest/state loaded | /bank/caves/state unloaded");
    harness_send(harness, GAME, "/post/bird");
    harness_run_to(harness, 0.6);
    assert_near(tone_level(harness->result, 500, 0.1, 0.2), 0, 0.01);
    assert_near(tone_level(harness->result, 700, 0.4, 0.5), 0, 0.01);
    run_for(harness, 2);
    assert_near(memory_of(harness), 4. * 48000 / (1 << 20), 1e-3);
}

TEST(a_reset_goes_back_to_the_project_s_banks_and_a_reload_loads_only_what_is_newly_marked)
{
    struct harness *harness =
        harness_open("banks: {forest: forest.yaml, caves: {include: caves.yaml, loaded: true}}\n"
                     "#file forest.yaml {}\n#file caves.yaml {}",
                     .seconds = 0);
    harness_ask(harness, GAME, "/subscribe /on/bank");
    assert_string_equal(harness_ask(harness, GAME, "/bank/caves/unload"),
                        "/on/bank caves unloaded");
    assert_string_equal(harness_ask(harness, GAME, "/reload"), "/done /reload 0");
    harness_ask(harness, GAME, "/bank/forest/load");
    assert_string_equal(harness_ask(harness, GAME, "/reset"),
                        "/on/bank forest unloaded | /on/bank caves loaded");
    scratch_text("foley.yaml", "banks: {forest: {include: forest.yaml, loaded: true}}");
    assert_string_equal(harness_ask(harness, GAME, "/reload"),
                        "/on/bank caves unloaded | /on/bank forest loaded | /done /reload 0");
}

TEST(a_bank_belongs_to_the_last_client_that_loaded_it_even_an_untrusted_one)
{
    struct harness *harness =
        harness_open(TWO_BANKS "#file forest.yaml {}\n#file caves.yaml {}", .seconds = 0);
    harness_send_at(harness, UNTRUSTED_CLIENT, OSC_NOW, "/lease 0.2\n/bank/*/load");
    harness_settle(harness);
    harness_ask(harness, DESK, "/bank/caves/load");
    harness_run_to(harness, 0.4);
    assert_string_equal(harness_ask(harness, DESK, "/bank/*/state"),
                        "/bank/forest/state unloaded | /bank/caves/state loaded");
}

TEST(a_definition_may_break_a_bank_only_while_that_is_not_loaded)
{
    const struct run_result *result = run_script(
        "banks: {forest: forest.yaml}\nsounds: {air: tone500.wav}\n"
        "#file forest.yaml {events: {wind: {sound: air}}}",
        "0 /bank/forest/load\n0 /define \"sounds: {air: null}\"\n0.1 /bank/forest/unload\n"
        "0.1 /define \"sounds: {air: null}\"\n0.2 /reload\n0.2 /bank/forest/load\n"
        "0.3 /define \"sounds: {air: {clip: tone500.wav, volume: -6}}\"\n"
        "0.3 /bank/forest/load\n0.3 /post/wind",
        .seconds = 1, .errors = "invalid_project invalid_project");
    assert_contains(nth_message(result, "/error", 1)->words, "forest.yaml:1:");
    assert_near(tone_level(result, 500, 0.4, 0.9), -6, 0.01);
}

TEST(a_timed_post_that_an_unloading_overtakes_is_not_loaded)
{
    struct harness *harness = harness_open("banks: {forest: {include: forest.yaml, loaded: true}}\n"
                                           "#file forest.yaml {events: {bird: dc.wav}}",
                                           .seconds = 0);
    harness_send_at(harness, GAME, harness_tag(harness, 0.05), "/post/bird");
    harness_send(harness, DESK, "/bank/forest/unload");
    harness_run_to(harness, 0.2);
    assert_string_equal(error_codes(harness->result), "not_loaded");
    assert_silent(harness->result, 0, 0.15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bank_loads_on_its_frame_and_repeats_are_harmless),
        cmocka_unit_test(a_post_takes_the_bank_loaded_last_and_a_living_play_keeps_its_own),
        cmocka_unit_test(
            unloading_stops_what_is_or_turns_endless_and_the_rest_can_still_be_stopped),
        cmocka_unit_test(coming_and_going_neither_clicks_nor_counts_as_old_versions),
        cmocka_unit_test(zones_come_and_go_and_two_of_one_name_cannot_both_be_loaded),
        cmocka_unit_test(
            a_bank_is_loading_until_its_audio_is_read_and_its_memory_returns_after_its_plays),
        cmocka_unit_test(a_bank_does_not_wait_for_a_reload_which_then_keeps_it),
        cmocka_unit_test(
            a_reset_goes_back_to_the_project_s_banks_and_a_reload_loads_only_what_is_newly_marked),
        cmocka_unit_test(a_bank_belongs_to_the_last_client_that_loaded_it_even_an_untrusted_one),
        cmocka_unit_test(a_definition_may_break_a_bank_only_while_that_is_not_loaded),
        cmocka_unit_test(a_timed_post_that_an_unloading_overtakes_is_not_loaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
