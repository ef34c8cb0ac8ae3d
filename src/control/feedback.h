/* Keeps subscribers' values in step. A change only marks its address; when that is due, the daemon
 * asks for it on the subscriber's behalf. So the last value always arrives, in the form that a
 * query would have given, and nothing here needs to know what any value is. */
#pragma once

#include "control/members.h"

struct call;
struct reply;
struct report;

struct feedback {
    struct table changes;
    uint32_t count;
    uint64_t lost;
    int64_t next_tick;
    int64_t steps; /* that are left of this turn */
    bool is_stale; /* any value may have changed */
};

void feedback_init(struct feedback *feedback, struct arena *arena);
void feedback_forget(struct control *control, struct member *member);

/* Asks for all that a subscription with this text reaches, as part of the call's delivery. If that
 * is more than a slice, it asks for nothing and returns false. */
bool feedback_ask_first_values(const struct call *call, const char *text);

/* Has them sent in slices instead, once the subscription has begun. */
void feedback_queue_first_values(struct control *control, const struct client *client,
                                 const char *text);

/* Whether some of those slices have yet to be sent. */
bool feedback_owes_first_values(const struct control *control, const struct client *client);

/* Has every value sent again, to the client and to the surfaces on its host. */
void feedback_refresh(struct control *control, const struct client *client);

/* change_sources.c: a client's command has taken effect; and the engine has changed something by
 * itself. */
void feedback_note_command(const struct reply *reply);
void feedback_note_report(struct control *control, const struct report *report);

/* Whether the answer to a query for a change is still to be sent. Call it once for each. */
bool feedback_is_wanted(const struct reply *reply);

/* Asks for what is due. Returns whether more could be asked for soon. */
bool feedback_poll(struct control *control, int64_t now);

/* changes.c: the address, which has no prefixes, has a new value. `setter` may be NULL. */
void changes_mark(struct control *control, const char *address, const struct client *setter);
void changes_ask(struct control *control, struct member *member, int64_t now);

enum { FEEDBACK_A_SECOND = 30 };
