/* What game AI may hear: the spatial plays that sound, and those that have only just ended. */
#pragma once

#include "link/snapshot.h"

struct engine;
struct node;
struct play;

/* The latest that have ended, going round. */
struct earshot {
    struct {
        struct noise noise;
        int64_t until;
    } ended[LINGERING];
    uint32_t next;
};

/* What a play's clips that have ended leave behind. */
struct afterglow {
    float loudness;
    int64_t until;
};

void earshot_end_clip(const struct node *node);
/* Before its end is reported. */
void earshot_end_play(struct play *play);

void earshot_snapshot(struct engine *engine, struct snapshot *snapshot);
