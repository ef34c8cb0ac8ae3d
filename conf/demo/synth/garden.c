/* Birds, and a stream. */
#include <math.h>

#include "recipes.h"
#include "shaping.h"
#include "sources.h"

/* A call repeats one slurred whistle, and drifts up or down as it goes. */
struct sound make_bird(struct random *random)
{
    struct sound call = sound_once(0.9, LOW_RATE);
    double hz = random_between(random, 2600, 4200), drift = random_between(random, 0.95, 1.04);
    double bend = random_between(random, 0.6, 1.5), gap = random_between(random, 0.08, 0.13);
    uint32_t count = 3 + random_below(random, 4);
    for (uint32_t i = 0; i < count; i++) {
        double gain = random_between(random, 0.6, 1);
        add_sine(call, (struct note){0.005 + i * gap, hz, gain, 0.012, 0.025, 0.07}, bend);
        hz *= drift;
    }
    shape_room(call, 0.4, -14);
    return call;
}

/* Running water is a crowd of small bubbles, each of which rings and rises in pitch. */
struct sound make_stream(struct random *random)
{
    struct sound stream = sound_loop(3, LOW_RATE);
    struct sound bubbles = sound_like(stream), rush = sound_noise(stream, random);
    for (int i = 0; i < 900; i++) {
        double at = random_unit(random) * sound_time(stream, stream.frames);
        double hz = 450 * exp2(3 * random_unit(random));
        double gain = pow(random_unit(random), 2) * sqrt(450 / hz);
        add_sine(bubbles, (struct note){at, hz, gain, 0.001, 0, 0.015 + 35 / hz}, 0.7);
    }
    shape_band(rush, 300, 3500);
    sound_mix(stream, bubbles, -22);
    sound_mix(stream, rush, -31);
    return stream;
}
