/* Rain, and the latch of a wooden door. */
#include <math.h>

#include "recipes.h"
#include "shaping.h"
#include "sources.h"

/* Most drops are far off and faint, and a few are near. */
static struct sound drops(struct sound like, int count, double low_hz, double octaves,
                          struct random *random)
{
    struct sound patter = sound_like(like);
    for (int i = 0; i < count; i++) {
        double at = random_unit(random) * sound_time(like, like.frames);
        double hz = low_hz * exp2(octaves * random_unit(random));
        double gain = pow(random_unit(random), 3);
        add_noise(patter, (struct note){at, hz, gain, 0.0004, 0, 0.01 + 25 / hz}, 3, random);
    }
    return patter;
}

struct sound make_rain(struct random *random)
{
    struct sound rain = sound_loop(5, MIDDLE_RATE);
    struct sound hiss = sound_noise(rain, random), rumble = sound_noise(rain, random);
    shape_band(hiss, 700, 6000);
    shape_band(rumble, 70, 600);
    sound_mix(rain, hiss, -27);
    sound_mix(rain, rumble, -27);
    sound_mix(rain, drops(rain, 2500, 1800, 2.3, random), -26); /* on leaves and stones */
    sound_mix(rain, drops(rain, 500, 300, 2, random), -28);     /* on the roof */
    return rain;
}

struct sound make_latch(struct random *random)
{
    static const struct mode iron[] = {{1, 1, 1}, {1.62, 0.7, 0.8}, {2.71, 0.5, 0.5}, {0, 0, 0}};
    static const struct mode planks[] = {{1, 1, 1}, {2.3, 0.6, 0.6}, {4.1, 0.3, 0.4}, {0, 0, 0}};
    struct sound latch = sound_once(0.45, MIDDLE_RATE);
    add_strike(latch, (struct note){0.005, 2100, 0.25, 0.0004, 0, 0.05}, iron);
    add_strike(latch, (struct note){0.07, 1750, 0.4, 0.0004, 0, 0.08}, iron);
    add_strike(latch, (struct note){0.07, 105, 1, 0.002, 0, 0.3}, planks);
    add_noise(latch, (struct note){0.07, 900, 0.5, 0.001, 0, 0.06}, 1, random);
    return latch;
}
