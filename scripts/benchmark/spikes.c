/* Measures the longest blocks of the moving scene, while much else happens to it. */
#include <math.h>

#include "osc/packet.h"
#include "osc/script.h"
#include "scenes.h"
#include "stopwatch.h"

enum { SECONDS = 30, BLOCKS = SECONDS * RATE / BLOCK, SETTLING_BLOCKS = 100, RUNS = 5 };
enum { BURST = 1000, BANK_EVENTS = 50, LINES = 8, AFTERMATH_BLOCKS = 60 };

static const struct disturbance {
    const char *name;
    int second;
    const char *messages[2];
} disturbances[] = {
    {"a reload that changes an event",
     3,
     {"/define \"events: {e0: {clip: 0.wav, loop: true, volume: -1}}\""}},
    {"/voices", 6, {"/voices"}},
    {"loading a bank", 9, {"/bank/level/load"}},
    {"changing the language", 12, {"/selector/language de"}},
    {"moving a bus's fader", 14, {"/bus/master/volume -1"}},
    {"/save", 15, {"/save"}},
    /* A definition of a bus compiles the whole project again, as an edit of its file does. */
    {"a reload of the whole project", 18, {"/define \"buses: {extra: {}}\""}},
    {"1000 posts that all become real", 21, {NULL}},
    /* Every block costs more from then on, so this comes after the time that is measured. */
    {"switching to headphones", SECONDS, {"/headphones 1"}},
};

/* The burst's plays are near and loud, so each takes the place of a real voice. */
static void write_burst(FILE *script, int second)
{
    for (int i = 0; i < BURST; i++)
        fprintf(script, "%d /post e%d volume -24 pitch %f lowpass 8000 position %f 0 %f\n", second,
                i % CLIPS, 12 * sin(i), 2 * sin(i), 2 * cos(i));
}

static void write_script(void)
{
    FILE *script = folder_create("script.txt");
    scene_write_start(script);
    scene_write_motion(script, SECONDS + 1);
    for (int i = 0; i < LINES; i++)
        fprintf(script, "0 /post line\n");
    for (const struct disturbance *each = disturbances;
         each < disturbances + COUNT_OF(disturbances); each++) {
        if (!each->messages[0])
            write_burst(script, each->second);
        for (size_t i = 0; i < COUNT_OF(each->messages) && each->messages[i]; i++)
            fprintf(script, "%d %s\n", each->second, each->messages[i]);
    }
    folder_finish(script);
}

static FILE *write_project(void)
{
    FILE *bank = folder_create("level.yaml");
    fputs("events:\n", bank);
    for (int i = 0; i < BANK_EVENTS; i++)
        fprintf(bank, "  level%d: %d.wav\n", i, i);
    folder_finish(bank);

    FILE *project = looping_events("high", VOICES, 10 * VOICES);
    folder_link(folder_path("0.wav"), folder_path("line_en.wav"));
    folder_link(folder_path("1.wav"), folder_path("line_de.wav"));
    fputs("  line: {sequence: [line_<language>.wav], loop: true}\n"
          "selectors: {language: {labels: [en, de], label: en}}\n"
          "banks: {level: level.yaml}\n",
          project);
    return project;
}

/* Every run does the same work in the same block. So the least time of each block is its own,
 * without what the rest of the machine did to it. */
static void run(double *least)
{
    struct rig rig;
    rig_open(&rig, write_project(), ISA_COUNT);
    struct script *script = script_load(folder_path("script.txt"), RATE);
    require(script, "read a script");
    for (int64_t block = 0; block < BLOCKS + AFTERMATH_BLOCKS; block++) {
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
    static double times[BLOCKS + AFTERMATH_BLOCKS];
    double after[COUNT_OF(disturbances)];
    for (size_t block = 0; block < COUNT_OF(times); block++)
        times[block] = INFINITY;
    write_script();
    for (int i = 0; i < RUNS; i++)
        run(times);

    for (size_t i = 0; i < COUNT_OF(disturbances); i++)
        after[i] = quantile(times + disturbances[i].second * RATE / BLOCK, AFTERMATH_BLOCKS, 1);
    double *settled = times + SETTLING_BLOCKS;
    size_t count = BLOCKS - SETTLING_BLOCKS;
    double median = quantile(settled, count, 0.5);
    printf("Single blocks of the moving scene, in us of the %.0f that one lasts\n",
           1e6 * BLOCK / RATE);
    print_row("median", median, median);
    print_row("99.9th percentile", quantile(settled, count, 0.999), median);
    print_row("longest", quantile(settled, count, 1), median);
    for (size_t i = 0; i < COUNT_OF(disturbances); i++)
        print_row(disturbances[i].name, after[i], median);
    print_row("the median on headphones", quantile(times + BLOCKS, AFTERMATH_BLOCKS, 0.5), median);
    print_row("the start: 10240 posts on one frame", quantile(times, SETTLING_BLOCKS, 1), median);
}
