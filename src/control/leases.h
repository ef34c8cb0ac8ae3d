/* Who last set each part of a game's state, so that what a crashed game leaves behind can be
 * cleared up when its lease ends. An owner is the hash of a client, or 0. Plays and emitters have
 * theirs in their handles. */
#pragma once

#include "control/control.h"

struct member;
struct reply;
struct report;

enum state_kind {
    STATE_OF_MIX,
    STATE_OF_BUS, /* only its pause */
    STATE_OF_LISTENER,
    STATE_OF_VARIABLE,
    STATE_OF_CONTROL,
    STATE_OF_PORTAL,
    STATE_KIND_COUNT
};

struct leases {
    struct owners {
        uint64_t *by_id;
        uint32_t count;
    } owners[STATE_KIND_COUNT];
};

void leases_free(struct leases *leases);

/* A client's command has come back; and a play's action has done something. */
void leases_note_command(const struct reply *reply);
void leases_note_report(struct control *control, const struct report *report);

/* Clears up after the member, and drops its timed messages up to those of this packet. */
void leases_end(struct control *control, struct member *member, uint64_t last_packet);

/* Does that if its lease has run out. */
void leases_enforce(struct control *control, struct member *member, int64_t now);
