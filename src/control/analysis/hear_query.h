/* Works out the answer to /hear from a snapshot: which plays reach a point, and how loudly. */
#pragma once

#include "acoustics/hearing.h"
#include "base/text.h"
#include "control/queue/registry.h"
#include "link/report.h"
#include "link/snapshot.h"

/* A copy of the names of a play that has ended, since nothing holds them any more. */
struct ended_play_names {
    uint32_t key;
    char play[NAME_MAX_BYTES + 1], emitter[NAME_MAX_BYTES + 1];
};

struct heard_play {
    const struct emission *emission;
    float db;
    struct hearing hearing;
};

/* All zeroes is ready for use. The memory grows to fit whatever model it meets, and keeps nothing
 * of that model from one query to the next. */
struct hear_query {
    struct arena arena;
    uint32_t zone_capacity, portal_capacity, heard_capacity;
    struct route_search search;
    struct portal_state *portal_states;
    struct heard_play *heard;

    struct ended_play_names ended[MAX_RECENTLY_ENDED];
    uint32_t next_ended;
};

void hear_query_free(struct hear_query *query);

/* Remembers the names in a REPORT_RECENTLY_ENDED. */
void hear_query_note_ended(struct hear_query *query, const struct registry *registry,
                           const struct report *report);

/* Returns NULL if the play has been forgotten. */
const struct ended_play_names *hear_query_find_ended(const struct hear_query *query, uint32_t key);

/* Fills `heard` with the plays that are audible, loudest first. Returns false if memory runs out.
 */
bool hear_query_run(struct hear_query *query, const struct model *model,
                    const struct snapshot *snapshot, uint32_t *count);
