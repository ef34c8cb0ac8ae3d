/* Measures the extra cost of voices whose shared controls are always moving. */
#include "scenes.h"

enum { CONTROLS = 8 };

static const struct scene {
    const char *name, *modulate;
    bool plain;
    double distance;
} scenes[] = {
    {"all eight on volume", "volume: [c0, c1, c2, c3, c4, c5, c6, c7]", false, 0},
    {"the same, in space", "volume: [c0, c1, c2, c3, c4, c5, c6, c7]", false, 3},
    {"the same, on plain voices", "volume: [c0, c1, c2, c3, c4, c5, c6, c7]", true, 0},
    {"six on volume, two on pitch", "volume: [c0, c1, c2, c3, c4, c5], pitch: [c6, c7]", false, 0},
    {"six on volume, two on the low-pass", "volume: [c0, c1, c2, c3, c4, c5], lowpass: [c6, c7]",
     false, 0},
};

/* The last two controls stay near the middle, so that as pitch they leave the voices' speeds much
 * as they were, and as cutoffs they are below most voices' own. */
static void write_controls(FILE *project)
{
    fputs("modulation:\n  generators:\n", project);
    for (int i = 0; i < CONTROLS; i++)
        fprintf(project, "    g%d: {type: lfo, frequency: %g, amplitude: 0.02, offset: %g}\n", i,
                0.5 + 0.3 * i, i < CONTROLS - 2 ? 0.95 : 0.5);
    fputs("  controls:\n", project);
    for (int i = 0; i < CONTROLS; i++)
        fprintf(project, "    c%d: {kind: volume, generators: g%d}\n", i, i);
}

static void open_scene(struct rig *rig, const struct scene *scene, bool modulated)
{
    FILE *project = rig_project();
    fprintf(project, "settings: {voices: {real: %d}}\n", VOICES);
    write_controls(project);
    fprintf(project, "classes: {all: {modulate: {%s}}}\nevents:\n", scene->modulate);
    for (int clip = 0; clip < CLIPS; clip++)
        fprintf(project, "  e%d: {clip: %d.wav, loop: true%s}\n", clip, clip,
                modulated ? ", class: all" : "");
    rig_open(rig, project, ISA_COUNT);
    post_voices(rig, VOICES, scene->plain, -30, scene->distance);
}

void modulated_voices(void)
{
    printf("%d voices that share %d moving controls, in us a block\n%-36s %7s %7s\n", VOICES,
           CONTROLS, "", "without", "with");
    for (size_t s = 0; s < COUNT_OF(scenes); s++) {
        struct rig rigs[2];
        double costs[2];
        for (int i = 0; i < 2; i++)
            open_scene(&rigs[i], &scenes[s], i == 1);
        measure_and_close(rigs, 2, costs);
        printf("%-36s %7.1f %7.1f  %.2fx\n", scenes[s].name, costs[0], costs[1],
               costs[1] / costs[0]);
    }
}
