/* The faders of events, and /changes, /revert and /save as a client sees and hears them. */
#include <stdio.h>

#include "osc/packet.h"
#include "support/captures.h"
#include "support/save_checks.h"
#include "support/scratch.h"

enum { RATE = 48000, DESIGNER = 1, OTHER = 2 };

static struct harness *harness;

static void open_daemon(const char *project)
{
    harness = harness_open(project, .holds_jobs = true, .seed = 7);
    harness->does_jobs = true;
}

static double now(void)
{
    return (double)harness->frame / RATE;
}

static const char *ask(const char *line)
{
    return harness_ask(harness, DESIGNER, line);
}

static void send_lines(const char *lines)
{
    harness_send_at(harness, DESIGNER, OSC_NOW, lines);
    harness_run_to(harness, now() + 0.1);
}

static const char *saved_text(void)
{
    return scratch_contents("foley.yaml", &(size_t){0});
}

TEST(a_fader_acts_wherever_its_events_root_plays)
{
    static const char *const uses[] = {
        "a: {clip: dc.wav, volume: -3}, b: {event: a}",
        "a: {clip: dc.wav, volume: -3, while: {p: [0, 1]}}, b: {layers: {event: a}}",
        "a: {clip: dc.wav, volume: -3}, b: {parameter: p, loop: true, blend: [{event: a, region: "
        "[0, 1]}]}",
        "a: {layers: {clip: dc.wav, volume: -1}, volume: -2}, b: {event: a}",
    };
    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        const struct run_result *result =
            run_script(textf("parameters: {p: }\nevents: {%s}", uses[i]),
                       "0 /post/b\n0.2 /event/volume/a -12\n0.4 /event/volume/b -2\n0.6 /revert",
                       .seconds = 0.8);
        double below = i == 3 ? -1 : 0;
        assert_near(level_at(result, 0.1), -3, 0.01);
        assert_near(level_at(result, 0.3), -12 + below, 0.01);
        assert_near(level_at(result, 0.5), -14 + below, 0.01);
        assert_near(level_at(result, 0.7), -3, 0.01);
    }
}

TEST(a_fader_moves_the_range_of_a_scatter_nodes_children)
{
    static const char project[] =
        "events: {a: {scatter: dc_10ms.wav, every: 0.03, volume: [%d, %d], spatial: false}}";
    const struct run_result *moved =
        run_script(textf(project, -8, -2), "0 /event/volume/a\n0 /event/volume/a -15\n0 /post/a",
                   .seconds = 0.5, .seed = 1);
    const struct run_result *written =
        run_script(textf(project, -18, -12), "0 /post/a", .seconds = 0.5, .seed = 1);
    assert_sent(moved, "/event/volume/a", "-5");
    assert_true(peak(moved, 0, 0.5) > 0.1);
    assert_below(difference(moved, written), 1e-5);
}

TEST(a_fader_wakes_a_silent_play_and_counts_in_its_length)
{
    const struct run_result *result = run_script(
        "events: {a: {clip: dc.wav, volume: -inf}, b: {event: a}, c: {actions: {post: a}}}",
        "0 /post/a\n0.2 /event/volume/a -6\n0.5 /event/pitch/a 12\n0.5 /event/length/{a,b}\n"
        "0.5 /event/volume/c 0\n0.5 /event/highpass/* 20",
        .seconds = 0.6, .errors = "unknown_name");
    assert_silent(result, 0, 0.19);
    assert_near(level_at(result, 0.4), -6, 0.01);
    assert_sent(result, "/event/length/*", "/event/length/a 0.5 | /event/length/b 0.5");
}

TEST(a_fader_is_dormant_while_its_event_is_away_or_hidden)
{
    open_daemon("banks: {k: bank.yaml}\nevents: {a: dc.wav}\n"
                "#file bank.yaml {events: {a: {clip: dc.wav, volume: -1}, b: dc.wav}}\n");
    assert_contains(ask("/event/volume/b -2"), "not_loaded");
    send_lines("/event/volume/a -3\n/bank/k/load\n/event/volume/b -2");
    assert_string_equal(ask("/event/volume/a"), "/event/volume/a -1");
    send_lines("/event/volume/a -4.004\n/bank/k/unload");
    assert_string_equal(ask("/event/volume/a"), "/event/volume/a -3");
    assert_string_equal(ask("/stat/changes"), "/stat/changes 3");
    assert_string_equal(ask("/changes /event/volume/b"),
                        "/change /event/volume/b 0 -2 | /done /changes 1");
    send_lines("/revert /event/volume/b\n/save");
    assert_contains(scratch_contents("bank.yaml", &(size_t){0}),
                    "{a: {clip: dc.wav, volume: -4}, b: dc.wav}");
    assert_contains(saved_text(), "events: {a: {clip: dc.wav, volume: -3}}");
    assert_string_equal(ask("/stat/changes"), "/stat/changes 0");
    send_lines("/bank/k/load");
    assert_string_equal(ask("/event/volume/b"), "/event/volume/b 0");
}

TEST(a_range_that_is_edited_about_its_middle_wins_over_its_fader)
{
    open_daemon("events: {a: {clip: dc.wav, volume: [-8, -2]}}");
    send_lines("/event/volume/a -9");
    scratch_text("foley.yaml", "events: {a: {clip: dc.wav, volume: [-10, 0]}}");
    send_lines("/save");
    assert_contains(saved_text(), "[-10, 0]");
    assert_string_equal(ask("/event/volume/a"), "/event/volume/a -5");
}

TEST(a_member_with_an_entry_follows_its_family_in_all_but_those_numbers)
{
    const struct run_result *result =
        run_script("buses: {b: {volume: -2}} # dc_x.wav dc_y.wav\n"
                   "events: {v/x: {volume: -9}, v/*: {clip: dc_*.wav, bus: b, volume: -3}}",
                   "0 /post/v/x\n0.2 /define \"events: {other: {event: v/x}}\"\n1.1 /post/v/y\n2.2 "
                   "/post/other",
                   .seconds = 2.5);
    assert_near(level_at(result, 0.5), -11, 0.01);
    assert_near(level_at(result, 1.5), -5, 0.01);
    assert_near(level_at(result, 2.4), -9, 0.01);
}

TEST(a_revert_reaches_a_cutoff_beyond_a_clients_range_and_tells_its_sender)
{
    open_daemon("buses: {a: {lowpass: 24000}}");
    send_lines("/bus/a/lowpass 900\n/subscribe /bus/a/lowpass");
    send_lines("/revert\n/stat/changes");
    assert_sent(harness->result, "/stat/changes", "0");
    assert_sent(harness->result, "/bus/a/lowpass", "900 | 24000");
}

TEST(many_changes_are_listed_and_reverted_in_slices)
{
    enum { EVENTS = 3000 };
    static struct text_buffer project;
    buffer_printf(&project, "events:\n");
    for (int i = 0; i < EVENTS; i++)
        buffer_printf(&project, "  e%d: dc.wav\n", i);
    harness = harness_open(project.text, .rate = 8000, .block = 16, .pace = 200);
    harness_ask(harness, OTHER, "/event/{volume,pitch}/* -1");
    harness_send(harness, PACED_CLIENT, "/changes /event/pitch/*");
    harness_run_to(harness, 0.2);
    assert_int_equal(count_of(harness->result, "/change"), EVENTS);
    assert_in_range(harness->most_backlog, 1, 1100);

    harness_send(harness, PACED_CLIENT, "/revert");
    harness_send(harness, PACED_CLIENT, "/stat/changes");
    harness_settle(harness);
    assert_string_equal(harness_ask(harness, OTHER, "/sync"), "/synced 0");
    assert_int_equal(count_of(harness->result, "/done"), 1);
    harness_run_to(harness, 0.4);
    assert_sent(harness->result, "/done", "/changes 3000 | /revert 6000");
    assert_sent(harness->result, "/stat/changes", "0");
}

TEST(a_guest_may_revert_but_not_save)
{
    open_daemon("buses: {a: }");
    send_lines("/bus/a/mute 1");
    assert_contains(harness_ask(harness, UNTRUSTED_CLIENT, "/save"), "/error forbidden");
    harness_send(harness, UNTRUSTED_CLIENT, "/revert");
    send_lines("/sync");
    assert_sent(harness->result, "/done", "/revert 1");
}

TEST(the_disk_wins_and_a_move_during_a_save_stays_a_change)
{
    open_daemon("buses: {a: {volume: -1}, b: {volume: -1}, c: {volume: -1}}");
    send_lines("/bus/{a,b,c}/volume -7.123");
    scratch_text("foley.yaml", "buses: {a: {volume: -2}, b: {volume: -1}, c: {volume: -1}}");
    harness->does_jobs = false;
    send_lines("/save");
    harness_do_jobs(harness);
    harness_run_to(harness, now() + 0.1);
    harness_ask(harness, OTHER, "/bus/b/volume -20");
    harness_send(harness, OTHER, "/save /bus/c/*");
    harness->does_jobs = true;
    harness_run_to(harness, now() + 0.2);
    assert_string_equal(saved_text(),
                        "buses: {a: {volume: -2}, b: {volume: -7.12}, c: {volume: -7.12}}");
    assert_sent(harness->result, "/done", "/save 2 | /save 0");
    assert_string_equal(ask("/changes"), "/change /bus/b/volume -7.12 -20 | /done /changes 1");
}

static const char sounding_project[] =
    "buses: {sfx: {volume: -3, effects: {type: delay, time: 0.01}, modulate: {volume: duck}}}\n"
    "modulation: {controls: {duck: }, mixes: {talk: {stages: {duck: -2}, active: true}}}\n"
    "events: {hum: {clip: tone500.wav, loop: true, bus: sfx, volume: [-8, -2], pitch: [-1, 1]}}\n";

static const struct run_result *play_moves(const char *then)
{
    open_daemon(sounding_project);
    send_lines("/post/hum\n/bus/sfx/volume -9.003 0.6\n/event/volume/hum -1.003 0.6\n"
               "/event/pitch/hum 3\n/mix/talk/stage/duck -6 0.6\n/bus/sfx/effect/delay/wet -9");
    send_lines(then);
    send_lines("/reload");
    harness_run_to(harness, 0.8);
    return harness->result;
}

TEST(a_save_neither_clicks_nor_restarts_nor_cuts_a_glide_short)
{
    const struct run_result *unsaved = play_moves("/sync"), *saved = play_moves("/save");
    assert_sent(saved, "/done", "/save 5 | /reload 1");
    assert_contains(saved_text(), "volume: [-4, 2], pitch: [2, 4]");
    assert_below(difference(unsaved, saved), 0.001);
    assert_string_equal(ask("/stat/changes"), "/stat/changes 0");
}

TEST(a_saved_fader_still_holds_a_play_that_is_on_an_old_tree)
{
    open_daemon("events: {a: {clip: dc.wav, loop: true, volume: -3}}");
    send_lines("/post/a\n/event/volume/a -9");
    scratch_text("foley.yaml", "events: {a: {layers: dc.wav, volume: -3}}");
    send_lines("/save");
    send_lines("/reload");
    assert_contains(saved_text(), "-9");
    assert_near(level_at(harness->result, now() - 0.02), -9, 0.01);
}

/* The steps end with NULL, and the last of them makes a sound. */
static void assert_capture_renders_the_same(const char *project, const char *const *steps)
{
    open_daemon(project);
    captures_begin(harness);
    for (; *steps; steps++)
        send_lines(*steps);
    const struct run_result *replay = captures_render(harness, project);
    assert_true(peak(replay, duration(replay) - 0.05, duration(replay) - 0.02) > 0.05);
    assert_below(difference(harness->result, replay), 1e-5);
}

#define STEPS(...) ((const char *const[]){__VA_ARGS__, NULL})

TEST(a_capture_renders_what_was_heard_with_the_project_as_it_was)
{
    assert_capture_renders_the_same(
        sounding_project,
        STEPS(
            "/post/hum\n/bus/sfx/volume -9.126\n/event/volume/hum -1.126\n/mix/talk/stage/duck -6",
            "/save", "/bus/sfx/volume -20\n/event/volume/hum -20\n/mix/talk/stage/duck -20",
            "/revert /{bus,event}//*\n/mix/talk/reset", "/reset", "/post/hum"));
}

TEST(a_capture_renders_a_define_that_undoes_a_save)
{
    assert_capture_renders_the_same(
        sounding_project,
        STEPS("/post/hum\n/bus/sfx/volume -9\n/event/volume/hum -1\n/mix/talk/stage/duck -6",
              "/save",
              "/define \"events: {hum: {clip: tone500.wav, loop: true, bus: sfx, volume: [-8, -2], "
              "pitch: [-1, 1]}}\"",
              "/define \"buses: {sfx: {volume: -3, effects: {type: delay, time: 0.01}, modulate: "
              "{volume: duck}}}\"",
              "/define \"modulation: {mixes: {talk: {stages: {duck: -2}, active: true}}}\""));
}

TEST(a_capture_renders_a_define_that_repeats_a_saved_value_which_has_moved_since)
{
    static const char *const moves[] = {
        "/bus/sfx/volume -1\n/event/volume/hum -4\n/mix/talk/stage/duck -1",
        "/bus/sfx/volume -1 0.6\n/event/volume/hum -4 0.6\n/mix/talk/stage/duck -1 0.6"};
    for (size_t i = 0; i < COUNT_OF(moves); i++)
        assert_capture_renders_the_same(
            sounding_project,
            STEPS("/post/hum\n/bus/sfx/volume -9\n/event/volume/hum -1\n/mix/talk/stage/duck -6",
                  "/save", moves[i],
                  "/define \"events: {hum: {clip: tone500.wav, loop: true, bus: sfx, "
                  "volume: [-4, 2], pitch: [-1, 1]}}\"",
                  "/define \"buses: {sfx: {volume: -9, effects: {type: delay, time: 0.01}, "
                  "modulate: {volume: duck}}}\"",
                  "/define \"modulation: {mixes: {talk: {stages: {duck: -6}, active: true}}}\""));
}

TEST(a_capture_renders_what_became_of_dormant_faders)
{
    static const char project[] = "banks: {k: bank.yaml}\n#file bank.yaml {events: {a: dc.wav}}\n";
    static const char *const middles[] = {"/revert", "/save", "/save\n/reset"};
    for (size_t i = 0; i < COUNT_OF(middles); i++)
        assert_capture_renders_the_same(project, STEPS("/bank/k/load\n/event/volume/a -3.004",
                                                       "/bank/k/unload", middles[i], "/bank/k/load",
                                                       "/post/a"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fader_acts_wherever_its_events_root_plays),
        cmocka_unit_test(a_fader_moves_the_range_of_a_scatter_nodes_children),
        cmocka_unit_test(a_fader_wakes_a_silent_play_and_counts_in_its_length),
        cmocka_unit_test(a_fader_is_dormant_while_its_event_is_away_or_hidden),
        cmocka_unit_test(a_range_that_is_edited_about_its_middle_wins_over_its_fader),
        cmocka_unit_test(a_member_with_an_entry_follows_its_family_in_all_but_those_numbers),
        cmocka_unit_test(a_revert_reaches_a_cutoff_beyond_a_clients_range_and_tells_its_sender),
        cmocka_unit_test(many_changes_are_listed_and_reverted_in_slices),
        cmocka_unit_test(a_guest_may_revert_but_not_save),
        cmocka_unit_test(the_disk_wins_and_a_move_during_a_save_stays_a_change),
        cmocka_unit_test(a_save_neither_clicks_nor_restarts_nor_cuts_a_glide_short),
        cmocka_unit_test(a_saved_fader_still_holds_a_play_that_is_on_an_old_tree),
        cmocka_unit_test(a_capture_renders_what_was_heard_with_the_project_as_it_was),
        cmocka_unit_test(a_capture_renders_a_define_that_undoes_a_save),
        cmocka_unit_test(
            a_capture_renders_a_define_that_repeats_a_saved_value_which_has_moved_since),
        cmocka_unit_test(a_capture_renders_what_became_of_dormant_faders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
