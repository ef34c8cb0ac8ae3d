/* Plays random scores under random changes of label. Every piece has a pulse shortly after each of
 * its beats on the left, and a smooth tone on the right. So the pulses tell whether each beat lies
 * on the grid that led up to it, and the tone whether anything clicks. */
#include <stdio.h>

#include "base/random.h"
#include "base/units.h"
#include "support/harness.h"
#include "support/parts.h"

enum { SCORES = 40, CASES = 3, PIECES = 2 * CASES + 2, MOST_BEATS = 12, MOST_PULSES = 128 };

#define SECONDS 5.0
#define RATE 48000
/* A pulse comes this long after its beat, by when any fade at a point of leaving is over. */
#define PULSE_LAG 0.025
#define QUERY_INTERVAL 0.02

struct piece {
    double bpm, speed; /* Both are as heard below the event's own pitch. */
    uint32_t beats;
    char keys[160];
};

struct score {
    struct random random;
    struct piece pieces[PIECES];
    double speed;
    bool leaves_on_beats;
    struct text_buffer project, script;
};

static struct score score;

static bool by_chance(double chance)
{
    return random_unit(&score.random) < chance;
}

#define ONE_OF(...)    \
    ((const char *[]){ \
        __VA_ARGS__})[random_below(&score.random, COUNT_OF(((const char *[]){__VA_ARGS__})))]

/* The pieces' tempos are far enough apart to tell which one leads. */
static void make_piece(uint32_t index)
{
    struct piece *piece = &score.pieces[index];
    int pitch = by_chance(0.3) ? 2 : 0;
    uint32_t bars = 1 + random_below(&score.random, 3);
    piece->speed = speed_from_semitones((float)pitch);
    piece->bpm = 300 + 30 * index + random_between(&score.random, 0, 20);
    piece->beats = 2 + random_below(&score.random, 3);
    double beat = 60 * piece->speed / piece->bpm, times[MOST_BEATS];
    double offset = by_chance(0.5) ? 0.01 * (3 + random_below(&score.random, 25)) : 0;
    double tail = by_chance(0.5) ? random_between(&score.random, 0.05, 0.4) : 0;
    size_t count = (size_t)bars * piece->beats;
    for (size_t i = 0; i < count; i++)
        times[i] = offset + (double)i * beat + PULSE_LAG * piece->speed;
    pulse_clip_write(textf("piece%u.wav", index),
                     (struct pulse_clip){offset + (double)count * beat + tail, 0.02,
                                         by_chance(0.5) ? 44100 : RATE, times, count});
    snprintf(piece->keys, sizeof piece->keys,
             "%s: piece%u.wav, pitch: %d, stream: %s, tempo: {bpm: %.9f, beats: %u, bars: %u, "
             "offset: %g}",
             index % 2 ? ONE_OF("clip", "layers") : ONE_OF("clip", "timeline"), index, pitch,
             ONE_OF("true", "false"), 60 / beat, piece->beats, bars, offset);
}

/* Only a case with one tempo has a bar and a beat for another to take up. */
static void add_cases(bool has_one_tempo_each)
{
    for (uint32_t i = 0; i < CASES; i++) {
        const char *own = score.pieces[2 * i].keys, *other = score.pieces[2 * i + 1].keys;
        if (has_one_tempo_each || by_chance(0.3))
            buffer_printf(&score.project, "      l%u: {%s, loop: true}\n", i, own);
        else if (by_chance(0.3))
            buffer_printf(&score.project, "      l%u: {sequence: [{%s}, {%s, loop: true}]}\n", i,
                          own, other);
        else
            buffer_printf(&score.project, "      l%u: {%s: [{%s}, {%s}], loop: true}\n", i,
                          ONE_OF("sequence", "random"), own, other);
    }
}

static void add_rule(const char *labels, bool has_one_tempo_each)
{
    const char *at = score.leaves_on_beats ? ONE_OF("beat", "bar", "end") : ONE_OF("bar", "end");
    const char *enter = has_one_tempo_each ? ONE_OF("start", "same", "resume") : "start";
    const char *via = score.pieces[2 * CASES + random_below(&score.random, 2)].keys;
    buffer_printf(&score.project, "      - {%sat: %s, enter: %s%s}\n", labels, at, enter,
                  by_chance(0.4) ? textf(", via: {%s}", via) : "");
}

static void make_score(uint64_t seed)
{
    score.random.state = seed;
    score.project.length = score.script.length = 0;
    for (uint32_t i = 0; i < PIECES; i++)
        make_piece(i);
    int pitch = by_chance(0.5) ? (int)random_below(&score.random, 9) - 4 : 0;
    bool has_one_tempo_each = by_chance(0.5);
    score.speed = speed_from_semitones((float)pitch);
    score.leaves_on_beats = by_chance(0.5);
    buffer_printf(&score.project,
                  "selectors: {s: {labels: [l0, l1, l2], label: l0}}\n"
                  "events:\n  music:\n    pitch: %d\n    selector: s\n    switch:\n",
                  pitch);
    add_cases(has_one_tempo_each);
    buffer_printf(&score.project, "    transitions:\n");
    for (uint32_t i = 0; i < CASES - 1; i++)
        add_rule(textf("%s: l%u, ", ONE_OF("from", "to"), i), has_one_tempo_each);
    add_rule("", has_one_tempo_each);

    buffer_printf(&score.script, "0 /subscribe /on/beat\n0 /play/m/post/music\n");
    for (double at = 0.1; at < SECONDS;) {
        buffer_printf(&score.script, "%.4f /selector/s l%u\n", at,
                      random_below(&score.random, CASES));
        at += random_between(&score.random, 0, by_chance(0.5) ? 0.2 : 1.5);
    }
    for (int i = 0; i * QUERY_INTERVAL < SECONDS; i++)
        buffer_printf(&score.script, "%.2f /play/m/beat\n", i * QUERY_INTERVAL);
}

/* Returns the piece that /play/m/beat named just after that time. */
static const struct piece *piece_after(const struct run_result *result, double time)
{
    double bpm =
        nth_message(result, "/play/m/beat", (size_t)ceil(time / QUERY_INTERVAL))->numbers[3];
    const struct piece *piece = score.pieces;
    while (piece + 1 < score.pieces + PIECES && fabs(piece->bpm * score.speed - bpm) > 0.01)
        piece++;
    assert_near(piece->bpm * score.speed, bpm, 0.01);
    return piece;
}

static void check_beats(const struct run_result *result)
{
    double pulses[MOST_PULSES];
    size_t count = pulses_find(result, LEFT, pulses, MOST_PULSES);
    assert_in_range(count_of(result, "/on/beat"), MAX(count, 12), count + 1);
    for (size_t i = 0; i + 1 < count; i++) {
        const struct piece *piece = piece_after(result, pulses[i] / RATE);
        const struct sent_message *beat = nth_message(result, "/on/beat", i);
        assert_near(pulses[i + 1] - pulses[i], 60 * RATE / (piece->bpm * score.speed), 1.6);
        assert_near(beat->time, pulses[i] / RATE - PULSE_LAG / score.speed, 0.008);
        if (!score.leaves_on_beats)
            assert_int_equal(nth_message(result, "/on/beat", i + 1)->numbers[2],
                             (uint32_t)beat->numbers[2] % piece->beats + 1);
    }
}

/* A fade of 10 ms bends the tone by 0.003 at most, and several may meet on one frame. */
TEST(every_beat_lies_on_the_grid_that_led_and_nothing_clicks)
{
    for (uint64_t seed = 1; seed <= SCORES; seed++) {
        make_score(seed);
        const struct run_result *result =
            run_script(score.project.text, score.script.text, .seconds = SECONDS, .seed = seed);
        print_message("# seed %u\n", (unsigned)seed);
        check_beats(result);
        assert_below(pulse_tone_roughness(result), 0.015);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_beat_lies_on_the_grid_that_led_and_nothing_clicks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
