/* The keys of events, their classes and actions, and selectors that a parameter drives. */
#include "base/macros.h"
#include "base/units.h"
#include "load/fixture.h"

#define NAMES                                                                                \
    "parameters: {p: {max: 9, read_only: true}, d: {type: distance}, m: {labels: [x, y]},\n" \
    "  f: {follows: {parameter: p, curve: [0, 0]}}, h: {scope: global, hold: true}}\n"       \
    "selectors: {s: {labels: [x, y]}, gait: {parameter: p, ranges: {walk: 0}}}\n"            \
    "modulation: {mixes: {storm: }}\n"
#define EVENT(keys) NAMES "events: {e: {clip: a.wav, " keys "}}"
#define ACTION(keys) NAMES "events: {other: a.wav, e: {actions: [" keys "]}}"

static void assert_has_every_default(const struct event_def *event)
{
    assert_true(event->priority == 64 && event->stealable && event->cooldown == 0);
    assert_true(event->limit.plays == UINT32_MAX && event->limit.per_emitter == UINT32_MAX);
    assert_true(!event->tempo && event->quantize == QUANTIZE_NONE);
    assert_true(!event->classes && event->action_count == 0 && event->label_count == 0);
    assert_true(event->root->probability == 1 && event->attenuation && event->spatial);
    const struct bus_def *bus = definition_of(NAMES_BUS, "master");
    assert_true(event->bus == MASTER_BUS && bus->voices == UINT32_MAX);
    assert_int_equal(model->settings.steal, STEAL_QUIETEST);
}

TEST(files_and_folders_give_the_same_defaults)
{
    load_cleanly("events: {e: a.wav}");
    assert_has_every_default(event_of("e"));
    write_sound("f/step1.wav");
    write_sound("f/step2.wav");
    assert_true(load_path("f"));
    assert_has_every_default(event_of("step1"));
    assert_has_every_default(event_of("step"));
    assert_int_equal(root_of("step")->random.avoid_repeat, 1);
}

TEST(an_event_has_limits_labels_and_a_tempo)
{
    load_cleanly(
        "settings: {voices: {steal: furthest}}\n"
        "buses: {crowd: {voices: 3}}\n"
        "selectors: {s: {labels: [x, y]}}\n"
        "events:\n"
        "  a: {clip: a.wav, priority: Critical, limit: {plays: 2}, tempo: 133.3 bpm}\n"
        "  b:\n"
        "    {clip: a.wav, priority: 7, limit: {per_emitter: 1, steal: none}, cooldown: 0.1,\n"
        "     stealable: no, labels: {s: y}, quantize: beat, tempo: {bpm: 90, beats: 3, offset: "
        "0.2}}\n");
    const struct event_def *a = event_of("a"), *b = event_of("b");
    assert_int_equal(model->settings.steal, STEAL_FURTHEST);
    assert_int_equal(((const struct bus_def *)definition_of(NAMES_BUS, "crowd"))->voices, 3);
    assert_true(a->priority == 255 && a->limit.plays == 2 && a->limit.steal == STEAL_OLDEST);
    assert_true(a->tempo->entries->bpm == 133.3 && a->tempo->entries->beats == 4 &&
                a->tempo->offset == 0);
    assert_true(b->priority == 7 && b->limit.per_emitter == 1 && b->limit.steal == STEAL_NONE);
    assert_true(b->cooldown == 0.1 && !b->stealable && b->quantize == QUANTIZE_BEAT);
    assert_true(b->tempo->entries->bpm == 90 && b->tempo->entries->beats == 3 &&
                b->tempo->offset == 0.2);
    assert_true(b->label_count == 1 && b->labels[0].selector == id_of(NAMES_VARIABLE, "s"));
    assert_int_equal(b->labels[0].label, id_of(NAMES_LABEL, "y"));
}

static const char *modulators_of(const char *event, enum property property)
{
    struct routing routing = event_of(event)->classes->inputs.modulate[property];
    for (uint32_t i = 0; i < routing.count; i++)
        add("%s", model_name(model, NAMES_MODULATOR, routing.modulators[i]));
    return built();
}

TEST(classes_fold_into_one_node)
{
    load_cleanly(
        "modulation: {controls: {a: , b: , c: }}\n"
        "classes:\n"
        "  gun: {class: near, volume: [-4, -3], lowpass: 2000, highpass: 90, modulate: {volume: "
        "[b, a]}}\n"
        "  near: {class: world}\n"
        "  world: {volume: [-2, 0], pitch: 7, lowpass: 1000, modulate: {volume: a, pitch: c}}\n"
        "  menu: {class: gun, modulate: {volume: {override: c}, pitch: disable}}\n"
        "  mute: {class: world, modulate: {volume: disable, pitch: disable}}\n"
        "  keys: {priority: low}\n"
        "events:\n"
        "  gun: {class: gun, clip: a.wav}\n"
        "  menu: {class: menu, clip: a.wav}\n"
        "  mute: {class: mute, clip: a.wav}\n"
        "  keys: {class: keys, clip: a.wav}\n"
        "  outer: {event: gun}\n");
    const struct node_def *gun = event_of("gun")->classes;
    assert_true(gun->volume.low == -6 && gun->volume.high == -3 && gun->pitch.low == 7);
    assert_true(gun->lowpass.low == 1000 && gun->highpass.low == 90 && gun->pan.low == 0);
    assert_true(gun->probability == 1 && gun->passes == 1 && gun->delay.high == 0);
    assert_true(gun->child_count == 0 && root_of("gun")->lowpass.low == LOWPASS_OFF);
    assert_string_equal(modulators_of("gun", PROPERTY_VOLUME), "ab");
    assert_string_equal(modulators_of("gun", PROPERTY_PITCH), "c");
    assert_string_equal(modulators_of("menu", PROPERTY_VOLUME), "c");
    assert_string_equal(modulators_of("menu", PROPERTY_PITCH), "");
    assert_true(event_of("gun")->modulated && !event_of("mute")->modulated);
    assert_false(event_of("keys")->classes || event_of("outer")->classes);
    assert_false(event_of("outer")->modulated);
}

TEST(a_class_s_other_keys_are_replaced_whole)
{
    load_cleanly("parameters: {p: , q: }\n"
                 "buses: {far: , near: }\n"
                 "classes:\n"
                 "  world: {bus: far, spatial: no, limit: {plays: 2, steal: none}, parameters: p}\n"
                 "  gun: {class: world, tempo: {bpm: 60, beats: 3}, attenuation: {max: 9}, "
                 "actions: {post: own}}\n"
                 "events:\n"
                 "  heir: {class: gun, clip: a.wav}\n"
                 "  silent: {class: gun}\n"
                 "  own:\n"
                 "    {class: gun, clip: a.wav, bus: near, spatial: yes, limit: {per_emitter: 1},\n"
                 "     parameters: q, tempo: 80, attenuation: {min: 2}, actions: []}\n"
                 "  free: {class: gun, clip: a.wav, limit: null, tempo: null}\n");
    const struct event_def *heir = event_of("heir"), *own = event_of("own");
    assert_true(heir->id == id_of(NAMES_EVENT, "heir") && heir->bus == id_of(NAMES_BUS, "far"));
    assert_true(!heir->spatial && heir->limit.plays == 2 && heir->tempo->entries->beats == 3);
    assert_true(heir->attenuation->max == 9 && heir->action_count == 1);
    assert_string_equal(parameters_of("heir"), "p+");
    assert_true(own->bus == id_of(NAMES_BUS, "near") && own->spatial &&
                own->tempo->entries->beats == 4);
    assert_true(own->limit.plays == UINT32_MAX && own->limit.steal == STEAL_OLDEST);
    assert_true(own->attenuation->max == 100 && own->action_count == 0);
    assert_string_equal(parameters_of("own"), "q+");
    assert_true(!root_of("silent") && event_of("silent")->action_count == 1);
    assert_true(event_of("free")->limit.plays == UINT32_MAX && !event_of("free")->tempo);
}

static const char *name_or_dash(enum name_space space, uint32_t id)
{
    return id == NO_ID ? "-" : model_name(model, space, id);
}

TEST(actions_keep_their_order_and_operands)
{
    load_cleanly(ACTION("{post: e, delay: [0, 0.1]}, {stop: other}, {stop: e, fade: 0.6},"
                        "{pause: e, everywhere: yes}, {resume: e}, {set: p, value: 3},"
                        "{set: m, value: y}, {select: gait, label: walk, event: other},"
                        "{select: s, label: null}, {activate: storm}, {deactivate: storm}"));
    static const char *const types[] = {"post", "stop",   "pause", "resume",
                                        "set",  "select", "on",    "off"};
    const struct event_def *event = event_of("e");
    for (uint32_t i = 0; i < event->action_count; i++) {
        struct action_def action = event->actions[i];
        add("%s %s %s %s %g %.12g %d\n", types[action.type],
            name_or_dash(NAMES_EVENT, action.event),
            name_or_dash(action.type >= ACTION_ACTIVATE ? NAMES_MIX : NAMES_VARIABLE,
                         action.target),
            name_or_dash(NAMES_LABEL, action.label), action.value, action.fade.seconds,
            action.everywhere);
    }
    assert_string_equal(built(), "post e - - 0 -1 0\n"
                                 "stop other - - 0 -1 0\n"
                                 "stop e - - 0 0.6 0\n"
                                 "pause e - - 0 -1 1\n"
                                 "resume e - - 0 -1 0\n"
                                 "set - p - 3 -1 0\n"
                                 "set - m - 1 -1 0\n"
                                 "select other gait walk 0 -1 0\n"
                                 "select - s - 0 -1 0\n"
                                 "on - storm - 0 -1 0\n"
                                 "off - storm - 0 -1 0\n");
    assert_true(event->actions[0].delay.high == 0.1 && event->actions[1].delay.high == 0);
    assert_true(!event->root && !event->endless && event->parameter_count == 0);
}

static bool may_post(int depth, int width)
{
    add("events:\n  e%d: a.wav\n", depth);
    for (int i = 0; i < depth; i++) {
        add("  e%d:\n    actions:\n", i);
        for (int j = 0; j < width; j++)
            add("      - post: e%d\n", i + 1);
    }
    return load_text(built());
}

TEST(undelayed_posts_are_bounded)
{
    assert_true(may_post(64, 1));
    assert_false(may_post(65, 1));
    assert_contains(said, "posts with no delay form a chain of more than 64");
    assert_true(may_post(11, 2));
    assert_false(may_post(12, 2));
    assert_contains(said, "makes 8191 plays at once; the most is 4096");
    assert_false(may_post(60, 2));
    assert_int_equal(said_count, 1);
    assert_true(may_post(1, 1024));
    assert_false(may_post(1, 1025));
    assert_contains(said, "1025 actions");
}

TEST(a_driven_selector_comes_after_its_parameter)
{
    load_cleanly(
        "selectors:\n"
        "  gait: {parameter: pace, ranges: {run: 3, crawl: -1, walk: 1}, hysteresis: 0.5}\n"
        "  zone: {parameter: far, ranges: {near: 0, away: 1 km}}\n"
        "  plain: {labels: x}\n"
        "parameters: {pace: {max: 9, exposed: no}, far: {type: distance}}\n"
        "events:\n"
        "  e: {selector: gait, switch: {run: a.wav}, when: {plain: x, zone: near}}\n"
        "  outer: {event: e}\n");
    const struct variable_def *gait = variable_of("gait");
    assert_true(gait->driver.parameter == id_of(NAMES_VARIABLE, "pace") && gait->label == NO_ID);
    assert_true(gait->label_count == 3 && gait->driver.hysteresis == 0.5f);
    assert_memory_equal(gait->driver.starts, ((float[]){-1, 1, 3}), 3 * sizeof(float));
    assert_int_equal(variable_label_index(gait, id_of(NAMES_LABEL, "run")), 2);
    assert_true(variable_of("zone")->driver.starts[1] == 1000);
    assert_int_equal(variable_of("plain")->driver.parameter, NO_ID);
    assert_int_equal(variable_of("pace")->driver.parameter, NO_ID);
    assert_string_equal(parameters_of("e"), "far+ zone pace+ gait");
    assert_string_equal(parameters_of("outer"), "far+ zone pace gait");
    assert_int_equal(model->parameter_order.count, 2);
}

TEST(event_keys_and_classes_are_checked)
{
    static const struct marked_refusal refusals[] = {
        {"settings: {voices: {steal: ^none}}", "unknown steal \"none\""},
        {EVENT("priority: ^256"), "from 0 to 255"},
        {EVENT("priority: ^hihg"), "did you mean \"high\"?"},
        {EVENT("limit: {plays: ^0}"), "plays must be from 1"},
        {EVENT("limit: {^steal: oldest}"), "without \"plays\" or \"per_emitter\""},
        {EVENT("limit: ^3"), "expected a map"},
        {EVENT("tempo: ^0"), "bpm must be from 1 to 1000"},
        {EVENT("tempo: ^{beats: 3}"), "\"bpm\" is missing"},
        {EVENT("labels: {s: ^z}"), "has no label \"z\""},
        {EVENT("labels: {^m: x}"), "is a parameter, not a selector"},
        {"classes: {gun: }\n"
         "events: {e: {class: ^gnu}}",
         "did you mean \"gun\"?"},
        {"classes: {a: {class: b}, b: {class: ^a}}\n"
         "events: {e: {class: a}}",
         "classes form a cycle"},
        {"classes: {unused: {bus: ^nowhere}}", "unknown bus"},
        {"classes: {a: {priority: ^x}}\n"
         "events: {e: {class: a, clip: a.wav}}",
         "unknown priority"},
        {"classes: {a: {^pan: 1}}", "only for a node, not a class"},
        {"classes: {a: {^clip: a.wav}}", "unknown key \"clip\""},
        {"classes: {a: {volume: -1}}\n"
         "events: {e: ^{class: a}}",
         "this has no sound"},
        {"classes: {a: {actions: {post: ^e}}}\n"
         "events: {e: {class: a}}",
         "cycle: e -> e"},
    };
    assert_refused_at_marks(refusals, COUNT_OF(refusals));
}

TEST(actions_are_checked)
{
    static const struct marked_refusal refusals[] = {
        {ACTION("^other"), "expected an action"},
        {ACTION("^{delay: 1}"), "this does nothing"},
        {ACTION("{post: other, ^stop: other}"), "has both \"post\" and \"stop\""},
        {ACTION("{^pots: other}"), "did you mean \"post\"?"},
        {ACTION("{post: ^othre}"), "did you mean \"other\"?"},
        {ACTION("{post: other, ^fade: 1}"), "only for stop"},
        {ACTION("{post: other, ^everywhere: yes}"), "only for stop or pause or resume"},
        {ACTION("{post: ^e}"), "posts with no delay form a cycle"},
        {ACTION("{post: ^e, delay: 1e-6}"), "posts with no delay form a cycle"},
        {ACTION("^{set: p}"), "\"value\" is missing"},
        {ACTION("{set: p, value: ^10}"), "from 0 to 9"},
        {ACTION("{set: ^d, value: 1}"), "is built in"},
        {ACTION("{set: ^f, value: 1}"), "follows another"},
        {ACTION("{set: ^h, value: 1}"), "is global and held"},
        {ACTION("^{select: s}"), "\"label\" is missing"},
        {ACTION("{select: s, label: ^z}"), "has no label \"z\""},
        {ACTION("{select: ^gait, label: walk}"), "has no global label"},
        {ACTION("{activate: ^strom}"), "did you mean \"storm\"?"},
        {"events: {e: {actions: {stop: e}, ^delay: 1}}", "only for an event that has a sound"},
        {"events: {e: {actions: {stop: e}, ^shuffle: yes}}", "only for a random node"},
        {"events: {e: {actions: {stop: e}}, f: {event: ^e}}", "has only actions"},
    };
    assert_refused_at_marks(refusals, COUNT_OF(refusals));
}

#define PACE "parameters: {p: }\n"

TEST(driven_selectors_are_checked)
{
    static const struct marked_refusal refusals[] = {
        {PACE "selectors: {s: ^{parameter: p}}", "\"ranges\" is missing"},
        {PACE "selectors: {s: ^{ranges: {a: 0}}}", "\"parameter\" is missing"},
        {PACE "selectors: {s: {parameter: ^q, ranges: {a: 0}}}", "unknown parameter \"q\""},
        {PACE "selectors: {s: {parameter: p, ranges: ^{}}}", "at least one label"},
        {PACE "selectors: {s: {parameter: p, ranges: {a: ^x}}}", "expected a number"},
        {PACE "selectors: {s: {parameter: p, ranges: {a: 0, ^b: 0}}}", "both start at 0"},
        {PACE "selectors: {s: {parameter: p, ranges: {a: 0}, ^label: a}}", "no parameter drives"},
        {PACE "selectors: {s: {parameter: p, ranges: {a: 0}, hysteresis: ^-1}}", "must be from 0"},
        {"selectors: {s: {labels: a, ^hysteresis: 1}}", "that a parameter drives"},
    };
    assert_refused_at_marks(refusals, COUNT_OF(refusals));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOAD_TEST(files_and_folders_give_the_same_defaults),
        LOAD_TEST(an_event_has_limits_labels_and_a_tempo),
        LOAD_TEST(classes_fold_into_one_node),
        LOAD_TEST(a_class_s_other_keys_are_replaced_whole),
        LOAD_TEST(actions_keep_their_order_and_operands),
        LOAD_TEST(undelayed_posts_are_bounded),
        LOAD_TEST(a_driven_selector_comes_after_its_parameter),
        LOAD_TEST(event_keys_and_classes_are_checked),
        LOAD_TEST(actions_are_checked),
        LOAD_TEST(driven_selectors_are_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
