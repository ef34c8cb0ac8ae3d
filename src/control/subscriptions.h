/* What each member has asked to be told of. */
#pragma once

#include "control/addresses/scale.h"
#include "control/members.h"
#include "osc/pattern.h"

enum notice {
    NOTICE_STARTED,
    NOTICE_ENDED,
    NOTICE_DROPPED,
    NOTICE_CLIP,
    NOTICE_MARKER,
    NOTICE_BEAT,
    NOTICE_DEVICE,
    NOTICE_RELOADED,
    NOTICE_COUNT
};

extern const char *const notice_addresses[NOTICE_COUNT];

/* A pass asks for what a subscription reaches. Each kind covers those before it. */
enum pass {
    PASS_NONE,
    PASS_STREAMS,
    PASS_ALL,
    PASS_FIRST_VALUES, /* It also asks for what another of the member's subscriptions reaches. */
};

struct subscription {
    struct table_entry entry; /* by its member and its text */
    struct list link;
    struct member *member;
    struct prefixes prefixes;
    uint32_t notices;        /* a bit for each */
    bool streams;            /* it may reach something that is sent whether or not it changes */
    struct pattern *pattern; /* of what follows the prefixes; NULL if it has no wildcard */

    /* feedback.c */
    struct list due;
    enum pass pass, next_pass;  /* the one that is under way, and the one after it */
    struct walk_cursor *cursor; /* NULL if it has no wildcard */
    bool has_found_a_stream;    /* in this pass */

    char text[];
};

void subscriptions_init(struct table *table, struct arena *arena);

/* The text is a sound pattern, perhaps after prefixes. False if the member has too many. */
bool subscription_begin(struct control *control, struct member *member, const char *text);

/* NULL if the member has none with this very text. */
struct subscription *subscription_find(const struct control *control, const struct member *member,
                                       const char *text);

/* Ends the one with this text, and leaves none for a single address or a notice that it matches. */
void subscription_end(struct control *control, struct member *member, const char *text);
void subscriptions_end_all(struct control *control, struct member *member);

/* The first of the member's that matches an address, with its prefixes; or NULL. */
const struct subscription *subscription_for(const struct control *control,
                                            const struct member *member, const char *address);

void subscribers_notify(const struct control *control, enum notice notice,
                        const struct osc_argument *arguments, uint32_t count);
