/* Tests groups: who gets a place, who waits, and on which frame the queue moves on. */
#include "support/harness.h"

#define WATCH "0 /subscribe /on/{started,ended,dropped}\n"

/* Each line lasts 4,800 frames, and begins with a click. */
static const char *project(const char *group)
{
    return textf("buses: {radio: {}}\n"
                 "groups: {speech: {%s}}\n"
                 "classes: {line: {group: speech}}\n"
                 "events:\n"
                 "  a: {clip: click_100ms.wav, class: line}\n"
                 "  b: {clip: click_100ms.wav, class: line, bus: radio}\n"
                 "  once: {clip: click_100ms.wav, class: line, limit: {plays: 1, steal: none}}\n"
                 "  kept: {clip: click_100ms.wav, class: line, stealable: false, priority: high}\n"
                 "  hum: {clip: dc.wav, loop: true, class: line, envelope: {release: 0.2}}\n"
                 "  resampled: {clip: dc_100ms_44100hz.wav, class: line, volume: -96}\n"
                 "  free: {clip: click_100ms.wav, class: line, group: }\n",
                 group);
}

static const char *clicks(const char *group, const char *script)
{
    return onsets(run_script(project(group), script));
}

static const char *notices(const char *group, const char *script, const char *address)
{
    return sent_text(run_script(project(group), textf(WATCH "%s", script), .seconds = 1), address);
}

TEST(a_full_group_drops_a_post_however_loud_it_is)
{
    const char *script = "0 /post a as quiet volume -40\n0.01 /post b as loud volume 12\n"
                         "0.02 /post free as apart\n0.11 /post b as later";
    assert_string_equal(notices("", script, "/on/dropped"), "loud b limit");
    assert_string_equal(notices("plays: 2", script, "/on/dropped"), "");
    assert_string_equal(clicks("", script), "0 960 5280");
}

TEST(the_rule_of_interruption_goes_by_priority_alone)
{
    static const struct {
        const char *rule, *old, *priority, *ended;
    } cases[] = {
        {"higher", "a", "65", "old a stolen | new b finished"},
        {"higher", "a", "medium", "old a finished"},
        {"same_or_higher", "a", "MEDIUM", "old a stolen | new b finished"},
        {"same_or_higher", "a", "63", "old a finished"},
        {"never", "a", "critical", "old a finished"},
        {"higher", "kept", "1000", "old kept finished"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(notices(textf("interrupt: %s", cases[i].rule),
                                    textf("0 /post %s as old\n0.05 /post b as new priority %s",
                                          cases[i].old, cases[i].priority),
                                    "/on/ended"),
                            cases[i].ended);
}

TEST(an_interrupted_play_releases_under_the_new_one_and_leaves_no_gap)
{
    const struct run_result *result =
        run_script(project("when_full: queue, gap: 0.05"),
                   WATCH "0 /post/hum\n0.01 /post/a\n0.1 /post b priority high\n0.5 /stat/stolen");
    assert_near(gain_at(result, 0.1), 2, 0.01);
    assert_near(gain_at(result, 0.2), 0.5, 0.01);
    assert_near(gain_at(result, 0.25), 1.25, 0.01);
    assert_sent(result, "/stat/stolen", "1");
}

TEST(an_interrupting_line_is_heard_however_few_voices_there_are)
{
    static const char *const scenes[] = {
        "settings: {voices: {real: 2, virtual: 0}}\nbuses: {talk: }", "buses: {talk: {voices: 1}}"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        const struct run_result *result = run_script(
            textf("%s\ngroups: {g: }\nclasses: {line: {group: g, bus: talk, virtualize: false}}\n"
                  "events: {chat: {clip: tone500.wav, class: line, envelope: {release: 1}},\n"
                  "  warn: {clip: tone700.wav, class: line, volume: -20, priority: high},\n"
                  "  wind: {clip: tone900.wav, volume: -30}}",
                  scenes[i]),
            "0 /post/{chat,wind}\n0.1 /post/warn", .seconds = 0.4);
        assert_near(tone_level(result, 700, 0.2, 0.4), -20, 0.01);
        assert_near(tone_level(result, 900, 0.2, 0.4), -30, 0.01);
    }
}

TEST(an_endless_play_leaves_the_queue_with_its_emitter)
{
    assert_string_equal(
        clicks("when_full: queue, gap: 0.1",
               "0 /post/a\n0 /emitter/x/post/hum\n0 /emitter/x/post/b\n0.05 /emitter/x/remove"),
        "0 9600");
}

TEST(a_post_that_its_own_limit_drops_interrupts_nobody)
{
    assert_string_equal(notices("plays: 2",
                                "0 /post once as first priority 70\n0 /post a as low priority 0\n"
                                "0.05 /post once as second priority high",
                                "/on/ended"),
                        "first once finished | low a finished");
    assert_string_equal(
        notices("", "0 /post once as first\n0.05 /post once as second priority high", "/on/ended"),
        "first once stolen | second once finished");
}

TEST(the_queue_moves_on_to_the_frame_at_any_block_size)
{
    static const uint32_t blocks[] = {16, 256, 1024};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        const char *script = "0 /post/a\n0 /post/b\n0.11 /post/a";
        assert_string_equal(onsets(run_script(project("when_full: queue, gap: 0.0234"), script,
                                              .block = blocks[i])),
                            "0 5923 11846");
        assert_string_equal(
            onsets(run_script(project("when_full: queue"), script, .block = blocks[i])),
            "0 4800 9600");
    }
}

/* A resampled clip hands over some frames before it ends. */
TEST(a_gap_is_counted_from_the_true_end_of_a_resampled_line)
{
    assert_string_equal(clicks("when_full: queue", "0 /post/resampled\n0 /post/a"), "4800");
    assert_string_equal(
        clicks("when_full: queue, gap: 0.1", "0 /post resampled pitch 12\n0 /post/a"), "7200");
    assert_string_equal(clicks("", "0 /post/resampled\n0.1 /post/a"), "4800");
}

TEST(each_place_has_its_own_gap_and_a_post_waits_for_the_first_to_end)
{
    assert_string_equal(clicks("plays: 2, when_full: queue, gap: 0.1",
                               "0 /post/a\n0.03 /post/b\n0.04 /post/a\n0.04 /post/b"),
                        "0 1440 9600 11040");
    assert_string_equal(
        clicks("plays: 2, when_full: queue, gap: 0.1", "0 /post/a\n0.15 /post b priority critical"),
        "0 9600");
}

TEST(the_queue_runs_by_priority_and_then_by_arrival)
{
    assert_string_equal(notices("when_full: queue, interrupt: never",
                                "0 /post a as p1\n0 /post a as p5 priority low\n0 /post a as p4\n"
                                "0 /post b as p3 priority high\n0 /post b as p2 priority low\n"
                                "0.05 /post b as p2 priority critical",
                                "/on/started"),
                        "p1 a | p2 b | p3 b | p4 a | p5 a");
}

TEST(a_place_that_comes_free_goes_to_the_queue_before_a_post_on_that_frame)
{
    assert_string_equal(notices("when_full: queue",
                                "0 /post hum as first\n0 /post a as waited\n"
                                "0.1 /play/first/stop\n0.1 /post b as late",
                                "/on/started"),
                        "first hum | waited a | late b");
}

TEST(a_play_expires_by_the_time_for_which_it_was_not_paused)
{
    const struct run_result *result =
        run_script(project("when_full: queue, expire: 0.2"),
                   WATCH "0 /post/hum\n0 /post a as soon\n0 /post b as late\n"
                         "0.1 /bus/radio/paused 1\n0.4 /play/late/state\n0.5 /bus/radio/paused 0\n"
                         "0.7 /stat/dropped",
                   .seconds = 0.8);
    assert_sent(result, "/on/dropped", "soon a expired | late b expired");
    assert_near(time_of(result, "/on/dropped", 0), 0.2, 0.006);
    assert_near(time_of(result, "/on/dropped", 1), 0.6, 0.006);
    assert_sent(result, "/play/late/state", "queued");
    assert_sent(result, "/on/ended", "");
    assert_sent(result, "/stat/dropped", "2");
}

TEST(a_paused_play_is_passed_over_and_starts_when_it_is_resumed)
{
    assert_string_equal(clicks("when_full: queue", "0 /post/a\n0 /post b emitter bob\n0 /post/a\n"
                                                   "0.05 /emitter/bob/paused 1\n0.25 /post/a\n"
                                                   "0.5 /emitter/bob/paused 0"),
                        "0 4800 12000 24000");
}

TEST(a_delay_runs_from_the_place_and_holds_it)
{
    assert_string_equal(clicks("when_full: queue", "0 /post/a\n0 /post b delay 0.05\n0 /post/a"),
                        "0 7200 12000");
}

TEST(a_play_that_meets_its_limit_at_the_start_passes_its_turn_on_at_once)
{
    const char *group = "plays: 2, when_full: queue, gap: 0.01";
    const char *script = "0 /post/a\n0.05 /post/once\n0.06 /post once as twice\n0.06 /post/b";
    assert_string_equal(notices(group, script, "/on/dropped"), "twice once limit");
    assert_string_equal(clicks(group, script), "0 2400 5280");
}

TEST(each_emitter_has_its_own_places_and_skip_and_stop_reach_all)
{
    const char *group = "per_emitter: true, when_full: queue, gap: 0.1";
    const char *posts = "0 /emitter/ann/post/a\n0 /emitter/ann/post/b\n0.01 /emitter/bob/post/a\n"
                        "0.01 /emitter/bob/post/b\n0.02 /post/a\n0.03 /group/speech/queued\n";
    assert_string_equal(notices(group, posts, "/group/speech/queued"), "2");
    assert_string_equal(clicks(group, posts), "0 480 960 9600 10080");
    assert_string_equal(clicks(group, textf("%s0.05 /group/speech/skip", posts)), "0 480 960 7200");
    assert_string_equal(clicks(group, textf("%s0.05 /group/speech/stop", posts)), "0 480 960");
}

TEST(a_queue_takes_nothing_from_the_smallest_pool_and_holds_256)
{
    struct text_buffer script = {0};
    for (int i = 0; i < 258; i++)
        buffer_printf(&script, "0 /post/a\n");
    const struct run_result *result = run_script(
        textf("settings: {voices: {real: 1, virtual: 0}}\n%s", project("when_full: queue")),
        textf(WATCH "%s0.05 /plays\n0.05 /stat/{stolen,virtual}", script.text), .seconds = 0.25);
    assert_sent(result, "/on/dropped", "~258 a limit");
    assert_sent(result, "/stat/*", "/stat/virtual 0 | /stat/stolen 0");
    assert_int_equal(count_of(result, "/playing"), 257);
    assert_string_equal(onsets(result), "0 4800 9600");
}

TEST(all_queues_together_hold_4096)
{
    struct harness *harness = harness_open(project("when_full: queue, per_emitter: true"));
    for (int i = 0; i < 20 * 257; i++)
        harness_send(harness, 0, textf("/emitter/%d/post/hum", i % 20));
    assert_string_equal(harness_ask(harness, 0, "/group/speech/queued"),
                        "/group/speech/queued 4096");
    assert_string_equal(harness_ask(harness, 0, "/stat/dropped"), "/stat/dropped 1024");
}

TEST(a_post_under_a_name_takes_over_that_play_s_place_or_ends_its_wait)
{
    const char *script = "0 /post a as mouth\n0 /post a as other\n0.05 /post b as mouth";
    assert_string_equal(clicks("when_full: queue, gap: 0.1", script), "0 2400 12000");
    assert_string_equal(clicks("", script), "0 2400");
    assert_string_equal(
        notices("when_full: queue", "0 /post/a\n0 /post a as p\n0.05 /post b as p", "/on/ended"),
        "p a stopped | ~1 a finished | p b finished");
}

TEST(a_name_is_not_taken_from_an_unstealable_play_of_higher_priority)
{
    const char *kept = "0 /post kept as p\n";
    assert_string_equal(notices("", textf("%s0.05 /post free as p", kept), "/on/dropped"),
                        "p free limit");
    assert_string_equal(
        notices("", textf("%s0.05 /post free as p priority high", kept), "/on/ended"),
        "p kept stopped | p free finished");
    assert_string_equal(notices("",
                                textf("%s0.01 /play/p/fade_out 0.08\n0.05 /post free as p", kept),
                                "/on/dropped"),
                        "");
}

TEST(a_reload_s_rules_hold_at_once_and_a_reset_ends_the_gap)
{
    const char *group = "when_full: queue, gap: 0.5";
    assert_string_equal(clicks(group, "0 /post/a\n0 /post/b\n"
                                      "0.05 /define \"groups: {speech: {plays: 2}}\""),
                        "0 2400");
    assert_string_equal(clicks(group,
                               "0 /post/a\n0 /post/b\n"
                               "0.05 /define \"{groups: {speech: null}, classes: {line: }}\""),
                        "0 2400");
    assert_string_equal(
        clicks("when_full: queue, expire: 0.07",
               "0 /post/a\n0 /post/b\n0.05 /define \"groups: {speech: {when_full: queue}}\""),
        "0 4800");
    assert_string_equal(clicks(group, "0 /post/a\n0 /post/b\n0.05 /reset\n0.2 /post/a"), "0 9600");
}

TEST(a_render_plays_a_queue_out_but_does_not_wait_behind_an_endless_play)
{
    const char *group = "when_full: queue, gap: 12";
    assert_string_equal(
        onsets(run_script(project(group), "0 /post/a\n0 /post/b", .rate = 8000)),
        onsets(run_script(project(group), "0 /post/a\n0 /post/b", .rate = 8000, .seconds = 13)));
    assert_below(duration(run_script(project(group), "0 /post/hum\n0 /post/b", .rate = 8000)), 11);
}

TEST(a_post_s_priority_counts_for_voices_and_for_stealing)
{
    const struct run_result *result = run_script(
        "settings: {voices: {real: 1}}\n"
        "events: {a: {clip: tone500.wav, priority: high}, b: {clip: tone700.wav, priority: low,\n"
        "  limit: {plays: 2, steal: lowest_priority}}}",
        WATCH "0 /post/a\n0 /post b as top priority critical\n0 /post b as low\n0.1 /post/b\n"
              "0.1 /post b priority urgent",
        .seconds = 0.5, .errors = "bad_argument");
    assert_sent(result, "/on/ended", "low b stolen");
    assert_near(tone_level(result, 700, 0.3, 0.5), 0, 0.01);
    assert_below(tone_level(result, 500, 0.3, 0.5), -80);
}

TEST(a_play_that_is_not_to_be_virtualized_is_real_from_its_first_sample)
{
    const struct run_result *result = run_script(
        "settings: {voices: {real: 1}}\n"
        "events: {blast: {clip: tone500.wav, priority: critical, pan: -1},\n"
        "  whisper: {clip: dc.wav, volume: -40, priority: low, pan: 1, virtualize: false}}",
        "0 /play/b/post/blast\n0.1 /post/whisper\n0.3 /play/b/state\n"
        "0.4 /define \"events: {whisper: {clip: dc.wav, volume: -40, priority: low, pan: 1}}\"\n"
        "0.6 /play/b/state",
        .seconds = 0.7);
    assert_near(sample_at(result, RIGHT, 4800), 0.01 * CLIP_PEAK, 1e-6);
    assert_sent(result, "/play/b/state", "over_cap | real");
}

static const struct run_result *interrupt_in(int voices, const char *line)
{
    return run_script(textf("settings: {voices: {real: %d, virtual: 0}}\n%s", voices, project("")),
                      textf(WATCH "0 /post %s as old\n0 /post free as faint volume -96 delay 9\n"
                                  "0.05 /post kept as new",
                            line),
                      .seconds = 0.3);
}

TEST(in_a_full_pool_a_virtual_play_makes_room_for_the_release_of_an_interrupted_one)
{
    const struct run_result *full = interrupt_in(2, "hum");
    assert_sent(full, "/on/ended", "faint free stolen | new kept finished | old hum stolen");
    assert_same_sound(full, interrupt_in(3, "hum"));
    assert_sent(interrupt_in(2, "a"), "/on/ended", "old a stolen | new kept finished");
    assert_sent(interrupt_in(1, "hum"), "/on/ended", "old hum stolen | new kept finished");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_group_drops_a_post_however_loud_it_is),
        cmocka_unit_test(the_rule_of_interruption_goes_by_priority_alone),
        cmocka_unit_test(an_interrupted_play_releases_under_the_new_one_and_leaves_no_gap),
        cmocka_unit_test(an_interrupting_line_is_heard_however_few_voices_there_are),
        cmocka_unit_test(an_endless_play_leaves_the_queue_with_its_emitter),
        cmocka_unit_test(a_post_that_its_own_limit_drops_interrupts_nobody),
        cmocka_unit_test(the_queue_moves_on_to_the_frame_at_any_block_size),
        cmocka_unit_test(a_gap_is_counted_from_the_true_end_of_a_resampled_line),
        cmocka_unit_test(each_place_has_its_own_gap_and_a_post_waits_for_the_first_to_end),
        cmocka_unit_test(the_queue_runs_by_priority_and_then_by_arrival),
        cmocka_unit_test(a_place_that_comes_free_goes_to_the_queue_before_a_post_on_that_frame),
        cmocka_unit_test(a_play_expires_by_the_time_for_which_it_was_not_paused),
        cmocka_unit_test(a_paused_play_is_passed_over_and_starts_when_it_is_resumed),
        cmocka_unit_test(a_delay_runs_from_the_place_and_holds_it),
        cmocka_unit_test(a_play_that_meets_its_limit_at_the_start_passes_its_turn_on_at_once),
        cmocka_unit_test(each_emitter_has_its_own_places_and_skip_and_stop_reach_all),
        cmocka_unit_test(a_queue_takes_nothing_from_the_smallest_pool_and_holds_256),
        cmocka_unit_test(all_queues_together_hold_4096),
        cmocka_unit_test(a_post_under_a_name_takes_over_that_play_s_place_or_ends_its_wait),
        cmocka_unit_test(a_name_is_not_taken_from_an_unstealable_play_of_higher_priority),
        cmocka_unit_test(a_reload_s_rules_hold_at_once_and_a_reset_ends_the_gap),
        cmocka_unit_test(a_render_plays_a_queue_out_but_does_not_wait_behind_an_endless_play),
        cmocka_unit_test(a_post_s_priority_counts_for_voices_and_for_stealing),
        cmocka_unit_test(a_play_that_is_not_to_be_virtualized_is_real_from_its_first_sample),
        cmocka_unit_test(
            in_a_full_pool_a_virtual_play_makes_room_for_the_release_of_an_interrupted_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
