/* Saving and loading a mix's profiles, and the messages that wait behind them. */
#include <unistd.h>

#include "osc/packet.h"
#include "support/harness.h"
#include "support/process.h"
#include "support/scratch.h"

static const char project[] =
    "modulation:\n"
    "  controls: {a: {kind: volume, address: sfx/a}, b: {kind: volume}}\n"
    "  mixes: {m: {stages: {a: -6}, attack: 0, release: 0.1, active: true}}\n"
    "events: {flat: {clip: dc.wav, modulate: {volume: [a, b]}}}";

TEST(a_saved_mix_comes_back_in_another_session)
{
    const struct run_result *result = run_script(
        project, "0 /mix/m/stage/b -4\n0 /mix/m/save/1\n0 /mix/m/stage/b -40", .seconds = 0.01);
    assert_sent(result, "/done", "/mix/m/save/1 2");
    assert_contains(process_output(scratch_path("profiles/m.1.ini")), "[sfx/a]\nvalue = -6\n");

    result = run_script(project, "0 /post/flat\n0.1 /mix/m/load/1\n0.1 /post flat volume -96",
                        .seconds = 0.2);
    assert_sent(result, "/done", "/mix/m/load/1 2");
    assert_near(level_at(result, 0.09), -6, 1e-3);
    assert_near(level_at(result, 0.12), -10, 1e-3);
}

TEST(loading_releases_the_stages_that_the_file_lacks_and_takes_its_times)
{
    scratch_text("profiles/m.2.ini", "[b]\nvalue = -96\nattack = 0.4\n");
    const struct run_result *result =
        run_script(project, "0 /post/flat\n0 /mix/m/load/2\n0 /mix/m/stage//*", .seconds = 0.5);
    assert_near(gain_at(result, 0.2), 0.5, 0.02);
    assert_silent(result, 0.43, 0.5);
    assert_sent(result, "/mix/*", "/mix/m/stage/b -96");
}

TEST(in_one_bundle_a_load_reads_what_the_save_before_it_wrote)
{
    const struct run_result *result =
        run_script(project,
                   "0 /mix/m/stage/sfx/a -9\n0 /mix/m/save/3\n0 /mix/m/reset\n0 /mix/m/load/3\n"
                   "0 /mix/m/stage/sfx/a\n0 /post/flat",
                   .seconds = 0.1);
    assert_sent(result, "*",
                "/done /mix/m/save/3 1 | /done /mix/m/load/3 1 | /mix/m/stage/sfx/a -9");
    assert_near(level_at(result, 0.05), -9, 1e-3);
}

TEST(a_profile_that_is_missing_or_unreadable_changes_nothing)
{
    scratch_text("profiles/m.5.ini", "[b]\nvalue = -3\n[sfx/a]\nvalue = loud\n");
    const struct run_result *result =
        run_script(project, "0 /mix/m/load/4\n0 /mix/m/load/5\n0 /mix/m/load/x\n0 /post/flat",
                   .seconds = 0.1, .errors = "io io bad_argument");
    assert_near(level_at(result, 0.05), -6, 1e-3);
}

TEST(live_a_client_s_later_messages_wait_for_the_disk_and_nobody_else_s_do)
{
    scratch_text("profiles/m.6.ini", "[sfx/a]\nvalue = -12\n");
    struct harness *harness = harness_open(project, .holds_jobs = true);
    harness_send_at(harness, 1, OSC_NOW, "/mix/m/load/6\n/post/flat\n/mix/m/stage/sfx/a");
    assert_string_equal(harness_ask(harness, 1, "/sync 7"), "");
    assert_string_equal(harness_ask(harness, 2, "/mix/m/stage/sfx/a"), "/mix/m/stage/sfx/a -6");
    assert_int_equal(end_of_sound(harness->result), 0);

    assert_int_equal(harness_do_jobs(harness), 1);
    harness_run_to(harness, 0.1);
    assert_string_equal(sent_text_to(harness->result, 1, "*"),
                        "/done /mix/m/load/6 1 | /mix/m/stage/sfx/a -12 | /synced 7");
    assert_near(decibels(peak(harness->result, 0, 0.09) * sqrt(2)), -12, 1e-3);
}

TEST(live_a_load_waits_for_another_client_s_save)
{
    struct harness *harness = harness_open(project, .holds_jobs = true);
    harness_send_at(harness, 1, OSC_NOW, "/mix/m/stage/b -1\n/mix/m/save/7");
    assert_string_equal(harness_ask(harness, 2, "/mix/m/load/7"), "");
    for (int turn = 0; turn < 2; turn++) {
        assert_int_equal(harness_do_jobs(harness), 1);
        harness_settle(harness);
    }
    assert_sent(harness->result, "/done", "/mix/m/save/7 2 | /mix/m/load/7 2");
}

TEST(live_a_failure_frees_the_messages_behind_it)
{
    struct harness *harness = harness_open(project, .holds_jobs = true);
    harness_send_at(harness, 1, OSC_NOW, "/mix/m/load/8\n/sync 1");
    harness_do_jobs(harness);
    harness_settle(harness);
    assert_string_equal(error_codes(harness->result), "io");
    assert_sent(harness->result, "/synced", "1");
}

TEST(live_a_packet_that_is_refused_as_a_whole_loads_nothing)
{
    scratch_text("profiles/m.11.ini", "[sfx/a]\nvalue = -1\n");
    struct harness *harness = harness_open(project, .holds_jobs = true);
    struct packet packet = {0};
    packet_begin_bundle(&packet, OSC_NOW);
    packet_add(&packet, "/mix/m/load/11");
    packet_begin_bundle(&packet, harness_tag(harness, 100));
    packet_add(&packet, "/post/flat");
    packet_end_bundle(&packet);
    packet_end_bundle(&packet);
    harness_send_bytes(harness, 1, packet.bytes, packet.size);
    harness_do_jobs(harness);
    harness_settle(harness);
    assert_string_equal(error_codes(harness->result), "too_far_ahead");
    assert_int_equal(count_of(harness->result, "/done"), 0);
    assert_string_equal(harness_ask(harness, 1, "/mix/m/stage/sfx/a"), "/mix/m/stage/sfx/a -6");
    assert_true(control_is_idle(harness->core.control));
}

TEST(live_a_quit_waits_for_its_sender_s_save)
{
    struct harness *harness = harness_open(project, .holds_jobs = true);
    harness_send_at(harness, 1, OSC_NOW, "/mix/m/save/9\n/quit");
    harness_settle(harness);
    assert_false(harness->has_quit);
    harness_do_jobs(harness);
    harness_settle(harness);
    assert_true(harness->has_quit);
    assert_contains(process_output(scratch_path("profiles/m.9.ini")), "value = -6");
}

/* Each harness is closed as the daemon's core is: with its jobs done, and nothing polled since. */
TEST(live_closing_at_any_step_leaves_a_whole_profile)
{
    for (int steps = 0; steps < 5; steps++) {
        scratch_text("profiles/m.10.ini", "[sfx/a]\nvalue = -1\n");
        struct harness *harness = harness_open(project, .holds_jobs = true);
        harness_send_at(harness, 1, OSC_NOW, "/mix/m/save/10\n/mix/m/load/10\n/post/flat");
        harness_send(harness, 2, "/mix/m/load/10");
        for (int step = 0; step < steps; step++) {
            harness_settle(harness);
            harness_do_jobs(harness);
        }
        harness = harness_open(project, .seed = 1);
        harness_send(harness, 1, "/mix/m/load/10");
        assert_contains(harness_ask(harness, 1, "/mix/m/stage/sfx/a"), steps ? "a -6" : "a -1");
    }
}

TEST(replace_gives_a_mix_just_these_stages_but_for_those_of_unknown_controls)
{
    const struct run_result *result = run_script(
        project, "0 /post/flat\n0.1 /mix/m/replace gone -9 0 0 b -20 0 0\n0.5 /mix/m/replace b -9",
        .seconds = 0.6, .errors = "bad_argument");
    assert_near(level_at(result, 0.09), -6, 1e-3);
    assert_near(level_at(result, 0.55), -20, 1e-3);
}

TEST(a_save_replaces_a_link_and_not_the_file_that_it_leads_to)
{
    scratch_text("notes.txt", "Ask for more rain.");
    assert_int_equal(symlink("../notes.txt", scratch_path("profiles/m.99.ini")), 0);
    run_script(project, "0 /mix/m/save/99", .seconds = 0.01);
    assert_string_equal(process_output(scratch_path("notes.txt")), "Ask for more rain.");
    assert_contains(process_output(scratch_path("profiles/m.99.ini")), "value = -6");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_mix_comes_back_in_another_session),
        cmocka_unit_test(loading_releases_the_stages_that_the_file_lacks_and_takes_its_times),
        cmocka_unit_test(in_one_bundle_a_load_reads_what_the_save_before_it_wrote),
        cmocka_unit_test(a_profile_that_is_missing_or_unreadable_changes_nothing),
        cmocka_unit_test(live_a_client_s_later_messages_wait_for_the_disk_and_nobody_else_s_do),
        cmocka_unit_test(live_a_load_waits_for_another_client_s_save),
        cmocka_unit_test(live_a_failure_frees_the_messages_behind_it),
        cmocka_unit_test(live_a_packet_that_is_refused_as_a_whole_loads_nothing),
        cmocka_unit_test(live_a_quit_waits_for_its_sender_s_save),
        cmocka_unit_test(live_closing_at_any_step_leaves_a_whole_profile),
        cmocka_unit_test(replace_gives_a_mix_just_these_stages_but_for_those_of_unknown_controls),
        cmocka_unit_test(a_save_replaces_a_link_and_not_the_file_that_it_leads_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
