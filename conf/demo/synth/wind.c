/* Wind, kept fairly even: the project adds the large gusts, so that the loop is hard to spot. */
#include "recipes.h"
#include "shaping.h"

/* A band of noise that grows louder and higher with the speed of the air. */
static struct sound airflow(struct sound speed, double hz, double q, double octaves,
                            struct random *random)
{
    struct sound air = sound_noise(speed, random);
    shape_sweep(air, BAND_PASS, hz, q, speed, octaves);
    shape_lowpass(air, 3 * hz);
    for (int i = 0; i < air.frames; i++)
        air.samples[i] *= 1 + 0.45f * speed.samples[i];
    return air;
}

struct sound make_wind(struct random *random)
{
    struct sound wind = sound_loop(7, LOW_RATE);
    struct sound speed = sound_wander(wind, 0.8, random);
    struct sound flutter = sound_wander(wind, 4, random);
    for (int i = 0; i < speed.frames; i++)
        speed.samples[i] += 0.18f * flutter.samples[i];

    sound_mix(wind, airflow(flutter, 90, 1, 0.3, random), -26); /* buffeting */
    sound_mix(wind, airflow(speed, 380, 1.4, 0.5, random), -20);
    sound_mix(wind, airflow(speed, 2200, 0.7, 0.4, random), -37); /* leaves */

    /* Eddies behind wires and edges sing at a pitch that follows the speed. */
    sound_mix(wind, airflow(speed, 560, 22, 0.33, random), -22);
    sound_mix(wind, airflow(speed, 930, 35, 0.33, random), -28);
    sound_free(speed);
    sound_free(flutter);
    return wind;
}
