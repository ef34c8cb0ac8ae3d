/* Decides which plays are real when more want voices than there are. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct engine;
struct play;

/* All that a ranking reads of a play that wants a voice, so that it need not visit the play. */
struct contender {
    struct play *play;
    struct bus *bus;
    int64_t since; /* when it came */
    float importance;
    uint32_t wanted;
    bool granted;
    bool spatial;
};

struct ranking {
    struct contender *contenders; /* in no order */
    uint32_t count;
    uint32_t granted; /* voices */
    uint32_t players; /* those of them that are spatial or environmental */
    uint32_t denied;  /* plays */
    float weakest;    /* no play that is real is less important */
    bool buses_limit; /* some bus has a limit of its own */
    bool urgent;      /* a newcomer may deserve a voice, or too many have one */
    bool stale;       /* something has changed since the last ranking */
    int64_t ranked_at;
    int64_t quiet_until; /* about `max_players` */
    uint32_t rankings;   /* in this block */

    uint32_t *order, *tally;
};

void ranking_init(struct engine *engine);

/* Grants the play its voices at once if there is room. */
void ranking_update(struct play *play, uint32_t wanted, float importance);

/* After a reload, which brings new buses. */
void ranking_restart(struct engine *engine);

void ranking_end_frame(struct engine *engine);
void ranking_end_block(struct engine *engine);
