/* What an event is through its references, and the limits on a project's size. */
#include "base/macros.h"
#include "load/fixture.h"

TEST(an_event_lists_all_that_it_reads)
{
    load_cleanly(
        "parameters: {a: , b: , c: {labels: x}, d: , e: , f: , g: {scope: global}, no: }\n"
        "selectors: {s: {labels: x}}\n"
        "events:\n  inner: a.wav\n"
        "  e:\n    when: {a: 1, s: x}\n    parameters: [f, a]\n    layers:\n"
        "      - {clip: a.wav, while: {b: 1, g: 0}}\n"
        "      - {selector: c, switch: {x: {clip: a.wav, curves: {parameter: d, pan: [0, 0]}}}}\n"
        "      - {event: inner, set: {no: {parameter: e, curve: [0, 0]}}}\n");
    assert_string_equal(parameters_of("e"), "a+ b+ g c+ d+ e+ f+");
    assert_string_equal(parameters_of("inner"), "");
}

TEST(references_pass_on_only_exposed_parameters)
{
    load_cleanly("parameters: {open: , shut: {exposed: false}, listed: }\n"
                 "events:\n"
                 "  outer: {event: middle}\n"
                 "  middle: {event: inner, parameters: shut}\n"
                 "  inner: {clip: a.wav, when: {open: 0, shut: 0}, parameters: listed}\n");
    assert_string_equal(parameters_of("inner"), "open+ shut+ listed+");
    assert_string_equal(parameters_of("middle"), "open+ shut+ listed+");
    assert_string_equal(parameters_of("outer"), "open+ shut listed+");
}

TEST(a_play_carries_what_its_parameters_follow)
{
    load_cleanly("parameters:\n"
                 "  shut: {exposed: false}\n  open:\n"
                 "  after_shut: {follows: {parameter: shut, curve: [0, 0]}}\n"
                 "  after_open: {exposed: false, follows: {parameter: open, curve: [0, 0]}}\n"
                 "  world: {scope: global, follows: {parameter: open, curve: [0, 0]}}\n"
                 "events:\n"
                 "  a: {clip: a.wav, when: {after_shut: 0, after_open: 0}}\n  above_a: {event: a}\n"
                 "  b: {clip: a.wav, when: {world: 0}}\n  above_b: {event: b}\n"
                 "  c: {clip: a.wav, when: {world: 0, open: 0}}\n");
    assert_string_equal(parameters_of("a"), "shut+ after_shut+ open+ after_open+");
    assert_string_equal(parameters_of("above_a"), "shut+ after_shut+ open+ after_open");
    assert_string_equal(parameters_of("b"), "open world");
    assert_string_equal(parameters_of("above_b"), "open world");
    assert_string_equal(parameters_of("c"), "open+ world");
}

TEST(a_reference_shares_the_root_and_its_traits)
{
    load_cleanly("parameters: {sky: {labels: [clear, rain]}, p: , q: }\n"
                 "modulation: {controls: {duck: }}\n"
                 "events:\n  outer: {random: [a.wav, {event: middle}]}\n"
                 "  middle: {event: inner, set: {sky: rain, p: {parameter: q, curve: [0, 1]}}}\n"
                 "  inner: {clip: a.wav, loop: true, modulate: {volume: duck}}\n");
    const struct node_def *middle = root_of("middle");
    assert_int_equal(middle->child_count, 1);
    assert_ptr_equal(middle->children[0], root_of("inner"));
    const struct override *overrides = middle->reference.overrides;
    assert_true(overrides[0].value == 1 && overrides[0].automation.parameter == NO_ID);
    assert_int_equal(overrides[1].parameter, id_of(NAMES_VARIABLE, "p"));
    assert_int_equal(overrides[1].automation.parameter, id_of(NAMES_VARIABLE, "q"));
    const struct event_def *outer = event_of("outer");
    assert_true(outer->endless && outer->modulated && outer->overrides);
    assert_false(event_of("inner")->overrides);
}

static void assert_one_mistake(const char *yaml, const char *cause)
{
    assert_false(load_text(yaml));
    assert_contains(said, cause);
    assert_int_equal(said_count, 1);
}

static const char *many_clips(const char *kind, int count)
{
    add("events:\n  e:\n    %s:\n", kind);
    for (int i = 0; i < count; i++)
        add("      - a.wav\n");
    return built();
}

TEST(layers_add_up_to_the_limit_and_choices_do_not)
{
    load_cleanly(many_clips("layers", 1023));
    load_cleanly(many_clips("random", 5000));
    assert_one_mistake(many_clips("layers", 1024), "foley.yaml:2:3: \"e\" can run 1025 nodes");
}

/* Each event refers twice to the one before, which is 2 to the `count` paths. */
static const char *doubling(const char *kind, int count)
{
    add("parameters: {p: }\nevents:\n  e0: {clip: a.wav, when: {p: 0}}\n");
    for (int i = 1; i <= count; i++)
        add("  e%d: {%s: [{event: e%d}, {event: e%d}]}\n", i, kind, i - 1, i - 1);
    return built();
}

TEST(shared_branches_are_not_expanded)
{
    load_cleanly(doubling("random", 64));
    assert_string_equal(parameters_of("e64"), "p+");
    assert_one_mistake(doubling("layers", 64), "\"e9\" can run 2045 nodes");
}

TEST(long_chains_are_one_mistake)
{
    enum { LENGTH = 20000 };
    add("events:\n");
    for (int i = 0; i < LENGTH; i++)
        add("  e%d: {event: e%d}\n", i, i + 1);
    add("  e%d: a.wav\n", LENGTH);
    assert_one_mistake(built(), "references form a chain of more than 64");

    add("buses:\n");
    for (int i = 0; i < LENGTH; i++)
        add("  b%d: {parent: b%d}\n", i, (i + 1) % LENGTH);
    assert_one_mistake(built(),
                       "b19999 -> b0 -> b1 -> b2 -> b3 -> b4 -> b5 -> b6 -> b7 -> ... -> b19999");

    add("events: {e: {clip: a.wav, parameters: p0}}\nparameters:\n");
    for (int i = 0; i < LENGTH; i++)
        add("  p%d: {follows: {parameter: p%d, curve: [0, 0]}}\n", i, i + 1);
    add("  p%d:\n", LENGTH);
    assert_one_mistake(built(), "chain of more than 64");

    add("events:\n  e0: a.wav\n");
    for (int i = 1; i <= 60; i++)
        add("  e%d: {layers: {layers: {layers: {layers: {event: e%d}}}}}\n", i, i - 1);
    assert_one_mistake(built(), "\"e52\" is 261 nodes deep");
}

TEST(an_event_has_a_bounded_number_of_parameters)
{
    add("parameters:\n");
    for (int i = 0; i <= 1024; i++)
        add("  p%d:\n", i);
    add("events:\n  e:\n    clip: a.wav\n    parameters:\n");
    for (int i = 0; i <= 1024; i++)
        add("      - p%d\n", i);
    assert_one_mistake(built(), "\"e\" needs 1025 parameters; the most is 1024");
}

/* Builds maps that nest this deep, counting the file's own. */
static const char *nested(int depth)
{
    add("events: {e: ");
    for (int i = 2; i < depth; i++)
        add("{layers: ");
    add("a.wav");
    for (int i = 1; i < depth; i++)
        add("}");
    return built();
}

TEST(nesting_is_limited_through_aliases_too)
{
    load_cleanly(nested(64));
    assert_one_mistake(nested(65), "nest more than 64 deep");
    assert_one_mistake(nested(50000), "nest more than 64 deep");

    add("events:\n  e0: &e0 a.wav\n");
    for (int i = 1; i < 100; i++)
        add("  e%d: &e%d {layers: *e%d}\n", i, i, i - 1);
    assert_one_mistake(built(), "foley.yaml:65:22: lists and maps nest more than 64 deep");
}

TEST(an_alias_bomb_is_refused)
{
    add("events:\n  e0: &e0 a.wav\n");
    for (int i = 1; i < 20; i++)
        add("  e%d: &e%d {random: [*e%d, *e%d, *e%d, *e%d]}\n", i, i, i - 1, i - 1, i - 1, i - 1);
    assert_one_mistake(built(), "more than 2,000,000 nodes");
}

TEST(globs_count_towards_the_limit)
{
    for (int i = 0; i < 200; i++) {
        add("s/%d.wav", i);
        scratch_text(built(), "");
    }
    /* Aliases take most of the room, so that the test need not build two million nodes. */
    add("parameters: {p: }\nevents:\n  e: {clip: a.wav, parameters: &p [p");
    for (int i = 0; i < 1000; i++)
        add(", p");
    add("]}\n");
    for (int i = 0; i < 1900; i++)
        add("  e%d: {random: s/*.wav, parameters: *p}\n", i);
    assert_one_mistake(built(), "more than 2,000,000 nodes");
}

TEST(long_files_and_texts_are_refused)
{
    add("#%*s", 16 << 20, "");
    assert_one_mistake(built(),
                       "foley.yaml:1:1: cannot read \"foley.yaml\": it is larger than 16 MiB");
    add("events: {e: %05000d}", 1);
    assert_one_mistake(built(), "foley.yaml:1:13: this text is longer than 4096 bytes");
}

TEST(very_many_events_load_and_all_their_mistakes_are_reported)
{
    enum { COUNT = 100000 };
    add("events:\n");
    for (int i = 0; i < COUNT; i++)
        add("  event%d: a.wav\n", i);
    load_cleanly(built());
    assert_int_equal(model_count(model, NAMES_EVENT), COUNT);
    assert_int_equal(model_count(model, NAMES_CLIP), 1);

    add("events:\n");
    for (int i = 0; i < COUNT / 5; i++)
        add("  event%d: {event: evnt%d}\n", i, i);
    assert_false(load_text(built()));
    assert_int_equal(said_count, COUNT / 5);
    assert_contains(said, "foley.yaml:3:19: unknown event \"evnt1\"; did you mean \"event1\"?\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOAD_TEST(an_event_lists_all_that_it_reads),
        LOAD_TEST(references_pass_on_only_exposed_parameters),
        LOAD_TEST(a_play_carries_what_its_parameters_follow),
        LOAD_TEST(a_reference_shares_the_root_and_its_traits),
        LOAD_TEST(layers_add_up_to_the_limit_and_choices_do_not),
        LOAD_TEST(shared_branches_are_not_expanded),
        LOAD_TEST(long_chains_are_one_mistake),
        LOAD_TEST(an_event_has_a_bounded_number_of_parameters),
        LOAD_TEST(nesting_is_limited_through_aliases_too),
        LOAD_TEST(an_alias_bomb_is_refused),
        LOAD_TEST(globs_count_towards_the_limit),
        LOAD_TEST(long_files_and_texts_are_refused),
        LOAD_TEST(very_many_events_load_and_all_their_mistakes_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
