/* Measures what a long impulse response costs, and how evenly that falls on the blocks. */
#include <math.h>

#include "base/random.h"
#include "scenes.h"
#include "stopwatch.h"

/* The convolver's work repeats within CYCLE blocks. It is at its full cost once it has had as much
 * input as the response is long. */
enum { RESPONSE_FRAMES = 3 * RATE, SETTLING_BLOCKS = RESPONSE_FRAMES / BLOCK + 1 };
enum { CYCLE = 64, CYCLES = 41 };

static void write_response(void)
{
    static float samples[2 * RESPONSE_FRAMES];
    struct random random = {1};
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        samples[i] = (float)(random_between(&random, -0.5, 0.5) * exp(-(double)i / RATE));
    folder_write_ogg(folder_path("response.ogg"), samples, RESPONSE_FRAMES, 2);
}

/* Finds the median cost of each position in the cycle, for one voice on a bus with these effects.
 */
static void time_cycle(const char *effects, enum isa isa, double costs[CYCLE])
{
    static double times[CYCLE][CYCLES];
    struct rig rig;
    FILE *project = rig_project();
    fprintf(project, "buses: {hall: {effects: [%s]}}\n", effects);
    fputs("events: {noise: {clip: 0.wav, loop: true, volume: -20, bus: hall}}\n", project);
    rig_open(&rig, project, isa);
    rig_send(&rig, "/post noise");
    for (int block = 0; block < SETTLING_BLOCKS; block++)
        rig_block(&rig);
    for (int block = 0; block < CYCLE * CYCLES; block++)
        times[block % CYCLE][block / CYCLE] = rig_block(&rig);
    for (int position = 0; position < CYCLE; position++)
        costs[position] = quantile(times[position], CYCLES, 0.5);
    rig_close(&rig);
}

void convolution(void)
{
    write_response();
    printf("A stereo response of %d s, in us a block\n%-10s %7s %10s %10s\n",
           RESPONSE_FRAMES / RATE, "", "mean", "of a core", "costliest");
    for (enum isa isa = 0; isa < ISA_COUNT; isa++) {
        if (!kernels_for(isa))
            continue;
        double without[CYCLE], with[CYCLE], mean = 0, costliest = 0;
        time_cycle("", isa, without);
        time_cycle("{type: convolution, impulse: response.ogg}", isa, with);
        for (int position = 0; position < CYCLE; position++) {
            mean += (with[position] - without[position]) / CYCLE;
            costliest = fmax(costliest, with[position] - without[position]);
        }
        printf("%-10s %7.1f %9.2f%% %10.1f  %.2fx\n", isa_name(isa), mean,
               100 * mean / (1e6 * BLOCK / RATE), costliest, costliest / mean);
    }
}
