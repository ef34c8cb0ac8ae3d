/* Holds music against the files that it is made of, sample for sample. Ramps of different lengths
 * serve best, since each of their frames is unlike any other. */
#pragma once

#include "support/run_result.h"

/* A mono clip that begins at `at`. It plays from `from` seconds into the file, and up to `to`
 * unless that is 0. */
struct part {
    const char *clip;
    double at, from, to;
};

/* Fails the test unless the result is the sum of these parts, from that time on. */
#define assert_parts_from(result, since, ...)                            \
    assert_parts_list(result, since, (const struct part[]){__VA_ARGS__}, \
                      sizeof((const struct part[]){__VA_ARGS__}) / sizeof(struct part))
#define assert_parts(result, ...) assert_parts_from(result, 0, __VA_ARGS__)

void assert_parts_list(const struct run_result *result, double since, const struct part *parts,
                       size_t count);

/* A stereo clip for music that is resampled. Its left has a smooth pulse at each of some times. Its
 * right has a low tone, which swells and dies away within `edge` seconds of each end. */
struct pulse_clip {
    double seconds, edge;
    uint32_t rate;
    const double *times;
    size_t count;
};
void pulse_clip_write(const char *name, struct pulse_clip clip);

/* Finds the centre of each pulse of that channel, in frames with their fractions. */
size_t pulses_find(const struct run_result *result, uint32_t channel, double *centres, size_t room);

/* Returns the largest second difference of the right channel, as a share of the tone's peak. */
double pulse_tone_roughness(const struct run_result *result);
