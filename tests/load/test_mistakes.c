/* Each mistake is reported once, at its location, with its cause and nothing that follows from
 * it. */
#include "base/macros.h"
#include "base/random.h"
#include "load/fixture.h"

#define VARIABLES "parameters: {p: {max: 9}}\nselectors: {s: {labels: [dirt, wood]}}\n"
#define DUCK "modulation:\n  controls: {duck: }\n"

TEST(yaml_mistakes_have_hints)
{
    static const struct refusal refusals[] = {
        {"events:\n\te: a.wav", "2:1", "a tab cannot indent"},
        {"events: {e: {random: *.wav}}", "1:23", "a glob that begins with * needs quotes"},
        {"events: {e: {random: *_1}}", "1:22", "a glob that begins with * needs quotes"},
        {"events: {e: \"sfx\\door.wav\"}", "1:17", "write a path with / or in single quotes"},
        {"events: {e: \"sfx\\ui.wav\"}", "1:19", "write a path with / or in single quotes"},
        {"events: {e: \"sfx\\new.wav\"}", "1:13", "write a path with / or in single quotes"},
        {"events: {e: \"sfx\\01.wav\"}", "1:13", "write a path with / or in single quotes"},
        {"events: {e: 'C:\\sfx\\a.wav'}", "1:13", "is on a Windows drive"},
        {"events: {\"\\ud83d\\ude00\": a.wav}", "1:13", "write the character itself"},
        {"events:\n  e: {clip: a.wav\n  f: a.wav", "3:4", "that begins on line 2"},
        {"events:\n  e: a.wav\n    volume: 3", "3:11", "check the indentation"},
        {"events: {e: !include b.yaml}", "1:13", "unknown tag !include"},
        {"events: &a {e: *a}", "1:16", "no finished anchor &a"},
        {"events:\n---\nbuses:", "2:1", "a second YAML document"},
        {"events: {e: {<<: 3, clip: a.wav}}", "1:18", "expected a map to merge"},
        {"- a.wav", "1:1", "expected a map of keys and values, not a list"},
        {"events: {[e]: a.wav}", "1:10", "expected a key"},
        {"events: {e: {clip: a.wav, volume:3}}", "1:27", "needs a space after its colon"},
        {"events: {e: a.wav, e: a.wav}", "1:20", "duplicate key \"e\""},
        {"events: {e: {clip: a.wav, pan: 0, PAN: 1}}", "1:35", "duplicate key \"PAN\""},
    };
    assert_refused(refusals, COUNT_OF(refusals));
}

TEST(numbers_are_checked)
{
    static const struct refusal refusals[] = {
        {"events:\n  e:\n    clip: a.wav\n    delay: 1,5", "4:12", "\"1,5\" has a comma"},
        {"events: {e: {clip: a.wav, volume: -1,5 dB, pan: 0}}", "1:35", "\"-1,5 dB\" has a comma"},
        {"events: {e: {clip: a.wav, lowpass: 1,000,000}}", "1:36", "\"1,000,000\" has a comma"},
        {"events: {e: {clip: a.wav, delay: [0,5, 1,5]}}", "1:34", "decimals take a point"},
        {"events: {e: {clip: a.wav, volume: 3 Hz}}", "1:35",
         "expected a level in dB, not \"3 Hz\""},
        {"events: {e: {clip: a.wav, volume: nan}}", "1:35", "expected a level in dB"},
        {"events: {e: {clip: a.wav, volume: inf}}", "1:35",
         "volume must be at most 24 dB, not inf"},
        {"events: {e: {clip: a.wav, pitch: -inf}}", "1:34", "from -48 to 48 semitones"},
        {"events: {e: {clip: a.wav, delay: 1e999}}", "1:34", "delay must be from 0 to 86400 s"},
        {"events: {e: {clip: a.wav, lowpass: 1 000}}", "1:36", "expected a frequency"},
        {"events: {e: {clip: a.wav, pan: 2}}", "1:32", "pan must be from -1 to 1, not 2"},
        {"events: {e: {clip: a.wav, probability: [0, 1]}}", "1:40",
         "expected a number, not a list"},
        {"events:\n  e:\n    clip: a.wav\n    pan:", "4:9", "there is nothing"},
        {"events: {e: {clip: a.wav, pitch: [2, 1]}}", "1:34", "2 is above 1"},
        {"events: {e: {clip: a.wav, loop: 0}}", "1:33", "loop must be from 1 to"},
        {"events: {e: {clip: a.wav, loop: 1.5}}", "1:33", "expected a whole number"},
        {"events: {e: {clip: a.wav, loop: forever}}", "1:33", "true, false or a number of passes"},
        {"events: {e: {clip: a.wav, spatial: maybe}}", "1:36", "expected true or false"},
        {"format: 2", "1:9", "format must be 1, not 2"},
        {"settings: {voices: {real: 0}}", "1:27", "real must be from 1 to 16384"},
        {"settings: {seed: -1}", "1:18", "expected a whole number from 0"},
        {"settings: {axes: unrael}", "1:18", "did you mean \"unreal\"?"},
    };
    assert_refused(refusals, COUNT_OF(refusals));
}

TEST(names_are_checked)
{
    static const struct refusal refusals[] = {
        {"events: {\"a?\": a.wav, b: {event: \"a?\"}}", "1:10", "holds one of"},
        {"events: {a//b: a.wav}", "1:10", "has an empty part"},
        {"events: {\"a\\eb\": a.wav}", "1:10", "\"a?b\" holds a control character"},
        {"buses: {sfx/guns: }", "1:9", "holds a /"},
        {"parameters: {timeline: }", "1:14", "is reserved"},
        {"modulation: {controls: {disable: }}", "1:25", "is reserved"},
        {"selectors: {p: {labels: a}}\nparameters: {p: }", "2:14",
         "defined twice; the first is at foley.yaml:1:13"},
        {"modulation: {controls: {a: }, generators: {a: {type: lfo}}}", "1:44", "defined twice"},
        {"buses: {ambience: }\nevents: {e: {clip: a.wav, bus: ambiance}}", "2:32",
         "did you mean \"ambience\"?"},
        {"events: {e: {clip: a.wav, bus: guitars}}", "1:32", "unknown bus \"guitars\"\n"},
        {"events: {e: {clip: a.wav, lowpas: 500}}", "1:27",
         "unknown key \"lowpas\"; did you mean \"lowpass\"?"},
        {"paramters: {p: }\nevents: {e: {clip: a.wav, when: {p: 1}}}", "1:1",
         "did you mean \"parameters\"?"},
        {"parameters: {p: {lables: [a]}}\nevents: {e: {clip: a.wav, when: {p: a}}}", "1:18",
         "did you mean \"labels\"?"},
    };
    assert_refused(refusals, COUNT_OF(refusals));
}

TEST(nodes_are_checked)
{
    static const struct refusal refusals[] = {
        {"events: {e: {volume: 0}}", "1:13", "needs one of the keys clip, random"},
        {"events: {e: {clp: a.wav, start: 0}}", "1:14", "did you mean \"clip\"?"},
        {"events: {e: {clip: a.wav, layers: [a.wav]}}", "1:27", "has both \"clip\" and \"layers\""},
        {"events: {e: [a.wav]}", "1:13", "needs \"random:\" or \"layers:\""},
        {"events: {e: a*.wav}", "1:13", "a glob needs \"random:\" or \"layers:\""},
        {"events:\n  e:", "2:5", "expected a file name or a node"},
        {"events: {e: {random: []}}", "1:22", "at least one sound"},
        {"events: {e: {random: b*.wav}}", "1:22", "no file matches \"b*.wav\""},
        {"events: {e: {random: \"**/a.wav\"}}", "1:22", "a glob has no **"},
        {"events: {e: A.wav}", "1:13", "there is no file \"A.wav\"; did you mean \"a.wav\"?"},
        {"events: {e: foley.yaml}", "1:13", "cannot read \"foley.yaml\": Format not recognised"},
        {"events: {e: {random: a.wav, start: 0}}", "1:29", "\"start\" is only for a clip"},
        {"events: {e: {layers: {clip: a.wav, bus: master}}}", "1:36",
         "\"bus\" is only for an event"},
        {"events: {e: {clip: a.wav, start: 0.1}}", "1:34", "before the file's end, at 0.1 s"},
        {"events: {e: {clip: a.wav, start: 0.05, loop: 2, loop_points: [0, 9]}}", "1:34",
         "before the loop's end"},
        {"events: {e: {clip: a.wav, loop_points: [200, 200]}}", "1:40",
         "must be after its first frame"},
        {"events: {e: {clip: a.wav, loop_points: [0, 4801]}}", "1:40", "but the file has 4800"},
        {VARIABLES "events: {e: {switch: {dirt: a.wav}}}", "3:13",
         "the key \"selector\" is missing"},
        {VARIABLES "events: {e: {selector: p, switch: {1: a.wav}}}", "3:24", "has no labels"},
        {VARIABLES "events: {e: {selector: s, switch: {wod: a.wav}}}", "3:36",
         "did you mean \"wood\"?"},
        {VARIABLES "events: {e: {selector: s, switch: {}}}", "3:35", "at least one case"},
        {VARIABLES "events: {e: {clip: a.wav, when: {s: []}}}", "3:37", "at least one label"},
        {VARIABLES "events: {e: {clip: a.wav, when: {q: 1}}}", "3:34",
         "unknown parameter or selector \"q\""},
        {VARIABLES "events: {e: {clip: a.wav, curves: {parameter: s, pan: [0, 0]}}}", "3:47",
         "is a selector, not a parameter"},
        {VARIABLES "events: {e: {clip: a.wav, curves: {parameter: timeline, pan: [0, 0]}}}", "3:47",
         "has no timeline"},
        {VARIABLES "events: {e: {clip: a.wav, curves: {parameter: p}}}", "3:35",
         "this moves nothing"},
        {VARIABLES "events: {e: {clip: a.wav, curves: {parameter: p, pan: [[1, 0], [0, 0]]}}}",
         "3:64", "0 follows 1"},
        {VARIABLES "events: {e: {clip: a.wav, curves: {parameter: p, pan: []}}}", "3:55",
         "at least one point"},
        {VARIABLES "events: {e: {clip: a.wav, curves: {parameter: p, lowpass: [[0, 0]]}}}", "3:64",
         "from 10 to 24000 Hz"},
        {VARIABLES "events: {d: a.wav, e: {event: d, set: {p: 10}}}", "3:43",
         "p must be from 0 to 9"},
        {"parameters: {p: {scope: global}}\nevents: {d: a.wav, e: {event: d, set: {p: 0}}}", "2:40",
         "is global"},
        {"events: {a: {event: b}, b: {event: a}, c: {event: a}}", "1:36",
         "form a cycle: b -> a -> b"},
        {"events: {a: {event: a}}", "1:21", "form a cycle: a -> a"},
        {"events: {e: {clip: a.wav, attenuation: {min: 200}}}", "1:46",
         "max (100) must be above min (200)"},
        {"events: {e: {clip: a.wav, attenuation: {cone: {inner: 90, outer: 45}}}}", "1:66",
         "must be at least inner"},
    };
    assert_refused(refusals, COUNT_OF(refusals));
}

TEST(parameters_and_selectors_are_checked)
{
    static const struct refusal refusals[] = {
        {"parameters: {p: {min: 3, max: 2, initial: 9}}", "1:31", "max (2) must be above min (3)"},
        {"parameters: {p: {initial: 2}}", "1:27", "initial must be from 0 to 1"},
        {"parameters: {p: {type: discrete, max: 2.5}}", "1:39", "expected a whole number"},
        {"parameters: {p: {seek: 1, ease: 1}}", "1:27", "choose one"},
        {"parameters: {p: {seek: {upp: 1}}}", "1:25", "did you mean \"up\"?"},
        {"parameters: {p: {type: distanse, max: 0}}", "1:24", "did you mean \"distance\"?"},
        {"parameters: {p: {labels: [a, b], seek: 1}}", "1:34", "on a labeled parameter"},
        {"parameters: {p: {labels: [a, b], max: 1}}", "1:34", "on a labeled parameter"},
        {"parameters: {p: {labels: [rain], initial: rian}}", "1:43", "did you mean \"rain\"?"},
        {"parameters: {p: {labels: [a, a]}}", "1:30", "duplicate label \"a\""},
        {"parameters: {p: {type: discrete, labels: a}}", "1:34", "unless the type is labeled"},
        {"parameters: {p: {type: labeled}}", "1:17", "the key \"labels\" is missing"},
        {"parameters: {p: {type: distance, velocity: 1}}", "1:34", "on a built-in parameter"},
        {"parameters: {p: {type: distance, scope: global}}", "1:41", "cannot be global"},
        {"parameters: {p: {type: distance, read_only: false}}", "1:45", "cannot be false"},
        {"parameters: {p: {type: speed_relative, min: -1}}", "1:45", "min must be from 0"},
        {"parameters: {p: {type: elevation, max: 45}}", "1:40", "max must be 90"},
        {"parameters: {q: , p: {follows: {parameter: q, curve: [0, 0]}, velocity: 1}}", "1:63",
         "follows another"},
        {"parameters: {q: , p: {follows: {parameter: q}}}", "1:32", "the key \"curve\" is missing"},
        {"parameters: {p: {follows: {parameter: p, curve: [0, 0]}}}", "1:39",
         "form a cycle: p -> p"},
        {"parameters:\n  d: {type: distance}\n  q: {follows: {parameter: d, curve: [0, 0]}}\n  p: "
         "{scope: global, follows: {parameter: q, curve: [0, 0]}}",
         "4:43", "a global parameter cannot follow"},
        {"selectors: {s: {labels: []}}", "1:25", "at least one label"},
        {"selectors: {s: {labels: [a], label: b}}", "1:37", "\"s\" has no label \"b\""},
    };
    assert_refused(refusals, COUNT_OF(refusals));
}

TEST(buses_and_modulation_are_checked)
{
    static const struct refusal refusals[] = {
        {"buses: {a: {parent: b}, b: {parent: a}}", "1:37", "form a cycle: b -> a -> b"},
        {"buses: {a: , master: {parent: a}}", "1:23", "on the master bus"},
        {"buses: {a: {limiter: -3}}", "1:13", "only for the master bus"},
        {"buses: {a: {volume: 13}}", "1:21", "at most 12 dB"},
        {DUCK "buses: {a: {modulate: {pitch: duck}}}", "3:24", "\"pitch\" has no place on a bus"},
        {VARIABLES "buses: {a: {curves: {parameter: p, pan: [0, 0]}}}", "3:36",
         "\"pan\" has no place on a bus"},
        {"parameters: {p: {type: distance}}\nbuses: {a: {curves: {parameter: p, volume: [0, 0]}}}",
         "2:33", "a bus cannot read"},
        {DUCK "events: {e: {clip: a.wav, modulate: {volume: [dukc]}}}", "3:47",
         "did you mean \"duck\"?"},
        {DUCK "events: {e: {clip: a.wav, modulate: {pan: duck}}}", "3:38", "unknown key \"pan\""},
        {DUCK "  mixes: {m: {stages: {duck: 3}}}", "3:30", "at most 0 dB"},
        {DUCK "  mixes: {m: {stages: {duck: {attack: 1}}}}", "3:30",
         "needs \"value\" or \"normalized\""},
        {DUCK "  mixes: {m: {stages: {duck: {value: 0, normalized: 1}}}}", "3:41", "choose one"},
        {"modulation: {controls: {a: , b: {address: a}}}", "1:43", "has the address \"a\" already"},
        {"modulation: {controls: {a: , b: {generators: a}}}", "1:46",
         "is a control, not a generator"},
        {"modulation: {generators: {g: {shape: sine}}}", "1:30", "the key \"type\" is missing"},
        {"modulation: {generators: {g: {type: noise, colour: pink}}}", "1:37",
         "unknown type \"noise\""},
    };
    assert_refused(refusals, COUNT_OF(refusals));
}

TEST(bytes_that_are_no_text_are_located)
{
    assert_refused(
        &(struct refusal){"events:\n  # caf\xE9 noir\n", "2:8", "save the file as UTF-8"}, 1);
    assert_refused(&(struct refusal){"events:\r  # \xC3\xA9\xFF\r", "2:6", "as UTF-8"}, 1);

    static const char utf16[] = "\xFF\xFE#\0\r\0\n\0#\0\x0A\x01\x01\0";
    scratch_bytes("foley.yaml", utf16, sizeof utf16 - 1);
    assert_false(load_path(""));
    assert_contains(said, "foley.yaml:2:3: control characters");
}

TEST(characters_that_look_right_are_explained)
{
    static const struct refusal refusals[] = {
        {"settings:\n  quality:\xC2\xA0high\n  seed: 1", "3:7", "a no-break space"},
    };
    assert_refused(refusals, COUNT_OF(refusals));
}

TEST(mistakes_come_together_in_file_order_and_once)
{
    scratch_text("more/b.yaml", "buses: {b: {volume: 99}}");
    assert_false(load_text("events:\n"
                           "  a: &a {clip: gone.wav, pan: 5}\n"
                           "  b: *a\n"
                           "  c: {<<: *a, bus: bb}\n"
                           "include: more/b.yaml\n"
                           "settings: {quality: best}\n"));
    assert_string_equal(said, "foley.yaml:2:16: there is no file \"gone.wav\"\n"
                              "foley.yaml:2:31: pan must be from -1 to 1, not 5\n"
                              "foley.yaml:4:20: unknown bus \"bb\"; did you mean \"b\"?\n"
                              "foley.yaml:6:21: unknown quality \"best\"\n"
                              "more/b.yaml:1:21: volume must be at most 12 dB, not 99\n");
}

TEST(listing_a_global_parameter_is_a_warning)
{
    assert_true(
        load_text("parameters: {p: {scope: global}}\nevents: {e: {clip: a.wav, parameters: p}}"));
    assert_string_equal(said, "foley.yaml:2:39: warning: \"p\" is global, so no play carries it\n");
}

/* Loads the project many times, with some of each <value> replaced. The fixture checks that each is
 * either loaded or has a mistake reported. */
static void assert_any_value_is_loaded_or_refused(const char *project)
{
    static const char *const fillings[] = {
        "",      "~",   "[]",   "{}",   "[[]]",   "[{}]",   "{x: }",
        "0",     "-1",  "1e30", "p",    "s",      "q",      "x",
        "e",     "c",   "g",    "-inf", "[0, 0]", "[p, p]", "''",
        "a.wav", "'*'", "!t x", "true", "/",      "..",     "{parameter: p}",
    };
    struct random random = {1};
    size_t loaded = 0;
    for (int round = 0; round < 1500; round++) {
        int hidden = 0; /* The depth within a value that has been replaced. */
        for (const char *at = project; *at; at++) {
            if (hidden) {
                hidden += (*at == '<') - (*at == '>');
            } else if (*at == '<' && round > 0 && random_below(&random, 40) == 0) {
                add("%s", fillings[random_below(&random, COUNT_OF(fillings))]);
                hidden = 1;
            } else if (*at != '<' && *at != '>') {
                add("%c", *at);
            }
        }
        loaded += load_text(built());
        assert_true(loaded > 0);
    }
    assert_in_range(loaded, 100, 1000);
}

TEST(any_value_in_any_place_is_loaded_or_refused)
{
    static const char project[] =
        "settings: <{voices: <{real: <1>}>, seed: <1>, units_per_meter: <2>}>\n"
        "include: <[]>\n"
        "parameters: <{p: <{type: <discrete>, max: <3>, initial: <1>, seek: <{up: <1>}>}>,\n"
        "  q: <{labels: <[<x>]>, initial: <x>, scope: <global>,\n"
        "       follows: <{parameter: <p>, curve: <[<[<0>, <0>]>]>}>}>}>\n"
        "selectors: <{s: <{labels: <[x]>, label: <x>}>}>\n"
        "modulation: <{controls: <{c: <{kind: <pitch>, address: <x>, generators: <g>}>}>,\n"
        "  generators: {g: <{type: <lfo>}>}, mixes: {m: <{stages: <{<c>: <{value: <1>}>}>}>}}>\n"
        "buses: {b: <{parent: <master>, curves: <{parameter: <q>, volume: <[0, 0]>}>}>}\n"
        "attenuations: {t: <{min: <1>, cone: <{inner: <1>}>, spread: <1>}>}\n"
        "events:\n"
        "  d: <{clip: <a.wav>, start: <0>, loop: <2>, loop_points: <[<0>, <9>]>, bus: <b>}>\n"
        "  e: {selector: <s>, attenuation: <t>, parameters: <p>, when: <{<p>: <1>, q: <x>}>,\n"
        "      modulate: <{volume: <{override: <c>}>}>, default: <{random: <[<a.wav>]>}>,\n"
        "      switch: <{<x>: <{event: <d>, set: <{<p>: <1>}>}>}>}\n";
    assert_any_value_is_loaded_or_refused(project);
}

TEST(any_value_in_the_mixer_is_loaded_or_refused)
{
    static const char project[] =
        "parameters: {p: {modulate: <{<g>: <1>}>}}\n"
        "modulation:\n"
        "  kinds: <{k: <{type: <bipolar>, min: <-2>, max: <2>, default: <1>, unit: <x>}>}>\n"
        "  controls: {c: {kind: <k>}}\n"
        "  generators: {g: <{type: <follower>, bus: <x>, gain: <1>, invert: <no>}>}\n"
        "  patches: <{q: <{kind: <k>, inputs: <[<c>, <{parameter: <p>, hold: <true>,\n"
        "                                              curve: <[<[<0>, <1>]>]>}>]>}>}>\n"
        "  mixes: {s: {stages: {c: <{normalized: <1>}>}, group: <x>, active: <true>}}\n"
        "buses:\n"
        "  e: <{sends: <{<x>: <0>}>}>\n"
        "  x: {effects: <[<{type: <compressor>, name: <x>, sidechain: <e>, ratio: <2>,\n"
        "                   modulate: <{<ratio>: <[<q>]>}>}>, <{type: <eq>, shape: <peak>}>]>}\n"
        "classes: {c: <{mix: <s>, sends: <{e: <0>}>, effects: <{type: <chorus>}>}>}\n"
        "events: {e: {class: <c>, actions: {start: <g>}}}\n";
    assert_any_value_is_loaded_or_refused(project);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOAD_TEST(yaml_mistakes_have_hints),
        LOAD_TEST(numbers_are_checked),
        LOAD_TEST(names_are_checked),
        LOAD_TEST(nodes_are_checked),
        LOAD_TEST(parameters_and_selectors_are_checked),
        LOAD_TEST(buses_and_modulation_are_checked),
        LOAD_TEST(bytes_that_are_no_text_are_located),
        LOAD_TEST(characters_that_look_right_are_explained),
        LOAD_TEST(mistakes_come_together_in_file_order_and_once),
        LOAD_TEST(listing_a_global_parameter_is_a_warning),
        LOAD_TEST(any_value_in_any_place_is_loaded_or_refused),
        LOAD_TEST(any_value_in_the_mixer_is_loaded_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
