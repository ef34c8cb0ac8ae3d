/* A line is spelt in phonemes, and each phoneme is a pose that the mouth holds for a moment. */
#include "lines.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/macros.h"
#include "speech.h"

enum { LINE_RATE = 16000, MOST_PHONEMES = 40 };

#define CUE_MARK '|'
#define TAIL_SECONDS 0.15

/* The letters follow SAMPA, except that a space is a pause. */
static const struct phoneme {
    double seconds, traits[TRAITS];
} phonemes[128] = {
    // clang-format off
    ['a'] = {0.11, {0, 1,    0.03, 730, 1200, 2500, 0,    3000}},
    ['e'] = {0.09, {0, 1,    0.03, 530, 1750, 2500, 0,    3000}},
    ['i'] = {0.09, {0, 0.9,  0.02, 300, 2200, 2900, 0,    3000}},
    ['I'] = {0.06, {0, 0.9,  0.02, 400, 1950, 2550, 0,    3000}},
    ['o'] = {0.11, {0, 1,    0.03, 500,  880, 2400, 0,    3000}},
    ['U'] = {0.07, {0, 0.8,  0.02, 380,  820, 2300, 0,    3000}},
    ['V'] = {0.10, {0, 1,    0.03, 640, 1200, 2400, 0,    3000}},
    ['@'] = {0.06, {0, 0.8,  0.03, 500, 1400, 2450, 0,    3000}},
    ['2'] = {0.13, {0, 1,    0.02, 380, 1500, 2200, 0,    3000}},
    ['y'] = {0.07, {0, 0.9,  0.02, 290, 1700, 2150, 0,    3000}},
    ['l'] = {0.07, {0, 0.7,  0.02, 340, 1100, 2800, 0,    3000}},
    ['r'] = {0.08, {0, 0.7,  0.02, 380, 1100, 1550, 0,    3000}},
    ['R'] = {0.05, {0, 0.5,  0.25, 520, 1150, 2300, 0,    3000}},
    ['w'] = {0.07, {0, 0.6,  0.01, 290,  630, 2150, 0,    3000}},
    ['m'] = {0.07, {0, 0.5,  0,    260,  950, 2300, 0,    3000}},
    ['n'] = {0.07, {0, 0.5,  0,    270, 1450, 2600, 0,    3000}},
    ['N'] = {0.10, {0, 0.5,  0,    270, 2000, 2600, 0,    3000}},
    ['h'] = {0.06, {0, 0,    0.6,  450, 1800, 2500, 0,    3000}},
    ['v'] = {0.06, {0, 0.35, 0,    260, 1100, 2200, 0.04, 4500}},
    ['f'] = {0.09, {0, 0,    0.03, 340, 1100, 2200, 0.08, 4500}},
    ['z'] = {0.08, {0, 0.3,  0,    260, 1500, 2600, 0.2,  5800}},
    ['s'] = {0.08, {0, 0,    0,    320, 1500, 2600, 0.3,  5800}},
    ['S'] = {0.10, {0, 0,    0,    320, 1800, 2500, 0.3,  2700}},
    ['C'] = {0.07, {0, 0,    0.1,  300, 2100, 2900, 0.15, 3500}},
    ['t'] = {0.05, {0, 0,    0,    300, 1700, 2600, 0.04, 4500}},
    ['g'] = {0.05, {0, 0.1,  0,    220, 1700, 2200, 0,    3000}},
    [' '] = {0.22, {0, 0,    0,    450, 1400, 2450, 0,    3000}},
    // clang-format on
};

/* Each language has its own two actors. `formants` scales a man's, for a smaller mouth. */
static const struct actor {
    double hz, formants;
} english_man = {118, 1}, english_woman = {215, 1.16}, german_man = {88, 0.94},
  german_woman = {170, 1.1};

/* A tune is the pitch at the start, the middle and the end of a line, as a ratio to the actor's. */
static const double question[] = {1, 0.92, 1.45}, statement[] = {1.15, 1.05, 0.8},
                    sigh[] = {1.05, 1.3, 0.8}, shout[] = {1.5, 1.75, 1.35};

static const struct line {
    const char *file;
    const struct actor *actor;
    const double *tune;
    const char *spelling;
} lines[] = {
    {"en/talk/alone.wav", &english_woman, question, "arwi@loUn"},
    {"en/talk/lion.wav", &english_man, statement, "noU aIhi@r@|laI@n"},
    {"en/bark/morning.wav", &english_woman, sigh, "wot@lVvlimornIN"},
    {"en/warning/run.wav", &english_man, shout, "rVn naU"},
    {"de/talk/alone.wav", &german_woman, question, "zIntvi@alaIn"},
    {"de/talk/lion.wav", &german_man, statement, "naIn ICh2R@aInn|l2v@n"},
    {"de/bark/morning.wav", &german_woman, sigh, "vasfy@aInS2n@moRg@n"},
    {"de/warning/run.wav", &german_man, shout, "laUf Snel"},
};

const struct line *line_find(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        if (strstr(path, lines[i].file))
            return &lines[i];
    return NULL;
}

static struct pose pose_of(const struct phoneme *phoneme, const struct actor *actor, double at)
{
    struct pose pose = {.at = at};
    memcpy(pose.traits, phoneme->traits, sizeof pose.traits);
    for (int formant = F1; formant <= F3; formant++)
        pose.traits[formant] *= actor->formants;
    return pose;
}

/* `progress` runs from 0 to 1 over the line. */
static double pitch_at(const struct line *line, double progress)
{
    double middle = line->tune[1], end = line->tune[progress < 0.5 ? 0 : 2];
    return line->actor->hz * (middle + (end - middle) * fabs(2 * progress - 1));
}

struct sound line_speak(const struct line *line, struct cue *cue, struct random *random)
{
    assert(strlen(line->spelling) <= MOST_PHONEMES);
    const struct phoneme *silence = &phonemes[' '];
    struct pose poses[2 * MOST_PHONEMES + 3] = {pose_of(silence, line->actor, 0)};
    size_t count = 1;
    double time = 0;
    for (const char *letter = line->spelling; *letter; letter++) {
        if (*letter == CUE_MARK) {
            *cue = (struct cue){"point", (int)lround(time * LINE_RATE)};
            continue;
        }
        const struct phoneme *phoneme = &phonemes[(unsigned char)*letter];
        assert(phoneme->seconds > 0);
        poses[count++] = pose_of(phoneme, line->actor, time + 0.25 * phoneme->seconds);
        poses[count++] = pose_of(phoneme, line->actor, time + 0.75 * phoneme->seconds);
        time += phoneme->seconds;
    }
    poses[count++] = pose_of(silence, line->actor, time + TAIL_SECONDS / 3);
    poses[count++] = pose_of(silence, line->actor, time + TAIL_SECONDS);
    for (size_t i = 0; i < count; i++)
        poses[i].traits[PITCH] = pitch_at(line, fmin(poses[i].at / time, 1));
    return speak(poses, count, LINE_RATE, random);
}
