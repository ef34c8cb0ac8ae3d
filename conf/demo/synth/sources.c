#include "sources.h"

#include "base/units.h"
#include "shaping.h"

/* Steps through the frames of a note: `for (struct playing p = start(...); advance(&p);)`. */
struct playing {
    struct note note;
    int rate, frame;
    double time, level;
};

static struct playing start(struct sound sound, struct note note)
{
    return (struct playing){note, sound.rate, .frame = (int)floor(note.at * sound.rate)};
}

static bool advance(struct playing *playing)
{
    const struct note *note = &playing->note;
    double time = playing->time = (double)++playing->frame / playing->rate - note->at;
    double decays = (time - note->attack - note->hold) / note->decay;
    if (time < note->attack)
        playing->level = 0.5 - 0.5 * cos(PI * time / note->attack);
    else
        playing->level = decays > 0 ? exp(decays * log(0.001)) : 1;
    return decays < 1.4; /* 84 dB down */
}

void add_sine(struct sound sound, struct note note, double bend)
{
    double settling = note.decay / 12;
    for (struct playing now = start(sound, note); advance(&now);) {
        double lead = bend == 1 ? 0 : (bend - 1) * settling * (1 - exp(-now.time / settling));
        double wave = sin(2 * PI * note.hz * (now.time + lead));
        sound_add(sound, now.frame, note.gain * now.level * wave);
    }
}

void add_strike(struct sound sound, struct note note, const struct mode *modes)
{
    for (const struct mode *mode = modes; mode->ratio > 0; mode++) {
        struct note partial = note;
        partial.hz *= mode->ratio;
        partial.gain *= mode->gain;
        partial.decay *= mode->decay;
        if (partial.hz < 0.42 * sound.rate)
            add_sine(sound, partial, 1);
    }
}

void add_noise(struct sound sound, struct note note, double q, struct random *random)
{
    struct two_pole filter = {0};
    two_pole_tune(&filter, note.hz, q, sound.rate);
    double gain = note.gain * sqrt(q * sound.rate / (2 * note.hz)); /* about as loud as a sine */
    for (struct playing now = start(sound, note); advance(&now);) {
        double wave = two_pole_step(&filter, BAND_PASS, random_between(random, -1, 1));
        sound_add(sound, now.frame, gain * now.level * wave);
    }
}

void add_fm(struct sound sound, struct note note, double ratio, double depth)
{
    for (struct playing now = start(sound, note); advance(&now);) {
        double angle = 2 * PI * note.hz * now.time;
        double wave = sin(angle + depth * now.level * sin(ratio * angle));
        sound_add(sound, now.frame, note.gain * now.level * wave);
    }
}

void add_saw(struct sound sound, struct note note, double brightness)
{
    double brightest = exp(-note.hz / brightness);
    for (struct playing now = start(sound, note); advance(&now);) {
        /* The sum over k of fall^k sin(k angle) / k, in closed form. */
        float angle = (float)(2 * PI * (note.hz * now.time - floor(note.hz * now.time)));
        float fall = (float)(brightest * (0.7 + 0.3 * now.level));
        float wave = atanf(fall * sinf(angle) / (1 - fall * cosf(angle)));
        sound_add(sound, now.frame, note.gain * now.level * wave / brightest);
    }
}

void add_pluck(struct sound sound, struct note note, double brightness, struct random *random)
{
    /* Averaging delays by half a frame, and an all-pass supplies the period's fraction. */
    double period = sound.rate / note.hz - 0.5;
    struct sound string = sound_loop(floor(period - 0.5) / sound.rate, sound.rate);
    double fraction = period - string.frames;
    double tuning = (1 - fraction) / (1 + fraction);

    /* Pulled aside near one end, with some scrape from the finger. */
    struct sound scrape = sound_noise(string, random);
    for (int i = 0; i < string.frames; i++)
        string.samples[i] = (i < string.frames / 5 ? 0.8f : -0.2f) + 0.4f * scrape.samples[i];
    sound_free(scrape);
    shape_band(string, note.hz / 4, brightness);

    double previous = 0;
    double stored = 0;
    int place = 0;
    for (struct playing now = start(sound, note); advance(&now);) {
        double wave = string.samples[place];
        double average = (wave + previous) / 2;
        double tuned = tuning * average + stored;
        stored = average - tuning * tuned;
        previous = wave;
        string.samples[place] = (float)tuned;
        place = (place + 1) % string.frames;
        sound_add(sound, now.frame, note.gain * now.level * wave);
    }
    sound_free(string);
}

void add_puff(struct sound sound, double at, double width, double gain)
{
    for (int i = (int)ceil(at * sound.rate); sound_time(sound, i) < at + 8 * width; i++) {
        double x = (sound_time(sound, i) - at) / width;
        sound_add(sound, i, gain * x * x * x * exp(3 - 3 * x));
    }
}
