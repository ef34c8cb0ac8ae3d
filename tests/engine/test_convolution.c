/* Tests the convolution effect on a bus, with responses that have a single tap. */
#include <stdlib.h>

#include "support/harness.h"
#include "support/scratch.h"

#define EFFECT "/bus/fx/effect/convolution/"
#define WET_ONLY "wet: 0, dry: -inf, normalize: false"

static void write_tap(const char *name, double time, float gain)
{
    size_t frame = (size_t)lround(time * 48000);
    float *samples = calloc(frame + 1, sizeof *samples);
    samples[frame] = gain;
    scratch_audio(name, samples, frame + 1, 1, 48000, 0);
    free(samples);
}

static const char *bus_with(const char *file, const char *keys)
{
    return textf("buses: {fx: {effects: {type: convolution, impulse: %s, %s}}}", file, keys);
}

static const char *project_with(const char *keys)
{
    return textf("%s\nevents: {click: {bus: fx, clip: click_10ms.wav}, "
                 "steady: {bus: fx, clip: dc.wav, loop: true}}",
                 bus_with("hall.wav", keys));
}

TEST(a_steady_sound_follows_every_live_setting_without_a_step)
{
    write_tap("hall.wav", 0, 0.25f);
    const struct run_result *result = run_script(
        project_with("wet: -20"),
        "0 /post/steady\n0.2 " EFFECT "dry -96\n0.4 " EFFECT "wet 0\n0.6 " EFFECT "normalize 0\n"
        "0.8 " EFFECT "predelay 0.1\n1 " EFFECT "bypass 1",
        .seconds = 1.2);
    static const double gains[] = {1.1, 0.1, 1, 0.25, 0.25, 1};
    for (int i = 0; i < 6; i++)
        assert_near(gain_at(result, 0.2 * i + 0.19), gains[i], 1e-3);
    assert_below(steepest_step(result, 0.1, 1.2), 0.003);
}

TEST(the_bus_stays_awake_for_the_predelay_and_the_whole_response)
{
    write_tap("hall.wav", 1, 0.5f);
    const struct run_result *result =
        run_script(project_with("wet: 0, predelay: 0.3"), "0 /post/click", .block = 48);
    assert_below(peak(result, 0.02, 1.29), 1e-5);
    assert_near(peak(result, 1.29, 1.302), peak(result, 0, 0.01), 1e-5);
    assert_below(duration(result), 1.5);
}

TEST(a_tail_outlasts_reloads_and_a_change_to_the_same_audio)
{
    write_tap("hall.wav", 1, 1);
    write_tap("copy.wav", 1, 1);
    const struct run_result *plain =
        run_script(project_with(WET_ONLY), "0 /post/click", .seconds = 1.1);
    const struct run_result *reloaded = run_script(
        project_with(WET_ONLY),
        textf("0 /post/click\n0.1 /reload\n0.2 /define \"%s\"", bus_with("copy.wav", WET_ONLY)),
        .seconds = 1.1);
    assert_true(peak(plain, 0.99, 1.01) > 0.5);
    assert_same_sound(plain, reloaded);
}

TEST(saving_the_file_crossfades_and_lets_no_dry_sound_through)
{
    write_tap("hall.wav", 0.03, 0.2f);
    struct harness *harness = harness_open(project_with(WET_ONLY), .rate = 48000);
    harness_send(harness, 1, "/post/steady");
    harness_run_to(harness, 0.3);
    write_tap("hall.wav", 0.03, 0.1f);
    harness_send(harness, 1, "/reload");
    harness_run_to(harness, 1.1);
    assert_near(gain_at(harness->result, 0.29), 0.2, 1e-4);
    assert_near(gain_at(harness->result, 1), 0.1, 1e-4);
    assert_below(peak(harness->result, 0.1, 1), 0.2001);
    assert_below(steepest_step(harness->result, 0.1, 1), 1e-4);
}

TEST(responses_may_follow_each_other_faster_than_they_fade)
{
    write_tap("hall.wav", 0, 0.5f);
    write_tap("other.wav", 0.001, 0.5f);
    static struct text_buffer script;
    buffer_printf(&script, "0 /post/steady\n");
    for (int i = 0; i < 9; i++)
        buffer_printf(&script, "%.2f /define \"%s\"\n", 0.2 + 0.01 * i,
                      bus_with(i % 2 ? "hall.wav" : "other.wav", WET_ONLY));
    buffer_printf(&script, "0.4 /define \"buses: {fx: {}}\"\n0.5 /reload\n0.6 /reload");
    const struct run_result *result = run_script(project_with(WET_ONLY), script.text, .seconds = 1);
    for (int i = 0; i < 40; i++)
        assert_near(gain_at(result, 0.19 + 0.005 * i), 0.5, 0.03);
    assert_near(gain_at(result, 0.45), 1, 1e-4);
    assert_below(steepest_step(result, 0.1, 1), 0.001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_sound_follows_every_live_setting_without_a_step),
        cmocka_unit_test(the_bus_stays_awake_for_the_predelay_and_the_whole_response),
        cmocka_unit_test(a_tail_outlasts_reloads_and_a_change_to_the_same_audio),
        cmocka_unit_test(saving_the_file_crossfades_and_lets_no_dry_sound_through),
        cmocka_unit_test(responses_may_follow_each_other_faster_than_they_fade),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
