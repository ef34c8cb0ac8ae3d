#include "workload.h"

#include <math.h>

#include "base/random.h"
#include "folder.h"

struct part workload_part(int index, bool plain)
{
    struct random random = {scramble(index)};
    struct part part = {.clip = index % CLIPS, .speed = 1, .brightness = -1};
    part.start = (int)random_below(&random, CLIP_FRAMES);
    part.gain = random_between(&random, 0.25, 1) / sqrt(VOICES);
    part.pan = random_between(&random, -1, 1);
    if (!plain) {
        part.speed = exp2(random_between(&random, -1, 1));
        part.brightness = random_unit(&random);
    }
    return part;
}

double part_cutoff(const struct part *part)
{
    return 500 * exp2(5 * part->brightness);
}

struct vec3 sphere_position(int index)
{
    double height = 1 - (2.0 * index + 1) / VOICES, radius = sqrt(1 - height * height);
    double azimuth = index * M_PI * (3 - sqrt(5));
    struct vec3 direction = {(float)(radius * sin(azimuth)), (float)height,
                             (float)(radius * cos(azimuth))};
    return vec3_scale(direction, 1.001f);
}

static void begin_post(FILE *script, const struct part *part)
{
    fprintf(script, "0 /post e%d volume %f time %f pitch %.7f", part->clip, 20 * log10(part->gain),
            (double)part->start / RATE, 12 * log2(part->speed));
    if (part->brightness >= 0)
        fprintf(script, " lowpass %f", part_cutoff(part));
}

void part_write_post(FILE *script, const struct part *part)
{
    begin_post(script, part);
    fprintf(script, " pan %f\n", part->pan);
}

static void place_emitter(FILE *script, int index, double time)
{
    double radius = 2 + index % 7;
    fprintf(script, "%.5f /emitter/m%d/position %.3f 0.0 %.3f\n", time, index,
            radius * sin(index + time), radius * cos(index + time));
}

void scene_write_start(FILE *script)
{
    for (int i = 0; i < VOICES; i++) {
        struct part part = workload_part(i, false);
        place_emitter(script, i, 0);
        begin_post(script, &part);
        fprintf(script, " emitter m%d\n", i);
    }
    for (int i = 0; i < 9 * VOICES; i++)
        fprintf(script, "0 /post e%d position %d 0 0\n", i % CLIPS, 200 + i);
}

void scene_write_motion(FILE *script, double seconds)
{
    for (int move = 1; move < seconds * MOVES_A_SECOND; move++) {
        double time = (double)move / MOVES_A_SECOND;
        fprintf(script, "%.5f /listener/0/position %.3f 0.0 0.0\n", time, sin(time) / 2);
        for (int i = 0; i < VOICES / 4; i++)
            place_emitter(script, i, time);
    }
}

void sphere_write_start(FILE *script)
{
    for (int i = 0; i < VOICES; i++) {
        struct part part = workload_part(i, false);
        struct vec3 position = sphere_position(i);
        begin_post(script, &part);
        fprintf(script, " position %f %f %f\n", position.x, position.y, position.z);
    }
}

void sphere_write_motion(FILE *script, double seconds)
{
    for (int move = 1; move < seconds * MOVES_A_SECOND; move++) {
        double time = (double)move / MOVES_A_SECOND;
        fprintf(script, "%.5f /listener/0/forward %.5f 0.0 %.5f\n", time, sin(time), cos(time));
    }
}
