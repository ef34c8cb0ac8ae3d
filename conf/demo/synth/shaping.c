#include "shaping.h"

#include "base/macros.h"
#include "base/units.h"

#define BUTTERWORTH_Q 0.7071

/* A loop is run through once beforehand, to leave the state that its end hands to its start. */
static int rehearsal(struct sound sound)
{
    return sound.loops ? sound.frames : 0;
}

void two_pole_tune(struct two_pole *filter, double hz, double q, int rate)
{
    filter->slope = tan(PI * MIN(hz / rate, 0.45));
    filter->damping = 1 / q;
}

double two_pole_step(struct two_pole *filter, enum pass pass, double input)
{
    double feedback = filter->slope + filter->damping;
    double scale = 1 / (1 + filter->slope * feedback);
    double high = (input - feedback * filter->band - filter->low) * scale;
    double band = filter->band + filter->slope * high;
    double low = filter->low + filter->slope * band;
    filter->band = 2 * band - filter->band;
    filter->low = 2 * low - filter->low;
    return pass == LOW_PASS ? low : pass == HIGH_PASS ? high : band * filter->damping;
}

static void run_filter(struct sound sound, enum pass pass, double hz, double q, double dry,
                       double wet)
{
    struct two_pole filter = {0};
    two_pole_tune(&filter, hz, q, sound.rate);
    for (int i = 0; i < rehearsal(sound); i++)
        two_pole_step(&filter, pass, sound.samples[i]);
    for (int i = 0; i < sound.frames; i++) {
        double input = sound.samples[i];
        sound.samples[i] = (float)(dry * input + wet * two_pole_step(&filter, pass, input));
    }
}

void shape_lowpass(struct sound sound, double hz)
{
    run_filter(sound, LOW_PASS, hz, BUTTERWORTH_Q, 0, 1);
}

void shape_highpass(struct sound sound, double hz)
{
    run_filter(sound, HIGH_PASS, hz, BUTTERWORTH_Q, 0, 1);
}

void shape_band(struct sound sound, double low_hz, double high_hz)
{
    shape_highpass(sound, low_hz);
    shape_lowpass(sound, high_hz);
}

void shape_resonance(struct sound sound, double hz, double q, float db)
{
    run_filter(sound, BAND_PASS, hz, q, 1, gain_from_db(db) - 1);
}

void shape_sweep(struct sound sound, enum pass pass, double hz, double q, struct sound control,
                 double octaves)
{
    struct two_pole filter = {0};
    for (int step = -rehearsal(sound); step < sound.frames; step++) {
        int i = step < 0 ? step + sound.frames : step;
        two_pole_tune(&filter, hz * exp2(octaves * control.samples[i]), q, sound.rate);
        double output = two_pole_step(&filter, pass, sound.samples[i]);
        if (step >= 0)
            sound.samples[i] = (float)output;
    }
}

/* The room is a feedback delay network: each wall's echo is dulled and scattered to all. */
enum { WALLS = 12, LONGEST_ECHO = 4096 };

struct wall {
    float line[LONGEST_ECHO];
    int length, place;
    double gain, dulled;
};

static double room_step(struct wall *walls, double input)
{
    double echoes[WALLS];
    double sum = 0;
    double output = 0;
    for (int i = 0; i < WALLS; i++) {
        struct wall *wall = &walls[i];
        wall->dulled += 0.7 * (wall->line[wall->place] - wall->dulled);
        echoes[i] = wall->gain * wall->dulled;
        sum += echoes[i];
        output += i % 2 ? echoes[i] : -echoes[i];
    }
    for (int i = 0; i < WALLS; i++) {
        struct wall *wall = &walls[i];
        wall->line[wall->place] = (float)(input + echoes[(i + 5) % WALLS] - sum * 2 / WALLS);
        if (++wall->place == wall->length)
            wall->place = 0;
    }
    return output / WALLS;
}

void shape_room(struct sound sound, double decay, float wet_db)
{
    /* A longer decay suggests a larger room; the ratio keeps the echoes from coinciding. */
    struct wall walls[WALLS] = {0};
    double seconds = 0.004 + 0.009 * decay;
    for (int i = 0; i < WALLS; i++) {
        walls[i].length = MIN((int)(seconds * sound.rate) | 1, LONGEST_ECHO);
        walls[i].gain = pow(0.001, seconds / decay);
        seconds *= 1.113;
    }
    for (int i = 0; i < rehearsal(sound); i++)
        room_step(walls, sound.samples[i]);
    float wet = gain_from_db(wet_db);
    for (int i = 0; i < sound.frames; i++)
        sound_add(sound, i, wet * room_step(walls, sound.samples[i]));
}
