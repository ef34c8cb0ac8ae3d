/* Tracks who last set each part of a game's state, so that what a crashed game leaves behind can be
 * undone when its lease ends. An owner is the hash of a client, or 0 for none. The owners of plays
 * and emitters are kept in their handles. */
#pragma once

#include "control/queue/schedule.h"
#include "control/replies/long_replies.h"

struct leases {
    struct dispatcher *dispatcher;
    struct schedule *schedule;
    struct long_replies *long_replies;
    struct owners {
        uint64_t *by_id;
        uint32_t count;
    } owners[GAME_KIND_COUNT];
    bool has_work; /* Some abandoned state may be waiting to be undone. */
};

void leases_free(struct leases *leases);

/* Notes the owner of what a set has changed, once it has come back. */
void leases_note_command(struct leases *leases, const struct reply *reply);

/* Notes the owner of what a play's action has done. */
void leases_note_report(struct leases *leases, const struct report *report);

/* Notes that a new version of the project is in force. A reset forgets the owners in the project.
 */
void leases_note_install(struct leases *leases, bool is_reset);

/* Undoes the client's state, and drops its timed messages up to those of this packet. */
void leases_end(struct leases *leases, struct client_session *session, uint64_t last_packet);

/* Ends the leases that have run out, and undoes what ended ones have caused since. */
void leases_poll(struct leases *leases, int64_t now);
