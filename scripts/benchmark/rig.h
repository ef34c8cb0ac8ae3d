/* A rig is a live core whose audio thread's work is timed. It has 64 two-second clips of noise, and
 * runs at 48 kHz in blocks of 256. */
#pragma once

#include "folder.h"
#include "foleyd/core.h"

struct rig {
    const struct model *model;
    struct core core;
    void (*before_block)(struct rig *rig); /* The hook may be NULL. */
    long blocks;
    float output[2 * BLOCK]; /* This is the latest block, interleaved. */
};

/* Returns a file to fill with a project and give to rig_open(). The clips are 0.wav to 63.wav. */
FILE *rig_project(void);
void rig_open(struct rig *rig, FILE *project, enum isa isa);
void rig_close(struct rig *rig);

/* Sends one message, as in a script but without its time, and with no quotes. */
void rig_send(struct rig *rig, const char *format, ...) PRINTF_LIKE(2, 3);

/* Turns headphones on, with the default head, and renders until the crossfade is over. */
void rig_use_headphones(struct rig *rig);

/* Renders a block, and returns the microseconds of CPU that the engine took. */
double rig_block(struct rig *rig);

/* Finds each rig's mean microseconds for a block, over the quietest of several stretches. The rigs
 * take turns, so that a busy spell on the machine falls on all alike. */
void rig_measure(struct rig *rigs, size_t count, double *microseconds);
