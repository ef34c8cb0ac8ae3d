/* Tests which modulators reach a sound, how they affect its importance, and how /why lists them. */
#include "support/playback.h"
#include "support/run_script.h"

#define CONTROLS                                                                     \
    "modulation:\n"                                                                  \
    "  controls: {a: &v {kind: volume}, b: *v, c: *v, d: *v, bend: {kind: pitch}}\n" \
    "  patches: {p: {kind: volume, inputs: a}}\n"                                    \
    "  generators: {half: {type: lfo, amplitude: 0}, wave: {type: lfo, frequency: 9}}\n"

/* Each control takes off a different power of two in dB, so a level shows which are in force. */
#define LEVELS "0 /control/a -1\n0 /control/b -2\n0 /control/c -4\n0 /control/d -8\n"

static const struct run_result *routed(const char *on_class, const char *on_event,
                                       const char *script)
{
    return run_script(
        textf(CONTROLS "buses: {bus: {}, duct: {modulate: {volume: a}}}\n"
                       "classes: {top: {modulate: {volume: a}},\n"
                       "          own: {class: top, modulate: {%s}}}\n"
                       "events:\n"
                       "  e: {class: own, modulate: {%s}, layers: [dc.wav]}\n"
                       "  deep: {class: own, layers: [{clip: dc.wav, modulate: {volume: d}}]}\n"
                       "  outer: {event: e, modulate: {volume: d}}\n"
                       "  piped: {clip: dc.wav, bus: duct}",
              on_class, on_event),
        textf(LEVELS "%s", script), .seconds = 0.2);
}

static double attenuation_db(const char *on_class, const char *on_event, const char *script)
{
    return -level_at(routed(on_class, on_event, script), 0.15);
}

TEST(classes_pass_their_sets_to_classes_and_events)
{
    assert_near(attenuation_db("", "", "0 /post/e"), 1, 1e-3);
    assert_near(attenuation_db("volume: [a, b]", "volume: [b, c]", "0 /post/e"), 7, 1e-3);
    assert_near(attenuation_db("volume: {override: b}", "volume: c", "0 /post/e"), 6, 1e-3);
    assert_near(attenuation_db("volume: disable", "volume: c", "0 /post/e"), 4, 1e-3);
    assert_near(attenuation_db("volume: b", "volume: {override: c}", "0 /post/e"), 4, 1e-3);
    assert_near(attenuation_db("volume: b", "volume: disable", "0 /post/e"), 0, 1e-3);
}

TEST(a_referenced_event_brings_its_own_modulators_but_not_its_class_s)
{
    assert_near(attenuation_db("volume: b", "volume: c", "0 /post/outer"), 12, 1e-3);
    assert_near(attenuation_db("", "volume: disable", "0 /post/outer"), 0, 1e-3);
}

TEST(a_client_reroutes_one_play_and_can_ask_what_is_in_force)
{
    static const struct {
        const char *routing, *answer;
        double attenuation_db;
    } cases[] = {{"union c b c", "union c b a", 7},
                 {"OVERRIDE d", "override d", 8},
                 {"override", "override", 0},
                 {"disable", "disable", 0},
                 {"inherit", "inherit b a", 3}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct run_result *result = routed(
            "", "volume: b",
            textf("0 /post e as x pan -1\n0 /post e pan 1\n0 /play/x/modulate/volume union d\n"
                  "0.1 /play/x/modulate/volume %s\n0.1 /play/x/modulate/volume",
                  cases[i].routing));
        assert_near(decibels(side_at(result, LEFT, 0)), -11, 1e-3);
        assert_near(decibels(side_at(result, LEFT, 7000)), -cases[i].attenuation_db, 1e-3);
        assert_near(decibels(side_at(result, RIGHT, 7000)), -3, 1e-3);
        assert_sent(result, "/play/x/modulate/volume", cases[i].answer);
    }
    assert_near(attenuation_db("", "", "0 /play/x/post/deep\n0 /play/x/modulate/volume override b"),
                10, 1e-3);
}

TEST(a_client_reroutes_a_bus_whose_authored_set_is_the_inherited_one)
{
    assert_near(attenuation_db("", "", "0 /post/piped\n0.1 /bus/duct/modulate/volume union a b"), 3,
                1e-3);
    assert_near(attenuation_db("", "", "0 /post/piped\n0.1 /bus/duct/modulate/volume override c"),
                4, 1e-3);
    assert_near(attenuation_db("", "", "0 /post/piped\n0.1 /bus/duct/modulate/volume disable"), 0,
                1e-3);
    assert_near(attenuation_db(
                    "", "", "0 /post/e\n0 /bus/master/modulate/volume union d\n0.1 /control/d -9"),
                10, 1e-3);
}

TEST(a_routing_with_a_mistake_changes_nothing)
{
    const struct run_result *result = run_script(
        CONTROLS "events: {e: dc.wav}",
        LEVELS "0 /play/x/post/e\n0 /play/x/modulate/volume union a z\n"
               "0 /play/x/modulate/volume disable a\n0 /play/x/modulate/volume join a\n"
               "0 /bus/master/modulate/pitch union bend",
        .seconds = 0.1, .errors = "unknown_name bad_argument bad_argument unknown_address");
    assert_near(level_at(result, 0.05), 0, 1e-4);
}

TEST(modulated_pitch_and_filters_combine_with_a_sound_s_own)
{
    const struct run_result *result = run_script(
        "modulation: {controls: {up: &p {kind: pitch}, down: *p, dull: {kind: lowpass}}}\n"
        "buses: {b: {modulate: {lowpass: dull}}}\n"
        "events: {e: {layers: [tone500_2s.wav], pitch: 5, lowpass: 2000, bus: b,\n"
        "             modulate: {pitch: [up, down], lowpass: dull}}}",
        "0 /play/x/post/e\n0 /control/up 10\n0 /control/down -3\n0.2 /control/dull 1000\n"
        "0.4 /control/down -15\n0.6 /play/x/time",
        .seconds = 0.61);
    assert_near(tone_level(result, 1000, 0.1, 0.2), -0.26, 0.02);
    assert_near(tone_level(result, 1000, 0.3, 0.4), -6.02, 0.02);
    assert_near(frequency(result, 0.5, 0.6), 500, 0.01);
    assert_near(first_argument(result, "/play/x/time", 0), 1, 0.005);
}

/* An unread parameter that drifts forces a full refresh of its play in every block. */
TEST(updating_only_the_modulation_sounds_the_same_as_a_full_refresh)
{
    static const char project[] =
        "parameters: {drift: {velocity: 0.01}}\n" CONTROLS
        "events: {e: {parameters: [%s], modulate: {volume: wave, pitch: wave, highpass: wave},\n"
        "             layers: [{sequence: [noise_20ms_2ch.wav], loop: true},\n"
        "                      {clip: tone500.wav, modulate: {lowpass: half, pitch: disable}}]}}";
    static const char script[] = "0 /emitter/m/position 3 0 1\n0 /emitter/m/post/e\n0.05 /post/e";
    const struct run_result *modulated = run_script(textf(project, ""), script, .seconds = 0.4);
    assert_below(0.3, peak(modulated, 0.2, 0.4));
    assert_same_sound(modulated, run_script(textf(project, "drift"), script, .seconds = 0.4));
}

static const struct run_result *with_modulated_parameter(const char *scope, const char *script)
{
    return run_script(
        textf("parameters: {x: {max: 20, scope: %s, modulate: {a: 4, half: -2}}}\n" CONTROLS
              "events: {e: {clip: dc.wav, curves: {parameter: x, volume: [[0, 0], [20, -20]]}}}",
              scope),
        script, .seconds = 0.5);
}

TEST(a_parameter_s_modulators_add_to_its_value_within_its_range)
{
    static const char *const scopes[] = {"local", "global"};
    for (size_t i = 0; i < COUNT_OF(scopes); i++) {
        const struct run_result *result = with_modulated_parameter(
            scopes[i], "0 /param/x 5\n0 /post/e\n0.1 /norm/control/a 0.5\n0.2 /param/x\n"
                       "0.2 /now/param/x\n0.2 /generator/half/stop\n0.3 /param/x 19");
        assert_near(level_at(result, 0), -8, 1e-3);
        assert_near(level_at(result, 0.15), -6, 1e-3);
        assert_near(level_at(result, 0.25), -7, 1e-3);
        assert_near(level_at(result, 0.35), -20, 1e-3);
        assert_sent(result, "/param/x", "5");
        assert_sent(result, "/now/param/x", "6");
    }
}

TEST(a_glide_of_a_modulated_parameter_sets_off_without_a_jump_in_every_scope)
{
    static const char *const scopes[] = {"", "/emitter/m", "/play/y"};
    for (size_t i = 0; i < COUNT_OF(scopes); i++) {
        const char *address = textf("%s/param/x", scopes[i]);
        const struct run_result *result = with_modulated_parameter(
            "local", textf("0 /post e as y emitter m\n0.1 %s 8 0.4\n0.3 /now%s", address, address));
        assert_near(level_at(result, 0.15), -4, 0.25);
        assert_near(first_argument(result, "/now*", 0), 7, 0.15);
    }
}

TEST(why_names_each_modulator_and_its_total_is_what_is_heard)
{
    const struct run_result *result =
        routed("volume: p", "volume: [half, b]",
               "0 /play/x/post/e\n0 /bus/master/modulate/volume union d\n0.1 /play/x/why");
    assert_sent(result, "/why",
                "x generator half -6.0206 | x control b -2 | x control a -1 | x patch p -1 | "
                "x control d -8 | x total dc.wav -18.0206");
    assert_near(level_at(result, 0.1), -18.0206, 1e-3);
}

/* Runs a script with a single real voice. The event `one` sounds on the left, and `other` sounds on
 * the right at -12 dB. */
static const struct run_result *compete_for_one_voice(const char *one, int spare,
                                                      const char *script)
{
    return run_script(textf("settings: {voices: {real: 1, virtual: %d}}\n" CONTROLS
                            "classes: {ducked: {modulate: {volume: a}}}\n"
                            "events: {one: {pan: -1, loop: true, %s},\n"
                            "         other: {clip: dc.wav, pan: 1, volume: -12}}",
                            spare, one),
                      script, .seconds = 0.8);
}

/* Returns the sides that sound at the end of each fifth of a second. */
static const char *sounding_sides(const struct run_result *result)
{
    struct text_buffer sides = {0};
    for (size_t frame = 9599; frame < result->frames; frame += 9600)
        buffer_printf(&sides, "%s%s", side_at(result, LEFT, frame) ? "L" : "",
                      side_at(result, RIGHT, frame) ? "R" : "");
    return textf("%s", sides.text);
}

TEST(modulation_counts_in_importance)
{
    assert_string_equal(
        sounding_sides(compete_for_one_voice(
            "clip: dc.wav, class: ducked", 4,
            "0 /post/*\n0.3 /control/a -20\n0.5 /control/a -3\n0.7 /control/a -96")),
        "LRLR");
}

TEST(a_post_into_a_full_pool_is_judged_by_the_modulators_in_force)
{
    static const char script[] = "0 /control/a -20\n0 /control/b -8\n0 /post/other\n0.3 /post/one";
    static const char *const losers[] = {"clip: dc.wav, class: ducked",
                                         "layers: [{clip: dc.wav, modulate: {volume: a}}]"};
    static const char *const takers[] = {
        "clip: dc.wav, class: ducked, modulate: {volume: disable}",
        "class: ducked, layers: [{clip: dc.wav, modulate: {volume: {override: b}}}]",
        "modulate: {volume: b}, layers: [{clip: dc.wav, modulate: {volume: b}}]"};
    for (size_t i = 0; i < COUNT_OF(losers); i++)
        assert_string_equal(sounding_sides(compete_for_one_voice(losers[i], 0, script)), "RRRR");
    for (size_t i = 0; i < COUNT_OF(takers); i++)
        assert_string_equal(sounding_sides(compete_for_one_voice(takers[i], 0, script)), "RLLL");
}

TEST(importance_counts_the_highest_level_that_an_envelope_will_still_reach)
{
    static const struct {
        const char *envelope, *sounding_sides;
    } cases[] = {{"decay: 0.01, sustain: -60", "RRRR"},
                 {"attack: 0.3, hold: 0.15, decay: 0.01, sustain: -60", "LLRR"},
                 {"decay: 0.58, sustain: -inf", "LLRR"},
                 {"attack: 5, decay: 0.01, sustain: -6", "LLLL"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *one = textf("layers: [dc.wav], envelope: {%s}", cases[i].envelope);
        assert_string_equal(sounding_sides(compete_for_one_voice(one, 4, "0 /post/*")),
                            cases[i].sounding_sides);
    }
    const char *faded = "clip: dc.wav, envelope: {decay: 0.01, sustain: -60}";
    assert_string_equal(
        sounding_sides(compete_for_one_voice(faded, 0, "0 /post/one\n0.3 /post/other")), "LRRR");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(classes_pass_their_sets_to_classes_and_events),
        cmocka_unit_test(a_referenced_event_brings_its_own_modulators_but_not_its_class_s),
        cmocka_unit_test(a_client_reroutes_one_play_and_can_ask_what_is_in_force),
        cmocka_unit_test(a_client_reroutes_a_bus_whose_authored_set_is_the_inherited_one),
        cmocka_unit_test(a_routing_with_a_mistake_changes_nothing),
        cmocka_unit_test(modulated_pitch_and_filters_combine_with_a_sound_s_own),
        cmocka_unit_test(updating_only_the_modulation_sounds_the_same_as_a_full_refresh),
        cmocka_unit_test(a_parameter_s_modulators_add_to_its_value_within_its_range),
        cmocka_unit_test(a_glide_of_a_modulated_parameter_sets_off_without_a_jump_in_every_scope),
        cmocka_unit_test(why_names_each_modulator_and_its_total_is_what_is_heard),
        cmocka_unit_test(modulation_counts_in_importance),
        cmocka_unit_test(a_post_into_a_full_pool_is_judged_by_the_modulators_in_force),
        cmocka_unit_test(importance_counts_the_highest_level_that_an_envelope_will_still_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
