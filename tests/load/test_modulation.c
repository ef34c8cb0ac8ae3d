/* Kinds, controls, patches, generators and mixes, and the order in which they are worked out. */
#include <math.h>

#include "base/macros.h"
#include "base/units.h"
#include "load/fixture.h"

#define KIND(body) "modulation: {kinds: {k: " body "}, controls: {c: {kind: k}}}"
#define GENERATOR(body) "modulation: {generators: {g: " body "}}"
#define INPUT(input)                                                                           \
    "parameters: {p: , d: {type: distance}, f: {follows: {parameter: d, curve: [0, 0]}}}\n"    \
    "selectors: {s: {labels: a}}\n"                                                            \
    "modulation: {controls: {c: }, generators: {g: {type: lfo}}, patches: {x: {inputs: " input \
    "}}}"

static const struct modulator_def *modulator_of(const char *name)
{
    return definition_of(NAMES_MODULATOR, name);
}

static float setting_of(const char *generator, const char *name)
{
    const struct generator_def *def = &modulator_of(generator)->generator;
    for (uint32_t i = 0; i < def->type->setting_count; i++) {
        if (strcmp(def->type->settings[i].name, name) == 0)
            return def->settings[i];
    }
    return NAN;
}

static uint32_t place_of(const char *modulator)
{
    uint32_t place = 0;
    while (model->modulator_order.ids[place] != id_of(NAMES_MODULATOR, modulator))
        place++;
    return place;
}

TEST(own_kinds_have_a_range_a_rest_and_a_unit)
{
    static const struct {
        const char *yaml, *unit;
        enum kind_type type;
        float min, max, neutral, rest;
    } cases[] = {
        {KIND("{type: scaled}"), "", KIND_SCALED, 0, 1, 1, 1},
        {KIND("{type: Scaled, min: 10, max: 20 knots, default: 14knots, unit: knots}"), "knots",
         KIND_SCALED, 10, 20, 1, 0.4f},
        {KIND("{type: frequency}"), "", KIND_FREQUENCY, 20, 20000, 1, 1},
        {KIND("{type: frequency, min: 100, max: 10 kHz, default: 1 kHz}"), "", KIND_FREQUENCY, 100,
         10000, 1, 0.5f},
        {KIND("{type: additive, min: 0.1, max: 0.7, default: 0.7}"), "", KIND_ADDITIVE, 0.1f, 0.7f,
         0, 1},
        {KIND("{type: additive, min: -200, max: 0, default: -150 dB, unit: dB}"), "dB",
         KIND_ADDITIVE, -200, 0, 0, 0.25f},
        {KIND("{type: bipolar, max: 10, default: -5 m/s, unit: m/s}"), "m/s", KIND_BIPOLAR, -10, 10,
         0.5f, 0.25f},
        {KIND("{type: bipolar, min: -2, max: 2}"), "", KIND_BIPOLAR, -2, 2, 0.5f, 0.5f},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        load_cleanly(cases[i].yaml);
        const struct kind *kind = modulator_of("c")->kind;
        assert_string_equal(kind->name, "k");
        assert_string_equal(kind->unit, cases[i].unit);
        assert_int_equal(kind->type, cases[i].type);
        assert_true(kind->min == cases[i].min && kind->max == cases[i].max);
        assert_near(kind->neutral, cases[i].neutral, 0);
        assert_near(kind->rest, cases[i].rest, 1e-6);
    }
}

TEST(controls_have_a_kind_an_address_and_generators)
{
    load_cleanly("modulation:\n"
                 "  controls:\n"
                 "    duck: {generators: [sway, sway]}\n"
                 "    bend: {kind: Pitch, address: /fx/bend, bypass: yes}\n"
                 "  generators: {sway: {type: lfo}}");
    const struct modulator_def *duck = definition_of(NAMES_ADDRESS, "duck");
    const struct modulator_def *bend = definition_of(NAMES_ADDRESS, "fx/bend");
    assert_ptr_equal(duck->kind, &built_in_kinds[PROPERTY_VOLUME]);
    assert_ptr_equal(bend->kind, &built_in_kinds[PROPERTY_PITCH]);
    assert_true(bend->bypass && !duck->bypass);
    assert_int_equal(duck->control.generator_count, 1);
    assert_int_equal(duck->control.generators[0], modulator_of("sway")->id);
}

TEST(generators_take_the_settings_of_their_type)
{
    load_cleanly("buses: {voice: }\n"
                 "modulation:\n"
                 "  generators:\n"
                 "    sway: {type: LFO, Shape: saw_up, frequency: 2 Hz, loop: no, bypass: true}\n"
                 "    ear: {type: follower, bus: voice, gain: 6 dB, attack: 5 ms, invert: on}\n"
                 "    hit: {type: envelope, attack_curve: 0.01, autostart: false}\n"
                 "events: {e: {actions: {start: hit}}}");
    const struct modulator_def *sway = modulator_of("sway"), *hit = modulator_of("hit");
    assert_true(sway->type == MODULATOR_GENERATOR && !sway->kind && sway->bypass);
    assert_true(sway->generator.autostart && !hit->generator.autostart);
    assert_true(setting_of("sway", "shape") == 3 && setting_of("sway", "frequency") == 2);
    assert_true(setting_of("sway", "loop") == 0 && setting_of("sway", "amplitude") == 0.5f);
    assert_int_equal(sway->generator.bus, NO_ID);
    assert_int_equal(modulator_of("ear")->generator.bus, id_of(NAMES_BUS, "voice"));
    assert_true(setting_of("ear", "gain") == 6 && setting_of("ear", "attack") == 0.005f);
    assert_true(setting_of("ear", "invert") == 1 && setting_of("hit", "attack_curve") == 0.01f);
    assert_int_equal(event_of("e")->actions[0].type, ACTION_START);
    assert_int_equal(event_of("e")->actions[0].target, hit->id);
}

TEST(patches_have_inputs_and_number_those_that_hold)
{
    load_cleanly("parameters: {p: }\n"
                 "modulation:\n"
                 "  controls: {c: }\n"
                 "  patches:\n"
                 "    x: {kind: lowpass, inputs: [c, {parameter: p, curve: s_curve, hold: true}]}\n"
                 "    y: {inputs: {control: c, curve: [[0, 1], [0.5, 0]], hold: yes}}\n"
                 "    z: {inputs: {control: c, hold: false}, bypass: true}\n"
                 "    empty:");
    const struct patch_def *x = &modulator_of("x")->patch, *y = &modulator_of("y")->patch;
    assert_ptr_equal(modulator_of("x")->kind, &built_in_kinds[PROPERTY_LOWPASS]);
    assert_int_equal(x->input_count, 2);
    assert_true(x->inputs[0].control == modulator_of("c")->id && x->inputs[0].parameter == NO_ID);
    assert_true(x->inputs[0].shape == PATCH_LINEAR && x->inputs[0].hold == NO_ID);
    assert_true(x->inputs[1].control == NO_ID && x->inputs[1].parameter == variable_of("p")->id);
    assert_true(x->inputs[1].shape == PATCH_S_CURVE && x->inputs[1].hold == 0);
    assert_near(patch_input_shape(&y->inputs[0], 0.125f), 0.75, 1e-6);
    assert_true(y->inputs[0].hold == 1 && model->held_input_count == 2);
    assert_true(x->holds && y->holds && !modulator_of("z")->patch.holds);
    assert_true(modulator_of("z")->bypass && modulator_of("empty")->patch.input_count == 0);
}

TEST(stages_are_in_units_and_within_their_kind)
{
    load_cleanly(
        "modulation:\n"
        "  kinds: {share: {type: scaled, max: 100, unit: '%'}}\n"
        "  controls: {duck: , bend: {kind: pitch}, top: {kind: lowpass}, wet: {kind: share}}\n"
        "  mixes:\n"
        "    m: {stages: {duck: -inf, bend: {value: 12, release: 3}, top: 22000, wet: 40 %},\n"
        "        attack: 1, group: place, duration: 500 ms}\n"
        "    n: {stages: {duck: {normalized: 0.1, attack: 0}, wet: {normalized: 0.25}},\n"
        "        active: true}");
    const struct mix_def *m = definition_of(NAMES_MIX, "m"), *n = definition_of(NAMES_MIX, "n");
    assert_true(m->stages[0].value == SILENCE_DB && !m->active);
    assert_true(m->stages[0].attack == 1 && m->stages[0].release == 0.1f);
    assert_true(m->stages[1].control == modulator_of("bend")->id && m->stages[1].value == 12);
    assert_true(m->stages[1].attack == 1 && m->stages[1].release == 3);
    assert_true(m->stages[2].value == 20000 && m->stages[3].value == 40);
    assert_true(m->group == id_of(NAMES_LABEL, "place") && m->duration == 0.5);
    assert_near(n->stages[0].value, -20, 1e-4);
    assert_true(n->stages[0].attack == 0 && n->stages[1].value == 25);
    assert_true(n->active && n->group == NO_ID && isinf(n->duration));
}

TEST(a_modulator_comes_after_all_that_it_reads_through_parameters)
{
    load_cleanly("parameters:\n"
                 "  echo: {follows: {parameter: swayed, curve: [[0, 0], [1, 1]]}}\n"
                 "  swayed: {modulate: {middle: -0.5}}\n"
                 "modulation:\n"
                 "  patches: {last: {inputs: {parameter: echo}}, middle: {inputs: second}}\n"
                 "  controls: {second: {generators: first}}\n"
                 "  generators: {first: {type: lfo}}");
    assert_int_equal(model->modulator_order.count, 4);
    assert_int_equal(place_of("first"), 0);
    assert_int_equal(place_of("second"), 1);
    assert_int_equal(place_of("middle"), 2);
    assert_int_equal(place_of("last"), 3);
    assert_int_equal(model->parameter_order.count, 2);
}

TEST(an_event_is_modulated_through_the_parameters_that_it_uses)
{
    load_cleanly("settings: {axes: unreal}\n"
                 "parameters: {near: {type: distance, modulate: {c: -2 m}}, plain: ,\n"
                 "             echo: {follows: {parameter: near, curve: [0, 0]}}}\n"
                 "modulation: {controls: {c: }}\n"
                 "events:\n"
                 "  inner: {clip: a.wav, when: {echo: 0}}\n"
                 "  outer: {event: inner}\n"
                 "  still: {clip: a.wav, when: {plain: 0}}");
    const struct variable_def *near = variable_of("near");
    assert_true(near->modulator_count == 1 && near->modulators[0].depth == -200);
    assert_int_equal(near->modulators[0].modulator, modulator_of("c")->id);
    assert_true(event_of("inner")->modulated && event_of("outer")->modulated);
    assert_false(event_of("still")->modulated);
}

TEST(kinds_and_mixes_are_checked)
{
    static const struct marked_refusal refusals[] = {
        {KIND("^{max: 2}"), "the key \"type\" is missing"},
        {KIND("{type: ^scald}"), "did you mean \"scaled\"?"},
        {KIND("{type: scaled, min: ^1}"), "max (1) must be above min (1)"},
        {KIND("{type: frequency, min: ^0}"), "min must be from 1e-06"},
        {KIND("{type: bipolar, min: ^0, max: 3}"), "min must be -3"},
        {KIND("{type: bipolar, max: ^-3}"), "must be above min"},
        {KIND("{type: additive, max: 0.7, default: ^0.8}"), "default must be from 0 to 0.7, not"},
        {KIND("{type: scaled, unit: knots, default: ^1 Hz}"), "expected a number"},
        {"modulation: {kinds: {^pitch: {type: scaled}}}", "the kind \"pitch\" is built in"},
        {"modulation: {controls: {c: {kind: ^volum}}, mixes: {m: {stages: {c: 1}}}}",
         "unknown kind \"volum\"; did you mean \"volume\"?"},
        {"modulation: {kinds: {k: {type: scaled}}, controls: {c: {kind: k}},\n"
         "  mixes: {m: {stages: {c: ^2}}}}",
         "c must be from 0 to 1, not 2"},
        {"modulation: {patches: {p: }, mixes: {m: {stages: {^p: 0}}}}",
         "is a patch, not a control"},
        {"modulation: {mixes: {m: {duration: ^-1}}}", "duration must be from 0"},
        {"modulation: {mixes: {m: {group: g, active: true}, n: {group: g, active: ^true}}}",
         "another mix of the group \"g\" is active"},
    };
    assert_refused_at_marks(refusals, COUNT_OF(refusals));
}

TEST(generators_and_patches_are_checked)
{
    static const struct marked_refusal refusals[] = {
        {GENERATOR("^lfo"), "expected a generator, as in {type: lfo}"},
        {GENERATOR("^{shape: sine}"), "it is one of lfo, follower, envelope"},
        {GENERATOR("{type: ^folower, gain: 1}"), "did you mean \"follower\"?"},
        {GENERATOR("{type: lfo, ^frequncy: 1}"), "did you mean \"frequency\"?"},
        {GENERATOR("{type: lfo, shape: ^sqare}"), "did you mean \"square\"?"},
        {GENERATOR("{type: lfo, frequency: ^1 kHz}"), "frequency must be from 0 to 100 Hz"},
        {GENERATOR("{type: lfo, loop: ^2}"), "expected true or false"},
        {GENERATOR("{type: lfo, ^bus: master}"), "only for a generator that follows a bus"},
        {GENERATOR("^{type: follower}"), "the key \"bus\" is missing"},
        {GENERATOR("{type: follower, bus: ^mastr}"), "did you mean \"master\"?"},
        {GENERATOR("{type: envelope, decay_curve: ^0}"), "from 0.01 to 100, not 0"},
        {"modulation: {controls: {c: }}\nevents: {e: {actions: {start: ^c}}}",
         "is a control, not a generator"},
        {INPUT("^g"), "is a generator, not a control"},
        {INPUT("^{hold: true}"), "an input needs \"control\" or \"parameter\""},
        {INPUT("{control: c, ^parameter: p}"), "choose one"},
        {INPUT("{parameter: ^s}"), "is a selector, not a parameter"},
        {INPUT("{parameter: ^d}"), "measured for each play, so a patch cannot read it"},
        {INPUT("{parameter: ^f}"), "measured for each play, so a patch cannot read it"},
        {INPUT("{control: c, curve: ^invers}"), "did you mean \"inverse\"?"},
        {INPUT("{control: c, curve: ^[[0, 0], [100, 1]]}"), "x must be from 0 to 1"},
        {INPUT("{control: c, curve: [[0, 0], [1, ^2]]}"), "from 0 to 1, not 2"},
    };
    assert_refused_at_marks(refusals, COUNT_OF(refusals));
}

TEST(cycles_through_parameters_are_reported_once)
{
    static const struct marked_refusal refusals[] = {
        {"parameters: {p: {modulate: {x: 1}}}\n"
         "modulation: {patches: {x: {inputs: {parameter: ^p}}}}",
         "parameters and modulators form a cycle: x -> p -> x"},
        {"parameters: {p: {modulate: {x: 1}}, q: {follows: {parameter: ^p, curve: [0, 0]}}}\n"
         "modulation: {patches: {x: {inputs: {parameter: q}}}}",
         "cycle: q -> p -> x -> q"},
        {"parameters: {p: {follows: {parameter: ^p, curve: [0, 0]}}}\n"
         "modulation: {patches: {x: {inputs: {parameter: p}}}}",
         "follow others form a cycle"},
        {"parameters: {p: {modulate: {^x: 1}}}", "unknown control, patch or generator \"x\""},
        {"parameters: {p: {modulate: ^[x]}}", "expected modulators and depths"},
    };
    assert_refused_at_marks(refusals, COUNT_OF(refusals));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOAD_TEST(own_kinds_have_a_range_a_rest_and_a_unit),
        LOAD_TEST(controls_have_a_kind_an_address_and_generators),
        LOAD_TEST(generators_take_the_settings_of_their_type),
        LOAD_TEST(patches_have_inputs_and_number_those_that_hold),
        LOAD_TEST(stages_are_in_units_and_within_their_kind),
        LOAD_TEST(a_modulator_comes_after_all_that_it_reads_through_parameters),
        LOAD_TEST(an_event_is_modulated_through_the_parameters_that_it_uses),
        LOAD_TEST(kinds_and_mixes_are_checked),
        LOAD_TEST(generators_and_patches_are_checked),
        LOAD_TEST(cycles_through_parameters_are_reported_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
