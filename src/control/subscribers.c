#include "control/subscribers.h"

#include <string.h>

#include "control/state.h"

enum { LAPSE_SECONDS = 600 };

const char *const notice_addresses[NOTICE_COUNT] = {
    [NOTICE_STARTED] = "/on/started", [NOTICE_ENDED] = "/on/ended",
    [NOTICE_DROPPED] = "/on/dropped", [NOTICE_CLIP] = "/on/clip",
    [NOTICE_MARKER] = "/on/marker",   [NOTICE_BEAT] = "/on/beat",
    [NOTICE_DEVICE] = "/on/device",
};

static struct subscriber *find(struct subscribers *subscribers, const struct client *client)
{
    for (uint32_t i = 0; i < subscribers->count; i++) {
        if (memcmp(&subscribers->all[i].client, client, sizeof *client) == 0)
            return &subscribers->all[i];
    }
    return NULL;
}

bool subscribers_add(struct subscribers *subscribers, const struct client *client, uint32_t notices,
                     int64_t now)
{
    struct subscriber *subscriber = find(subscribers, client);
    if (!subscriber && subscribers->count == MAX_SUBSCRIBERS)
        return false;
    if (!subscriber) {
        subscriber = &subscribers->all[subscribers->count++];
        *subscriber = (struct subscriber){*client, 0, now};
    }
    subscriber->notices |= notices;
    return true;
}

void subscribers_remove(struct subscribers *subscribers, const struct client *client,
                        uint32_t notices)
{
    struct subscriber *subscriber = find(subscribers, client);
    if (subscriber && (subscriber->notices &= ~notices) == 0)
        *subscriber = subscribers->all[--subscribers->count];
}

void subscribers_renew(struct subscribers *subscribers, const struct client *client, int64_t now)
{
    struct subscriber *subscriber = find(subscribers, client);
    if (subscriber)
        subscriber->heard_at = now;
}

void subscribers_lapse(struct subscribers *subscribers, int64_t now, uint32_t rate)
{
    for (uint32_t i = subscribers->count; i-- > 0;) {
        if (now - subscribers->all[i].heard_at > (int64_t)LAPSE_SECONDS * rate)
            subscribers->all[i] = subscribers->all[--subscribers->count];
    }
}

void subscribers_notify(struct control *control, enum notice notice,
                        const struct osc_argument *arguments, uint32_t count)
{
    struct osc_message message = {notice_addresses[notice], arguments, count};
    for (uint32_t i = 0; i < control->subscribers.count; i++) {
        const struct subscriber *subscriber = &control->subscribers.all[i];
        if (subscriber->notices & 1u << notice)
            control->hooks.send(control->hooks.context, &subscriber->client, &message);
    }
}
