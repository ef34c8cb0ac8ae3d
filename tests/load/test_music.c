/* Tests how tempos, times in beats and transitions are read. */
#include "base/macros.h"
#include "load/fixture.h"

#define EVENT(keys) "events: {e: {" keys "}}"
#define MOOD "selectors: {s: {labels: [calm, fight, none]}}\n"
#define CASES "calm: {timeline: a.wav, markers: {chorus: 0.05}}, fight: {clip: a.wav, tempo: 60}"
#define RULE(keys) MOOD EVENT("selector: s, switch: {" CASES "}, transitions: {" keys "}")

TEST(a_time_in_beats_goes_by_the_nearest_tempo_however_it_is_typed)
{
    static const char *const times[] = {"2 bars", "2bars", "'2 BARS'", "6 beat",
                                        "+6.0\302\240beats"};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        add(EVENT("tempo: 999, layers: {tempo: {bpm: 90, beats: 3}, layers: {clip: a.wav, delay: "
                  "%s}}"),
            times[i]);
        load_cleanly(built());
        struct duration_range delay = node_content(root_of("e")->children[0])->children[0]->delay;
        assert_true(delay.low == 4 && delay.high == 4 && delay.is_musical);
    }
}

TEST(a_pickup_may_be_given_in_its_tempo_s_own_beats)
{
    load_cleanly(EVENT("tempo: 60, layers: {clip: a.wav, tempo: {offset: 1 beat, bpm: 150}}"));
    assert_near(node_tempo(root_of("e")->children[0])->offset, 0.4, 1e-12);
}

TEST(a_class_may_give_bars_and_sync)
{
    load_cleanly(
        "classes: {loop: {tempo: {bpm: 120, bars: 2}, sync: f, actions: {stop: f, fade: 1 bar}}}\n"
        "events: {e: {class: loop, clip: a.wav, loop: 3}, f: {class: loop, clip: a.wav, sync: ~}}");
    assert_true(node_tempo(root_of("e"))->bars == 2 && root_of("e")->passes == 3);
    assert_int_equal(node_content(root_of("e"))->passes, 1);
    assert_true(event_of("e")->sync == event_of("f")->id && event_of("f")->sync == NO_ID);
    assert_near(event_of("e")->actions[0].fade.seconds, 2, 0);
}

TEST(each_member_of_a_family_has_its_own_file_below_the_tempo)
{
    write_sound("songs/one.wav");
    write_sound("songs/two.wav");
    load_cleanly(MOOD "events: {song/*: {selector: s, transitions: {at: bar}, switch: {calm:"
                      " {clip: songs/*.wav, start: 0.1 beats, tempo: {bpm: 120, bars: 1}}}}}");
    const struct node_def *clip = node_content(root_of("song/two")->children[0]);
    assert_string_equal(file_of(clip), "songs/two.wav");
    assert_int_equal(clip->clip.start, 2400);
}

TEST(a_blend_s_loop_repeats_the_bars_of_its_layers)
{
    load_cleanly(
        "parameters: {p: }\n" EVENT("parameter: p, loop: true, blend: {clip: a.wav, region: [0, 1],"
                                    " tempo: {bpm: 120, bars: 1}}"));
    const struct node_def *layer = root_of("e")->children[0];
    assert_true(layer->passes == PASSES_ENDLESS && node_content(layer)->passes == 1);
}

TEST(tempos_and_times_are_checked)
{
    static const struct marked_refusal refusals[] = {
        {EVENT("clip: a.wav, tempo: ^[]"), "at least one entry"},
        {EVENT("clip: a.wav, tempo: [{bpm: 60}, ^{bpm: 90}]"), "\"bar\" is missing"},
        {EVENT("clip: a.wav, tempo: [{bpm: 60}, {bar: ^1}]"), "must rise"},
        {EVENT("clip: a.wav, tempo: [{bpm: 60, ^bar: 1}]"), "only for a later entry"},
        {EVENT("clip: a.wav, tempo: [60, {bar: 2, ^bars: 3}]"), "only for the first entry"},
        {EVENT("clip: a.wav, tempo: {bpm: 60, bars: ^1.5}"), "a whole number"},
        {EVENT("clip: a.wav, tempo: {bpm: 60, bars: 1}, ^loop_points: [0, 9]"), "with bars"},
        {EVENT("clip: a.wav, delay: ^1 bar"), "needs a tempo"},
        {EVENT("clip: a.wav, tempo: 60, delay: ^-1 bar"), "must be from 0"},
        {EVENT("clip: a.wav, tempo: 60, delay: ^[0.1, 1 bar]"), "the other must be"},
        {EVENT("clip: a.wav, tempo: 60, volume: ^1 bar"), "a level in dB"},
        {"sounds: {s: {clip: a.wav, delay: ^1 bar}}\n" EVENT("sound: s, tempo: 60"), "or sound"},
        {EVENT("clip: a.wav, sync: ^f"), "unknown event"},
    };
    assert_refused_at_marks(refusals, COUNT_OF(refusals));
}

TEST(rules_are_checked)
{
    static const struct marked_refusal refusals[] = {
        {RULE("from: ^clam"), "calm"},
        {RULE("to: ^[]"), "at least one label"},
        {RULE("at: ^measure"), "unknown at"},
        {RULE("at: {^markers: chorus}"), "unknown key"},
        {RULE("at: {marker: ^chorsu}"), "chorus"},
        {RULE("from: fight, at: {marker: ^chorus}"), "no case that this rule leaves"},
        {RULE("to: none, enter: {marker: ^chorus}"), "no case that this rule enters"},
        {RULE("enter: ^{marker: [chorus, chorus]}"), "only one marker"},
        {RULE("via: ^{timeline: a.wav, sustain: 0.05}"), "must end by itself"},
        {RULE("fade: ^1 bar"), "the case \"calm\""},
        {MOOD EVENT("selector: s, transitions: {enter: {marker: ^m}}, switch: {calm:"
                    " {sequence: [a.wav, {timeline: a.wav, markers: {m: 0}}]}}"),
         "a later one"},
        {MOOD EVENT("selector: s, switch: {calm: a.wav}, transitions: [^null]"), "a rule"},
        {EVENT("layers: a.wav, ^transitions: []"), "only for a switch"},
    };
    assert_refused_at_marks(refusals, COUNT_OF(refusals));
    load_cleanly(RULE("from: fight, to: any, fade: 1 bar"));
}

TEST(what_could_never_act_is_a_warning)
{
    assert_true(
        load_text(MOOD EVENT("selector: s, switch: {calm: a.wav}, transitions: {at: bar}")));
    assert_contains(said, "has no tempo");
    assert_true(load_text(EVENT("layers: {clip: a.wav, loop: true}, tempo: {bpm: 60, bars: 2}")));
    assert_contains(said, "plays on after its bars");
    assert_true(load_text(EVENT("clip: a.wav, tempo: [{bpm: 60, bars: 2}, {bar: 3, bpm: 90}]")));
    assert_contains(said, "is in the tail");
    static const float song[20 * 8000];
    scratch_audio("song.wav", song, COUNT_OF(song), 1, 8000, 0);
    assert_true(load_text(EVENT("clip: song.wav, loop: true, tempo: {bpm: 120, bars: 1}")));
    assert_contains(said, "18 s of this file lie after its bars");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOAD_TEST(a_time_in_beats_goes_by_the_nearest_tempo_however_it_is_typed),
        LOAD_TEST(a_pickup_may_be_given_in_its_tempo_s_own_beats),
        LOAD_TEST(a_class_may_give_bars_and_sync),
        LOAD_TEST(each_member_of_a_family_has_its_own_file_below_the_tempo),
        LOAD_TEST(a_blend_s_loop_repeats_the_bars_of_its_layers),
        LOAD_TEST(tempos_and_times_are_checked),
        LOAD_TEST(rules_are_checked),
        LOAD_TEST(what_could_never_act_is_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
