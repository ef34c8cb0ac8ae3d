/* Engines and propellers are trains of puffs, coloured by what they pass through. */
#include "base/units.h"
#include "recipes.h"
#include "shaping.h"
#include "sources.h"

/* Puffs exactly `hz` times a second, a whole number of times in the loop. They take turns among
 * four `strengths`, and each strays from its own by up to `roughness`. */
static struct sound puffs(struct sound loop, double hz, double width, const double strengths[4],
                          double roughness, struct random *random)
{
    struct sound train = sound_like(loop);
    long count = lround(sound_time(loop, loop.frames) * hz);
    for (long i = 0; i < count; i++) {
        double gain = strengths[i % 4] * (1 + random_between(random, -roughness, roughness));
        add_puff(train, (double)i / hz, width, gain);
    }
    return train;
}

/* The hiss of gas that rushes with each puff. */
static struct sound rush(struct sound train, double low_hz, double high_hz, struct random *random)
{
    struct sound noise = sound_noise(train, random);
    for (int i = 0; i < noise.frames; i++)
        noise.samples[i] *= 0.08f + train.samples[i];
    shape_band(noise, low_hz, high_hz);
    return noise;
}

/* Four cylinders and four strokes: two firings a turn. No two cylinders are alike, which puts
 * the growl of half orders between the harmonics. */
static struct sound make_engine(double rpm, struct random *random)
{
    static const double cylinders[4] = {1, 0.76, 0.93, 0.68};
    struct sound engine = sound_loop(2, MIDDLE_RATE);
    double firing_hz = rpm / 30;
    float effort = (float)(rpm / 5400);

    struct sound exhaust =
        puffs(engine, firing_hz, 0.0075 / sqrt(firing_hz), cylinders, 0.12, random);
    struct sound rasp = rush(exhaust, 350, 1500 + 2200 * effort, random);
    shape_resonance(exhaust, firing_hz, 2, 7);
    shape_resonance(exhaust, 95, 3, 6);
    shape_resonance(exhaust, 270, 5, 8);
    shape_resonance(exhaust, 610, 6, 11);
    shape_resonance(exhaust, 1240, 5, 13);
    shape_resonance(exhaust, 2150, 5, 13);
    shape_highpass(exhaust, 22);
    sound_mix(engine, exhaust, -20);
    sound_mix(engine, rasp, -37 + 5 * effort);

    struct sound valves = puffs(engine, 2 * firing_hz, 0.0003, cylinders, 0.5, random);
    sound_mix(engine, rush(valves, 2200, 5000, random), -48);
    sound_free(valves);
    shape_room(engine, 0.3, 3); /* the silencer, and the road below it */
    shape_lowpass(engine, 5500);
    return engine;
}

struct sound make_engine_900(struct random *random)
{
    return make_engine(900, random);
}

struct sound make_engine_2400(struct random *random)
{
    return make_engine(2400, random);
}

struct sound make_engine_5400(struct random *random)
{
    return make_engine(5400, random);
}

/* A two-bladed propeller, on six cylinders that fire three times a turn. */
static void add_propeller(struct sound plane, double turns_hz, float db, struct random *random)
{
    static const double blades[4] = {1, 0.9, 1, 0.9};
    static const double cylinders[4] = {1, 1, 1, 1};

    struct sound buzz = puffs(plane, 2 * turns_hz, 0.00045, blades, 0.03, random);
    sound_mix(plane, rush(buzz, 500, 4500, random), db - 13);
    shape_highpass(buzz, 60);
    shape_resonance(buzz, 180, 1, 6);
    shape_resonance(buzz, 1500, 1, 7);
    sound_mix(plane, buzz, db);

    struct sound exhaust = puffs(plane, 3 * turns_hz, 0.0008, cylinders, 0.25, random);
    shape_highpass(exhaust, 80);
    shape_resonance(exhaust, 420, 3, 8);
    sound_mix(plane, exhaust, db - 6);
}

struct sound make_plane(struct random *random)
{
    /* Twin engines, not quite in step, so that the drone throbs. */
    struct sound plane = sound_loop(4, LOW_RATE);
    add_propeller(plane, 44, -20, random);
    add_propeller(plane, 44.5, -25, random);
    shape_room(plane, 0.5, 0);
    shape_lowpass(plane, 7000);
    return plane;
}
