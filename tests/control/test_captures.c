/* Queries and refused messages, which must leave the sound as a capture of it renders. */
#include "osc/packet.h"
#include "support/captures.h"
#include "support/save_checks.h"

static const char project[] =
    "parameters: {own: {seek: 2}, shared: {scope: global, seek: 2}}\n"
    "modulation: {controls: {duck: {kind: volume}}, mixes: {talk: }}\n"
    "buses: {sfx: {modulate: {volume: duck}, effects: {type: eq}}}\n"
    "acoustics:\n"
    "  zones: {hall: {box: [[-9, -2, -9], [9, 2, 9]]}, vault: {box: [[20, -2, 0], [30, 2, 9]]}}\n"
    "  portals: {door: {between: [hall, vault], position: [9, 0, 0], open: 0}}\n"
    "events:\n"
    "  hum: {clip: dc.wav, loop: true, bus: sfx,\n"
    "        curves: [{parameter: own, volume: [[0, 0], [1, -9]]},\n"
    "                 {parameter: shared, volume: [[0, 0], [1, -9]]}]}\n";

static struct harness *start_humming(void)
{
    struct harness *harness = harness_open(project, .holds_jobs = true, .seed = 7, .block = 64);
    harness->does_jobs = true;
    captures_begin(harness);
    harness_send_at(harness, 1, OSC_NOW, "/control/duck -6\n/post hum as p position 0 0 2");
    harness_run_to(harness, 0.1);
    return harness;
}

static const struct run_result *hum_with(const char *lines)
{
    struct harness *harness = start_humming();
    harness_send_at(harness, 1, OSC_NOW, lines);
    harness_run_to(harness, 0.3);
    assert_string_equal(error_codes(harness->result), "");
    assert_same_sound(harness->result, captures_render(harness, project));
    return harness->result;
}

TEST(a_query_between_two_changes_of_a_bus_leaves_its_ramp_alone)
{
    static const char *const queries[] = {"/modulator/duck",   "/now/control/duck",
                                          "/now/param/shared", "/event/length/hum",
                                          "/mix/talk/active",  "/now/play/p/param/own",
                                          "/play/p/why",       "/now/bus/sfx/effect/eq/gain"};
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        const char *format = "/bus/sfx/modulate/volume disable\n%s\n/bus/sfx/volume -20 0.1";
        const struct run_result *unasked = hum_with(textf(format, "/sync"));
        assert_same_sound(hum_with(textf(format, queries[i])), unasked);
    }
}

/* The second set seeks from the first one's value, once a query has brought that into force. */
TEST(a_query_that_moves_a_parameter_is_captured)
{
    hum_with("/param/shared 1 0\n/modulator/duck\n/param/shared 0.5");
    hum_with("/play/p/param/own 1 0\n/now/play/*/param/own\n/play/p/param/own 0.5");
    hum_with("/now/param/shared\n/now/play/p/param/own\n/modulator/duck");
    assert_null(strstr(scratch_contents("capture.txt", &(size_t){0}), "/now"));
}

TEST(a_timed_set_of_a_zone_that_is_removed_meanwhile_is_refused)
{
    struct harness *harness = start_humming();
    harness_send_at(harness, 1, harness_tag(harness, 0.19), "/listener/0/zone vault");
    harness_send(harness, 2,
                 "/define \"acoustics: {zones: {vault: null}, portals: {door: null}}\"");
    harness_run_to(harness, 0.25);
    harness_send(harness, 2,
                 "/define \"acoustics: {zones: {vault: {box: [[20, 0, 0], [30, 2, 9]]}}}\"");
    harness_run_to(harness, 0.5);
    assert_same_sound(harness->result, captures_render(harness, project));
    assert_string_equal(error_codes(harness->result), "unknown_name");
}

TEST(the_plays_of_an_event_that_has_gone_are_stopped_by_its_name)
{
    struct harness *harness = start_humming();
    harness_send_at(harness, 1, harness_tag(harness, 0.19), "/stop/hum");
    harness_send(harness, 2, "/define \"events: {hum: null}\"");
    harness_run_to(harness, 0.3);
    assert_silent(harness->result, 0.22, 0.28);
    assert_same_sound(harness->result, captures_render(harness, project));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_query_between_two_changes_of_a_bus_leaves_its_ramp_alone),
        cmocka_unit_test(a_query_that_moves_a_parameter_is_captured),
        cmocka_unit_test(a_timed_set_of_a_zone_that_is_removed_meanwhile_is_refused),
        cmocka_unit_test(the_plays_of_an_event_that_has_gone_are_stopped_by_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
