/* The patterns and addresses that one client has subscribed to. */
#pragma once

#include "base/list.h"
#include "base/table.h"
#include "control/dispatch/scale.h"
#include "osc/pattern.h"

enum notice {
    NOTICE_STARTED,
    NOTICE_ENDED,
    NOTICE_DROPPED,
    NOTICE_SUBTITLE,
    NOTICE_CLIP,
    NOTICE_MARKER,
    NOTICE_BEAT,
    NOTICE_DEVICE,
    NOTICE_RELOADED,
    NOTICE_BANK,
    NOTICE_TRACE,
    NOTICE_COUNT
};

extern const char *const notice_addresses[NOTICE_COUNT];

/* A pass queries the addresses that a subscription covers. Each kind includes those before it. */
enum pass_kind {
    PASS_NONE,
    PASS_PERIODIC,     /* Only values that are sent on every tick, such as meters, are queried. */
    PASS_ALL,          /* Addresses that an earlier subscription covers are still left out. */
    PASS_FIRST_VALUES, /* Nothing is left out. */
};

struct subscription {
    struct table_entry entry; /* The key is made from the set and the text. */
    struct list link;
    const struct subscriptions *set;
    struct prefixes prefixes;
    uint32_t notices;        /* A bit is set for each notice that the text matches. */
    struct pattern *pattern; /* The text after its prefixes, or NULL if it has no wildcard. */

    /* These members are written by passes.c. */
    struct list due;
    enum pass_kind pass, next_pass; /* One pass is under way, and the next waits for it. */
    struct walk_cursor *cursor;     /* Only a subscription with a pattern has a cursor. */
    bool may_be_periodic;           /* The subscription needs a pass on every tick. */
    bool has_found_periodic;        /* The pass that is under way has met a periodic value. */

    char text[];
};

struct subscriptions {
    struct table *table; /* All clients share one table. */
    struct list wildcards, literals;
    uint32_t wildcard_count, literal_count;
    uint32_t notices, tapers; /* A bit is set for each that some subscription has. */
};

void subscription_table_init(struct table *table, struct arena *arena);
void subscriptions_init(struct subscriptions *set, struct table *table);

/* The text must be a valid pattern, perhaps after prefixes. Returns false if there are too many. */
bool subscriptions_add(struct subscriptions *set, const char *text);

/* Returns the subscription with exactly this text, or NULL. */
struct subscription *subscriptions_find(const struct subscriptions *set, const char *text);

/* Returns the first subscription that matches an address and its prefixes, or NULL.
 * Its pattern must spell out `keyword`, unless that is NULL. */
const struct subscription *subscriptions_match(const struct subscriptions *set, const char *address,
                                               const char *keyword);

/* Ends the subscription with this text, and those to single addresses and notices that it
 * matches. */
void subscriptions_remove(struct subscriptions *set, const char *text);
void subscriptions_clear(struct subscriptions *set);
