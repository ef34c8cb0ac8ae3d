/* Decides which plays are real when more of them want voices than there are. A play's importance is
 * its loudest clip's gain, weighted by its priority. */
#pragma once

#include "engine/world/world.h"

struct listing;
struct play;

struct play_rank {
    struct candidate *candidate; /* This is NULL unless the play wants a voice. */
    uint32_t wanted;             /* The play wants this many real voices. */
    float importance;
    bool is_granted; /* The play may have them. */
};

/* A copy of all that a ranking reads of a play, so that sorting need not visit the plays. */
struct candidate {
    struct play *play;
    struct bus *bus;
    int64_t since;
    float importance;
    uint32_t wanted;
    bool is_granted, is_spatial;
    bool comes_first; /* The play says `virtualize: false`, and is not stopping. */
};

struct ranking {
    struct world *world;
    struct candidate *candidates; /* They are in no order. */
    uint32_t count;
    uint32_t granted_voices, granted_spatial_voices;
    uint32_t denied_plays;
    float weakest;       /* No real play is less important than this. */
    bool has_bus_limits; /* Some bus has a limit of its own. */

    bool is_urgent; /* A new play may deserve a voice, or too many plays have one. */
    bool is_stale;  /* Something has changed since the last ranking. */
    int64_t ranked_at;
    uint32_t rankings_in_block;
    int64_t next_exhausted_report;

    uint32_t *order, *tally;
    struct play **changed;
};

/* The plays whose grants a ranking has changed. Those that lost come first, so that their voices
 * are free for the others. The list lasts until the next ranking. */
struct grant_changes {
    struct play *const *plays;
    uint32_t count;
};

void ranking_init(struct ranking *ranking, struct arena *arena, struct world *world,
                  uint32_t capacity);

/* A play that begins to want voices is granted them at once if there is room. */
void ranking_update(struct play *play, uint32_t wanted, float importance);

/* Does the same for less, if nothing else about the play has changed. */
void ranking_set_importance(struct play *play, float importance);

/* Names the limit that denies the play its voices, if one does. */
void ranking_explain(const struct play *play, struct listing *explanation);

/* Each ranks the plays if that is due. The last is for after a reload, which brings new buses. */
struct grant_changes ranking_end_frame(struct ranking *ranking);
struct grant_changes ranking_end_block(struct ranking *ranking);
struct grant_changes ranking_restart(struct ranking *ranking);
