/* A step is a heel and then the ball of the foot, pressing on something that answers. */
#include "base/macros.h"
#include "base/units.h"
#include "recipes.h"
#include "shaping.h"
#include "sources.h"

struct gait {
    double toe_at, toe_weight;
    double width; /* seconds for the heel to sink in */
};

static struct gait choose_gait(double width, struct random *random)
{
    struct gait gait = {.width = width};
    gait.toe_at = random_between(random, 0.085, 0.125);
    gait.toe_weight = random_between(random, 0.55, 0.8);
    return gait;
}

static double press(double x)
{
    return x > 0 ? x * exp(1 - x) : 0;
}

/* About 0 to 1. */
static double force(struct gait gait, double time)
{
    return press(time / gait.width) +
           gait.toe_weight * press((time - gait.toe_at) / (1.5 * gait.width));
}

/* The walker's weight arriving on solid ground. */
static struct sound thud(struct sound step, struct gait gait, struct random *random)
{
    struct sound weight = sound_like(step);
    double hz = random_between(random, 65, 85);
    add_sine(weight, (struct note){0, hz, 1, gait.width / 4, 0, 0.11}, 1.6);
    add_noise(weight, (struct note){0, 220, 0.6, gait.width / 4, 0, 0.1}, 1, random);
    add_noise(weight, (struct note){gait.toe_at, 170, 0.4, gait.width, 0, 0.12}, 1, random);
    shape_lowpass(weight, 700);
    return weight;
}

struct sound make_gravel_step(struct random *random)
{
    struct sound step = sound_once(0.42, FULL_RATE);
    struct gait gait = choose_gait(0.027, random);

    /* Pebbles knock together, many faintly and a few hard, the more the harder they are pressed. */
    struct sound pebbles = sound_like(step);
    for (int i = 0; i < step.frames; i++) {
        double at = sound_time(step, i);
        double pressure = force(gait, at);
        if (random_unit(random) * step.rate > 3400 * pressure + 90)
            continue;
        double hz = 700 * exp2(3.5 * random_unit(random));
        double gain = (0.08 + pow(random_unit(random), 5)) * (0.08 + pressure);
        add_noise(pebbles, (struct note){at, hz, gain, 0.0002, 0, 0.005 + 14 / hz}, 5, random);
    }
    shape_lowpass(pebbles, 9000);
    sound_mix(step, pebbles, -20);
    sound_mix(step, thud(step, gait, random), -25);
    shape_room(step, 0.2, -18);
    return step;
}

/* Each place on the floor brings out the boards' modes in other proportions. */
static void add_knock(struct sound step, struct note note, struct random *random)
{
    static const double boards[] = {1, 1.58, 2.21, 2.94, 3.9, 5.1, 6.6, 8.7, 11.3, 14.9, 19.6, 25};
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        struct note mode = note;
        mode.hz *= boards[i] * random_between(random, 0.96, 1.04);
        mode.gain *= random_between(random, 0.5, 1) / pow(boards[i], 0.5);
        mode.gain *= random_below(random, 2) ? 1 : -1;
        mode.decay /= pow(boards[i], 0.55);
        add_sine(step, mode, 1);
    }
    add_noise(step, (struct note){note.at, 1800, 0.35 * note.gain, note.attack, 0, 0.03}, 0.8,
              random);
}

struct sound make_wood_step(struct random *random)
{
    struct sound step = sound_once(0.42, FULL_RATE);
    struct gait gait = choose_gait(0.008, random);
    double hz = random_between(random, 105, 128);
    add_knock(step, (struct note){0, hz, 1, 0.0009, 0, 0.24}, random);
    add_knock(step, (struct note){gait.toe_at, 1.1 * hz, 0.55 * gait.toe_weight, 0.002, 0, 0.14},
              random);
    struct note scuff = {gait.toe_at - 0.02, 3200, 0.02, 0.025, 0, 0.14};
    add_noise(step, scuff, 0.8, random);
    shape_lowpass(step, 7000);
    shape_room(step, 0.4, -9);
    return step;
}

struct sound make_snow_step(struct random *random)
{
    struct sound step = sound_once(0.5, FULL_RATE);
    struct gait gait = choose_gait(0.04, random);
    gait.toe_at += 0.05;

    /* Cold snow gives way in quick slips, each of which squeaks a little higher as it packs. */
    struct sound creak = sound_like(step);
    double hz = random_between(random, 520, 700);
    double at = 0.004;
    while (at < 0.42) {
        double gain = pow(force(gait, at), 1.5) * random_between(random, 0.25, 1);
        double squeak = hz * (1 + 1.6 * at) * random_between(random, 0.85, 1.15);
        add_noise(creak, (struct note){at, squeak, gain, 0.0005, 0, 0.022}, 5, random);
        add_noise(creak, (struct note){at, 2.3 * squeak, 0.6 * gain, 0.0003, 0, 0.012}, 3, random);
        at += random_between(random, 0.003, 0.012) * (1 + 2 * at);
    }
    shape_lowpass(creak, 4500);
    sound_mix(step, creak, -20);

    /* Its crust breaks into powder. */
    struct sound powder = sound_noise(step, random);
    for (int i = 0; i < step.frames; i++)
        powder.samples[i] *=
            (float)(force(gait, sound_time(step, i)) * pow(random_unit(random), 8));
    shape_band(powder, 1500, 5500);
    sound_mix(step, powder, -29);
    sound_mix(step, thud(step, gait, random), -24);
    return step;
}
