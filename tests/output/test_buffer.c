/* Tests when the buffer grows, and that the sound is then whole. */
#include <signal.h>

#include "base/macros.h"
#include "os/clock.h"
#include "output/device/underruns.h"
#include "output/rig.h"
#include "support/pipewire.h"
#include "support/process.h"
#include "support/sound_server.h"
#include "support/test.h"

TEST(the_fourth_underrun_in_ten_seconds_is_too_many)
{
    struct underruns underruns = {0};
    for (uint32_t count = 1; count <= 4; count++) {
        assert_int_equal(underruns_persist(&underruns, count, 3 * SECOND * count), count == 4);
        assert_false(underruns_persist(&underruns, count, 3 * SECOND * count + 1));
    }
}

TEST(rare_underruns_are_tolerated_and_a_burst_counts_as_one)
{
    struct underruns underruns = {0};
    for (uint32_t i = 1; i <= 20; i++)
        assert_false(underruns_persist(&underruns, 100 * i, 4 * SECOND * i));
}

static void play_on_pipewire(int quantum)
{
    sound_server_isolate();
    configure_alsa(pipewire_alsa_configuration());
    pipewire_start();
    pipewire_force_quantum(quantum);
    counter_start(NULL, 2, 256);
}

TEST(the_sound_is_whole_as_pipewires_quantum_changes)
{
    static const int quanta[] = {256, 1024, 2048, 128};
    play_on_pipewire(quanta[0]);
    for (size_t i = 0; i < COUNT_OF(quanta); i++) {
        pipewire_force_quantum(quanta[i]);
        assert_eventually(counter_is_heard_intact());
        assert_eventually(counter_status().latency > (float)quanta[i] / RATE);
    }
    assert_contains(logged(), "keeps running dry, so its buffer is now 40 ms");
    counter_stop();
    pipewire_stop(SIGKILL);
}

/* Under such a quantum the stream does nothing but underrun, and PortAudio never calls back. */
TEST(a_quantum_that_is_larger_than_the_first_buffer_is_played_whole)
{
    play_on_pipewire(2048);
    assert_eventually(counter_is_heard_intact());
    assert_contains(logged(), "keeps running dry");
    counter_stop();
    pipewire_stop(SIGKILL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fourth_underrun_in_ten_seconds_is_too_many),
        cmocka_unit_test(rare_underruns_are_tolerated_and_a_burst_counts_as_one),
        RIG_TEST(the_sound_is_whole_as_pipewires_quantum_changes),
        RIG_TEST(a_quantum_that_is_larger_than_the_first_buffer_is_played_whole),
    };
    enum { NEEDING_PIPEWIRE = 2 }; /* These tests come last. */
    size_t count = COUNT_OF(tests) - (pipewire_is_installed() ? 0 : NEEDING_PIPEWIRE);
    return _cmocka_run_group_tests("tests", tests, count, NULL, NULL);
}
