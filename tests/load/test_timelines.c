/* Timelines: where their children lie, what steers their cursor, and their mistakes. */
#include "base/macros.h"
#include "load/fixture.h"

#define TIMELINE(keys) "events: {e: {timeline: a.wav, " keys "}}"
#define WAITS "{from: 0, to: 1, target: 2, quantize: "

TEST(a_span_is_as_long_as_its_clip_can_play)
{
    load_cleanly("parameters: {p: }\n"
                 "sounds: {hum: {clip: a.wav, loop: true}}\n"
                 "events:\n"
                 "  e:\n"
                 "    pitch: 12\n"
                 "    timeline:\n"
                 "      - a.wav\n"
                 "      - {clip: a.wav, at: 0.7, start: 0.02, async: true}\n"
                 "      - {clip: a.wav, loop: 3, loop_points: [0, 480]}\n"
                 "      - {clip: a.wav, pitch: [-12, 3], delay: [0.5, 1]}\n"
                 "      - {clip: a.wav, curves: {parameter: p, pitch: [[0, 5], [1, -24]]}}\n"
                 "      - {clip: a.wav, at: 1, length: 2, loop: true}\n"
                 "      - {clip: a.wav, loop: true}\n"
                 "      - {random: a.wav}\n"
                 "      - {sound: hum, length: 4}\n");
    for (uint32_t i = 0; i < root_of("e")->child_count; i++) {
        struct span_def span = root_of("e")->timeline.spans[i];
        add("(%.12g %.12g%s%s)", span.at, span.end, span.synchronous ? " sync" : "",
            span.endless ? " endless" : "");
    }
    assert_string_equal(built(), "(0 0.1 sync)(0.7 0.78)(0 0.12 sync)(0 1.2 sync)(0 0.4 sync)"
                                 "(1 3 sync endless)(0 inf sync endless)(0 inf)(0 4 endless)");
}

TEST(jumps_come_before_loops)
{
    load_cleanly("parameters: {p: , q: }\n"
                 "events:\n"
                 "  e:\n"
                 "    tempo: 120\n"
                 "    timeline: a.wav\n"
                 "    loops: {from: 0.1, to: 0.6, when: {q: 1}}\n"
                 "    markers: {chorus: 1.3, 2: 7}\n"
                 "    jumps:\n"
                 "      - {at: 0.3, target: chorus, fade: 0.4}\n"
                 "      - {from: 1, to: 3, target: 2, quantize: bar, when: {p: 1}}\n"
                 "      - {at: 4, target: 2500 ms}\n"
                 "    sustain: [0.9, 0.2]\n");
    struct timeline_def def = root_of("e")->timeline;
    for (const struct jump_def *jump = def.jumps; jump < def.jumps + def.jump_count; jump++)
        add("(%.12g %.12g to %.12g, %.12g %u%s)", jump->from, jump->to, jump->target,
            jump->fade.seconds, jump->when.count, jump->is_loop ? " loop" : "");
    assert_string_equal(built(), "(0.3 0.3 to 1.3, 0.4 0)(1 3 to 7, 0 1)(4 4 to 2.5, 0 0)"
                                 "(0.6 0.6 to 0.1, 0 1 loop)");
    assert_true(def.jumps[0].quantize == QUANTIZE_NONE && def.jumps[1].quantize == QUANTIZE_BAR);
    assert_true(def.marker_count == 2 && def.markers[0].at == 1.3);
    assert_int_equal(def.markers[0].name, id_of(NAMES_LABEL, "chorus"));
    assert_true(def.sustain_count == 2 && def.sustains[0] == 0.2 && def.sustains[1] == 0.9);
    assert_string_equal(parameters_of("e"), "p+ q+");
}

TEST(a_timeline_is_endless_if_it_may_never_finish)
{
    load_cleanly("events:\n"
                 "  ahead: {timeline: a.wav, jumps: {at: 1, target: 2}}\n"
                 "  cut: {timeline: {clip: a.wav, loop: true, length: 1}}\n"
                 "  open: {timeline: {clip: a.wav, loop: true}}\n"
                 "  back: {timeline: a.wav, jumps: {at: 1, target: 0}}\n"
                 "  loop: {timeline: a.wav, loops: {from: 0, to: 1}}\n"
                 "  held: {timeline: a.wav, sustain: 1}\n");
    assert_false(event_of("ahead")->endless || event_of("cut")->endless);
    assert_true(event_of("open")->endless && event_of("back")->endless);
    assert_true(event_of("loop")->endless && event_of("held")->endless);
}

TEST(a_curve_reads_the_cursor_through_sounds_and_references)
{
    load_cleanly(
        "sounds:\n"
        "  swell: {clip: a.wav, curves: {parameter: timeline, pan: [[0, 0], [500 ms, 1]]}}\n"
        "events:\n"
        "  e: {timeline: {sound: swell}}\n"
        "  outer: {event: e}\n"
        "  bare: {timeline: a.wav}\n"
        "  plain: a.wav\n");
    struct automation curve = root_of("e")->children[0]->children[0]->inputs.curves->automation;
    assert_true(curve.parameter == TIMELINE_PARAMETER && curve.curve.points[1].x == 0.5f);
    assert_true(event_of("outer")->has_timeline && event_of("outer")->reads_time);
    assert_true(event_of("bare")->has_timeline && !event_of("bare")->reads_time);
    assert_false(event_of("plain")->has_timeline);
    assert_string_equal(parameters_of("e"), "");
}

TEST(a_referenced_event_may_rely_on_the_outer_tempo)
{
    assert_true(load_text("events:\n  inner: {timeline: a.wav, jumps: " WAITS "bar}}\n"
                          "  middle: {event: inner, tempo: 60}\n"));
    assert_string_equal(said, "foley.yaml:2:73: warning: this does not wait in a play of "
                              "\"inner\", which has no tempo\n");
    load_cleanly("events:\n  inner: {timeline: a.wav, jumps: " WAITS "bar}, tempo: 60}\n"
                 "  outer: {event: inner}\n");
    load_cleanly("classes: {music: {tempo: 60}}\n" TIMELINE("class: music, jumps: " WAITS "bar}"));
}

TEST(timelines_are_checked)
{
    static const struct marked_refusal refusals[] = {
        {"events: {e: {timeline: {clip: a.wav, length: ^0}}}", "length must be above 0"},
        {"events: {e: {timeline: {clip: a.wav, at: ^-1}}}", "at must be from 0"},
        {"events: {e: {timeline: {random: a.wav, async: ^no}}}", "only a clip"},
        {"events: {e: {timeline: ^b.wav}}", "there is no file"},
        {"events: {e: {clip: a.wav, ^markers: {a: 1}}}", "only for a timeline"},
        {TIMELINE("markers: {^'a*': 1}"), "the marker \"a*\""},
        {TIMELINE("markers: ^[1, 2]"), "expected names and times"},
        {TIMELINE("loops: {from: 1, to: ^1}"), "to (1 s) must be after from (1 s)"},
        {TIMELINE("loops: ^{to: 1}"), "\"from\" is missing"},
        {TIMELINE("jumps: ^{at: 1}"), "\"target\" is missing"},
        {TIMELINE("jumps: ^{from: 1, target: 0}"), "needs \"at\", or both"},
        {TIMELINE("jumps: {from: 2, to: ^1, target: 0}"), "must be after from"},
        {TIMELINE("jumps: {at: 1, ^to: 2, target: 0}"), "in a jump that has \"at\""},
        {TIMELINE("jumps: {at: 1, ^quantize: bar, target: 0}"), "in a jump that has \"at\""},
        {TIMELINE("markers: {chorus: 1}, jumps: {at: 2, target: ^chorsu}"),
         "did you mean \"chorus\"?"},
        {TIMELINE("jumps: {at: 2, target: ^intro}"), "unknown marker \"intro\""},
        {TIMELINE("jumps: {from: 0, to: 1, target: 2, quantize: ^bar}"), "\"e\" has no tempo"},
        {TIMELINE("sustain: ^[1, 2, 1]"), "two sustain points at 1 s"},
        {"sounds: {t: {timeline: a.wav}}\n"
         "events: {^e: {random: [{sound: t}, {sound: t}]}}",
         "has 2 timelines"},
        {"events: {t: {timeline: a.wav}, ^e: {timeline: {event: t}}}", "has 2 timelines"},
        {"sounds: {s: {clip: a.wav, curves: {parameter: ^timeline, pan: [0, 0]}}}\n"
         "events: {e: {sound: s}}",
         "\"e\" has no timeline"},
        {"buses: {b: {curves: {parameter: ^timeline, volume: [0, 0]}}}",
         "only the curves of a node"},
        {"selectors: {s: {labels: x}}\n"
         "sounds: {w: {selector: s, switch: {x: a.wav}, on_change: restart, change_at: ^bar}}\n"
         "events: {e: {sound: w}}",
         "\"e\" has no tempo"},
    };
    assert_refused_at_marks(refusals, COUNT_OF(refusals));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOAD_TEST(a_span_is_as_long_as_its_clip_can_play),
        LOAD_TEST(jumps_come_before_loops),
        LOAD_TEST(a_timeline_is_endless_if_it_may_never_finish),
        LOAD_TEST(a_curve_reads_the_cursor_through_sounds_and_references),
        LOAD_TEST(a_referenced_event_may_rely_on_the_outer_tempo),
        LOAD_TEST(timelines_are_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
