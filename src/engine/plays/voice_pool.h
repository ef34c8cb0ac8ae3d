/* Keeps count of the pool of voices, real and virtual together, and knows which play would be
 * stolen first. A play claims one voice for each of its sounding clips, and at least one. */
#pragma once

#include "base/heap.h"
#include "model/event.h"

struct play;
struct plays;

struct voice_claim {
    uint32_t clips;
    float distance;   /* This is the distance that `furthest` goes by. */
    bool is_admitted; /* The play's voices are counted in the pool. */
    bool is_counted;  /* The play counts against its event's limits. */
    bool was_stolen;
    struct heap_entry victim;
};

struct voice_pool {
    uint32_t claimed, unstealable, loops;
    uint64_t stolen, dropped;

    /* The heap has the first victim on top. It is kept from when a victim is first needed until the
     * pool is less than half full. */
    struct heap victims;
    bool keeps_victims;
};

void voice_pool_init(struct voice_pool *pool, struct arena *arena, uint32_t plays);

uint32_t voice_pool_size(const struct plays *plays);

/* A play is added when it is admitted. It leaves its event's count when it begins to stop, and the
 * pool when it is stolen or ends. */
void voice_pool_add(struct play *play);
void voice_pool_note_stopping(struct play *play);
void voice_pool_remove(struct play *play);

/* Counts the play as stolen, unless it was stopping anyway. */
void voice_pool_note_stolen(struct play *play);

/* Counts a clip that begins, or with -1 one that ends. */
void voice_pool_count_clip(struct play *play, int change, bool loops);

/* After a clip has been counted, this returns whether the pool has room for it or can make some. */
bool voice_pool_allows_clip(const struct play *play);

static inline void voice_pool_count_drop(struct voice_pool *pool)
{
    pool->dropped++;
}

static inline void voice_claim_set_distance(struct voice_claim *claim, float distance)
{
    claim->distance = distance;
}

/* Call it when the play's importance or distance may have changed. */
void voice_pool_reorder(struct play *play);

/* Call these two around a change of the play's event. */
void voice_pool_before_redefining(struct play *play, const struct event_def *event);
void voice_pool_after_redefining(struct play *play);

/* The play with the lowest key is stolen first. */
int64_t steal_key(const struct play *play, enum steal rule);

/* Returns whether the play's distance matters for stealing, even while it is out of range. */
bool steal_depends_on_distance(const struct play *play);

/* Returns the first victim by the project's rule, or NULL if no play may be stolen. */
struct play *voice_pool_first_victim(struct plays *plays);

/* Stops keeping the victims in order if the pool is far from full. */
void voice_pool_drop_victim_heap(struct plays *plays);
