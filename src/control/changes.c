/* The addresses whose new values members have yet to be sent. Each goes round three lists: it has
 * changed, it has been asked for, and it rests for a thirtieth of a second. */
#include <stdio.h>
#include <stdlib.h>

#include "control/addresses/address.h"
#include "control/dispatch.h"
#include "control/state.h"

enum { MAX_CHANGES = 1 << 18 };

struct change {
    struct table_entry entry;
    struct list link;
    struct member *member;
    bool is_news; /* to the member */
    int64_t sent_at;
    char address[];
};

void feedback_init(struct feedback *feedback, struct arena *arena)
{
    table_init(&feedback->changes, arena, MAX_CHANGES / 16);
}

static uint64_t key_of(const struct member *member, const char *address)
{
    return member->entry.key + text_hash(address, strlen(address));
}

static struct change *find(const struct control *control, const struct member *member,
                           const char *address)
{
    struct table_entry *entry = table_find(&control->feedback.changes, key_of(member, address));
    for (; entry; entry = table_find_next(entry)) {
        struct change *change = (struct change *)entry;
        if (change->member == member && strcmp(change->address, address) == 0)
            return change;
    }
    return NULL;
}

static struct change *create(struct control *control, struct member *member, const char *address)
{
    struct feedback *feedback = &control->feedback;
    size_t size = strlen(address) + 1;
    struct change *change = feedback->count < MAX_CHANGES ? calloc(1, sizeof *change + size) : NULL;
    if (!change) {
        feedback->lost++;
        return NULL;
    }
    change->member = member;
    memcpy(change->address, address, size);
    table_add(&feedback->changes, &change->entry, key_of(member, address));
    list_append(&member->changed, &change->link);
    feedback->count++;
    return change;
}

static void discard(struct control *control, struct change *change)
{
    table_remove(&control->feedback.changes, &change->entry);
    list_remove(&change->link);
    control->feedback.count--;
    free(change);
}

static void move(struct change *change, struct list *list)
{
    list_remove(&change->link);
    list_append(list, &change->link);
}

void feedback_forget(struct control *control, struct member *member)
{
    list_prepend_all(&member->changed, &member->asked);
    list_prepend_all(&member->changed, &member->resting);
    LIST_EACH(struct change, change, &member->changed, link)
        discard(control, change);
}

/* A surface sends from a port of its own choosing, so it is known by its host. */
static bool is_setter(const struct member *member, const struct client *setter)
{
    const struct client *client = &member->client;
    if (!setter || !member->is_surface)
        return setter && client_equals(client, setter);
    return setter->transport == OVER_UDP && !client_is_loopback(client) &&
           memcmp(client->host, setter->host, sizeof client->host) == 0;
}

static void mark(struct control *control, struct member *member, const char *address, bool is_news)
{
    struct change *change = find(control, member, address);
    if (!change && is_news && subscription_for(control, member, address))
        change = create(control, member, address);
    if (change)
        change->is_news = is_news;
}

void changes_mark(struct control *control, const char *address, const struct client *setter)
{
    LIST_EACH(struct member, member, &control->members.all, link) {
        for (enum taper taper = 0; taper < TAPER_COUNT; taper++) {
            char prefixed[OSC_MAX_ADDRESS];
            if (!(member->tapers & 1u << taper))
                continue;
            snprintf(prefixed, sizeof prefixed, "%s%s", taper_prefixes[taper], address);
            mark(control, member, prefixed, !is_setter(member, setter));
        }
    }
}

static void rest(struct control *control, struct change *change)
{
    change->is_news = false;
    change->sent_at = control_now(control);
    move(change, &change->member->resting);
}

bool feedback_is_wanted(const struct reply *reply)
{
    const struct member *member = member_find(reply->control, reply->client);
    struct change *change = member ? find(reply->control, member, reply->address) : NULL;
    if (!change)
        return false;
    bool is_news = change->is_news;
    rest(reply->control, change);
    return is_news && subscription_for(reply->control, member, reply->address);
}

void changes_ask(struct control *control, struct member *member, int64_t now)
{
    LIST_EACH(struct change, change, &member->resting, link) {
        if ((now - change->sent_at) * FEEDBACK_A_SECOND < control->link->rate)
            break;
        move(change, &member->changed);
    }
    LIST_EACH(struct change, change, &member->changed, link) {
        if (change->is_news && member->allowance == 0)
            break;
        member->allowance -= change->is_news;
        move(change, &member->asked);
        if (!change->is_news ||
            !dispatch_for(control, &member->client, MOTIVE_CHANGE, AT_ONCE, change->address))
            discard(control, change);
    }
}
