/* Collects what game AI may hear by /hear: the spatial plays that are sounding, and those that have
 * only just ended. */
#pragma once

#include "link/snapshot.h"

struct node;
struct nodes;
struct play;

/* A play is as loud as its last clip for a moment after that has ended. */
struct recent_loudness {
    float db;
    int64_t until;
};

struct ended_play {
    struct emission emission;
    int64_t until;
    uint64_t first_position; /* This is `positions_written` as it was at the end. */
    uint32_t position_count; /* This is 0 if the emission's own position is the only one. */
    bool is_line;
};

/* Few plays have several positions, so those that do share a ring of this many. */
enum { ENDED_POSITIONS = 1024 };

struct ended_plays {
    struct ended_play ring[MAX_RECENTLY_ENDED];
    uint32_t next;
    struct vec3 positions[ENDED_POSITIONS];
    uint64_t positions_written;
};

void emissions_note_ended_clip(const struct node *node);

/* Call this before the play's end is reported. */
void emissions_note_ended_play(struct play *play);

void emissions_snapshot(const struct nodes *nodes, struct snapshot *snapshot);
