/* What each key puts into the model. */
#include <locale.h>
#include <stdio.h>

#include "base/macros.h"
#include "base/units.h"
#include "load/fixture.h"

TEST(an_empty_project_has_the_defaults_and_a_master_bus)
{
    load_cleanly("# nothing yet\n");
    assert_false(model->settings.fast_resampling || model->settings.seeded);
    assert_int_equal(model->settings.real_voices, 256);
    assert_int_equal(model->settings.virtual_voices, 4096);
    assert_int_equal(model->settings.axes, AXES_UNITY);
    assert_near(model->settings.units_per_meter, 1, 0);
    assert_near(model->limiter_ceiling, -1, 0);
    const struct bus_def *master = definition_of(NAMES_BUS, "master");
    assert_int_equal(master->parent, NO_ID);
    assert_near(master->lowpass, LOWPASS_OFF, 0);
    assert_int_equal(model->bus_order.count, 1);
    assert_int_equal(model_count(model, NAMES_EVENT), 0);
}

TEST(settings_are_read_and_scale_default_distances)
{
    load_cleanly("settings: {quality: fast, voices: {real: 2, virtual: 0}, axes: unreal,\n"
                 "           seed: 18446744073709551615}\n"
                 "parameters: {d: {type: distance}, v: {type: approach_speed, max: 5 m/s}}\n"
                 "events: {e: a.wav, near: {clip: a.wav, attenuation: {min: 20, max: 3 m}}}");
    assert_true(model->settings.fast_resampling && model->settings.seeded);
    assert_true(model->settings.seed == UINT64_MAX);
    assert_int_equal(model->settings.real_voices, 2);
    assert_int_equal(model->settings.virtual_voices, 0);
    assert_near(event_of("e")->attenuation->min, 100, 0);
    assert_near(event_of("e")->attenuation->max, 10000, 0);
    assert_near(event_of("near")->attenuation->min, 20, 0);
    assert_near(event_of("near")->attenuation->max, 300, 0);
    assert_near(variable_of("d")->max, 10000, 0);
    assert_near(variable_of("v")->min, -10000, 0);
    assert_near(variable_of("v")->max, 500, 0);

    load_cleanly("settings: {axes: unreal, units_per_meter: 1}");
    assert_near(model->settings.units_per_meter, 1, 0);
}

TEST(a_file_name_is_an_event_with_every_default)
{
    load_cleanly("events: {ui/click: a.wav}");
    const struct event_def *event = event_of("ui/click");
    assert_int_equal(event->id, id_of(NAMES_EVENT, "ui/click"));
    assert_int_equal(event->bus, MASTER_BUS);
    assert_true(event->spatial);
    assert_false(event->persistent || event->endless || event->modulated || event->overrides);
    assert_near(event->attenuation->doppler, 1, 0);
    assert_near(event->attenuation->cone.volume, 0, 0);
    assert_int_equal(event->root->passes, 1);
    assert_near(event->root->lowpass.low, LOWPASS_OFF, 0);
    assert_near(event->root->highpass.low, HIGHPASS_OFF, 0);
    assert_null(event->root->inputs.modulate);
    assert_int_equal(event->root->clip.loop_end, FIXTURE_FRAMES);
}

TEST(node_keys_take_units_and_ranges)
{
    load_cleanly(
        "events:\n"
        "  e: {clip: a.wav, volume: [-6 dB, '-3'], pitch: 30 cents, delay: 250ms, loop: 3,\n"
        "      lowpass: 2 kHz, highpass: 1e2, pan: -.5, start: 10 ms,\n"
        "      loop_points: [100, 4800]}\n"
        "  pasted: {clip: a.wav, volume: \xE2\x88\x92"
        "6\xC2\xA0"
        "dB, pitch: +2, loop: 1}");
    const struct node_def *node = root_of("e");
    assert_near(node->volume.low, -6, 0);
    assert_near(node->volume.high, -3, 0);
    assert_near(node->pitch.low, 0.3, 1e-12);
    assert_near(node->delay.high, 0.25, 0);
    assert_near(node->lowpass.low, 2000, 0);
    assert_near(node->highpass.low, 100, 0);
    assert_near(node->pan.low, -0.5, 0);
    assert_int_equal(node->passes, 3);
    assert_int_equal(node->clip.start, 480);
    assert_int_equal(node->clip.loop_first, 100);
    assert_near(root_of("pasted")->volume.low, -6, 0);
    assert_near(root_of("pasted")->pitch.low, 2, 0);
    assert_int_equal(root_of("pasted")->passes, 1);
}

TEST(minus_infinity_is_finite_and_silent)
{
    load_cleanly("parameters: {p: }\nbuses: {b: {volume: -.inf}}\n"
                 "events:\n"
                 "  off: {clip: a.wav, volume: -inf}\n"
                 "  drawn: {clip: a.wav, volume: [-inf, 0],\n"
                 "          curves: {parameter: p, volume: [[0, -inf dB], [1, 0]]}}");
    assert_true(isfinite(root_of("off")->volume.low));
    assert_below(root_of("off")->volume.high + 100 * VOLUME_MAX_DB, SILENCE_DB);
    assert_near(root_of("drawn")->volume.low, SILENCE_DB, 0);
    assert_near(curve_at(&root_of("drawn")->inputs.curves->automation.curve, 0.5f), -48, 0);
    assert_near(((const struct bus_def *)definition_of(NAMES_BUS, "b"))->volume, SILENCE_DB, 0);
}

TEST(numbers_do_not_depend_on_the_locale)
{
    /* The test uses whichever of these the machine has. The loader must leave it in force. */
    static const char *const locales[] = {"C.UTF-8", "fr_FR.UTF-8", "de_DE.UTF-8"};
    for (size_t i = 0; i < COUNT_OF(locales); i++) {
        setlocale(LC_ALL, locales[i]);
        load_cleanly("events: {e: {clip: a.wav, delay: 1.5}}");
        assert_near(root_of("e")->delay.low, 1.5, 0);
        assert_true(uselocale((locale_t)0) == LC_GLOBAL_LOCALE);
    }
    setlocale(LC_ALL, "C");
}

TEST(a_project_loads_as_people_type_it)
{
    static const char *const styles[] = {
        "\xEF\xBB\xBF"
        "events:\r\n  e:\r\n    clip: a.wav\r\n    volume: -6\r\n    loop: true\r\n",
        "{\n\t\"events\": {\"e\": {\"clip\": \"a.wav\", \"volume\": -6, \"loop\": true}}\n}",
        "---\nEVENTS: {e: {Clip: .\\x\\..\\a.wav, VOLUME: \"-6\", Loop: ON}}\n---\n",
        "format: 1\nparameters:\nbuses: {}\nmodulation:\n  mixes:\nsettings:\ninclude: []\n"
        "events: {e: {clip: a.wav, volume: -6, loop: Yes, when: , curves: , modulate: }}",
        "events: {x: &x {clip: a.wav, Volume: -1, loop: true}, e: {<<: *x, volume: -6}}",
        "events: {e: {<<: [{volume: -6}, {VOLUME: 0, loop: true}], clip: a.wav}}",
        "events: {x: &x {Clip: a.wav, loop: true}, e: {<<: *x, clip: a.wav, volume: !!int -6}}",
    };
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        load_cleanly(styles[i]);
        assert_string_equal(file_of(root_of("e")), "a.wav");
        assert_near(root_of("e")->volume.low, -6, 0);
        assert_int_equal(root_of("e")->passes, PASSES_ENDLESS);
    }
}

TEST(utf16_loads_in_both_byte_orders)
{
    static const char text[] = "events: {caf\xE9: a.wav}";
    write_sound("a.wav");
    for (size_t low = 0; low < 2; low++) {
        unsigned char bytes[2 * sizeof text] = {0};
        bytes[low] = 0xFF;
        bytes[1 - low] = 0xFE;
        for (size_t i = 0; text[i]; i++)
            bytes[2 + 2 * i + low] = (unsigned char)text[i];
        scratch_bytes("foley.yaml", bytes, sizeof bytes);
        load_path("");
        assert_string_equal(file_of(root_of("caf\xC3\xA9")), "a.wav");
    }
}

TEST(names_keep_their_case_and_labels_are_text)
{
    load_cleanly("selectors: {lamp: {labels: [on, no, 1, ON], label: no}}\n"
                 "events:\n  e: a.wav\n"
                 "  E: {selector: lamp, default: a.wav, switch: {1: a.wav, ON: a.wav, on: a.wav}}");
    assert_int_equal(variable_of("lamp")->label_count, 4);
    assert_int_equal(variable_of("lamp")->label, id_of(NAMES_LABEL, "no"));
    const struct node_def *node = root_of("E");
    assert_int_equal(node->switch_.selector, id_of(NAMES_VARIABLE, "lamp"));
    assert_int_equal(node->child_count, 4);
    const uint32_t labels[] = {id_of(NAMES_LABEL, "1"), id_of(NAMES_LABEL, "ON"),
                               id_of(NAMES_LABEL, "on"), NO_ID};
    assert_memory_equal(node->switch_.labels, labels, sizeof labels);
}

TEST(parameters_have_their_ranges_and_movement)
{
    load_cleanly(
        "parameters:\n"
        "  late: {follows: {parameter: car/rpm, curve: [[0, 1], [8000, 0]]}}\n"
        "  car/rpm: {min: 0.1, max: 8000, initial: 0.1, seek: {up: 40}, velocity: -2}\n"
        "  gear: {type: Discrete, min: -1, max: 5, ease: 500 ms, scope: GLOBAL, hold: on}\n"
        "  sky: {labels: [2, 0, rain], initial: 0, exposed: no}\n"
        "  sea: {labels: [calm, rough], initial: 1}\n"
        "  far: {type: distance, min: 5}\n"
        "  side: {type: direction, max: 180}\n");
    const struct variable_def *rpm = variable_of("car/rpm"), *gear = variable_of("gear");
    assert_int_equal(rpm->type, VARIABLE_CONTINUOUS);
    assert_true(rpm->seek.up == 40 && rpm->seek.down == 0 && rpm->velocity == -2);
    assert_true(rpm->exposed && !rpm->read_only && !rpm->global);
    assert_int_equal(rpm->follows.parameter, NO_ID);
    assert_true(gear->type == VARIABLE_DISCRETE && gear->global && gear->hold);
    assert_true(gear->initial == -1 && gear->ease.up == 0.5f && gear->ease.down == 0.5f);
    assert_true(variable_of("sky")->max == 2 && variable_of("sky")->initial == 1);
    assert_near(variable_of("sea")->initial, 1, 0);
    assert_true(variable_of("far")->read_only && variable_of("far")->initial == 5);
    assert_true(variable_of("side")->min == -180 && variable_of("side")->initial == 0);
    assert_true(variable_of("late")->read_only);
    assert_near(curve_at(&variable_of("late")->follows.curve, 2000), 0.75, 1e-6);
    assert_int_equal(model->parameter_order.count, 7);
    assert_int_equal(model->parameter_order.ids[0], rpm->id);
}

TEST(conditions_and_curves_name_their_variables)
{
    load_cleanly("parameters: {p: {max: 10}, q: }\nselectors: {s: {labels: [x, y, z]}}\n"
                 "events:\n  e:\n    clip: a.wav\n    when: {s: [z, x], p: 4}\n"
                 "    while: {p: [2, inf], s: y}\n"
                 "    curves: [{parameter: p, lowpass: [[0, 500], [10, 8 kHz]], pan: [3, 1]},\n"
                 "             {parameter: q, pitch: [[0, 0], [0, 2]]}]");
    const struct node_def *node = root_of("e");
    assert_int_equal(node->when.count, 2);
    assert_int_equal(node->when.items[0].label_count, 2);
    assert_int_equal(node->when.items[0].labels[0], id_of(NAMES_LABEL, "z"));
    assert_null(node->when.items[1].labels);
    assert_true(node->when.items[1].low == 4 && node->when.items[1].high == 4);
    assert_true(node->during.items[0].low == 2 && node->during.items[0].high > 1e12f);
    assert_int_equal(node->during.items[1].variable, id_of(NAMES_VARIABLE, "s"));

    const struct property_curve *curves = node->inputs.curves;
    assert_int_equal(node->inputs.curve_count, 3);
    assert_int_equal(curves[0].property, PROPERTY_LOWPASS);
    assert_near(curve_at(&curves[0].automation.curve, 5), 2000, 0.01);
    assert_near(curve_at(&curves[1].automation.curve, 0), 1, 0);
    assert_int_equal(curves[2].automation.parameter, id_of(NAMES_VARIABLE, "q"));
}

TEST(attenuations_are_named_or_written_in_place)
{
    load_cleanly("attenuations:\n"
                 "  horn: {min: 2, max: 50, rolloff: linear, doppler: 0, spread: 0.5,\n"
                 "         cone: {inner: 60, outer: 180 deg, volume: -12},\n"
                 "         volume: [[1, 0], [21, -10]], lowpass: [[0, 4000], [10, 1000]]}\n"
                 "events: {e: {clip: a.wav, attenuation: horn, multi_position: decorrelated,\n"
                 "             spatial: false, persistent: true}}");
    const struct event_def *event = event_of("e");
    const struct attenuation *horn = event->attenuation;
    assert_true(event->persistent && !event->spatial);
    assert_int_equal(event->multi_position, MULTI_POSITION_DECORRELATED);
    assert_true(horn->min == 2 && horn->max == 50 && horn->doppler == 0);
    assert_int_equal(horn->rolloff, ROLLOFF_LINEAR);
    assert_true(horn->cone.inner == 60 && horn->cone.outer == 180 && horn->cone.volume == -12);
    assert_near(curve_at(&horn->spread, 30), 0.5, 0);
    assert_near(curve_at(&horn->volume, 11), -5, 1e-6);
    assert_near(curve_at(&horn->lowpass, 5), 2000, 0.01);
}

TEST(buses_come_before_their_parents)
{
    load_cleanly("buses: {guns: {parent: sfx, mute: true}, master: {limiter: off, volume: -1},\n"
                 "        sfx: {highpass: 80}}\n"
                 "events: {e: {clip: a.wav, bus: guns}}");
    const struct bus_def *guns = definition_of(NAMES_BUS, "guns");
    const uint32_t order[] = {guns->id, id_of(NAMES_BUS, "sfx"), MASTER_BUS};
    assert_int_equal(model->bus_order.count, 3);
    assert_memory_equal(model->bus_order.ids, order, sizeof order);
    assert_true(guns->mute && guns->parent == order[1] && event_of("e")->bus == guns->id);
    assert_true(isinf(model->limiter_ceiling) && model->limiter_ceiling > 0);

    load_cleanly("buses: {master: {limiter: -6 dBFS}}");
    assert_near(model->limiter_ceiling, -6, 0);
}

TEST(modulate_adds_replaces_or_disables)
{
    load_cleanly("modulation: {controls: {x: , y: }}\n"
                 "events:\n"
                 "  e: {clip: a.wav, modulate: {volume: [x, y, x], pitch: {override: y},\n"
                 "                              lowpass: Disable}}\n"
                 "  bare: {clip: a.wav, modulate: {volume: disable}}");
    const struct routing *routings = root_of("e")->inputs.modulate;
    assert_true(routings[PROPERTY_VOLUME].count == 2 && !routings[PROPERTY_VOLUME].replaces);
    assert_int_equal(routings[PROPERTY_PITCH].modulators[0], id_of(NAMES_MODULATOR, "y"));
    assert_true(routings[PROPERTY_PITCH].replaces);
    assert_true(routings[PROPERTY_LOWPASS].count == 0 && routings[PROPERTY_LOWPASS].replaces);
    assert_true(routings[PROPERTY_HIGHPASS].count == 0 && !routings[PROPERTY_HIGHPASS].replaces);
    assert_true(event_of("e")->modulated && !event_of("bare")->modulated);
}

static void refuse_report(void *context, bool is_mistake, const char *line)
{
    (void)context, (void)is_mistake;
    fail_msg("%s", line);
}

TEST(a_second_load_keeps_ids_and_drops_what_is_gone)
{
    write_sound("b.wav");
    load_cleanly("buses: {gone: }\nevents: {gone: a.wav, kept: b.wav}");
    uint32_t kept = id_of(NAMES_EVENT, "kept");
    const struct model *previous = model;
    model = load_project(scratch_text("foley.yaml", "events: {new: b.wav, kept: b.wav}"),
                         &(struct load_options){previous, .report = refuse_report});
    model_release(previous);
    assert_int_equal(event_of("kept")->id, kept);
    assert_null(model_definition(model, NAMES_EVENT, id_of(NAMES_EVENT, "gone")));
    assert_int_equal(model_count(model, NAMES_CLIP), 1);
    assert_int_equal(model->bus_order.count, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOAD_TEST(an_empty_project_has_the_defaults_and_a_master_bus),
        LOAD_TEST(settings_are_read_and_scale_default_distances),
        LOAD_TEST(a_file_name_is_an_event_with_every_default),
        LOAD_TEST(node_keys_take_units_and_ranges),
        LOAD_TEST(minus_infinity_is_finite_and_silent),
        LOAD_TEST(numbers_do_not_depend_on_the_locale),
        LOAD_TEST(a_project_loads_as_people_type_it),
        LOAD_TEST(utf16_loads_in_both_byte_orders),
        LOAD_TEST(names_keep_their_case_and_labels_are_text),
        LOAD_TEST(parameters_have_their_ranges_and_movement),
        LOAD_TEST(conditions_and_curves_name_their_variables),
        LOAD_TEST(attenuations_are_named_or_written_in_place),
        LOAD_TEST(buses_come_before_their_parents),
        LOAD_TEST(modulate_adds_replaces_or_disables),
        LOAD_TEST(a_second_load_keeps_ids_and_drops_what_is_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
