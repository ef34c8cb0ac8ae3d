/* The demo's music. Calm, tense and combat are the same four bars at 120 bpm, so that any can take
 * over from another. The chase, the bridge and the ending keep their pickups and tails. */
#include <string.h>

#include "base/macros.h"
#include "base/units.h"
#include "recipes.h"
#include "shaping.h"
#include "sources.h"

enum { BARS = 4, STEPS = 16 }; /* a step is a sixteenth note */
#define STEP_SECONDS 0.125
#define BAR_SECONDS (STEPS * STEP_SECONDS)
#define CHASE_STEP_SECONDS (60.0 / 160 / 4)

enum { CHORD_TONES = 6 };

/* A minor, F, C and G as MIDI notes: the bass, then five chord tones from low to high. */
static const int theme_chords[BARS][CHORD_TONES] = {
    {33, 57, 60, 64, 69, 72},
    {29, 57, 60, 65, 69, 72},
    {36, 55, 60, 64, 67, 72},
    {31, 55, 59, 62, 67, 71},
};

/* A minor, G, F and E. The bridge stays on the last of them, and the ending on the first. */
static const int chase_chords[BARS][CHORD_TONES] = {
    {33, 57, 60, 64, 69, 72},
    {31, 55, 59, 62, 67, 71},
    {29, 53, 57, 60, 65, 69},
    {28, 52, 56, 59, 64, 68},
};

struct piece {
    const int (*chords)[CHORD_TONES]; /* one for each bar */
    int bars;
    double step_seconds;
    int pickup_steps;
};

/* An instrument is given a note's time and pitch, and supplies the rest. */
struct part {
    void (*play)(struct sound track, double at, double hz, struct random *random);
    /* A chord tone's index or '.' for each step; it repeats. Steps before a '|' are played once,
     * before bar 1. */
    const char *pattern;
    int octave;
    float db;
};

static void pad(struct sound track, double at, double hz, struct random *random)
{
    for (int voice = -1; voice <= 1; voice++) {
        double late = random_between(random, 0, 0.03);
        double detuned = hz * speed_from_semitones(0.07f * (float)voice);
        add_saw(track, (struct note){at + late, detuned, voice ? 0.5 : 1, 0.35, 1.6, 1}, 800);
    }
}

static void harp(struct sound track, double at, double hz, struct random *random)
{
    double gain = random_between(random, 0.7, 1);
    add_pluck(track, (struct note){at, hz, gain, 0.002, 0, 2.2}, 2200, random);
}

static void muted_string(struct sound track, double at, double hz, struct random *random)
{
    double gain = random_between(random, 0.7, 1);
    add_pluck(track, (struct note){at, hz, gain, 0.002, 0.02, 0.3}, 1500, random);
}

static void bell(struct sound track, double at, double hz, struct random *random)
{
    add_fm(track, (struct note){at, hz, 1, 0.003, 0, 2.4}, 3, random_between(random, 0.5, 0.7));
}

static void long_bass(struct sound track, double at, double hz, struct random *random)
{
    add_saw(track, (struct note){at, hz, 1, 0.03, 1.6, 0.9}, random_between(random, 130, 150));
}

static void short_bass(struct sound track, double at, double hz, struct random *random)
{
    add_saw(track, (struct note){at, hz, 1, 0.004, 0.07, 0.16}, random_between(random, 600, 900));
}

static void tremolo(struct sound track, double at, double hz, struct random *random)
{
    double swell = 0.35 + 0.65 * fmod(at, BAR_SECONDS) / BAR_SECONDS;
    for (int player = 0; player < 2; player++) {
        double detuned = hz * random_between(random, 0.996, 1.004);
        add_saw(track, (struct note){at, detuned, swell, 0.035, 0.02, 0.3}, 1700);
    }
}

static void brass(struct sound track, double at, double hz, struct random *random)
{
    static const double fifths[] = {0.5, 1, 1.003, 1.498};
    for (int i = 0; i < 4; i++) {
        double late = random_between(random, 0, 0.006);
        add_saw(track, (struct note){at + late, hz * fifths[i], 1, 0.015, 0.11, 0.3}, 1700);
    }
}

static void lead(struct sound track, double at, double hz, struct random *random)
{
    add_saw(track, (struct note){at, hz, 1, 0.012, 0.17, 0.55}, 1900);
    add_fm(track,
           (struct note){at, hz * random_between(random, 1.002, 1.004), 0.5, 0.012, 0.17, 0.55}, 1,
           1.5);
}

static void kick(struct sound track, double at, double hz, struct random *random)
{
    add_sine(track, (struct note){at, hz, 1, 0.002, 0.015, 0.3}, 3);
    add_noise(track, (struct note){at, 1800, 0.08, 0.0005, 0, 0.025}, 1, random);
}

static void tom(struct sound track, double at, double hz, struct random *random)
{
    add_sine(track, (struct note){at, hz, 1, 0.002, 0, 0.5}, 1.4);
    add_sine(track, (struct note){at, 1.59 * hz, 0.4, 0.002, 0, 0.25}, 1.4);
    add_noise(track, (struct note){at, 700, 0.2, 0.001, 0, 0.08}, 1, random);
}

static void snare(struct sound track, double at, double hz, struct random *random)
{
    add_sine(track, (struct note){at, hz, 0.9, 0.001, 0, 0.14}, 1.4);
    add_noise(track, (struct note){at, 2800, 0.8, 0.001, 0.01, 0.26}, 0.7, random);
}

static void hat(struct sound track, double at, double hz, struct random *random)
{
    (void)hz; /* a cymbal has no pitch */
    double accent = lround(at / STEP_SECONDS) % 4 == 2 ? 1 : 0.5;
    add_noise(track, (struct note){at, 9000, accent, 0.001, 0, 0.12 * accent}, 2.5, random);
}

static void shaker(struct sound track, double at, double hz, struct random *random)
{
    (void)hz;
    double gain = random_between(random, 0.6, 1);
    add_noise(track, (struct note){at, 7000, gain, 0.004, 0, 0.08}, 2, random);
}

static void cymbal(struct sound track, double at, double hz, struct random *random)
{
    (void)hz;
    add_noise(track, (struct note){at, 6500, 1, 0.002, 0, 2.2}, 0.8, random);
}

static double hz_of_key(int key)
{
    return 440 * speed_from_semitones((float)(key - 69));
}

static void play_part(struct sound music, const struct piece *piece, const struct part *part,
                      struct random *random)
{
    struct sound track = sound_like(music);
    const char *bar_line = strchr(part->pattern, '|');
    const char *repeated = bar_line ? bar_line + 1 : part->pattern;
    int length = (int)strlen(repeated);
    for (int step = bar_line ? (int)(part->pattern - bar_line) : 0; step < piece->bars * STEPS;
         step++) {
        const char *tone = step < 0 ? &bar_line[step] : &repeated[step % length];
        if (*tone != '.') {
            int key = piece->chords[step / STEPS][*tone - '0'] + 12 * part->octave;
            double at = (piece->pickup_steps + step) * piece->step_seconds;
            part->play(track, at, hz_of_key(key), random);
        }
    }
    sound_mix(music, track, part->db);
}

static struct sound perform(struct sound music, const struct piece *piece, const struct part *parts,
                            float room_db, struct random *random)
{
    for (const struct part *part = parts; part->play; part++)
        play_part(music, piece, part, random);
    shape_room(music, 1.7, room_db);
    shape_lowpass(music, fmin(13000, 0.42 * music.rate));
    return music;
}

static struct sound arrange(const struct part *parts, float room_db, struct random *random)
{
    static const struct piece theme = {theme_chords, BARS, STEP_SECONDS, 0};
    return perform(sound_loop(BARS * BAR_SECONDS, MIDDLE_RATE), &theme, parts, room_db, random);
}

struct sound make_calm_music(struct random *random)
{
    static const struct part parts[] = {
        {long_bass, "0...............", 1, -27},
        {pad, "1...............", 0, -33},
        {pad, "2...............", 0, -33},
        {pad, "3...............", 0, -33},
        {harp, "1.2.3.4.5.4.3.2.", 0, -23},
        {bell, "3.......4...5...4...........2...3.......4...3...3.......2.......", 1, -27},
        {0},
    };
    return arrange(parts, -4, random);
}

struct sound make_tense_music(struct random *random)
{
    static const struct part parts[] = {
        {kick, "0..0....", 0, -25},
        {hat, "..0.", 0, -44},
        {short_bass, "0.", 1, -26},
        {muted_string, "1.11.12.1.11.132", 0, -26},
        {pad, "2...............", 0, -34},
        {tremolo, "3", 1, -32},
        {tremolo, "4", 1, -35},
        {0},
    };
    return arrange(parts, -8, random);
}

struct sound make_combat_music(struct random *random)
{
    static const struct part parts[] = {
        {kick, "0.....0.0.0.....", 0, -21},
        {snare, "....1...", 0, -28},
        {hat, "0", 0, -37},
        {tom, "..............1...........................................332211", -1, -31},
        {short_bass, "0.000.00", 1, -23},
        {brass, "0..0..0...0.0...", 2, -26},
        {pad, "2...............", 0, -32},
        {lead, "3..3..4.5...4.3.4..4..3.2...3.4.3..3..4.5...4.3.4..3..2.3...2...", 1, -26},
        {0},
    };
    return arrange(parts, -11, random);
}

/* Four bars at 160 bpm, after a beat of toms. The tail is the last quarter, which is faded. */
struct sound make_chase_music(struct random *random)
{
    static const struct piece chase = {chase_chords, BARS, CHASE_STEP_SECONDS, 4};
    static const struct part parts[] = {
        {kick, "0.....0.0.......", 0, -24},
        {snare, "....1...", 0, -31},
        {shaker, "0", 0, -40},
        {tom, "4321|.", -1, -35},
        {short_bass, "0.00", 1, -25},
        {muted_string, "13243524", 0, -29},
        {pad, "2...............", 0, -34},
        {bell, "3.....4.....5...", 1, -29},
        {0},
    };
    return perform(sound_once(8.5, LOW_RATE), &chase, parts, -9, random);
}

/* One bar at 120 bpm, which rises to the chase. */
struct sound make_bridge(struct random *random)
{
    static const struct piece bridge = {&chase_chords[BARS - 1], 1, STEP_SECONDS, 0};
    static const struct part parts[] = {
        {kick, "0...", 0, -26},
        {snare, "1...1.1.1111....", 0, -32},
        {long_bass, "0...............", 1, -27},
        {tremolo, "1111222233334455", 1, -27},
        {0},
    };
    return perform(sound_once(3, LOW_RATE), &bridge, parts, -8, random);
}

/* A beat of harp at 120 bpm runs up to a last chord, which is held for a bar. */
struct sound make_ending(struct random *random)
{
    static const struct piece ending = {chase_chords, 1, STEP_SECONDS, 4};
    static const struct part parts[] = {
        {harp, "1234|5...............", 0, -27},
        {kick, "0...............", 0, -31},
        {cymbal, "0...............", 0, -42},
        {long_bass, "0...............", 1, -27},
        {pad, "1...............", 0, -32},
        {pad, "2...............", 0, -32},
        {pad, "3...............", 0, -32},
        {bell, "4...............", 1, -30},
        {0},
    };
    return perform(sound_once(4, LOW_RATE), &ending, parts, -4, random);
}

/* Two stabs and a held chord, of only C and G, which suit all four bars. */
static struct sound fanfare(struct sound stinger, struct random *random)
{
    static const int keys[] = {48, 55, 60, 67, 72, 79};
    struct sound horns = sound_like(stinger);
    for (size_t i = 0; i < 2 * COUNT_OF(keys); i++) {
        double hz = hz_of_key(keys[i / 2]) * random_between(random, 0.997, 1.003);
        double late = random_between(random, 0, 0.008);
        add_saw(horns, (struct note){late, hz, 1, 0.012, 0.14, 0.25}, 2000);
        add_saw(horns, (struct note){late + 3 * STEP_SECONDS, hz, 0.8, 0.012, 0.04, 0.15}, 2000);
        add_saw(horns, (struct note){late + 4 * STEP_SECONDS, hz, 1, 0.015, 0.5, 1.3}, 2000);
    }
    return horns;
}

struct sound make_stinger(struct random *random)
{
    struct sound stinger = sound_once(3, MIDDLE_RATE);
    sound_mix(stinger, fanfare(stinger, random), -20);

    struct sound drums = sound_like(stinger);
    for (int beat = 0; beat < 2; beat++) {
        double at = 4 * beat * STEP_SECONDS;
        add_sine(drums, (struct note){at, hz_of_key(36), 1, 0.003, 0, 1.1}, 1.3);
        tom(drums, at, hz_of_key(43), random);
        add_noise(drums, (struct note){at, 6500, 0.14, 0.002, 0, 2.2}, 0.8, random); /* cymbal */
    }
    sound_mix(stinger, drums, -23);
    shape_room(stinger, 1.7, -7);
    shape_lowpass(stinger, 13000);
    return stinger;
}
