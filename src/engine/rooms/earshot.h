/* What game AI may hear: the spatial plays that sound, and those that have only just ended. */
#pragma once

#include "link/snapshot.h"

struct engine;
struct node;
struct play;

enum { LINGERING_POSITIONS = 1024 };

struct ended_play {
    struct emission noise;
    int64_t until;
    uint64_t first_position; /* as `positions_written` counts */
    uint32_t position_count; /* 0 if the noise's own is the only one */
};

/* The latest that have ended, going round. */
struct earshot {
    struct ended_play ended[MAX_RECENTLY_ENDED];
    uint32_t next;
    /* Few plays have several, so those share these, which go round too. */
    struct vec3 positions[LINGERING_POSITIONS];
    uint64_t positions_written;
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
