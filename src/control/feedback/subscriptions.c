#include "control/feedback/subscriptions.h"

#include <stdlib.h>

#include "control/dispatch/walk.h"

/* These limits are for each client. OSCQuery clients listen to every address by itself. */
enum { MAX_WILDCARDS = 256, MAX_LITERALS = 16384 };

const char *const notice_addresses[NOTICE_COUNT] = {
    [NOTICE_STARTED] = "/on/started", [NOTICE_ENDED] = "/on/ended",
    [NOTICE_DROPPED] = "/on/dropped", [NOTICE_CLIP] = "/on/clip",
    [NOTICE_MARKER] = "/on/marker",   [NOTICE_BEAT] = "/on/beat",
    [NOTICE_DEVICE] = "/on/device",   [NOTICE_RELOADED] = "/on/reloaded",
    [NOTICE_BANK] = "/on/bank",       [NOTICE_SUBTITLE] = "/on/subtitle",
    [NOTICE_TRACE] = "/trace",
};

void subscription_table_init(struct table *table, struct arena *arena)
{
    table_init(table, arena, MAX_LITERALS / 4);
}

void subscriptions_init(struct subscriptions *set, struct table *table)
{
    *set = (struct subscriptions){.table = table};
    list_init(&set->wildcards);
    list_init(&set->literals);
}

static uint64_t key_of(const struct subscriptions *set, const char *text)
{
    return (uintptr_t)set + text_hash(text, strlen(text));
}

struct subscription *subscriptions_find(const struct subscriptions *set, const char *text)
{
    struct table_entry *entry = table_find(set->table, key_of(set, text));
    for (; entry; entry = table_find_next(entry)) {
        struct subscription *subscription = (struct subscription *)entry;
        if (subscription->set == set && strcmp(subscription->text, text) == 0)
            return subscription;
    }
    return NULL;
}

/* The trace is costly, so no wildcard stands for it. */
static uint32_t notices_matching(const char *text)
{
    struct pattern pattern;
    uint32_t notices = 0;
    pattern_compile(&pattern, text);
    for (int notice = 0; notice < NOTICE_COUNT; notice++)
        notices |= (uint32_t)pattern_matches(&pattern, notice_addresses[notice]) << notice;
    return pattern_is(text) ? notices & ~(1u << NOTICE_TRACE) : notices;
}

static void add_bits(struct subscriptions *set, const struct subscription *subscription)
{
    set->notices |= subscription->notices;
    set->tapers |= 1u << subscription->prefixes.taper;
}

static void free_subscription(struct subscription *subscription)
{
    free(subscription->pattern);
    free(subscription->cursor);
    free(subscription);
}

static struct subscription *create(struct subscriptions *set, const char *text)
{
    bool is_wild = pattern_is(text);
    uint32_t *count = is_wild ? &set->wildcard_count : &set->literal_count;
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
    subscription->set = set;
    subscription->prefixes = prefixes_of(text);
    subscription->may_be_periodic = true;
    if (is_wild)
        pattern_compile(subscription->pattern, subscription->text + subscription->prefixes.length);
    table_add(set->table, &subscription->entry, key_of(set, text));
    list_append(is_wild ? &set->wildcards : &set->literals, &subscription->link);
    ++*count;
    return subscription;
}

bool subscriptions_add(struct subscriptions *set, const char *text)
{
    struct subscription *subscription = subscriptions_find(set, text);
    if (!subscription && !(subscription = create(set, text)))
        return false;
    subscription->notices = notices_matching(text);
    add_bits(set, subscription);
    return true;
}

static void discard(struct subscriptions *set, struct subscription *subscription)
{
    --*(subscription->pattern ? &set->wildcard_count : &set->literal_count);
    table_remove(set->table, &subscription->entry);
    list_remove(&subscription->link);
    list_remove(&subscription->due);
    free_subscription(subscription);
}

void subscriptions_remove(struct subscriptions *set, const char *text)
{
    struct pattern pattern;
    uint32_t notices = notices_matching(text);
    pattern_compile(&pattern, text);
    set->notices = set->tapers = 0;
    struct list *lists[] = {&set->wildcards, &set->literals};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        LIST_EACH(struct subscription, subscription, lists[i], link) {
            subscription->notices &= ~notices;
            if (subscription->pattern ? strcmp(subscription->text, text) == 0
                                      : pattern_matches(&pattern, subscription->text))
                discard(set, subscription);
            else
                add_bits(set, subscription);
        }
    }
}

void subscriptions_clear(struct subscriptions *set)
{
    list_prepend_all(&set->literals, &set->wildcards);
    LIST_EACH(struct subscription, subscription, &set->literals, link)
        discard(set, subscription);
    set->notices = set->tapers = 0;
}

const struct subscription *subscriptions_match(const struct subscriptions *set, const char *address,
                                               const char *keyword)
{
    const struct subscription *literal = subscriptions_find(set, address);
    if (literal)
        return literal;
    struct prefixes prefixes = prefixes_of(address);
    LIST_EACH(struct subscription, subscription, &set->wildcards, link) {
        if (subscription->prefixes.taper == prefixes.taper &&
            subscription->prefixes.now == prefixes.now &&
            (!keyword || strstr(subscription->text, keyword)) &&
            pattern_matches(subscription->pattern, address + prefixes.length))
            return subscription;
    }
    return NULL;
}
