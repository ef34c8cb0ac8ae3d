/* An explosion in two layers, so that the project can vary them apart, and a gun in two parts. */
#include "base/units.h"
#include "recipes.h"
#include "shaping.h"
#include "sources.h"

/* Turbulent noise that darkens as it dies away. */
static struct sound fireball(struct sound boom, struct random *random)
{
    struct sound roar = sound_noise(boom, random);
    struct sound billows = sound_wander(boom, 17, random);
    struct sound heat = sound_like(boom);
    for (int i = 0; i < roar.frames; i++) {
        double time = sound_time(roar, i);
        double level = (1 - exp(-time / 0.002)) * (exp(-time / 0.2) + 0.6 * exp(-time / 1.0));
        roar.samples[i] *= (float)(level * (1 + 0.45 * billows.samples[i]));
        heat.samples[i] =
            (float)(0.4 * exp(-time / 0.06) + 0.6 * exp(-time / 0.9) + 0.06 * billows.samples[i]);
    }
    shape_sweep(roar, LOW_PASS, 170, 0.6, heat, 4.6);
    shape_resonance(roar, 90, 0.6, 14);
    sound_free(billows);
    sound_free(heat);
    return roar;
}

struct sound make_boom(struct random *random)
{
    struct sound boom = sound_once(3.2, LOW_RATE);
    sound_mix(boom, fireball(boom, random), -14);

    struct sound shock = sound_like(boom);
    add_sine(shock, (struct note){0, 38, 1, 0.003, 0.03, 1.1}, 3);
    add_puff(shock, 0, 0.002, 1.5);
    sound_mix(boom, shock, -17);

    /* No ear or microphone takes a blast without overloading a little. */
    for (int i = 0; i < boom.frames; i++)
        boom.samples[i] = tanhf(boom.samples[i]);
    shape_band(boom, 25, 7000);
    shape_room(boom, 2, -7);
    return boom;
}

/* A stone lands, and each bounce comes sooner and softer. */
static void add_stone(struct sound debris, double at, double gain, struct random *random)
{
    double size = pow(random_unit(random), 2);
    double hz = 3600 * exp2(-3.2 * size);
    double flight = random_between(random, 0.06, 0.17);
    gain *= 0.3 + size;
    for (int bounce = 0; bounce < 4; bounce++) {
        struct note knock = {at, hz, gain, 0.0004, 0, 0.02 + 0.06 * size};
        add_noise(debris, knock, 3, random);
        knock.hz *= random_between(random, 1.6, 2.4);
        knock.gain /= 2;
        add_noise(debris, knock, 6, random);
        at += flight;
        flight *= 0.62;
        gain *= 0.45;
    }
}

struct sound make_debris(struct random *random)
{
    struct sound debris = sound_once(2.4, FULL_RATE);
    for (int stone = 0; stone < 70; stone++) {
        double at = 1.9 * random_unit(random) * sqrt(random_unit(random));
        add_stone(debris, at, exp(-1.2 * at) * random_between(random, 0.3, 1), random);
    }
    for (int grit = 0; grit < 1500; grit++) {
        double at = 2.3 * random_unit(random) * sqrt(random_unit(random));
        double gain = 0.2 * exp(-1.1 * at) * pow(random_unit(random), 3);
        double hz = random_between(random, 2500, 8000);
        add_noise(debris, (struct note){at, hz, gain, 0.0002, 0, 0.008}, 3, random);
    }
    shape_lowpass(debris, 9000);
    shape_room(debris, 0.9, -9);
    return debris;
}

/* One round of a gun that fires ten a second. */
struct sound make_round(struct random *random)
{
    struct sound shot = sound_once(0.1, MIDDLE_RATE);
    add_noise(shot, (struct note){0.001, 2400, 1, 0.0002, 0, 0.05}, 0.5, random);
    add_noise(shot, (struct note){0.001, 500, 1, 0.0005, 0, 0.12}, 0.7, random);
    add_sine(shot, (struct note){0.001, 90, 0.8, 0.001, 0, 0.11}, 2.5);
    return shot;
}

/* What the land gives back after the last round. */
struct sound make_gun_tail(struct random *random)
{
    struct sound tail = sound_once(1.4, LOW_RATE);
    add_noise(tail, (struct note){0, 260, 1, 0.004, 0, 1.4}, 0.7, random);
    add_noise(tail, (struct note){0, 1100, 0.5, 0.004, 0, 0.7}, 0.7, random);
    shape_lowpass(tail, 3000);
    return tail;
}
