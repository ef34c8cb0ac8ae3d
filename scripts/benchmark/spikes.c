/* Measures the longest blocks of the moving scene, with a reload, a listing and a burst of
 * posts. */
#include <math.h>

#include "osc/packet.h"
#include "osc/script.h"
#include "scenes.h"
#include "stopwatch.h"

enum { SECONDS = 30, BLOCKS = SECONDS * RATE / BLOCK, SETTLING_BLOCKS = 100, RUNS = 3 };
enum { BURST = 1000, AFTERMATH_BLOCKS = 20 };

static void write_reload(FILE *script, int second)
{
    fprintf(script, "%d /define \"events: {e0: {clip: 0.wav, loop: true, volume: %d}}\"\n", second,
            -second % 2 - 1);
}

static void write_listing(FILE *script, int second)
{
    fprintf(script, "%d /voices\n", second);
}

/* The burst's plays are near and loud, so each takes the place of a real voice. */
static void write_burst(FILE *script, int second)
{
    for (int i = 0; i < BURST; i++)
        fprintf(script, "%d /post e%d volume -24 pitch %f lowpass 8000 position %f 0 %f\n", second,
                i % CLIPS, 12 * sin(i), 2 * sin(i), 2 * cos(i));
}

static const struct disturbance {
    const char *name;
    int second;
    void (*write)(FILE *script, int second);
} upsets[] = {
    {"a reload that changes an event", 7, write_reload},
    {"/voices", 14, write_listing},
    {"1000 posts that all become real", 21, write_burst},
};

static void write_script(void)
{
    FILE *script = folder_create("script.txt");
    scene_write_start(script);
    scene_write_motion(script, SECONDS);
    for (size_t i = 0; i < COUNT_OF(upsets); i++)
        upsets[i].write(script, upsets[i].second);
    folder_finish(script);
}

/* Every run does the same work in the same block. So the least time of each block is its own,
 * without what the rest of the machine did to it. */
static void run(double *least)
{
    struct rig rig;
    rig_open(&rig, looping_events("high", VOICES, 10 * VOICES), ISA_COUNT);
    struct script *script = script_load(folder_path("script.txt"), RATE);
    require(script, "read a script");
    for (int64_t block = 0; block < BLOCKS; block++) {
        while (script_next_frame(script) >= 0 && script_next_frame(script) / BLOCK <= block) {
            size_t size = 0;
            const void *bundle = script_take_bundle(script, OSC_NOW, &size);
            control_receive(rig.core.control, &(struct client){0}, bundle, size);
        }
        least[block] = fmin(least[block], rig_block(&rig));
    }
    script_free(script);
    rig_close(&rig);
}

static void print_row(const char *name, double time, double median)
{
    printf("%-42s %7.0f  %.2fx\n", name, time, time / median);
}

void spikes(void)
{
    static double times[BLOCKS];
    double after[COUNT_OF(upsets)];
    for (int block = 0; block < BLOCKS; block++)
        times[block] = INFINITY;
    write_script();
    for (int i = 0; i < RUNS; i++)
        run(times);

    for (size_t i = 0; i < COUNT_OF(upsets); i++)
        after[i] = quantile(times + upsets[i].second * RATE / BLOCK, AFTERMATH_BLOCKS, 1);
    double *settled = times + SETTLING_BLOCKS;
    size_t count = BLOCKS - SETTLING_BLOCKS;
    double median = quantile(settled, count, 0.5);
    printf("Single blocks of the moving scene, in us of the %.0f that one lasts\n",
           1e6 * BLOCK / RATE);
    print_row("median", median, median);
    print_row("99.9th percentile", quantile(settled, count, 0.999), median);
    print_row("longest", quantile(settled, count, 1), median);
    for (size_t i = 0; i < COUNT_OF(upsets); i++)
        print_row(upsets[i].name, after[i], median);
    print_row("its start: 10240 posts on one frame", quantile(times, SETTLING_BLOCKS, 1), median);
}
