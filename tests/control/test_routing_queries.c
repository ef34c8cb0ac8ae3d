/* Tests the queries for the modulators of an event and of an effect's setting. */
#include "support/harness.h"

static const char project[] =
    "modulation: {controls: {a: {}, b: {}, bend: {kind: pitch}}}\n"
    "classes: {quiet: {modulate: {volume: [a, b], pitch: bend}}}\n"
    "buses: {cave: {effects: [{type: eq}, {type: reverb, modulate: {wet: [b, a]}}]}}\n"
    "events:\n"
    "  ui/both: {class: quiet, clip: dc.wav, modulate: {volume: b}}\n"
    "  own: {class: quiet, clip: dc.wav, modulate: {volume: {override: a}}}\n"
    "  deep: {layers: {clip: dc.wav, modulate: {volume: a}}}\n"
    "  silent: {actions: {stop: own}}\n"
    "banks: {far: far.yaml}\n"
    "#file far.yaml {events: {away: dc.wav}}\n";

static void assert_answer(struct harness *harness, const char *address, const char *names)
{
    harness_ask(harness, 1, address);
    assert_int_equal(count_of(harness->result, address), 1);
    assert_sent(harness->result, address, names);
}

TEST(an_event_has_those_of_its_root_and_its_classes_once_each)
{
    struct harness *harness = harness_open(project, .rate = 8000);
    assert_answer(harness, "/event/modulate/volume/ui/both", "b a");
    assert_answer(harness, "/event/modulate/pitch/ui/both", "bend");
    assert_answer(harness, "/event/modulate/lowpass/ui/both", "");
    assert_answer(harness, "/event/modulate/volume/own", "a");
    assert_answer(harness, "/event/modulate/volume/deep", "");
    assert_answer(harness, "/event/modulate/volume/silent", "");
    assert_contains(harness_ask(harness, 1, "/event/modulate/volume/away"), "/error not_loaded");
}

TEST(each_setting_of_an_effect_has_its_own)
{
    struct harness *harness = harness_open(project, .rate = 8000);
    assert_answer(harness, "/bus/cave/effect/reverb/modulate/wet", "b a");
    assert_answer(harness, "/bus/cave/effect/reverb/modulate/dry", "");
    assert_answer(harness, "/bus/cave/effect/reverb/modulate/bypass", "");
    assert_answer(harness, "/bus/cave/effect/eq/modulate/gain", "");
}

TEST(a_query_that_waits_through_a_reload_finds_its_names_again)
{
    struct harness *harness = harness_open(project, .rate = 8000);
    harness_send_at(harness, 1, harness_tag(harness, 0.5),
                    "/bus/cave/effect/reverb/modulate/wet\n/event/modulate/volume/deep");
    harness_ask(harness, 2,
                "/define \"{buses: {cave: {effects: {type: reverb, modulate: {wet: a}}}}, "
                "events: {deep: null}}\"");
    harness_run_to(harness, 0.6);
    assert_sent(harness->result, "/bus/cave/effect/reverb/modulate/wet", "a");
    assert_string_equal(error_codes(harness->result), "unknown_name");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_event_has_those_of_its_root_and_its_classes_once_each),
        cmocka_unit_test(each_setting_of_an_effect_has_its_own),
        cmocka_unit_test(a_query_that_waits_through_a_reload_finds_its_names_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
