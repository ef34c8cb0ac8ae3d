/* Tests which live values survive a change of the project. */
#include <stdio.h>

#include "osc/packet.h"
#include "support/harness.h"
#include "support/scratch.h"

static const char project[] =
    "parameters:\n"
    "  size: {max: 10}\n"
    "  gear: {labels: [low, high, top]}\n"
    "  heat: {velocity: -1}\n"
    "  shadow: {follows: {parameter: size, curve: [[0, 0], [10, 1]]}}\n"
    "selectors: {floor: {labels: [wood, metal], label: wood}}\n"
    "buses: {a: {volume: -3, effects: {type: eq}, sends: {b: -9}}, b: {}}\n"
    "modulation:\n"
    "  controls: {duck: {}}\n"
    "  generators: {wave: {type: lfo}}\n"
    "  mixes: {m: {stages: {duck: -6}}}\n"
    "events: {hum: {clip: dc.wav, loop: true, parameters: heat}}\n";

static const struct {
    const char *address, *authored, *live;
    const char *definition, *defined; /* The definition changes the value to `defined`. */
} values[] = {
    {"/param/size", "0", "7", "parameters: {size: {max: 10, initial: 2}}", "2"},
    {"/param/size", "0", "7", "parameters: {size: {max: 5}}", "5"},
    {"/param/gear", "low", "high", "parameters: {gear: {labels: [low, top]}}", "low"},
    {"/param/gear", "low", "top", "parameters: {gear: {labels: [low, top]}}", "top"},
    {"/param/gear", "low", "top", "parameters: {gear: {max: 9}}", "0"},
    {"/selector/floor", "wood", "metal", "selectors: {floor: {labels: [wood], label: wood}}",
     "wood"},
    {"/bus/a/volume", "-3", "-12", "buses: {a: {volume: -1}}", "-1"},
    {"/bus/a/lowpass", "20000", "500", "buses: {a: {volume: -1}}", "500"},
    {"/bus/a/highpass", "20", "500", "buses: {a: {highpass: 90}}", "90"},
    {"/bus/a/mute", "0", "1", "buses: {a: {}}", "1"},
    {"/bus/a/solo", "0", "1", "buses: {a: {}}", "1"},
    {"/bus/a/paused", "0", "1", "buses: {a: {}}", "1"},
    {"/bus/a/modulate/volume", "inherit", "union duck", "buses: {a: {}}", "union duck"},
    {"/bus/a/send/b", "-9", "-1", "buses: {a: {sends: {b: -20}}}", "-20"},
    {"/bus/a/send/b", "-9", "-1", "buses: {a: {sends: {master: 0, b: -9}}}", "-1"},
    {"/bus/a/effect/eq/gain", "0", "6", "buses: {a: {effects: {type: eq, gain: 1}}}", "1"},
    {"/bus/a/effect/eq/gain", "0", "6", "buses: {a: {effects: [{type: delay}, {type: eq, q: 2}]}}",
     "6"},
    {"/bus/a/effect/eq/bypass", "0", "1", "buses: {a: {effects: {type: eq, q: 2}}}", "1"},
    {"/control/duck", "0", "-4", "modulation: {controls: {duck: {kind: pitch}}}", "0"},
    {"/bypass/duck", "0", "1", "modulation: {controls: {duck: {generators: wave}}}", "1"},
    {"/generator/wave/frequency", "1", "5",
     "modulation: {generators: {wave: {type: lfo, frequency: 2}}}", "2"},
    {"/mix/m/active", "0", "1", "modulation: {mixes: {m: {}}}", "1"},
    {"/mix/m/stage/duck", "-6", "-2", "modulation: {mixes: {m: {stages: {duck: -9}}}}", "-9"},
    {"/mix/m/stage/duck", "-6", "-2", "modulation: {mixes: {m: {stages: {duck: -6}, attack: 1}}}",
     "-2"},
};

static void define(struct harness *harness, const char *definition)
{
    assert_contains(harness_ask(harness, 1, textf("/define \"%s\"", definition)), "/done /define");
}

static void assert_value(struct harness *harness, const char *address, const char *wanted)
{
    assert_string_equal(harness_ask(harness, 1, address), textf("%s %s", address, wanted));
}

TEST(a_live_value_stays_unless_the_project_changes_it_or_is_reset)
{
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        struct harness *harness = harness_open(project, .block = 64);
        const char *address = values[i].address;
        harness_send(harness, 1, textf("%s %s", address, values[i].live));
        harness_ask(harness, 1, "/reload");
        assert_value(harness, address, values[i].live);
        define(harness, values[i].definition);
        assert_value(harness, address, values[i].defined);
        harness_send(harness, 1, textf("%s %s", address, values[i].live));
        harness_ask(harness, 1, "/reset");
        assert_value(harness, address, values[i].authored);
    }
}

TEST(a_saved_file_changes_only_what_was_edited_and_definitions_outlast_it)
{
    struct harness *harness =
        harness_open("buses: {a: {volume: -3}, b: {volume: -3}}", .block = 64);
    harness_ask(harness, 1, "/bus/{a,b}/volume -20");
    define(harness, "buses: {c: {volume: -7}}");
    scratch_text("foley.yaml", "buses: {b: {volume: -1}, a: {volume: -3}}");
    harness_ask(harness, 1, "/reload");
    assert_string_equal(harness_ask(harness, 1, "/bus/?/volume"),
                        "/bus/a/volume -20 | /bus/b/volume -1 | /bus/c/volume -7");
}

TEST(an_emitter_keeps_its_labels_by_name)
{
    struct harness *harness = harness_open(project, .block = 64);
    harness_send_at(harness, 1, OSC_NOW,
                    "/emitter/e/param/gear top\n/emitter/e/selector/floor metal");
    define(harness,
           "{parameters: {gear: {labels: [low, top]}}, selectors: {floor: {labels: [snow]}}}");
    assert_value(harness, "/emitter/e/param/gear", "top");
    assert_value(harness, "/emitter/e/selector/floor", "");
    harness_ask(harness, 1, "/reset");
    assert_value(harness, "/stat/emitters", "0");
}

TEST(a_drift_goes_on_while_another_parameter_is_retyped)
{
    struct harness *harness = harness_open(project, .block = 48);
    harness_send(harness, 1, "/post hum as p param/heat 1");
    harness_run_to(harness, 0.5);
    define(harness, "parameters: {gear: {max: 9}}");
    harness_ask(harness, 1, "/now/play/p/param/heat");
    assert_near(first_argument(harness->result, "/now/play/p/param/heat", 0), 0.5, 0.01);
}

TEST(followers_follow_whenever_they_were_defined_and_after_a_reset)
{
    struct harness *harness = harness_open(project, .block = 64);
    define(harness, "parameters: {echo: {follows: {parameter: size, curve: [[0, 1], [10, 0]]}}, "
                    "heat: {follows: {parameter: size, curve: [[0, 0], [20, 1]]}}}");
    harness_ask(harness, 1, "/param/size 2.5");
    assert_value(harness, "/param/echo", "0.75");
    assert_value(harness, "/param/heat", "0.125");
    harness_ask(harness, 1, "/reset");
    harness_ask(harness, 1, "/param/size 5");
    assert_value(harness, "/param/shadow", "0.5");
}

TEST(a_play_that_becomes_unstealable_is_counted_so)
{
    struct harness *harness = harness_open("{settings: {voices: {real: 1, virtual: 1}}, "
                                           "events: {hum: {clip: dc.wav, loop: true}}}",
                                           .block = 64);
    harness_ask(harness, 1, "/post/hum");
    define(harness, "events: {hum: {clip: dc.wav, loop: true, stealable: false}}");
    harness_ask(harness, 1, "/stop");
    harness_run_to(harness, 0.1);
    harness_send_at(harness, 1, OSC_NOW, "/post/hum\n/post/hum\n/post/hum");
    harness_ask(harness, 1, "/sync");
    assert_value(harness, "/stat/real", "1");
    assert_value(harness, "/stat/dropped", "1");
}

TEST(a_control_keeps_its_units_when_its_kind_s_range_is_edited)
{
    struct harness *harness =
        harness_open("modulation: {kinds: {size: {type: additive, max: 10}}, "
                     "controls: {c: {kind: size}}, mixes: {m: {stages: {c: 1}, attack: 0}}}",
                     .block = 64);
    harness_send_at(harness, 1, OSC_NOW, "/control/c 5\n/mix/m/stage/c 2.5\n/mix/m/activate");
    define(harness, "modulation: {kinds: {size: {type: additive, max: 20}}}");
    assert_value(harness, "/control/c", "5");
    assert_value(harness, "/modulator/c", "7.5");
    define(harness, "modulation: {kinds: {size: {type: additive, max: 2}}}");
    assert_value(harness, "/control/c", "2");
    assert_value(harness, "/mix/m/stage/c", "2");
}

TEST(a_group_is_left_with_one_active_mix)
{
    struct harness *harness =
        harness_open("modulation: {mixes: {a: {group: g}, b: {group: g}, c: {}}}", .block = 64);
    harness_ask(harness, 1, "/mix/{a,c}/activate");
    define(harness, "modulation: {mixes: {b: {group: g, active: true}, c: {group: g}}}");
    assert_string_equal(harness_ask(harness, 1, "/mix/?/active"),
                        "/mix/a/active 0 | /mix/b/active 1 | /mix/c/active 0");
}

static void save(struct harness *harness, const char *text)
{
    scratch_text("foley.yaml", text);
    assert_contains(harness_ask(harness, 1, "/reload"), "/done /reload");
}

TEST(a_live_value_comes_back_with_its_name_until_a_reset)
{
    for (size_t i = 0; i < 2 * COUNT_OF(values); i++) {
        struct harness *harness = harness_open(project, .block = 64);
        const char *address = values[i / 2].address;
        harness_send(harness, 1, textf("%s %s", address, values[i / 2].live));
        save(harness, "{}");
        harness_ask(harness, 1, i % 2 ? "/reset" : "/reload");
        save(harness, project);
        assert_value(harness, address, i % 2 ? values[i / 2].authored : values[i / 2].live);
    }
}

TEST(a_live_value_does_not_come_back_if_the_project_s_own_value_has_changed)
{
    const char *own = "{parameters: {size: {max: 10, initial: %d}}, buses: {a: {volume: -%d}}, "
                      "acoustics: {zones: {hut: {box: [[0, 0, 0], [4, 3, 4]]}}, portals: {door: "
                      "{between: [hut, outside], position: [0, 1, 2], open: 0.%d}}}}";
    for (int later = 1; later <= 2; later++) {
        struct harness *harness = harness_open(textf(own, 1, 1, 1), .block = 64);
        harness_send_at(harness, 1, OSC_NOW,
                        "/param/size 7\n/bus/a/volume -7\n/portal/door/open 0.7");
        save(harness, "{}");
        save(harness, textf(own, later, later, later));
        assert_value(harness, "/param/size", later == 1 ? "7" : "2");
        assert_value(harness, "/bus/a/volume", later == 1 ? "-7" : "-2");
        assert_value(harness, "/portal/door/open", later == 1 ? "0.7" : "0.2");
    }
}

TEST(a_send_or_an_effect_that_leaves_its_bus_alone_comes_back_too)
{
    static const char *const without[] = {"buses: {a: {volume: -3, effects: {type: eq}}}",
                                          "buses: {a: {volume: -3, sends: {b: -9}}}"};
    for (size_t i = 0; i < COUNT_OF(without); i++) {
        struct harness *harness = harness_open(project, .block = 64);
        harness_send_at(harness, 1, OSC_NOW, "/bus/a/send/b -1\n/bus/a/effect/eq/gain 6");
        define(harness, without[i]);
        define(harness, "buses: {a: {volume: -3, effects: {type: eq}, sends: {b: -9}}}");
        assert_value(harness, "/bus/a/send/b", "-1");
        assert_value(harness, "/bus/a/effect/eq/gain", "6");
    }
}

TEST(an_include_may_be_empty_on_a_reload_and_so_may_the_project_at_the_start)
{
    struct harness *harness = harness_open("", .block = 64);
    scratch_text("part.yaml", "");
    save(harness, "include: part.yaml\nbuses: {a: {volume: -3}}");
    assert_value(harness, "/bus/a/volume", "-3");
}

TEST(a_mix_that_comes_back_gives_way_to_a_later_one_of_its_group)
{
    struct harness *harness =
        harness_open("modulation: {mixes: {m: {group: g}, n: {group: g}}}", .block = 64);
    harness_send(harness, 1, "/mix/m/activate");
    define(harness, "modulation: {mixes: {m: null}}");
    harness_send(harness, 1, "/mix/n/activate");
    define(harness, "modulation: {mixes: {m: {group: g}}}");
    assert_string_equal(harness_ask(harness, 1, "/mix/*/active"),
                        "/mix/m/active 0 | /mix/n/active 1");
}

TEST(values_that_come_back_are_heard_from_the_first_sample)
{
    const char *game = "parameters: {size: {seek: 0.1}, near: {}}\nbuses: {a: {}}\n"
                       "modulation: {controls: {duck: {}, added: {}}, mixes: {m: {attack: 0}}}\n"
                       "events: {hum: {clip: dc.wav, bus: a, modulate: {volume: [duck, added]}, "
                       "curves: [{parameter: size, volume: [[0, 0], [1, -4]]}, "
                       "{parameter: near, volume: [[0, 0], [1, -8]]}]}}";
    struct harness *harness = harness_open(game, .block = 64);
    harness_send_at(harness, 1, OSC_NOW,
                    "/bus/a/volume -1\n/control/duck -2\n/param/size 1\n/emitter/e/param/near 1\n"
                    "/mix/m/replace added -16 0 0\n/mix/m/activate");
    save(harness, "{}");
    save(harness, game);
    harness_send_at(harness, 1, harness_tag(harness, 0.1), "/emitter/e/post/hum");
    harness_run_to(harness, 0.2);
    assert_near(level_at(harness->result, 0.1001), -31, 0.01);
}

TEST(a_global_parameter_that_comes_back_has_its_live_value)
{
    const char *game = "parameters: {size: {scope: global, seek: 0.1}}\n"
                       "events: {hum: {clip: dc.wav, "
                       "curves: [{parameter: size, volume: [[0, 0], [1, -4]]}]}}";
    struct harness *harness = harness_open(game, .block = 64);
    harness_send(harness, 1, "/param/size 1");
    save(harness, "{}");
    save(harness, game);
    harness_send_at(harness, 1, harness_tag(harness, 0.1), "/post/hum");
    harness_run_to(harness, 0.2);
    assert_near(level_at(harness->result, 0.1001), -4, 0.01);
}

TEST(a_project_file_that_is_empty_or_gone_is_a_mistake_on_a_reload)
{
    struct harness *harness = harness_open(project, .block = 64);
    harness_send_at(harness, 1, OSC_NOW, "/post/hum\n/bus/master/volume -20");
    scratch_text("foley.yaml", "");
    assert_contains(harness_ask(harness, 1, "/reload"), "it is empty");
    assert_int_equal(remove(scratch_path("foley.yaml")), 0);
    assert_contains(harness_ask(harness, 1, "/reload"), "/error invalid_project");
    harness_send(harness, 1, "/post/hum");
    harness_run_to(harness, 0.2);
    assert_near(level_at(harness->result, 0.15), -20 + 6.02, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_live_value_stays_unless_the_project_changes_it_or_is_reset),
        cmocka_unit_test(a_saved_file_changes_only_what_was_edited_and_definitions_outlast_it),
        cmocka_unit_test(an_emitter_keeps_its_labels_by_name),
        cmocka_unit_test(a_drift_goes_on_while_another_parameter_is_retyped),
        cmocka_unit_test(followers_follow_whenever_they_were_defined_and_after_a_reset),
        cmocka_unit_test(a_play_that_becomes_unstealable_is_counted_so),
        cmocka_unit_test(a_control_keeps_its_units_when_its_kind_s_range_is_edited),
        cmocka_unit_test(a_group_is_left_with_one_active_mix),
        cmocka_unit_test(a_live_value_comes_back_with_its_name_until_a_reset),
        cmocka_unit_test(a_live_value_does_not_come_back_if_the_project_s_own_value_has_changed),
        cmocka_unit_test(a_send_or_an_effect_that_leaves_its_bus_alone_comes_back_too),
        cmocka_unit_test(an_include_may_be_empty_on_a_reload_and_so_may_the_project_at_the_start),
        cmocka_unit_test(a_mix_that_comes_back_gives_way_to_a_later_one_of_its_group),
        cmocka_unit_test(values_that_come_back_are_heard_from_the_first_sample),
        cmocka_unit_test(a_global_parameter_that_comes_back_has_its_live_value),
        cmocka_unit_test(a_project_file_that_is_empty_or_gone_is_a_mistake_on_a_reload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
