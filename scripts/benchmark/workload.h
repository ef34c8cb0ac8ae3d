/* The workload is the mix that foleyd and its peers all render: looping mono voices of noise. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "base/vec3.h"

enum { VOICES = 1024, MOVES_A_SECOND = 60 };

struct part {
    int clip, start;   /* The part plays the clip of this number, from the frame `start`. */
    double speed;      /* The speed is from 1/2 to 2. */
    double gain, pan;  /* The gain is an amplitude, and the pan is from -1 to 1. */
    double brightness; /* The brightness is from 0 to 1, or below 0 for no filter. */
};

/* A plain part has no pitch and no filter. */
struct part workload_part(int index, bool plain);
double part_cutoff(const struct part *part);

/* On headphones, the parts stand evenly over a sphere round the listener. The sphere is just beyond
 * the attenuation's `min`, so that the sound is at its full level and wholly binaural. */
struct vec3 sphere_position(int index);

/* The remaining functions write lines of a script. */
void part_write_post(FILE *script, const struct part *part);

/* The scene has each part on an emitter, and nine times as many plays out of range. */
void scene_write_start(FILE *script);

/* A quarter of the emitters and the listener move 60 times a second. */
void scene_write_motion(FILE *script, double seconds);

void sphere_write_start(FILE *script);

/* The listener turns at one radian a second, in 60 steps. */
void sphere_write_motion(FILE *script, double seconds);
