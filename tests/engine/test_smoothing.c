/* Tests that every change is made without a step, and that the same input gives the same sound. */
#include "support/run_script.h"

static const char project[] =
    "parameters: {x: {}}\n"
    "modulation: {controls: {c: {kind: volume}}, mixes: {m: {stages: {c: -20}, attack: 0}}}\n"
    "buses: {b: {}}\n"
    "events:\n"
    "  flat: &flat {clip: dc.wav, loop: true, bus: b, modulate: {volume: c},\n"
    "               curves: [{parameter: x, volume: [[0, 0], [1, -20]]}]}\n"
    "  hum: {<<: *flat, clip: tone1000.wav}\n"
    "  low: {<<: *flat, clip: tone100.wav}\n";

static const struct run_options sessions[] = {
    {.rate = 48000, .block = 16},  {.rate = 48000, .block = 256}, {.rate = 48000, .block = 1024},
    {.rate = 44100, .block = 144}, {.rate = 96000, .block = 64},  {.rate = 22050, .block = 256},
};

static const struct run_result *change(const char *event, const char *line,
                                       struct run_options session)
{
    session.seconds = 0.3;
    session.channels = 1;
    return run_script_with(project, textf("0 /post %s as p emitter e\n0.1003 %s", event, line),
                           session);
}

/* Returns the time at which a DC clip's gain has first moved this share of the way from 1 to
 * 0.1. */
static double time_at_share(const struct run_result *result, double share)
{
    size_t frame = result->rate / 20;
    while (sample_at(result, 0, frame) / sample_at(result, 0, result->rate / 20) > 1 - 0.9 * share)
        frame++;
    return (double)frame / result->rate;
}

TEST(every_change_of_level_begins_within_a_block_and_takes_5_to_25_ms)
{
    static const char *const lines[] = {"/play/p/volume -20", "/emitter/e/volume -20",
                                        "/bus/b/volume -20",  "/bus/master/volume -20",
                                        "/param/x 1",         "/control/c -20",
                                        "/mix/m/activate"};
    for (size_t s = 0; s < COUNT_OF(sessions); s++) {
        for (size_t i = 0; i < COUNT_OF(lines); i++) {
            const struct run_result *result = change("flat", lines[i], sessions[s]);
            double begins = time_at_share(result, 0.002), ends = time_at_share(result, 0.998);
            assert_near(begins, 0.1003, (sessions[s].block + 4.0) / sessions[s].rate);
            assert_near(ends - begins, 0.015, 0.0101);
            assert_below(steepest_step(result, 0.05, 0.3), 1 / (0.005 * sessions[s].rate));
        }
    }
}

TEST(nothing_that_silences_a_play_clicks)
{
    static const char *const lines[] = {"/stop",
                                        "/play/p/fade_out 0",
                                        "/bus/b/mute 1",
                                        "/play/p/volume -96",
                                        "/emitter/e/paused 1",
                                        "/emitter/e/remove",
                                        "/emitter/e/position 0 0 999"};
    for (size_t s = 0; s < COUNT_OF(sessions); s++) {
        for (size_t i = 0; i < COUNT_OF(lines); i++) {
            const struct run_result *result = change("flat", lines[i], sessions[s]);
            if (steepest_step(result, 0.05, 0.3) > 1.01 / (0.005 * sessions[s].rate))
                fail_msg("%s steps by %g", lines[i], steepest_step(result, 0.05, 0.3));
            assert_silent(result, 0.17, 0.3);
        }
    }
}

TEST(a_filter_that_comes_on_or_goes_off_does_not_click)
{
    static const char *const lines[] = {"/play/p/lowpass 200\n0.2 /play/p/lowpass 20000",
                                        "/play/p/highpass 2000\n0.2 /play/p/highpass 20",
                                        "/bus/b/lowpass 200\n0.2 /bus/b/lowpass 20000",
                                        "/bus/b/highpass 2000\n0.2 /bus/b/highpass 20"};
    for (size_t s = 0; s < COUNT_OF(sessions); s++) {
        for (size_t i = 0; i < COUNT_OF(lines); i++) {
            const struct run_result *result = change("low", lines[i], sessions[s]);
            assert_below(steepest_step(result, 0.05, 0.3), 2 * steepest_step(result, 0.05, 0.07));
        }
    }
}

TEST(a_glide_of_volume_is_straight_in_decibels_and_has_no_stairs)
{
    for (size_t s = 0; s < COUNT_OF(sessions); s++) {
        const struct run_result *result = change("flat", "/play/p/volume -20 1", sessions[s]);
        assert_near(level_at(result, 0.28) - level_at(result, 0.18), -2, 0.02);
        assert_below(steepest_step(result, 0.15, 0.3), 1.1 * log(10) / sessions[s].rate);
    }
}

/* Measures each cycle of a tone between its rising zero crossings, and returns how many there
 * are. */
static size_t cycles(const struct run_result *result, double from, double to, double *lengths,
                     size_t room)
{
    size_t count = 0;
    double before = NAN;
    for (size_t frame = (size_t)(from * result->rate); frame < (size_t)(to * result->rate);
         frame++) {
        double a = sample_at(result, 0, frame) / CLIP_PEAK,
               b = sample_at(result, 0, frame + 1) / CLIP_PEAK;
        if (a >= 0 || b < 0)
            continue;
        double crossing = (double)frame + asin(a) / (asin(a) - asin(b));
        if (!isnan(before) && count < room)
            lengths[count++] = (crossing - before) / result->rate;
        before = crossing;
    }
    return count;
}

TEST(a_glide_of_pitch_is_free_of_steps)
{
    for (size_t s = 0; s < COUNT_OF(sessions); s++) {
        const struct run_result *result = change("hum", "/play/p/pitch 12 0.5", sessions[s]);
        double lengths[200];
        size_t count = cycles(result, 0.15, 0.29, lengths, COUNT_OF(lengths));
        assert_in_range(count, 150, 180);
        /* The pitch rises from each cycle to the next, at a constant rate in octaves a second. */
        for (size_t i = 1; i < count; i++)
            assert_near(log2(lengths[i - 1] / lengths[i]) / lengths[i], 2, 0.1);
    }
}

TEST(a_jump_of_pitch_keeps_the_wave_whole)
{
    for (size_t s = 0; s < COUNT_OF(sessions); s++) {
        const struct run_result *result = change("low", "/play/p/pitch 12", sessions[s]);
        assert_near(frequency(result, 0.17, 0.3), 200, 0.01);
        assert_below(sharpest_bend(result, 0.05, 0.3), 1.5 * sharpest_bend(result, 0.2, 0.3));
    }
}

/* Returns the strongest sideband that updates at this rate add to a tone, in dB against the
 * tone. */
static double sidebands(const struct run_result *result, double updates, double from, double to)
{
    double hz = frequency(result, from, to), worst = -INFINITY;
    for (int order = -4; order <= 4; order++) {
        if (order != 0)
            worst = fmax(worst, tone_level(result, hz + order * updates, from, to));
    }
    return worst - tone_level(result, hz, from, to);
}

/* Moves a source from x, z at a steady velocity, sending its position `updates` times a second. */
static const struct run_result *move_source(double updates, uint32_t block, double x, double z,
                                            double x_speed, double z_speed, const char *also)
{
    struct text_buffer script = {0};
    buffer_printf(&script, "0 /emitter/e/post/hum\n%s\n", also);
    for (int tick = 0; tick < updates; tick++) {
        double time = tick / updates;
        buffer_printf(&script, "%f /emitter/e/position %f 0 %f\n%f /emitter/e/velocity %f 0 %f\n",
                      time, x + x_speed * time, z + z_speed * time, time, x_speed, z_speed);
    }
    return run_script(project, script.text, .seconds = 1, .block = block);
}

static void assert_no_zipper_noise(const char *also)
{
    static const uint32_t blocks[] = {64, 256, 1024};
    for (int updates = 30; updates <= 60; updates += 30) {
        for (size_t i = 0; i < COUNT_OF(blocks); i++) {
            double nearing =
                sidebands(move_source(updates, blocks[i], 0, 25, 0, -20, also), updates, 0.3, 0.8);
            double crossing =
                sidebands(move_source(updates, blocks[i], -2.5, 5, 5, 0, also), updates, 0.3, 0.8);
            double passing = sidebands(move_source(updates, blocks[i], -5, 10, 10, 0, also),
                                       updates, 0.4, 0.6 + 8.0 / updates);
            double limit = blocks[i] < 1024 ? -75 : -60; /* Unsmoothed sidebands are near -40 dB. */
            assert_below(nearing, limit);
            assert_below(crossing, limit);
            assert_below(passing, limit);
        }
    }
}

TEST(positions_sent_at_30_and_60_hz_leave_no_zipper_noise)
{
    assert_no_zipper_noise("");
}

TEST(positions_leave_no_zipper_noise_while_something_else_glides)
{
    assert_no_zipper_noise("0 /emitter/e/volume -1 2");
}

static const char busy_project[] =
    "modulation: {generators: {wobble: {type: lfo, shape: random, frequency: 9}}}\n"
    "settings: {voices: {real: 6}}\n"
    "events:\n"
    "  a: {loop: 3, pitch: [-5, 5], volume: [-9, 0], lowpass: 5000, modulate: {volume: wobble},\n"
    "      random: [noise_50ms.wav, tone700_70ms_44100hz_2ch.wav, {clip: noise_30ms_22050hz.wav, "
    "delay: [0, 0.02]}]}\n";

static const struct run_result *busy(struct run_options session)
{
    struct text_buffer script = {0};
    for (int i = 0; i < 40; i++)
        buffer_printf(&script, "%g /post a position %d 0 2\n", i * 0.0117, i % 7 - 3);
    session.seconds = 0.7;
    return run_script_with(busy_project, script.text, session);
}

TEST(the_same_input_gives_the_same_samples)
{
    const struct run_result *first = busy((struct run_options){0});
    assert_true(peak(first, 0, 0.7) > 0.3);
    assert_same_sound(first, busy((struct run_options){0}));
    assert_true(difference(first, busy((struct run_options){.seed = 2})) > 0.1);
}

TEST(instruction_sets_agree_to_90_db)
{
    const struct run_result *portable = busy((struct run_options){.isa = "portable"});
    for (enum isa isa = 0; isa < ISA_COUNT; isa++) {
        if (kernels_for(isa))
            assert_below(
                decibels(difference(portable, busy((struct run_options){.isa = isa_name(isa)}))),
                -90);
    }
}

TEST(steady_sounds_do_not_depend_on_the_block)
{
    static const char steady[] =
        "events: {a: {loop: 5, pitch: 2, lowpass: 3000, layers: [noise_30ms_44100hz.wav]}}";
    static const char script[] = "0.003 /post/a\n0.0517 /post a position 3 0 1";
    const struct run_result *small = run_script(steady, script, .seconds = 0.3, .block = 16);
    assert_below(
        decibels(difference(small, run_script(steady, script, .seconds = 0.3, .block = 1008))),
        -90);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_change_of_level_begins_within_a_block_and_takes_5_to_25_ms),
        cmocka_unit_test(nothing_that_silences_a_play_clicks),
        cmocka_unit_test(a_filter_that_comes_on_or_goes_off_does_not_click),
        cmocka_unit_test(a_glide_of_volume_is_straight_in_decibels_and_has_no_stairs),
        cmocka_unit_test(a_glide_of_pitch_is_free_of_steps),
        cmocka_unit_test(a_jump_of_pitch_keeps_the_wave_whole),
        cmocka_unit_test(positions_sent_at_30_and_60_hz_leave_no_zipper_noise),
        cmocka_unit_test(positions_leave_no_zipper_noise_while_something_else_glides),
        cmocka_unit_test(the_same_input_gives_the_same_samples),
        cmocka_unit_test(instruction_sets_agree_to_90_db),
        cmocka_unit_test(steady_sounds_do_not_depend_on_the_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
