/* Who each play, emitter and active mix belongs to, so that what a crashed game leaves behind can
 * be cleared up when its lease runs out. An owner is the hash of a client, or 0. */
#pragma once

#include "control/control.h"

struct member;
struct reply;
struct report;

struct leases {
    uint64_t *mix_owners; /* by id */
    uint32_t mix_count;
};

void leases_free(struct leases *leases);

/* A client's command has come back; and a play's action has done something. */
void leases_note_command(const struct reply *reply);
void leases_note_report(struct control *control, const struct report *report);

/* Clears up after the member if its lease has run out. */
void leases_enforce(struct control *control, struct member *member, int64_t now);
