/* Names in messages and profiles, whose accents may come in either Unicode form. */
#include "osc/packet.h"
#include "support/harness.h"
#include "support/process.h"
#include "support/scratch.h"

#define NFC "caf\u00E9"
#define NFD "cafe\u0301"

static const char project[] =
    "buses: {" NFC ": {volume: -3}}\n"
    "parameters: {" NFC ": {max: 9}}\n"
    "selectors: {place: {labels: [home, " NFC "]}}\n"
    "modulation:\n"
    "  controls: {" NFC ": {kind: volume}}\n"
    "  mixes: {" NFC ": {stages: {" NFC ": -6}}}\n"
    "events: {" NFC ": {clip: dc.wav, loop: true, parameters: [" NFC "]}}";

TEST(addresses_patterns_and_arguments_are_answered_in_composed_form)
{
    struct harness *harness = harness_open(project, .seconds = 0);
    assert_string_equal(harness_ask(harness, 1, "/bus/" NFD "/volume"), "/bus/" NFC "/volume -3");
    assert_string_equal(harness_ask(harness, 1, "/bus/{" NFD ",x}/volume"),
                        "/bus/" NFC "/volume -3");
    assert_string_equal(harness_ask(harness, 1, "/selector/place " NFD), "");
    assert_string_equal(harness_ask(harness, 1, "/selector/place"), "/selector/place " NFC);
    assert_string_equal(harness_ask(harness, 1, "/post " NFD " as " NFD " param/" NFD " 4"), "");
    assert_string_equal(harness_ask(harness, 1, "/play/" NFC "/volume"), "/play/" NFC "/volume 0");
    assert_contains(harness_ask(harness, 1, "/post/" NFD "s"), "/post/" NFC "s");
}

TEST(a_timed_message_is_composed_whether_it_acts_or_is_refused)
{
    struct harness *harness = harness_open(project, .seconds = 0);
    harness_send_at(harness, 1, harness_tag(harness, 0.3), "/bus/" NFD "/volume -9");
    harness_run_to(harness, 0.4);
    assert_string_equal(harness_ask(harness, 1, "/bus/" NFC "/volume"), "/bus/" NFC "/volume -9");
    harness_send_at(harness, 1, harness_tag(harness, 100), "/post/" NFD);
    assert_contains(harness_ask(harness, 1, "/sync"), "/post/" NFC);
}

TEST(a_token_comes_back_as_it_was_sent)
{
    struct harness *harness = harness_open(project, .seconds = 0);
    assert_string_equal(harness_ask(harness, 1, "/sync " NFD), "/synced " NFD);
}

TEST(a_profile_in_the_other_form_is_read_and_replaced)
{
    scratch_text("profiles/" NFD ".1.ini", "[" NFD "]\nvalue = -20\n");
    const struct run_result *result =
        run_script(project, "0 /mix/" NFC "/load/1\n0.01 /mix/" NFC "/save/1", .seconds = 0.05);
    assert_sent(result, "/done", "/mix/" NFC "/load/1 1 | /mix/" NFC "/save/1 1");
    assert_int_equal(scratch_count("profiles/*"), 1);
    assert_contains(process_output(scratch_path("profiles/" NFD ".1.ini")),
                    "[" NFC "]\nvalue = -20\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(addresses_patterns_and_arguments_are_answered_in_composed_form),
        cmocka_unit_test(a_timed_message_is_composed_whether_it_acts_or_is_refused),
        cmocka_unit_test(a_token_comes_back_as_it_was_sent),
        cmocka_unit_test(a_profile_in_the_other_form_is_read_and_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
