#include "control/subscriptions.h"

#include <stdlib.h>

#include "control/addresses/walk.h"
#include "control/state.h"

/* For each member. OSCQuery clients listen to every address by itself. */
enum { MAX_WILDCARDS = 256, MAX_LITERALS = 16384 };

const char *const notice_addresses[NOTICE_COUNT] = {
    [NOTICE_STARTED] = "/on/started", [NOTICE_ENDED] = "/on/ended",
    [NOTICE_DROPPED] = "/on/dropped", [NOTICE_CLIP] = "/on/clip",
    [NOTICE_MARKER] = "/on/marker",   [NOTICE_BEAT] = "/on/beat",
    [NOTICE_DEVICE] = "/on/device",   [NOTICE_RELOADED] = "/on/reloaded",
};

void subscriptions_init(struct table *table, struct arena *arena)
{
    table_init(table, arena, MAX_LITERALS / 4);
}

static uint64_t key_of(const struct member *member, const char *text)
{
    return member->entry.key + text_hash(text, strlen(text));
}

struct subscription *subscription_find(const struct control *control, const struct member *member,
                                       const char *text)
{
    struct table_entry *entry = table_find(&control->subscribed, key_of(member, text));
    for (; entry; entry = table_find_next(entry)) {
        struct subscription *subscription = (struct subscription *)entry;
        if (subscription->member == member && strcmp(subscription->text, text) == 0)
            return subscription;
    }
    return NULL;
}

static uint32_t notices_matching(const char *text)
{
    struct pattern pattern;
    uint32_t notices = 0;
    pattern_compile(&pattern, text);
    for (int notice = 0; notice < NOTICE_COUNT; notice++)
        notices |= (uint32_t)pattern_matches(&pattern, notice_addresses[notice]) << notice;
    return notices;
}

static void note(struct member *member, const struct subscription *subscription)
{
    member->notices |= subscription->notices;
    member->tapers |= 1u << subscription->prefixes.taper;
}

static void free_subscription(struct subscription *subscription)
{
    free(subscription->pattern);
    free(subscription->cursor);
    free(subscription);
}

static struct subscription *create(struct control *control, struct member *member, const char *text)
{
    bool is_wild = pattern_is(text);
    uint32_t *count = is_wild ? &member->wildcard_count : &member->literal_count;
    size_t size = strlen(text) + 1;
    if (*count == (is_wild ? MAX_WILDCARDS : MAX_LITERALS))
        return NULL;
    struct subscription *subscription = calloc(1, sizeof *subscription + size);
    if (!subscription)
        return NULL;
    if (is_wild && !((subscription->pattern = malloc(sizeof(struct pattern))) &&
                     (subscription->cursor = calloc(1, sizeof(struct walk_cursor))))) {
        free_subscription(subscription);
        return NULL;
    }
    list_init(&subscription->due);
    memcpy(subscription->text, text, size);
    subscription->member = member;
    subscription->prefixes = prefixes_of(text);
    subscription->streams = true;
    if (is_wild)
        pattern_compile(subscription->pattern, subscription->text + subscription->prefixes.length);
    table_add(&control->subscribed, &subscription->entry, key_of(member, text));
    list_append(is_wild ? &member->wildcards : &member->literals, &subscription->link);
    ++*count;
    return subscription;
}

bool subscription_begin(struct control *control, struct member *member, const char *text)
{
    struct subscription *subscription = subscription_find(control, member, text);
    if (!subscription && !(subscription = create(control, member, text)))
        return false;
    subscription->notices = notices_matching(text);
    note(member, subscription);
    return true;
}

static void discard(struct control *control, struct subscription *subscription)
{
    struct member *member = subscription->member;
    --*(subscription->pattern ? &member->wildcard_count : &member->literal_count);
    table_remove(&control->subscribed, &subscription->entry);
    list_remove(&subscription->link);
    list_remove(&subscription->due);
    free_subscription(subscription);
}

void subscription_end(struct control *control, struct member *member, const char *text)
{
    struct pattern pattern;
    uint32_t notices = notices_matching(text);
    pattern_compile(&pattern, text);
    member->notices = member->tapers = 0;
    struct list *lists[] = {&member->wildcards, &member->literals};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        LIST_EACH(struct subscription, subscription, lists[i], link) {
            subscription->notices &= ~notices;
            if (subscription->pattern ? strcmp(subscription->text, text) == 0
                                      : pattern_matches(&pattern, subscription->text))
                discard(control, subscription);
            else
                note(member, subscription);
        }
    }
}

void subscriptions_end_all(struct control *control, struct member *member)
{
    list_prepend_all(&member->literals, &member->wildcards);
    LIST_EACH(struct subscription, subscription, &member->literals, link)
        discard(control, subscription);
    member->notices = member->tapers = 0;
    feedback_forget(control, member);
}

const struct subscription *subscription_for(const struct control *control,
                                            const struct member *member, const char *address)
{
    const struct subscription *literal = subscription_find(control, member, address);
    if (literal)
        return literal;
    struct prefixes prefixes = prefixes_of(address);
    LIST_EACH(struct subscription, subscription, &member->wildcards, link) {
        if (subscription->prefixes.taper == prefixes.taper &&
            subscription->prefixes.now == prefixes.now &&
            pattern_matches(subscription->pattern, address + prefixes.length))
            return subscription;
    }
    return NULL;
}

void subscribers_notify(const struct control *control, enum notice notice,
                        const struct osc_argument *arguments, uint32_t count)
{
    struct osc_message message = {notice_addresses[notice], arguments, count};
    LIST_EACH(struct member, member, &control->members.all, link) {
        if (member->notices & 1u << notice)
            control_send(control, &member->client, &message);
    }
}
