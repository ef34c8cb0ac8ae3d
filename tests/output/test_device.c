#include <signal.h>
#include <stdlib.h>

#include "base/macros.h"
#include "os/clock.h"
#include "output/rig.h"
#include "support/process.h"
#include "support/scratch.h"
#include "support/sound_server.h"
#include "support/test.h"

static void provide_unpaced_outputs(void)
{
    configure_alsa("pcm.\"Desk Two\" { type null }\n"
                   "pcm.Desk { type null }\n"
                   "pcm.Booth { type null }\n");
}

static void assert_one_warning(const char *cause)
{
    counter_run_for(0.1);
    assert_true(counter_plays_on("null"));
    assert_contains(logged(), "foleyd: warning: ");
    assert_contains(logged(), cause);
    assert_int_equal(logged_lines(), 1);
}

/* The first tests use outputs that ALSA makes up. */

TEST(with_no_output_it_warns_once_and_keeps_time)
{
    sound_server_isolate();
    counter_start(NULL, 2, 256);
    counter_run_for(0.8); /* This runs past the second try. */
    assert_one_warning("there is no audio output");
    assert_int_equal(output_rate(counter.output), RATE);
}

TEST(a_name_that_matches_nothing_is_named_in_the_warning)
{
    provide_unpaced_outputs();
    counter_start("Attic", 2, 256);
    assert_one_warning("\"Attic\"");
}

TEST(an_output_with_too_few_channels_is_named_in_the_warning)
{
    configure_alsa("pcm.Pair { type multi\n"
                   "  slaves.a { pcm { type null } channels 2 }\n"
                   "  bindings { 0 { slave a channel 0 } 1 { slave a channel 1 } } }\n");
    counter_start("pair", 6, 256);
    assert_one_warning("\"Pair\" refuses 6 channels");
}

TEST(outputs_are_listed_one_to_a_line)
{
    provide_unpaced_outputs();
    FILE *file = fopen(scratch_path("list.txt"), "w");
    assert_true(output_list_devices(file));
    fclose(file);
    const char *list = process_output(scratch_path("list.txt"));
    assert_contains(list, "Desk Two\tALSA");
    assert_contains(list, "\nBooth\tALSA");
    assert_contains(list, "\nnull\t");
    assert_string_equal(logged(), "");
}

TEST(part_of_a_name_chooses_in_any_case_and_a_whole_name_wins)
{
    static const char *const choices[][2] = {
        {"OOT", "Booth"}, {"two", "Desk Two"}, {"desk", "Desk"}};
    provide_unpaced_outputs();
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        counter_start(choices[i][0], 2, 256);
        assert_eventually(counter_plays_on(choices[i][1]));
        counter_stop();
    }
}

TEST(an_output_that_keeps_no_time_is_held_to_real_time)
{
    provide_unpaced_outputs();
    double began = seconds_now();
    counter_start("Booth", 2, 256);
    counter_run_for(1);
    assert_true(counter_plays_on("Booth"));
    counter_stop();
    assert_below(counter.blocks * 256.0 / RATE, seconds_now() - began + 0.5);
}

/* The remaining tests use a real sound server. */

static pid_t play_through_server(const char *device, uint32_t block)
{
    sound_server_isolate();
    pid_t server = sound_server_start();
    counter_start(device, 2, block);
    assert_eventually(counter_plays_on("default"));
    return server;
}

TEST(every_sample_is_heard_whatever_the_block)
{
    int64_t began = wall_now();
    play_through_server("EFAUL", 100);
    assert_eventually(counter_is_heard_intact());
    assert_true(counter_status().latency > 0);
    counter_stop();
    assert_in_range(counter.heard_at[100], began, wall_now() + SECOND);
    assert_int_equal(logged_lines(), 0);
}

static void assert_recovery(void)
{
    assert_eventually(counter_plays_on("default"));
    assert_eventually(counter_is_heard_intact());
    assert_false(counter_status().beyond_recovery);
    counter_stop();
    assert_contains(logged(), "\nfoleyd: playing on \"default\"\n");
    assert_int_equal(logged_lines(), 2);
}

TEST(a_server_that_dies_is_outlived_and_found_again)
{
    play_through_server(NULL, 256);
    sound_server_stop();
    assert_eventually(counter_plays_on("null"));
    assert_one_warning("\"default\" was lost");
    sound_server_start();
    assert_recovery();
}

TEST(a_server_that_freezes_is_outlived_and_found_again)
{
    pid_t server = play_through_server(NULL, 256);
    process_signal(server, SIGSTOP);
    assert_eventually(counter_plays_on("null"));
    assert_one_warning("\"default\" does not respond");
    process_signal(server, SIGCONT);
    assert_recovery();
}

/* Each pause outlasts all that the server has been given. */
static bool grows_after_a_stall(void)
{
    counter.stall = 300 * MILLISECOND;
    counter_run_for(0.2);
    return strstr(logged(), "\"default\" keeps running dry, so its buffer is now ") != NULL;
}

TEST(persistent_underruns_get_a_longer_buffer)
{
    play_through_server(NULL, 256);
    assert_eventually(grows_after_a_stall());
    assert_true(counter_status().underruns > 0);
    assert_eventually(counter_is_heard_intact());
    assert_eventually(counter_status().latency > 0.035);
    counter_stop();
}

/* This test comes last, since it leaves a thread in PortAudio. */
TEST(a_frozen_server_does_not_keep_it_from_closing)
{
    pid_t server = play_through_server(NULL, 256);
    process_signal(server, SIGSTOP);
    counter_run_for(0.2);
    counter_stop();
    assert_true(process_is_running(server));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(with_no_output_it_warns_once_and_keeps_time),
        RIG_TEST(a_name_that_matches_nothing_is_named_in_the_warning),
        RIG_TEST(an_output_with_too_few_channels_is_named_in_the_warning),
        RIG_TEST(outputs_are_listed_one_to_a_line),
        RIG_TEST(part_of_a_name_chooses_in_any_case_and_a_whole_name_wins),
        RIG_TEST(an_output_that_keeps_no_time_is_held_to_real_time),
        RIG_TEST(every_sample_is_heard_whatever_the_block),
        RIG_TEST(a_server_that_dies_is_outlived_and_found_again),
        RIG_TEST(a_server_that_freezes_is_outlived_and_found_again),
        RIG_TEST(persistent_underruns_get_a_longer_buffer),
        RIG_TEST(a_frozen_server_does_not_keep_it_from_closing),
    };
    enum { NEEDING_SERVER = 5 }; /* These tests come last. */
    sound_server_isolate();
    size_t count = COUNT_OF(tests) - (sound_server_is_installed() ? 0 : NEEDING_SERVER);
    return _cmocka_run_group_tests("tests", tests, count, NULL, NULL);
}
