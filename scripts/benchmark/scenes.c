#include "scenes.h"

#include <math.h>

#include "base/random.h"

FILE *looping_events(const char *quality, int real, int others)
{
    FILE *project = rig_project();
    fprintf(project, "settings: {quality: %s, voices: {real: %d, virtual: %d}}\nevents:\n", quality,
            real, others);
    for (int clip = 0; clip < CLIPS; clip++)
        fprintf(project, "  e%d: {clip: %d.wav, loop: true}\n", clip, clip);
    return project;
}

void post_voices(struct rig *rig, int count, bool plain, double volume, double distance)
{
    struct random random = {(uint64_t)count};
    for (int i = 0; i < count; i++) {
        char colour[64] = "", place[64];
        double pitch = random_between(&random, -12, 12), octaves = random_between(&random, 0, 5);
        if (!plain)
            snprintf(colour, sizeof colour, "pitch %f lowpass %f", pitch, 500 * exp2(octaves));
        if (distance > 0)
            snprintf(place, sizeof place, "position %f 0 %f", distance * sin(i), distance * cos(i));
        else
            snprintf(place, sizeof place, "pan %f", sin(i));
        double level = volume - 12 * random_unit(&random);
        rig_send(rig, "/post e%d volume %f time %f %s %s", i % CLIPS, level,
                 2 * random_unit(&random), colour, place);
    }
}

void measure_and_close(struct rig *rigs, size_t count, double *microseconds)
{
    rig_measure(rigs, count, microseconds);
    for (size_t i = 0; i < count; i++)
        rig_close(&rigs[i]);
}
