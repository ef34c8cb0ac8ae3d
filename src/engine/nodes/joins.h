/* A clip that ends, or is spliced out, may be partway through a change of gain, filter or speed.
 * The clip that follows it on the same frame takes that change over where it stands; if it began
 * with its final values, the join would click. */
#pragma once

#include <stdint.h>

#include "engine/mixer/voice.h"

struct node;

struct legacy {
    uint64_t play; /* its serial */
    const struct node_def *def;
    int64_t frame;
    struct playhead motion;
    const struct voice *voice; /* NULL if it was virtual */
    /* What it would have been heading for now. Whatever the next clip wants besides is its own. */
    struct tone tone;
    int64_t step;
    struct glide fade; /* its voice's, which may still be coming in */
};

/* Enough for the stems of a piece of music that are all spliced at once. */
struct joins {
    struct legacy legacies[16];
    uint32_t turn;
};

/* For a clip that something may follow. */
void joins_bequeath(struct node *node);

/* What an opening clip can take over, or NULL. */
const struct legacy *joins_find(const struct node *node);

/* The voice is about to be freed. */
void joins_forget(struct joins *joins, const struct voice *voice);
