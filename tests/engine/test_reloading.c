/* Tests what a change of the project does to the sound. */
#include "support/examples.h"
#include "support/harness.h"

#define HUM "clip: tone100.wav, loop: true"

/* The largest smooth step is what a 100 Hz tone moves in a frame, plus a little for a 10 ms
 * fade. */
#define SMOOTH 0.0135

static const char busy_scene[] =
    "0 /emitter/hero/position 1 2 3\n0 /emitter/hero/velocity 0 0 -9\n"
    "0 /emitter/crowd/positions 1 0 1 -2 0 4\n"
    "0 /post engine as car emitter hero param/heat 1\n0 /post score as song\n"
    "0 /post river emitter crowd\n0 /post motor as van\n0 /post motor as still\n"
    "0.05 /post/cue\n0.1 /play/still/paused 1\n0.1 /post kept as ghost\n0.1 /play/ghost/virtual 1\n"
    "0.1 /param/size 9\n0.1 /play/song/pitch -5 0.6\n0.1 /bus/world/volume -9 0.7\n"
    "0.1 /bus/guns/lowpass 900 0.5\n0.1 /control/bend 3 0.5\n0.12 /mix/talk/activate\n"
    "0.15 /bus/hall/effect/delay/feedback 0.5\n0.15 /bus/world/send/hall -3\n"
    "0.2 /play/car/modulate/pitch union wave\n0.2 /generator/wave/frequency 11\n"
    "0.25 /play/song/keyoff\n0.3 /play/van/time 1.5\n0.3 /mix/cave/stage/duck -6 0.3\n"
    "0.4 /selector/floor metal\n0.45 /play/still/paused 0\n0.5 /post/cue\n0.6 /play/car/fade_out "
    "0.2\n";

static void assert_inaudible(const char *message)
{
    static struct text_buffer script;
    script.length = 0;
    buffer_printf(&script, "%s", busy_scene);
    const struct run_result *plain = run_script(example_project, script.text, .seconds = 1);
    for (int block = 3; block < 180; block += 5)
        buffer_printf(&script, "%.6f %s\n", block * 256 / 48000.0, message);
    const struct run_result *reloaded = run_script(example_project, script.text, .seconds = 1);
    assert_int_equal(count_of(reloaded, "/done"), 36);
    assert_true(peak(plain, 0.7, 0.8) > 0.01);
    assert_same_sound(plain, reloaded);
}

TEST(reloading_an_unchanged_project_changes_no_sample)
{
    assert_inaudible("/reload");
}

#define ROOMS                                                            \
    "acoustics:\n"                                                       \
    "  presets: {stone: {reverb_wet: 1, decay: 3}}\n"                    \
    "  zones: {near: {box: [[-5, -2, -5], [5, 2, 3]], preset: stone},\n" \
    "          far: {box: [[-5, -2, 3], [5, 2, 9]]}}\n"                  \
    "  portals: {door: {between: [near, far], position: [0, 0, 3]},\n"   \
    "            gate: {between: [far, outside], position: [0, 0, 9]}}\n"

TEST(a_door_stays_as_it_was_set_unless_its_definition_changes)
{
    const struct run_result *result = run_script(
        ROOMS,
        "0 /portal/*/open 0.25\n"
        "0.1 /define \"acoustics: {portals: {gate: {between: [far, outside], position: [0, 0, 9], "
        "open: 0.5}}}\"\n"
        "0.2 /portal/door/open\n0.2 /portal/gate/open\n0.3 /reset\n0.4 /now/portal/door/open");
    assert_near(first_argument(result, "/portal/door/open", 0), 0.25, 0);
    assert_near(first_argument(result, "/portal/gate/open", 0), 0.5, 0);
    assert_near(first_argument(result, "/now/portal/door/open", 0), 1, 0);
}

TEST(a_zones_reverb_rings_on_over_a_reload_and_fades_when_the_zones_go)
{
    const char *project = ROOMS "events: {clap: tone500_50ms.wav}";
    const struct run_result *plain =
        run_script(project, "0 /post clap position 0 0 1", .seconds = 1.2);
    const struct run_result *result =
        run_script(project,
                   "0 /post clap position 0 0 1\n0.2 /reload\n"
                   "0.5 /define \"acoustics: {zones: {near: null, far: null}, "
                   "portals: {door: null, gate: null}}\"",
                   .seconds = 1.2);
    assert_true(peak(plain, 0.3, 0.5) > 0.001);
    assert_near(peak(result, 0.3, 0.5), peak(plain, 0.3, 0.5), 0);
    assert_near(peak(result, 0.5, 0.55) / peak(plain, 0.5, 0.55), 1, 0.05);
    assert_near(peak(result, 1.02, 1.2), 0, 0);
}

TEST(defining_something_else_changes_no_sample)
{
    assert_inaudible("/define \"{events: {other: dc.wav}, buses: {other: {}}, "
                     "parameters: {other: {}}, modulation: {generators: {spare: {type: lfo}}}}\"");
}

/* Plays the event `hum` as `p` throughout, and sends the definitions at 0.3 s. */
static const struct run_result *edit(const char *project, const char *definitions)
{
    static struct text_buffer script;
    script.length = 0;
    buffer_printf(&script, "0 /subscribe /on/{ended,beat}\n0 /play/p/post/hum\n");
    for (const char *line = definitions; *line; line += strspn(line, "\n")) {
        int length = (int)strcspn(line, "\n");
        buffer_printf(&script, "0.3026 /define \"{%.*s}\"\n", length, line);
        line += length;
    }
    return run_script(project, script.text, .seconds = 0.7);
}

static void assert_moves(const char *project, const char *definitions, double from, double to)
{
    const struct run_result *result = edit(project, definitions);
    assert_near(tone_level(result, 100, 0.1, 0.3), from, 0.05);
    assert_near(tone_level(result, 100, 0.4, 0.7), to, 0.05);
    assert_below(steepest_step(result, 0.1, 0.7), SMOOTH * pow(10, fmax(from, to) / 20));
    assert_sent(result, "/on/ended", "");
}

TEST(a_living_play_takes_new_numbers_without_a_click)
{
    const char *project = "{classes: {c: {}}, events: {hum: {class: c, layers: [{" HUM "}]}}}";
    assert_moves(project, "events: {hum: {volume: -12, layers: [{" HUM "}]}}", 0, -12);
    assert_moves(project, "events: {hum: {layers: [{volume: -20, " HUM "}]}}", 0, -20);
    assert_moves(project, "classes: {c: {volume: -6}}", 0, -6);
    assert_moves(project, "events: {hum: {highpass: 100, layers: [{" HUM "}]}}", 0, -3.01);
    assert_moves(project, "events: {hum: {envelope: {sustain: -9}, layers: [{" HUM "}]}}", 0, -9);

    const struct run_result *result =
        edit(project, "events: {hum: {pitch: 12, layers: [{" HUM "}]}}");
    assert_near(frequency(result, 0.4, 0.7), 200, 0.1);
    assert_below(steepest_step(result, 0.1, 0.7), 2 * SMOOTH);
}

TEST(a_play_of_another_shape_finishes_on_the_old_definition)
{
    const char *project = "events: {hum: {" HUM "}}";
    const struct run_result *plain = edit(project, "");
    assert_same_sound(plain, edit(project, "events: {hum: {layers: [{" HUM "}], volume: -9}}"));
    assert_same_sound(plain, edit(project, "events: {hum: {clip: tone900.wav, loop: true}}"));
    assert_same_sound(plain, edit(project, "events: {hum: null}"));

    const struct run_result *result = run_script(
        project, "0 /post/hum\n0.1 /define \"events: {hum: tone900.wav}\"\n0.1 /post/hum",
        .seconds = 0.5);
    assert_near(tone_level(result, 100, 0.2, 0.5), 0, 0.05);
    assert_near(tone_level(result, 900, 0.2, 0.5), 0, 0.05);
}

TEST(a_play_moves_to_its_new_bus_and_sends)
{
    const char *project =
        "{buses: {a: {volume: -6}, b: {volume: -18}}, events: {hum: {bus: a, " HUM "}}}";
    assert_moves(project, "events: {hum: {bus: b, " HUM "}}", -6, -18);
    assert_moves(project, "events: {hum: {bus: b, sends: {master: 0}, " HUM "}}", -6, -11.98);
    assert_moves(project, "buses: {a: {volume: -6, parent: b}}", -6, -24);
    assert_moves(project, "buses: {a: {volume: -6, sends: {master: 0}}}", -6, 0.02);
}

TEST(an_old_play_stays_as_loud_on_a_bus_that_is_gone)
{
    const char *project =
        "{buses: {a: {volume: -6, parent: b}, b: {volume: -3}}, events: {hum: {bus: a, " HUM "}}}";
    assert_moves(project, "buses: {a: null, b: null}, events: {hum: null}\nbuses: {c: {}}", -9, -9);
}

TEST(effects_and_sends_fade_in_and_out_however_fast_the_next_change_follows)
{
    const char *plain = "{buses: {a: {}}, events: {hum: {bus: a, " HUM "}}}";
    const char *cut = "{buses: {a: {effects: {type: eq, frequency: 100, gain: -12}}}, "
                      "events: {hum: {bus: a, " HUM "}}}";
    const char *sent = "{buses: {a: {sends: {master: 0}}}, events: {hum: {bus: a, " HUM "}}}";
    const char *undo = "buses: {a: {}}\nbuses: {b: {}}\nbuses: {c: {}}";
    assert_moves(plain, "buses: {a: {effects: {type: eq, frequency: 100, gain: -12}}}", 0, -12);
    assert_moves(cut, "buses: {a: {effects: {type: eq, frequency: 100, gain: -3}}}", -12, -3);
    assert_moves(cut, undo, -12, 0);
    assert_moves(sent, undo, 6.02, 0);
}

TEST(a_play_s_own_effects_come_go_and_take_new_settings)
{
    const char *dry = "events: {hum: {" HUM "}}";
    const char *wet = "events: {hum: {effects: {type: chorus, wet: -96, dry: -9}, " HUM "}}";
    assert_moves(dry, wet, 0, -9);
    assert_moves(wet, dry, -9, 0);
    assert_moves(wet, "events: {hum: {effects: {type: chorus, wet: -96, dry: -3}, " HUM "}}", -9,
                 -3);
}

TEST(a_tail_rings_on_while_the_effects_round_it_change)
{
    const char *project = "{buses: {a: {effects: {type: delay, time: 0.5, wet: 0}}}, "
                          "events: {hum: {clip: click_10ms.wav, bus: a}}}";
    const struct run_result *result =
        edit(project, "buses: {a: {effects: [{type: eq}, {type: delay, time: 0.5, wet: 0}]}}");
    assert_near(peak(result, 0.49, 0.51), peak(result, 0, 0.01), 1e-3);
}

TEST(a_new_tempo_takes_over_at_once)
{
    const struct run_result *result =
        edit("events: {hum: {tempo: 240, " HUM "}}", "events: {hum: {tempo: 600, " HUM "}}");
    assert_near(time_of(result, "/on/beat", 1), 0.25, 0.006);
    assert_near(time_of(result, "/on/beat", 2), 0.4, 0.006);
    assert_near(time_of(result, "/on/beat", 3), 0.5, 0.006);
}

TEST(a_timeline_s_cursor_stays_while_what_lies_under_it_moves)
{
    const struct run_result *result =
        edit("events: {hum: {timeline: [{clip: ramp.wav}]}}",
             "events: {hum: {timeline: [{clip: ramp.wav, at: 0.2}]}}");
    assert_near(gain_at(result, 0.3), 0.3, 1e-3);
    assert_near(gain_at(result, 0.5), 0.3, 1e-3);
    assert_below(steepest_step(result, 0.1, 0.7), 0.001);
}

TEST(new_axes_turn_the_world_smoothly)
{
    const struct run_result *result = run_script(
        "events: {hum: {" HUM ", attenuation: {min: 9, cone: {inner: 9, outer: 90, volume: -20}}}}",
        "0 /emitter/e/position 0 9 0\n0 /emitter/e/post/hum\n"
        "0.3 /define \"settings: {axes: unreal, units_per_meter: 1}\"\n0.3 /emitter/e/forward",
        .seconds = 0.6);
    assert_near(tone_pan(result, 100, 0.1, 0.3), 0, 0.01);
    assert_near(tone_pan(result, 100, 0.4, 0.6), 1, 0.01);
    assert_sent(result, "/emitter/e/forward", "1 0 0");
    assert_below(steepest_step(result, 0.1, 0.6), 0.15 * SMOOTH);
}

TEST(a_new_quality_is_heard_in_living_plays)
{
    const struct run_result *result =
        edit("events: {hum: tone9000_44100hz.wav}", "settings: {quality: fast}");
    assert_below(residue(result, 0.1, 0.29), -80);
    assert_true(residue(result, 0.4, 0.7) > -60);
    assert_moves("events: {hum: {clip: tone100_44100hz.wav}}", "settings: {quality: fast}", 0, 0);
}

TEST(an_old_play_goes_on_hearing_what_has_been_removed)
{
    const char *project =
        "{parameters: {size: {initial: 0.5}}, selectors: {floor: {labels: [a], label: a}}, "
        "events: {hum: {selector: floor, on_change: crossfade, switch: {a: {" HUM "}}, "
        "curves: {parameter: size, volume: [[0, 0], [1, -12]]}}}}";
    assert_moves(project, "events: {hum: null}, parameters: {size: null}, selectors: {floor: null}",
                 -6, -6);
}

TEST(a_stage_that_is_added_to_a_resting_mix_is_not_heard)
{
    const char *project = "{modulation: {controls: {duck: {}}, mixes: {m: {active: true}}}, "
                          "events: {hum: {modulate: {volume: duck}, " HUM "}}}";
    const char *scene = "0 /mix/m/deactivate\n0 /post/hum\n";
    const char *more =
        "0.1 /define \"modulation: {mixes: {m: {active: true, stages: {duck: -20}}}}\"";
    assert_same_sound(run_script(project, scene, .seconds = 0.3),
                      run_script(project, textf("%s%s", scene, more), .seconds = 0.3));
}

TEST(the_plays_of_a_ninth_old_version_stop)
{
    struct harness *harness = harness_open("events: {hum: {" HUM "}}", .block = 64);
    harness_ask(harness, 1, "/subscribe /on/ended");
    for (int i = 1; i <= MAX_OLD_VERSIONS + 1; i++) {
        assert_sent(harness->result, "/on/ended", "");
        const char *definition = textf("events: {hum: {clip: dc_%df.wav, loop: true}}", 100 + i);
        clips_make(definition);
        harness_send(harness, 1, textf("/post hum as p%d volume -20", i));
        harness_send(harness, 1, textf("/define \"%s\"", definition));
        harness_run_to(harness, 0.05 * i);
    }
    assert_sent(harness->result, "/on/ended", "p1 hum stopped");
    assert_string_equal(harness_ask(harness, 1, "/stat/plays"), "/stat/plays 8");
}

TEST(a_play_that_keeps_its_shape_outlives_any_number_of_versions)
{
    const char *project = "events: {hum: {effects: {type: chorus}, " HUM "}}";
    struct harness *harness = harness_open(project, .block = 64);
    harness_send(harness, 1, "/post/hum");
    for (int i = 0; i < 40; i++)
        assert_string_equal(harness_ask(harness, 1, "/reload"), "/done /reload 1");
    harness_run_to(harness, 0.2);
    assert_same_sound(harness->result, run_script(project, "0 /post/hum", .block = 64,
                                                  .seconds = duration(harness->result)));
}

TEST(a_reset_fades_out_and_forgets_definitions)
{
    const struct run_result *result =
        run_script("events: {hum: {" HUM "}}",
                   "0 /define \"events: {hum: {volume: -6, " HUM "}}\"\n0 /post/hum\n"
                   "0.3026 /reset\n0.4 /post/hum",
                   .seconds = 0.7);
    assert_near(tone_level(result, 100, 0.1, 0.3), -6, 0.05);
    assert_below(steepest_step(result, 0.1, 0.39), SMOOTH);
    assert_silent(result, 0.32, 0.4);
    assert_near(tone_level(result, 100, 0.4, 0.7), 0, 0.05);
}

TEST(a_sustained_timeline_repeats_nothing_when_its_times_change)
{
    const char *events =
        "events: {a: {timeline: [ramp.wav, {clip: dc_10ms.wav, async: true, at: 0.1}],"
        " markers: {m: 0.1, z: %g}, sustain: %g}}";
    static const double sustains[] = {0.1, 0.15};
    for (size_t i = 0; i < COUNT_OF(sustains); i++) {
        const struct run_result *result = run_script(
            textf(events, 0.5, 0.1),
            textf("0 /subscribe /on/marker\n0 /post a as p\n0.2 /define \"%s\"\n0.3 /play/p/time",
                  textf(events, 0.6, sustains[i])),
            .seconds = 0.31);
        assert_sent(result, "/on/marker", "p m");
        assert_below(peak(result, 0.15, 0.3), 0.2);
        assert_near(first_argument(result, "/play/p/time", 0), sustains[i], 1e-6);
    }
}

TEST(a_bus_that_gets_another_parent_keeps_its_sends_and_those_of_its_plays_level)
{
    static const char *const sends[][2] = {{", sends: {master: 0}", ""},
                                           {"", "sends: {master: 0}, "}};
    static const double after[] = {0.035, -41.98}, before[] = {6.02, 6.02};
    for (size_t i = 0; i < COUNT_OF(sends); i++) {
        const char *project =
            "{buses: {a: {parent: %s%s}, low: {volume: -48}}, events: {hum: {bus: a, %s" HUM "}}}";
        const char *move = "buses: {a: {parent: %s%s}}";
        assert_moves(textf(project, "master", sends[i][0], sends[i][1]),
                     textf(move, "low", sends[i][0]), before[i], after[i]);
        assert_moves(textf(project, "low", sends[i][0], sends[i][1]),
                     textf(move, "master", sends[i][0]), after[i], before[i]);
    }
}

TEST(a_bus_moves_smoothly_from_a_filter_and_above_its_own_parent)
{
    const char *project = "{buses: {a: {parent: b}, b: {%s}}, events: {hum: {bus: a, " HUM "}}}";
    assert_moves(textf(project, "highpass: 100"), "buses: {a: {}}\nbuses: {c: {}}", -3.01, 0);
    assert_moves(textf(project, "volume: -30"), "buses: {a: {}, b: {parent: a}}", -30, 0);
    assert_moves(textf(project, "volume: -40"), "buses: {a: null}, events: {hum: null}", -40, -40);
}

#define LATE "{type: delay, time: 0.0025, wet: 0, dry: -inf}"
#define CUT "{type: eq, frequency: 100, gain: -12}"

TEST(a_path_that_is_removed_fades_out_in_whatever_order_the_buses_are_written)
{
    static const char *const ways[] = {"parent: b", "sends: {b: 0}"};
    static const double levels[] = {0, 3.01};
    static const char *const edits[] = {"buses: {a: {}}", "buses: {a: {}, b: {parent: c}}",
                                        "buses: {a: {}, b: null}\nbuses: {d: {}}"};
    for (size_t way = 0; way < COUNT_OF(ways); way++) {
        for (size_t i = 0; i < 2 * COUNT_OF(edits); i++) {
            const char *a = textf("a: {%s}", ways[way]), *b = "b: {effects: " LATE "}";
            assert_moves(textf("{buses: {c: {}, %s, %s}, events: {hum: {bus: a, " HUM "}}}",
                               i % 2 ? a : b, i % 2 ? b : a),
                         edits[i / 2], levels[way], 0);
        }
    }
}

TEST(effects_change_places_without_a_click_and_keep_their_live_settings)
{
    const char *project = "{buses: {a: {effects: [%s]}}, events: {hum: {bus: a, " HUM "}}}";
    const char *orders[] = {LATE ", " CUT, CUT ", " LATE};
    for (int i = 0; i < 2; i++) {
        const struct run_result *result =
            run_script(textf(project, orders[i]),
                       textf("0 /bus/a/effect/eq/gain -9\n0 /post/hum\n"
                             "0.3026 /define \"buses: {a: {effects: [%s]}}\"",
                             orders[1 - i]),
                       .seconds = 0.7);
        assert_near(tone_level(result, 100, 0.4, 0.7), -9, 0.05);
        assert_below(steepest_step(result, 0.1, 0.7), 0.6 * SMOOTH);
    }
}

TEST(a_return_that_is_removed_gives_old_plays_no_dry_sound)
{
    const char *project = "{buses: {wet: {effects: {type: delay, wet: -inf, dry: -inf}}}, "
                          "events: {hum: {sends: {wet: 0}, " HUM "}}}";
    assert_moves(project, "buses: {wet: null}, events: {hum: null}\nbuses: {b: {}}\nbuses: {c: {}}",
                 0, 0);
}

TEST(a_reset_makes_no_quiet_play_loud)
{
    const char *project =
        "{parameters: {size: {}}, buses: {a: {}}, modulation: {controls: {duck: {}}}, "
        "events: {hum: {bus: a, envelope: {release: 1}, modulate: {volume: duck}, "
        "curves: {parameter: size, volume: [[0, 0], [1, -40]]}, " HUM "}}}";
    static const char *const attenuations[] = {"/bus/a/mute 1", "/bus/a/volume -40",
                                               "/control/duck -40", "/param/size 1",
                                               "/bus/master/volume -40"};
    for (size_t i = 0; i < COUNT_OF(attenuations); i++) {
        const struct run_result *result = run_script(
            project, textf("0 %s\n0 /post/hum\n0.3026 /reset\n0.4 /post/hum", attenuations[i]),
            .seconds = 0.7);
        assert_below(peak(result, 0, 0.4), 0.0101);
        assert_near(tone_level(result, 100, 0.4, 0.7), 0, 0.05);
    }
}

TEST(after_a_reset_mixes_are_as_at_the_start)
{
    const char *project = "{modulation: {controls: {duck: {}}, patches: {held: {inputs: {control: "
                          "duck, hold: true}}}, "
                          "mixes: {m: {stages: {duck: -20}, release: 5}, n: {stages: {duck: -3}, "
                          "attack: 5, active: true}}}, "
                          "buses: {a: {modulate: {volume: held}}}, "
                          "events: {hum: {bus: a, modulate: {volume: duck}, " HUM "}}}";
    const struct run_result *result =
        run_script(project, "0 /mix/m/solo\n0.3 /reset\n0.3 /post/hum", .seconds = 0.7);
    assert_near(tone_level(result, 100, 0.3, 0.7), -6, 0.05);
}

TEST(the_flow_between_two_buses_is_reversed_without_a_click)
{
    static const char *const strips[] = {"highpass: 100", "effects: " LATE};
    static const char *const afterwards[] = {"", "\nbuses: {c: {}}"};
    for (size_t i = 0; i < 2 * COUNT_OF(strips); i++) {
        const char *strip = strips[i / 2];
        double strip_db = i / 2 == 0 ? -3.01 : 0;
        const char *project =
            "{buses: {a: {parent: b%s}, b: {%s}}, events: {hum: {bus: %s, " HUM "}}}";
        assert_moves(textf(project, "", strip, "a"),
                     textf("buses: {a: {}, b: {parent: a, %s}}%s", strip, afterwards[i % 2]),
                     strip_db, 0);
        /* A faint play keeps the old path busy, while the audible play takes the new path. */
        const struct run_result *result = run_script(
            textf("{buses: {a: {parent: b, %s}, b: {}}, events: {hum: {bus: b, " HUM "}, "
                  "faint: {bus: a, volume: -70, " HUM "}}}",
                  strip),
            textf("0 /post/*\n0.3026 /define \"buses: {a: {%s}, b: {parent: a}}\"\n%s", strip,
                  i % 2 ? "0.32 /define \"buses: {c: {}}\"" : ""),
            .seconds = 0.7);
        assert_near(tone_level(result, 100, 0.4, 0.7), strip_db, 0.05);
        assert_below(steepest_step(result, 0.1, 0.7), SMOOTH);
    }
}

TEST(a_send_is_reversed_without_a_click)
{
    assert_moves("{buses: {a: {sends: {b: 0}}, b: {effects: " LATE "}}, events: {hum: {bus: a, " HUM
                 "}}}",
                 "buses: {a: {}, b: {effects: " LATE ", sends: {a: -20}}}", 3.01, 0);
}

TEST(a_reload_within_a_block_does_not_interrupt_the_room_send_of_a_play_with_effects)
{
    const char *project =
        "acoustics: {presets: {stone: {reverb_wet: 1}},\n"
        "            zones: {hall: {box: [[-9, -9, -9], [9, 9, 9]], preset: stone}}}\n"
        "events: {hum: {clip: tone500.wav, effects: {type: bitcrusher}}}";
    const char *post = "0 /post hum position 0 0 1";
    const struct run_result *left_alone = run_script(project, post, .seconds = 0.4);
    const struct run_result *reloaded = run_script(
        project, textf("%s\n0.101 /define \"events: {other: dc.wav}\"", post), .seconds = 0.4);
    assert_same_sound(left_alone, reloaded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reloading_an_unchanged_project_changes_no_sample),
        cmocka_unit_test(defining_something_else_changes_no_sample),
        cmocka_unit_test(a_door_stays_as_it_was_set_unless_its_definition_changes),
        cmocka_unit_test(a_zones_reverb_rings_on_over_a_reload_and_fades_when_the_zones_go),
        cmocka_unit_test(a_living_play_takes_new_numbers_without_a_click),
        cmocka_unit_test(a_play_of_another_shape_finishes_on_the_old_definition),
        cmocka_unit_test(a_play_moves_to_its_new_bus_and_sends),
        cmocka_unit_test(an_old_play_stays_as_loud_on_a_bus_that_is_gone),
        cmocka_unit_test(effects_and_sends_fade_in_and_out_however_fast_the_next_change_follows),
        cmocka_unit_test(a_play_s_own_effects_come_go_and_take_new_settings),
        cmocka_unit_test(a_tail_rings_on_while_the_effects_round_it_change),
        cmocka_unit_test(a_new_tempo_takes_over_at_once),
        cmocka_unit_test(a_timeline_s_cursor_stays_while_what_lies_under_it_moves),
        cmocka_unit_test(new_axes_turn_the_world_smoothly),
        cmocka_unit_test(a_new_quality_is_heard_in_living_plays),
        cmocka_unit_test(an_old_play_goes_on_hearing_what_has_been_removed),
        cmocka_unit_test(a_stage_that_is_added_to_a_resting_mix_is_not_heard),
        cmocka_unit_test(the_plays_of_a_ninth_old_version_stop),
        cmocka_unit_test(a_play_that_keeps_its_shape_outlives_any_number_of_versions),
        cmocka_unit_test(a_reset_fades_out_and_forgets_definitions),
        cmocka_unit_test(a_sustained_timeline_repeats_nothing_when_its_times_change),
        cmocka_unit_test(
            a_bus_that_gets_another_parent_keeps_its_sends_and_those_of_its_plays_level),
        cmocka_unit_test(a_bus_moves_smoothly_from_a_filter_and_above_its_own_parent),
        cmocka_unit_test(a_path_that_is_removed_fades_out_in_whatever_order_the_buses_are_written),
        cmocka_unit_test(effects_change_places_without_a_click_and_keep_their_live_settings),
        cmocka_unit_test(a_return_that_is_removed_gives_old_plays_no_dry_sound),
        cmocka_unit_test(a_reset_makes_no_quiet_play_loud),
        cmocka_unit_test(after_a_reset_mixes_are_as_at_the_start),
        cmocka_unit_test(the_flow_between_two_buses_is_reversed_without_a_click),
        cmocka_unit_test(a_send_is_reversed_without_a_click),
        cmocka_unit_test(
            a_reload_within_a_block_does_not_interrupt_the_room_send_of_a_play_with_effects),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
