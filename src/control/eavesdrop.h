/* The control side's share of the acoustics: what /hear works with, and the engine's warning. */
#pragma once

#include "acoustics/hearing.h"
#include "base/text.h"
#include "link/report.h"
#include "link/snapshot.h"

struct control;

/* The names of a play that has ended, which nothing holds any more. */
struct epitaph {
    uint32_t key;
    char play[NAME_MAX_BYTES + 1], emitter[NAME_MAX_BYTES + 1];
};

struct overheard {
    const struct emission *noise;
    float db;
    struct hearing hearing;
};

/* All zeroes is ready for use. Its memory grows to fit whatever model it meets, and keeps nothing
 * of that from one poll to the next. */
struct eavesdrop {
    struct arena arena;
    uint32_t zone_room, portal_room, noise_room;
    struct route_search search;
    struct portal_state *doors;
    struct overheard *overheard;

    struct epitaph epitaphs[MAX_RECENTLY_ENDED];
    uint32_t next_epitaph;
    int64_t quiet_until; /* about the pool */
};

void eavesdrop_free(struct eavesdrop *eavesdrop);

/* For REPORT_RECENTLY_ENDED and REPORT_EXHAUSTED. */
void eavesdrop_take_report(struct control *control, const struct report *report);
/* NULL if it has been forgotten. */
const struct epitaph *eavesdrop_epitaph(const struct eavesdrop *eavesdrop, uint32_t key);

/* Fills `overheard` with one for each play, loudest first. False if memory runs out. */
bool eavesdrop_listen(struct eavesdrop *eavesdrop, const struct model *model,
                      const struct snapshot *snapshot, uint32_t *count);
