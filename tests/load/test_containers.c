/* Random nodes, sequences, switches, blends and named sounds: their values, and their mistakes. */
#include "base/macros.h"
#include "load/fixture.h"

#define VARIABLES "parameters: {p: {max: 100}}\nselectors: {s: {labels: [x, y]}}\n"
#define EVENT(keys) VARIABLES "events: {e: {" keys "}}"
#define BLEND(children) EVENT("parameter: p, blend: [" children "]")

TEST(any_node_has_a_probability_and_an_envelope)
{
    load_cleanly(EVENT("layers: [a.wav, {clip: a.wav, probability: 0.25, envelope: {attack: 0.1, "
                       "hold: 200 ms, decay: 0.3, sustain: -20, release: 0.7}}], envelope: {}"));
    const struct node_def *plain = root_of("e")->children[0], *node = root_of("e")->children[1];
    assert_true(plain->probability == 1 && !plain->envelope && node->probability == 0.25f);
    assert_true(node->envelope->attack.seconds == 0.1 && node->envelope->hold.seconds == 0.2);
    assert_true(node->envelope->decay.seconds == 0.3 && node->envelope->release.seconds == 0.7);
    assert_near(node->envelope->sustain, 0.1, 1e-6);
    assert_true(root_of("e")->envelope->sustain == 1);
}

TEST(a_random_node_always_leaves_a_child_to_pick)
{
    write_sound("b.wav");
    load_cleanly("events:\n"
                 "  plain: {random: [a.wav, a.wav, a.wav]}\n"
                 "  lone: {random: a.wav}\n"
                 "  many: {random: [a.wav, a.wav, a.wav], avoid_repeat: 16}\n"
                 "  weighted: {random: ['?.wav', {clip: a.wav, weight: 3}]}\n"
                 "  muted: {random: ['?.wav', {clip: a.wav, weight: 0}], avoid_repeat: 2}\n"
                 "  deck: {random: '?.wav', shuffle: true}\n");
    assert_null(root_of("plain")->random.weights);
    assert_int_equal(root_of("plain")->random.avoid_repeat, 1);
    assert_int_equal(root_of("lone")->random.avoid_repeat, 0);
    assert_int_equal(root_of("many")->random.avoid_repeat, 2);
    assert_int_equal(root_of("weighted")->random.avoid_repeat, 0);
    assert_int_equal(root_of("muted")->random.avoid_repeat, 1);
    assert_string_equal(files_below(root_of("weighted")), "a.wav b.wav a.wav");
    assert_memory_equal(root_of("weighted")->random.weights, ((float[]){1, 1, 3}),
                        3 * sizeof(float));
    assert_true(root_of("deck")->random.shuffle && !root_of("plain")->random.shuffle);
}

TEST(a_sequence_keeps_its_delays_beside_its_children)
{
    write_sound("b.wav");
    load_cleanly("events:\n"
                 "  plain: {sequence: '?.wav'}\n"
                 "  combo:\n"
                 "    {sequence: ['?.wav', {clip: a.wav, delay_after: 0.1}], order: ping_pong,\n"
                 "     step: yes, reset_after: 0.3}\n");
    struct sequence_def plain = root_of("plain")->sequence, combo = root_of("combo")->sequence;
    assert_true(plain.order == ORDER_FORWARD && !plain.step && !plain.delays_after);
    assert_true(isinf(plain.reset_after));
    assert_true(combo.order == ORDER_PING_PONG && combo.step && combo.reset_after == 0.3);
    assert_true(combo.delays_after[0].seconds + combo.delays_after[1].seconds == 0);
    assert_true(combo.delays_after[2].seconds == 0.1);
}

TEST(a_switch_knows_how_to_change)
{
    load_cleanly(EVENT("selector: s, switch: {x: a.wav}, on_change: crossfade"));
    struct switch_def def = root_of("e")->switch_;
    assert_true(def.on_change == CHANGE_CROSSFADE && def.fade == 0.15);
    assert_true(def.shape == SHAPE_EQUAL_POWER && def.change_at == QUANTIZE_NONE);

    load_cleanly(EVENT("selector: s, switch: {x: a.wav}, on_change: transition, fade: 0.1, "
                       "shape: s_curve, change_at: bar, tempo: 90"));
    def = root_of("e")->switch_;
    assert_true(def.on_change == CHANGE_TRANSITION && def.fade == 0.1);
    assert_true(def.shape == SHAPE_S_CURVE && def.change_at == QUANTIZE_BAR);

    load_cleanly(EVENT("selector: s, switch: {x: a.wav}, on_change: restart, fade: 0"));
    assert_true(load_text(EVENT("selector: s, switch: {x: a.wav}, on_change: restart, fade: 1")));
    assert_contains(said, "warning: restart does not fade");
}

/* Prints each layer's corners, and then its root and follow range. */
static const char *layers_of(const char *yaml)
{
    load_cleanly(yaml);
    for (uint32_t i = 0; i < root_of("e")->child_count; i++) {
        struct blend_layer layer = root_of("e")->blend.layers[i];
        add("(%g %g %g %g, %g %g)", layer.from, layer.full_from, layer.full_to, layer.to,
            layer.root, layer.follow_range);
    }
    return built();
}

TEST(roots_fade_to_their_neighbours_in_any_order)
{
    assert_string_equal(
        layers_of(BLEND("{clip: a.wav, root: 80}, {clip: a.wav, root: 20, follow_range: 5},"
                        "{clip: a.wav, root: 40, follow_pitch: no},"
                        "{clip: a.wav, root: 30, level: [[0, 0], [100, 0.5]]}")),
        "(40 80 inf inf, 80 12)(-inf -inf 20 40, 20 5)(20 40 40 80, 40 0)(-inf -inf inf inf, 30 "
        "12)");
    struct blend_def def = root_of("e")->blend;
    assert_int_equal(def.layers[0].level.count, 0);
    assert_near(curve_at(&def.layers[3].level, 50), 0.25, 1e-6);
    assert_true(def.shape == SHAPE_EQUAL_POWER && !def.keep_playing);
    assert_int_equal(def.parameter, id_of(NAMES_VARIABLE, "p"));
    assert_string_equal(parameters_of("e"), "p+");

    assert_string_equal(
        layers_of(EVENT("parameter: p, follow_pitch: no, blend: {clip: a.wav, root: 0}")),
        "(-inf -inf inf inf, 0 0)");
    assert_string_equal(layers_of(EVENT("parameter: p, follow_range: 7, silent: keep_playing, "
                                        "shape: linear, blend: {clip: a.wav, root: 1}")),
                        "(-inf -inf inf inf, 1 7)");
    assert_true(root_of("e")->blend.keep_playing && root_of("e")->blend.shape == SHAPE_LINEAR);
}

TEST(regions_fade_over_their_overlaps)
{
    assert_string_equal(
        layers_of(BLEND("{clip: a.wav, region: [40, 90]}, {clip: a.wav, region: [0, 60]},"
                        "{clip: a.wav, region: [10, 20]}, {clip: a.wav, region: [95, 99]}")),
        "(40 60 90 90, 0 0)(0 0 40 60, 0 0)(10 10 20 20, 0 0)(95 95 99 99, 0 0)");
    assert_string_equal(
        layers_of(BLEND("{clip: a.wav, region: [0, 60], region_fade: [5, 0]},"
                        "{clip: a.wav, region: [30, 80]}, {clip: a.wav, region: [50, 100]}")),
        "(0 5 60 60, 0 0)(30 55 55 80, 0 0)(50 80 100 100, 0 0)");
    assert_string_equal(layers_of(BLEND("{clip: a.wav, region: [0, 20], region_fade: [30, 10]}")),
                        "(0 15 15 20, 0 0)");
}

TEST(a_blend_forces_its_loop_on_copies_of_what_it_shares)
{
    load_cleanly(VARIABLES
                 "sounds: {hum: {clip: a.wav, loop: true}, wrapped: {sound: hum, loop: 2}}\n"
                 "events:\n"
                 "  once: {parameter: p, loop: false, blend: [{sound: wrapped, root: 1}]}\n"
                 "  ever: {parameter: p, loop: true, blend: [{event: once, root: 1}, {event: shot, "
                 "root: 2}]}\n"
                 "  free: {parameter: p, blend: [{sound: hum, root: 1}, {clip: a.wav, root: 2}]}\n"
                 "  shot: a.wav\n");
    const struct node_def *hum = root_of("free")->children[0]->children[0];
    assert_int_equal(hum->passes, PASSES_ENDLESS);
    assert_int_equal(root_of("free")->children[1]->passes, 1);
    assert_int_equal(root_of("shot")->passes, 1);
    assert_true(!event_of("once")->endless && event_of("ever")->endless);

    const struct node_def *node = root_of("once");
    for (; node->kind != NODE_CLIP; node = node->children[0])
        assert_int_equal(node->passes, 1);
    assert_true(node->passes == 1 && node != hum && node->clip.clip == hum->clip.clip);
    for (uint32_t i = 0; i < 2; i++) {
        for (node = root_of("ever")->children[i]; node->kind != NODE_CLIP; node = node->children[0])
            assert_int_equal(node->passes, 1);
        assert_int_equal(node->passes, PASSES_ENDLESS);
    }
    assert_int_equal(root_of("ever")->passes, 1);
}

TEST(a_sound_is_part_of_each_event_that_names_it)
{
    load_cleanly("parameters: {shut: {exposed: false}, far: {exposed: false}}\n"
                 "sounds:\n"
                 "  both: {layers: [{sound: own}, {event: other}]}\n"
                 "  own: {clip: a.wav, volume: -3, loop: true, when: {shut: 0}}\n"
                 "events:\n"
                 "  e: {sound: both}\n"
                 "  other: {clip: a.wav, when: {far: 0}}\n"
                 "  own: {sound: own}\n");
    assert_int_equal(root_of("own")->kind, NODE_SOUND);
    assert_true(root_of("own")->children[0]->volume.low == -3);
    assert_ptr_equal(root_of("e")->children[0]->children[0]->children[0],
                     root_of("own")->children[0]);
    assert_string_equal(parameters_of("e"), "shut+ far");
    assert_true(event_of("e")->endless);
}

/* Whether an event may have `count` children with 101 nodes each, as `keys` arranges them. */
static bool may_run(const char *keys, int count, const char *child_keys, const char *ending)
{
    add(VARIABLES "sounds:\n  crowd: {layers: [a.wav");
    for (int i = 1; i < 99; i++)
        add(", a.wav");
    add("]}\nevents:\n  e: {%s [", keys);
    for (int i = 0; i < count; i++)
        add("{sound: crowd%s}, ", child_keys);
    add("]%s}", ending);
    if (!load_text(built()))
        assert_contains(said, "nodes at once; the most is 1024");
    return model != NULL;
}

TEST(each_kind_counts_the_children_that_it_can_run_at_once)
{
    assert_true(may_run("sequence:", 50, "", ""));
    assert_true(may_run("timeline:", 10, "", ""));
    assert_false(may_run("timeline:", 11, "", ""));
    assert_true(may_run("parameter: p, blend:", 10, ", root: 1", ""));
    assert_false(may_run("parameter: p, blend:", 11, ", root: 1", ""));
    assert_true(may_run("selector: s, switch: {x: {layers:", 6, "", "}}"));
    assert_true(may_run("selector: s, on_change: restart, switch: {x: {layers:", 5, "", "}}"));
    assert_false(may_run("selector: s, on_change: restart, switch: {x: {layers:", 6, "", "}}"));
}

TEST(containers_are_checked)
{
    static const struct marked_refusal refusals[] = {
        {EVENT("clip: a.wav, probability: ^1.5"), "probability must be from 0 to 1"},
        {EVENT("clip: a.wav, envelope: {^atack: 1}"), "did you mean \"attack\"?"},
        {EVENT("clip: a.wav, envelope: {sustain: ^0.5}"), "at most 0 dB"},
        {EVENT("random: a.wav, avoid_repeat: ^17"), "from 0 to 16"},
        {EVENT("random: a.wav, shuffle: on, ^avoid_repeat: 2"), "no place in a shuffle"},
        {EVENT("random: [{clip: a.wav, ^weight: 2}], shuffle: on"), "no place in a shuffle"},
        {EVENT("random: ^[{clip: a.wav, weight: 0}]"), "one weight must be above 0"},
        {EVENT("random: [{clip: a.wav, weight: ^-1}]"), "weight must be from 0"},
        {EVENT("layers: [{clip: a.wav, ^weight: 2}]"),
         "only for a child of a random or scatter node"},
        {EVENT("random: [{clip: a.wav, ^delay_after: 2}]"), "only for a child of a sequence"},
        {EVENT("clip: a.wav, ^at: 2"), "only for a child of a timeline"},
        {EVENT("sequence: [{clip: a.wav, ^root: 2}]"), "only for a child of a blend"},
        {EVENT("clip: a.wav, ^shape: linear"), "only for a switch or a blend"},
        {EVENT("sequence: ^[]"), "at least one sound"},
        {EVENT("sequence: a.wav, order: ^pingpong"), "did you mean \"ping_pong\"?"},
        {EVENT("sequence: a.wav, ^reset_after: 1"), "without \"step: true\""},
        {EVENT("selector: s, switch: {x: a.wav}, ^fade: 1"), "unless on_change is"},
        {EVENT("selector: s, switch: {x: a.wav}, ^change_at: bar"), "unless on_change is"},
        {EVENT("selector: s, switch: {x: a.wav}, on_change: ^xfade, fade: 1"), "unknown on_change"},
        {EVENT("selector: s, switch: {x: a.wav}, on_change: restart, ^shape: linear"),
         "is restart"},
        {"sounds: {bell: a.wav}\n"
         "events: {e: {sound: ^bel}}",
         "did you mean \"bell\"?"},
        {"sounds: {unused: ^b.wav}", "there is no file"},
        {"sounds: {a: {clip: a.wav, ^bus: master}}", "only for an event"},
        {"sounds: {^a/b: a.wav}", "the sound \"a/b\""},
        {"sounds: {a: {sound: b}, b: {layers: {sound: ^a}}}", "cycle: b -> a -> b"},
        {"sounds: {a: {event: e}}\n"
         "events: {e: {sound: ^a}}",
         "cycle: e -> a -> e"},
    };
    assert_refused_at_marks(refusals, COUNT_OF(refusals));
}

TEST(blends_are_checked)
{
    static const struct marked_refusal refusals[] = {
        {"events: {e: ^{blend: {clip: a.wav, root: 1}}}", "\"parameter\" is missing"},
        {EVENT("parameter: ^s, blend: {clip: a.wav, root: 1}"), "is a selector"},
        {EVENT("parameter: ^timeline, blend: {clip: a.wav, root: 1}"), "only the curves of a node"},
        {BLEND("^a.wav"), "needs \"level\", \"region\" or \"root\""},
        {BLEND("{clip: a.wav, ^rooot: 1}"), "did you mean \"root\"?"},
        {BLEND("{clip: a.wav, root: ^0}"), "root must be above 0"},
        {BLEND("{clip: a.wav, region: ^[5, 5]}"), "must be above its start"},
        {BLEND("{clip: a.wav, region: ^5}"), "expected [from, to]"},
        {BLEND("{clip: a.wav, region: [0, 5], ^level: [0, 1]}"), "choose one"},
        {BLEND("{clip: a.wav, root: 1, ^region_fade: [1, 1]}"), "without \"region\""},
        {BLEND("{clip: a.wav, region: [0, 5], ^follow_range: 1}"), "without \"root\""},
        {BLEND("{clip: a.wav, level: [[0, ^2]]}"), "level must be from 0 to 1"},
        {EVENT("parameter: p, loop: ^on, blend: {clip: a.wav, root: 1, start: 0.05, loop_points: "
               "[0, 9]}"),
         "starts after its loop's end"},
    };
    assert_refused_at_marks(refusals, COUNT_OF(refusals));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOAD_TEST(any_node_has_a_probability_and_an_envelope),
        LOAD_TEST(a_random_node_always_leaves_a_child_to_pick),
        LOAD_TEST(a_sequence_keeps_its_delays_beside_its_children),
        LOAD_TEST(a_switch_knows_how_to_change),
        LOAD_TEST(roots_fade_to_their_neighbours_in_any_order),
        LOAD_TEST(regions_fade_over_their_overlaps),
        LOAD_TEST(a_blend_forces_its_loop_on_copies_of_what_it_shares),
        LOAD_TEST(a_sound_is_part_of_each_event_that_names_it),
        LOAD_TEST(each_kind_counts_the_children_that_it_can_run_at_once),
        LOAD_TEST(containers_are_checked),
        LOAD_TEST(blends_are_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
