/* Three arrangements of the same four bars at 120 bpm, so that any can take over from another. */
#include "base/macros.h"
#include "base/units.h"
#include "recipes.h"
#include "shaping.h"
#include "sources.h"

enum { BARS = 4, STEPS = 16 }; /* a step is a sixteenth note */
#define STEP_SECONDS 0.125
#define BAR_SECONDS (STEPS * STEP_SECONDS)

/* A minor, F, C and G as MIDI notes: the bass, then five chord tones from low to high. */
static const int chords[BARS][6] = {
    {33, 57, 60, 64, 69, 72},
    {29, 57, 60, 65, 69, 72},
    {36, 55, 60, 64, 67, 72},
    {31, 55, 59, 62, 67, 71},
};

/* An instrument is given a note's time and pitch, and supplies the rest. */
struct part {
    void (*play)(struct sound track, double at, double hz, struct random *random);
    const char *pattern; /* a chord tone's index or '.' for each step; it repeats */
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

static double hz_of_key(int key)
{
    return 440 * speed_from_semitones((float)(key - 69));
}

static void play_part(struct sound music, const struct part *part, struct random *random)
{
    struct sound track = sound_like(music);
    const char *next = part->pattern;
    for (int step = 0; step < BARS * STEPS; step++) {
        if (*next != '.') {
            int key = chords[step / STEPS][*next - '0'] + 12 * part->octave;
            part->play(track, step * STEP_SECONDS, hz_of_key(key), random);
        }
        if (!*++next)
            next = part->pattern;
    }
    sound_mix(music, track, part->db);
}

static struct sound arrange(const struct part *parts, float room_db, struct random *random)
{
    struct sound music = sound_loop(BARS * BAR_SECONDS, MIDDLE_RATE);
    for (const struct part *part = parts; part->play; part++)
        play_part(music, part, random);
    shape_room(music, 1.7, room_db);
    shape_lowpass(music, 13000);
    return music;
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
