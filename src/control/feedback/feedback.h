/* Keeps subscribers' values in step. A change only marks its address; when that is due, the daemon
 * queries it on the subscriber's behalf. So the last value always arrives, in the form that a query
 * would have given, and nothing here needs to know what any value is. */
#pragma once

#include "control/feedback/changes.h"
#include "control/feedback/passes.h"
#include "control/sessions/sessions.h"

/* What feedback keeps for one session. */
struct subscriber {
    struct subscriptions subscriptions;
    struct changes changes;
    struct passes passes;
    bool is_stale; /* This client is to be sent every value again. */
};

struct feedback {
    struct dispatcher *dispatcher;
    struct sessions *sessions;
    struct table subscriptions;
    struct change_table changes;
    uint32_t trace_subscriptions; /* So many have ever been made. */
    int64_t next_tick;
    int64_t steps; /* The steps that are left of this turn of the loop. */
    bool is_stale; /* Every client is to be sent every value again. */
    struct subscriber subscribers[MAX_SESSIONS]; /* A session's slot has the same index. */
};

void feedback_init(struct feedback *feedback, struct dispatcher *dispatcher, struct arena *arena);
void feedback_free(struct feedback *feedback);

/* The text must be a valid pattern, perhaps after prefixes. Returns false if there are too many. */
bool feedback_subscribe(struct feedback *feedback, struct client_session *session,
                        const char *text);

/* Ends the subscriptions that the text matches, or all of them if it is NULL. */
void feedback_unsubscribe(struct feedback *feedback, struct client_session *session,
                          const char *text);

/* Forgets all about a session that is about to be closed. */
void feedback_forget(struct feedback *feedback, struct client_session *session);

/* Queries all that a subscription with this text covers, as part of the delivery. If that is more
 * than a slice, it queries nothing and returns false. */
bool feedback_query_first_values(struct feedback *feedback, struct delivery *delivery,
                                 const char *text);

/* Has the first values sent in slices instead, once the subscription has begun. */
void feedback_queue_first_values(struct feedback *feedback, const struct client *client,
                                 const char *text);

/* Tells whether some slices of first values have yet to be sent to the client. */
bool feedback_owes_first_values(struct feedback *feedback, const struct client *client);

/* Has every value sent again, to the client and to the surfaces on its host. */
void feedback_refresh(struct feedback *feedback, const struct client *client);
void feedback_refresh_all(struct feedback *feedback);

/* Notes that an address, without prefixes, has a new value. `setter` may be NULL. */
void feedback_mark(struct feedback *feedback, const char *address, const char *keyword,
                   const struct client *setter);

/* Returns whether the answer to a query for a change is still to be sent. Call it once for each. */
bool feedback_take_answer(struct feedback *feedback, const struct client *client,
                          const char *address);

/* Sends a notice to all who have subscribed to it. */
void feedback_notify(struct feedback *feedback, enum notice notice,
                     const struct osc_argument *arguments, uint32_t count);

/* Queries what is due. Returns whether more could be queried soon. */
bool feedback_poll(struct feedback *feedback, int64_t now);
