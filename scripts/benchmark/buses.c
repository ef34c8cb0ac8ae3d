/* Measures what buses cost when there is little or nothing to hear. */
#include <math.h>

#include "scenes.h"

enum { BUSES = 64, TAIL_BUSES = 8, STRETCH_BLOCKS = 50, STRETCHES = 24, TRIES = 7 };

static const char *const effects[] = {
    "{type: eq, gain: 12, frequency: 30, q: 20}",
    "{type: compressor, threshold: -60, release: 0.3}",
    "{type: delay, time: 0.05, feedback: 0.7}",
    "{type: reverb, decay: 1}",
    "{type: chorus}",
    "{type: bitcrusher, rate: 4000}",
};

static const char *const names[] = {"eq", "compressor", "delay", "reverb", "chorus", "bitcrusher"};

/* Each bus has both filters, the effects from `first` to before `end`, and an event of its own. */
static void open_buses(struct rig *rig, int count, size_t first, size_t end)
{
    FILE *project = rig_project();
    fputs("buses:\n", project);
    for (int bus = 0; bus < count; bus++) {
        fprintf(project, "  b%d: {lowpass: 9000, highpass: 30, effects: [", bus);
        for (size_t i = first; i < end; i++)
            fprintf(project, "%s, ", effects[i]);
        fputs("]}\n", project);
    }
    fputs("events:\n", project);
    for (int bus = 0; bus < count; bus++)
        fprintf(project, "  e%d: {clip: %d.wav, loop: true, volume: -30, bus: b%d}\n", bus,
                bus % CLIPS, bus);
    rig_open(rig, project, ISA_COUNT);
}

static double stretch(struct rig *rig)
{
    double total = 0;
    for (int block = 0; block < STRETCH_BLOCKS; block++)
        total += rig_block(rig);
    return total / STRETCH_BLOCKS;
}

void silent_buses(void)
{
    struct rig rigs[3];
    double costs[3];
    for (int i = 0; i < 3; i++) {
        open_buses(&rigs[i], i == 0 ? 0 : BUSES, 0, COUNT_OF(effects));
        rig_send(&rigs[i], "/post/*");
        stretch(&rigs[i]);
    }
    rig_send(&rigs[1], "/stop");
    for (int i = 0; i < STRETCHES; i++)
        stretch(&rigs[1]);
    measure_and_close(rigs, 3, costs);
    double silent = (costs[1] - costs[0]) / BUSES, loud = (costs[2] - costs[0]) / BUSES;
    printf("One of %d buses with both filters and every effect, in us a block\n", BUSES);
    printf("%-42s %7.3f\n", "loud", loud);
    printf("%-42s %7.3f  %.4fx\n", "silent, once its tails have died", silent, silent / loud);
}

/* The tail is timed stretch by stretch, so that a slow spell of denormal numbers would show. */
static void measure_tail(size_t effect)
{
    struct rig rig;
    double loud = INFINITY, tail[STRETCHES], dearest = 0;
    open_buses(&rig, TAIL_BUSES, effect, effect + 1);
    for (int attempt = 0; attempt < TRIES; attempt++) {
        rig_send(&rig, "/post/*");
        loud = fmin(loud, stretch(&rig));
        rig_send(&rig, "/stop");
        for (int i = 0; i < STRETCHES; i++)
            tail[i] = fmin(attempt ? tail[i] : INFINITY, stretch(&rig));
    }
    for (int i = 0; i < STRETCHES; i++)
        dearest = fmax(dearest, tail[i]);
    printf("%-12s %7.2f %7.2f %7.2f  %.2fx\n", names[effect], loud / TAIL_BUSES,
           dearest / TAIL_BUSES, tail[STRETCHES - 1] / TAIL_BUSES, dearest / loud);
    rig_close(&rig);
}

void dying_tails(void)
{
    printf("A bus with one effect, and the dearest and last part of its tail, in us a block\n");
    printf("%-12s %7s %7s %7s\n", "", "loud", "dearest", "last");
    for (size_t effect = 0; effect < COUNT_OF(effects); effect++)
        measure_tail(effect);
}
