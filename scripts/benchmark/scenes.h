/* Declares the projects and voices that several benchmarks start from. */
#pragma once

#include <stdbool.h>

#include "rig.h"
#include "workload.h"

/* Begins a project that ends with the events e0 to e63, one for each clip. */
FILE *looping_events(const char *quality, int real, int others);

/* Each voice has its own start and level and, unless it is plain, a filter and a pitch within an
 * octave. The voices are panned, or stand round the listener at that distance. */
void post_voices(struct rig *rig, int count, bool plain, double volume, double distance);

void measure_and_close(struct rig *rigs, size_t count, double *microseconds);

/* The remaining functions are the benchmarks that are not in main.c. */
void silent_buses(void);
void dying_tails(void);
void modulated_voices(void);
void spikes(void);
void large_bundles(void);
void peers(void);
void quality(void);
void messages(void);
void latency(void);
void child(void);
void memory(void);
void growth(void);
void dialogue(void);
void first_play(void);
void languages(void);
void music(void);
void streams(void);
void defining(void);
void loading_banks(void);
void rooms(void);
void convolution(void);
void headphones(void);

/* These two are parts of headphones(). */
void binaural_peers(void);
void head_accuracy(void);
