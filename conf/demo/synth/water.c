/* What a diver hears: a slow surge, and bubbles. */
#include <math.h>

#include "recipes.h"
#include "shaping.h"
#include "sources.h"

/* A bubble rings at a pitch that rises as it nears the surface. A small one is high and brief. */
static void add_burst(struct sound bubbles, double at, struct random *random)
{
    for (uint32_t left = 3 + random_below(random, 10); left > 0; left--) {
        double hz = 350 * exp2(2.2 * random_unit(random));
        double gain = random_between(random, 0.2, 1) * sqrt(350 / hz);
        add_sine(bubbles, (struct note){at, hz, gain, 0.002, 0, 0.04 + 70 / hz}, 0.5);
        at += random_between(random, 0.015, 0.11);
    }
}

struct sound make_water(struct random *random)
{
    struct sound water = sound_loop(6, LOW_RATE);
    struct sound surge = sound_noise(water, random);
    struct sound swell = sound_wander(water, 1, random);
    shape_sweep(surge, LOW_PASS, 160, 1.2, swell, 0.7);
    shape_band(surge, 35, 500);
    sound_mix(water, surge, -22);
    sound_free(swell);

    struct sound bubbles = sound_like(water);
    for (int burst = 0; burst < 7; burst++)
        add_burst(bubbles, 0.85 * (burst + 0.6 * random_unit(random)), random);
    shape_room(bubbles, 0.8, -6);
    sound_mix(water, bubbles, -24);
    return water;
}
