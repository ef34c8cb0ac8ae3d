/* Decides whether a post becomes a play, and which play gives way when there are too many. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/heap.h"
#include "link/report.h"

struct engine;
struct play;

struct admission {
    /* The stealable plays, first victim first. Kept only while the pool is nearly full. */
    struct heap victims;
    bool ordering;
    uint32_t unstealable; /* voices in the pool */
    uint64_t stolen;
};

void admission_init(struct engine *engine);

/* Steals what must give way to it, or says why it is dropped, and then changes nothing. */
enum drop_reason admission_judge(struct play *play);

/* Its importance or its distance may have changed. */
void admission_update(struct play *play);
/* Whether its distance matters even while it is out of earshot. */
bool admission_minds_distance(const struct play *play);
/* It is stopping, so it no longer counts against its event's limits. */
void admission_retire(struct play *play);
void admission_remove(struct play *play);

/* Takes so many more voices from the pool, or gives them back. */
void admission_claim(struct play *play, int voices);
/* For a play that has just begun a further clip: whether the pool has room, or can make it. */
bool admission_allows_clip(const struct play *play);
/* Makes that room, now that the clips' levels are known. */
void admission_keep_to_pool(struct engine *engine);
