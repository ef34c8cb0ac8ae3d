/* Measures what the engine's work costs, in CPU time on the audio thread. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "scenes.h"

enum { UNUSED_PARAMETERS = 1000, REAL = 256, VIRTUAL = 10000 };

static void mixer(void)
{
    printf("%d voices, in ns for each voice and frame\n%-10s %7s %7s %7s\n", VOICES, "", "high",
           "fast", "plain");
    for (enum isa isa = 0; isa < ISA_COUNT; isa++) {
        if (!kernels_for(isa))
            continue;
        struct rig rigs[3];
        double costs[3];
        for (int i = 0; i < 3; i++) {
            rig_open(&rigs[i], looping_events(i == 1 ? "fast" : "high", VOICES, 0), isa);
            post_voices(&rigs[i], VOICES, i == 2, -30, 0);
        }
        measure_and_close(rigs, 3, costs);
        double scale = 1e3 / VOICES / BLOCK;
        printf("%-10s %7.2f %7.2f %7.2f\n", isa_name(isa), costs[0] * scale, costs[1] * scale,
               costs[2] * scale);
    }
}

static void set_a_parameter(struct rig *rig)
{
    rig_send(rig, "/param/p%ld %f", rig->blocks % UNUSED_PARAMETERS, sin((double)rig->blocks));
}

/* Plain voices are the cheapest, so any cost of parameters shows most beside them. */
static void parameters(void)
{
    struct rig rigs[3];
    double costs[3];
    for (int i = 0; i < 3; i++) {
        FILE *project = looping_events("high", VOICES, 0);
        fputs("parameters:\n", project);
        for (int p = 0; i > 0 && p < UNUSED_PARAMETERS; p++)
            fprintf(project, "  p%d: {seek: 10}\n", p);
        rig_open(&rigs[i], project, ISA_COUNT);
        post_voices(&rigs[i], VOICES, true, -30, 0);
    }
    rigs[2].before_block = set_a_parameter;
    measure_and_close(rigs, 3, costs);
    printf("%d plain voices, in us a block\n", VOICES);
    printf("%-42s %7.1f\n", "no parameters", costs[0]);
    printf("%-42s %7.1f  %.2fx\n", "1000 unused parameters", costs[1], costs[1] / costs[0]);
    printf("%-42s %7.1f  %.2fx\n", "the same, one of them set in every block", costs[2],
           costs[2] / costs[0]);
}

/* The listener moves about 60 times a second. */
static void move_listener(struct rig *rig)
{
    if (rig->blocks % 3 == 0)
        rig_send(rig, "/listener/0/position %f 0 0", sin((double)rig->blocks / 40));
}

static void open_crowd(struct rig *rig, int others, double distance)
{
    rig_open(rig, looping_events("high", REAL, VIRTUAL + 1000), ISA_COUNT);
    post_voices(rig, REAL, false, -12, 3);
    post_voices(rig, others, false, -12, distance);
}

static void virtual_voices(void)
{
    static const struct {
        const char *name;
        double distance;
        bool moves;
    } scenes[] = {{"outranked, all still", 50, false},
                  {"out of range, the listener moving", 200, true},
                  {"outranked, the listener moving", 50, true}};
    printf("%d real voices and some virtual ones, in us a block\n%-36s %7s %7s %7s\n", REAL, "",
           "none", "1000", "10000");
    for (size_t s = 0; s < COUNT_OF(scenes); s++) {
        struct rig rigs[3];
        double costs[3];
        for (int i = 0; i < 3; i++) {
            open_crowd(&rigs[i], i == 0 ? 0 : i == 1 ? VIRTUAL / 10 : VIRTUAL, scenes[s].distance);
            rigs[i].before_block = scenes[s].moves ? move_listener : NULL;
        }
        measure_and_close(rigs, 3, costs);
        printf("%-36s %7.1f %7.1f %7.1f  %.2fx\n", scenes[s].name, costs[0], costs[1], costs[2],
               costs[2] / costs[0]);
    }
}

static const struct {
    const char *name;
    void (*run)(void);
} benchmarks[] = {
    {"peers", peers},
    {"quality", quality},
    {"mixer", mixer},
    {"parameters", parameters},
    {"virtual", virtual_voices},
    {"spikes", spikes},
    {"bundles", large_bundles},
    {"silence", silent_buses},
    {"tails", dying_tails},
    {"modulation", modulated_voices},
    {"messages", messages},
    {"latency", latency},
    {"child", child},
    {"memory", memory},
    {"growth", growth},
    {"dialogue", dialogue},
    {"first-play", first_play},
    {"languages", languages},
    {"music", music},
    {"streams", streams},
    {"define", defining},
    {"bank", loading_banks},
    {"rooms", rooms},
    {"convolution", convolution},
    {"headphones", headphones},
};

int main(int argc, char **argv)
{
    int found = 0;
    for (size_t i = 0; i < COUNT_OF(benchmarks); i++) {
        bool wanted = argc == 1;
        for (int word = 1; word < argc; word++)
            wanted |= strcmp(argv[word], benchmarks[i].name) == 0;
        if (!wanted)
            continue;
        if (found++)
            putchar('\n');
        benchmarks[i].run();
        fflush(stdout);
    }
    if (found >= argc - 1)
        return EXIT_SUCCESS;
    fputs("benchmark: the benchmarks are", stderr);
    for (size_t i = 0; i < COUNT_OF(benchmarks); i++)
        fprintf(stderr, " %s", benchmarks[i].name);
    fputc('\n', stderr);
    return EXIT_USAGE;
}
