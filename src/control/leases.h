/* Who last set each part of a game's state, so that what a crashed game leaves behind can be
 * cleared up when its lease ends. An owner is the hash of a client, or 0. Plays and emitters have
 * theirs in their handles. */
#pragma once

#include "control/game_state.h"

struct member;
struct reply;
struct report;
struct request;

struct leases {
    struct owners {
        uint64_t *by_id;
        uint32_t count;
    } owners[GAME_KIND_COUNT];
    bool has_work; /* Something may be waiting to be cleared up. */
};

void leases_free(struct leases *leases);

/* For a set that has come back. */
void leases_note_command(const struct reply *reply, const struct request *request);
/* For what a play's action has done. */
void leases_note_report(struct control *control, const struct report *report);

/* Clears up after the member, and drops its timed messages up to those of this packet. */
void leases_end(struct control *control, struct member *member, uint64_t last_packet);

/* Ends the leases that have run out, and clears up what ended ones have caused since. */
void leases_poll(struct control *control, int64_t now);
