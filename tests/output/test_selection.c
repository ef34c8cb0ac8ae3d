/* Tests which output is played on when none is named. ALSA's null PCM stands in for a card. */
#include "base/macros.h"
#include "output/device/alsa_pcm.h"
#include "output/rig.h"
#include "support/process.h"
#include "support/scratch.h"
#include "support/sound_server.h"
#include "support/test.h"

#define CARDS "pcm.first { type null }\npcm.second { type null }\n"

TEST(a_sound_server_is_recognised_behind_aliases_and_converters)
{
    static const struct {
        const char *definition;
        bool is_server, is_missing;
    } cases[] = {
        {"{ type pulse }", true, false},
        {"{ type pipewire }", true, false},
        {"server", true, false},
        {"{ type plug slave.pcm server }", true, false},
        {"{ type plug slave named }", true, false},
        {"{ type asym playback.pcm { type plug slave.pcm server } capture.pcm first }", true,
         false},
        {"{ type asym playback.pcm first capture.pcm server }", false, false},
        {"{ type bluealsa }", false, false},
        {"{ type plug slave.pcm default }", false, false},
        {"{ type plug slave.pcm { type hw card 31 } }", false, true},
        {"cards.pcm.default", false, true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[512];
        snprintf(text, sizeof text,
                 CARDS
                 "pcm.server { type pulse }\npcm_slave.named { pcm server }\npcm.default %s\n",
                 cases[i].definition);
        configure_alsa(text);
        if (alsa_pcm_is_server("default") != cases[i].is_server ||
            alsa_pcm_is_missing("default") != cases[i].is_missing)
            fail_msg("%s is misjudged", cases[i].definition);
    }
}

TEST(the_first_card_is_taken_if_the_default_is_undefined_or_a_missing_card)
{
    static const char *const configurations[] = {CARDS, CARDS "pcm.default { type hw card 31 }\n"};
    for (size_t i = 0; i < COUNT_OF(configurations); i++) {
        configure_alsa(configurations[i]);
        counter_start(NULL, 2, 256);
        assert_eventually(counter_plays_on("first"));
        counter_stop();
    }
}

TEST(a_default_that_is_away_is_not_listed_as_a_card)
{
    configure_alsa(CARDS "pcm.default { type pulse }\n");
    FILE *file = fopen(scratch_path("list.txt"), "w");
    assert_true(output_list_devices(file));
    fclose(file);
    const char *list = process_output(scratch_path("list.txt"));
    assert_contains(list, "first\t");
    assert_null(strstr(list, "the default output"));
}

/* Waits for as long as it takes to try again twice. */
static void assert_silence_lasts(void)
{
    assert_eventually(counter_plays_on("null"));
    counter_run_for(1.8);
    assert_true(counter_plays_on("null"));
}

TEST(a_default_that_is_away_is_waited_for)
{
    configure_alsa(CARDS "pcm.default { type pulse }\n");
    counter_start(NULL, 2, 256);
    assert_silence_lasts();
    assert_contains(logged(), "the default output cannot be opened");
    sound_server_start();
    assert_eventually(counter_is_heard_intact());
    counter_stop();
}

/* As on Debian, a hook points `default` at PulseAudio only while that runs. */
TEST(it_moves_from_a_card_to_a_server_that_appears_and_never_back)
{
    char text[1024];
    snprintf(text, sizeof text,
             CARDS "pcm.default first\n"
                   "hook_func.if_running { lib \"libasound_module_conf_pulse.so\"\n"
                   "  func conf_pulse_hook_load_if_running }\n"
                   "@hooks [{ func if_running files [\"%s\"] errors false }]\n",
             scratch_text("while-running.conf", "pcm.!default { type pulse }\n"));
    configure_alsa(text);
    counter_start(NULL, 2, 256);
    assert_eventually(counter_plays_on("default"));
    sound_server_start();
    assert_eventually(counter_is_heard_intact());
    assert_contains(logged(), "now a sound server");

    sound_server_stop();
    assert_silence_lasts();
    sound_server_start();
    assert_eventually(counter_is_heard_intact());
    counter_stop();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_sound_server_is_recognised_behind_aliases_and_converters),
        RIG_TEST(the_first_card_is_taken_if_the_default_is_undefined_or_a_missing_card),
        RIG_TEST(a_default_that_is_away_is_not_listed_as_a_card),
        RIG_TEST(a_default_that_is_away_is_waited_for),
        RIG_TEST(it_moves_from_a_card_to_a_server_that_appears_and_never_back),
    };
    enum { NEEDING_SERVER = 2 }; /* These tests come last. */
    sound_server_isolate();
    size_t count = COUNT_OF(tests) - (sound_server_is_installed() ? 0 : NEEDING_SERVER);
    return _cmocka_run_group_tests("tests", tests, count, NULL, NULL);
}
