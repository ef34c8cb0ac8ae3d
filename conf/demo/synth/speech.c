/* A voice is a buzz from the larynx, through the resonances of a mouth that moves. */
#include "speech.h"

#include "base/macros.h"
#include "base/units.h"
#include "recipes.h"
#include "shaping.h"

static const struct pose greeting[] = {
    // clang-format off
    {0.00, {120, 0,    0,    550, 1750, 2500}},
    {0.05, {120, 0,    0.6,  550, 1750, 2500}}, /* h */
    {0.11, {122, 0.9,  0.1,  550, 1700, 2500}}, /* e */
    {0.17, {124, 1,    0.03, 560, 1550, 2550}},
    {0.22, {126, 0.7,  0.02, 340, 1050, 2800}}, /* ll */
    {0.27, {140, 0.7,  0.02, 340, 1000, 2800}},
    {0.33, {156, 1,    0.03, 560, 1020, 2450}}, /* o */
    {0.46, {122, 0.9,  0.03, 500,  900, 2400}},
    {0.60, { 96, 0.5,  0.04, 390,  780, 2300}},
    {0.68, { 92, 0,    0,    360,  760, 2300}},
    {0.95, {112, 0,    0,    290,  610, 2150}},
    {1.02, {116, 0.6,  0.01, 290,  640, 2150}}, /* w */
    {1.12, {132, 1,    0.02, 300, 2150, 2850}}, /* e */
    {1.17, {134, 1,    0.02, 300, 2200, 2900}},
    {1.26, {124, 0.9,  0.03, 620, 1250, 2300}}, /* a */
    {1.35, {118, 0.8,  0.02, 430, 1180, 1580}}, /* re */
    {1.44, {136, 1,    0.03, 700, 1080, 2450}}, /* o */
    {1.53, {140, 1,    0.03, 680, 1150, 2500}},
    {1.56, {136, 0.5,  0,    270, 1450, 2600}}, /* n */
    {1.61, {128, 0.5,  0,    270, 1450, 2600}},
    {1.65, {124, 0.9,  0.03, 710, 1300, 2500}}, /* ou */
    {1.74, {118, 0.9,  0.03, 620, 1080, 2250}},
    {1.83, {114, 0.8,  0.02, 440, 1100, 1600}}, /* r */
    {1.92, {116, 0.55, 0.01, 290,  620, 2100}}, /* w */
    {1.96, {126, 0.6,  0.01, 300,  660, 2150}},
    {2.07, {148, 1,    0.03, 510, 1720, 2450}}, /* a */
    {2.20, {116, 0.9,  0.03, 450, 1950, 2550}},
    {2.36, { 90, 0.5,  0.04, 320, 2200, 2800}}, /* y */
    {2.46, { 86, 0,    0,    310, 2200, 2800}},
    {2.70, { 86, 0,    0,    310, 2200, 2800}},
    // clang-format on
};

static struct pose pose_at(const struct pose *poses, size_t count, double time)
{
    const struct pose *from = poses;
    while (from + 2 < poses + count && from[1].at <= time)
        from++;
    double share = 0.5 - 0.5 * cos(PI * (time - from->at) / (from[1].at - from->at));
    struct pose pose = *from;
    for (int i = 0; i < TRAITS; i++)
        pose.traits[i] += share * (from[1].traits[i] - from->traits[i]);
    return pose;
}

/* The change in the flow of air through one cycle: the folds part slowly, and snap shut. */
static double larynx(double phase)
{
    double open = phase / 0.55, closing = (phase - 0.55) / 0.012;
    return open < 1 ? open * (2 - 3 * open) : -exp(-closing);
}

struct sound speak(const struct pose *poses, size_t count, int rate, struct random *random)
{
    static const double bandwidths[] = {80, 100, 150, 250, 300};
    struct sound speech = sound_once(poses[count - 1].at, rate);
    struct sound tremor = sound_wander(speech, 25, random);
    struct two_pole mouth[COUNT_OF(bandwidths)] = {0}, teeth = {0};
    double cycles = 0;
    for (int i = 0; i < speech.frames; i++) {
        struct pose pose = pose_at(poses, count, sound_time(speech, i));
        const double *now = pose.traits;
        cycles += now[PITCH] * (1 + 0.012 * tremor.samples[i]) / speech.rate;
        double wave = now[VOICING] * larynx(cycles - floor(cycles)) +
                      0.4 * now[BREATH] * random_between(random, -1, 1);

        const double formants[] = {now[F1], now[F2], now[F3], 3400, 4300};
        for (size_t k = 0; k < COUNT_OF(mouth); k++) {
            two_pole_tune(&mouth[k], formants[k], formants[k] / bandwidths[k], speech.rate);
            wave = two_pole_step(&mouth[k], LOW_PASS, wave);
        }
        if (now[HISS] > 0) {
            two_pole_tune(&teeth, now[HISS_HZ], 2, speech.rate);
            wave += two_pole_step(&teeth, BAND_PASS, now[HISS] * random_between(random, -1, 1));
        }
        speech.samples[i] = (float)wave;
    }
    sound_free(tremor);
    shape_highpass(speech, 140);
    shape_resonance(speech, 3000, 0.7, 9); /* for the higher formants that are left out */
    shape_room(speech, 0.25, -16);
    return speech;
}

struct sound make_speech(struct random *random)
{
    return speak(greeting, COUNT_OF(greeting), FULL_RATE, random);
}
