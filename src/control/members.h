/* The clients that the daemon remembers: those with subscriptions, a lease or a reply port. */
#pragma once

#include "base/list.h"
#include "base/table.h"
#include "control/control.h"

enum { MAX_MEMBERS = 256 };

#define MEMBERS_FULL "256 clients have subscriptions, leases or reply ports"

struct member {
    struct table_entry entry;
    struct list link;
    struct client client;
    uint16_t reply_port; /* 0 for the one that it sends from */
    bool is_surface;     /* of --feedback: it never lapses, and sends from some other port */
    int64_t heard_at, present_at;
    int64_t lease; /* frames, or 0 */

    /* subscriptions.c */
    struct list wildcards, literals;
    uint32_t wildcard_count, literal_count;
    uint32_t notices, tapers; /* a bit for each that some subscription has */

    /* feedback.c and changes.c */
    struct list changed, asked, resting;
    struct list due; /* the subscriptions that have a pass to make, in turn */
    uint64_t slice_mark, first_values_mark; /* of its latest queries: see outbox_mark() */
    uint32_t allowance;
    bool is_stale; /* it is to be sent every value again */
};

struct members {
    struct table table;
    struct list all;
    uint32_t count;
};

void members_init(struct members *members, struct arena *arena);
void members_free(struct control *control);

/* NULL if it is none. */
struct member *member_find(const struct control *control, const struct client *client);

/* Makes it one if need be. NULL if there are too many. */
struct member *member_enrol(struct control *control, const struct client *client);

/* Turns the list of members, so that this one is last. */
void members_begin_after(struct members *members, struct member *member);

/* Ends subscriptions after ten minutes without a packet, and forgets those of whom nothing is left
 * to remember. */
void members_lapse(struct control *control, int64_t now);

/* The client, at the port that it has asked for; and a message to that. */
struct client member_destination(const struct control *control, const struct client *client);
void control_send(const struct control *control, const struct client *client,
                  const struct osc_message *message);
