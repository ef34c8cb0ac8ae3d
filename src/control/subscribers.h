/* The clients that want notices. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "control/control.h"
#include "osc/message.h"

enum notice {
    NOTICE_STARTED,
    NOTICE_ENDED,
    NOTICE_DROPPED,
    NOTICE_CLIP,
    NOTICE_MARKER,
    NOTICE_BEAT,
    NOTICE_DEVICE,
    NOTICE_COUNT
};

extern const char *const notice_addresses[NOTICE_COUNT];

enum { MAX_SUBSCRIBERS = 256 };

struct subscriber {
    struct client client;
    uint32_t notices; /* a bit for each */
    int64_t heard_at;
};

struct subscribers {
    struct subscriber all[MAX_SUBSCRIBERS];
    uint32_t count;
};

/* False if there are too many. */
bool subscribers_add(struct subscribers *subscribers, const struct client *client, uint32_t notices,
                     int64_t now);
void subscribers_remove(struct subscribers *subscribers, const struct client *client,
                        uint32_t notices);

/* A subscription lapses after ten minutes without a packet. */
void subscribers_renew(struct subscribers *subscribers, const struct client *client, int64_t now);
void subscribers_lapse(struct subscribers *subscribers, int64_t now, uint32_t rate);

void subscribers_notify(struct control *control, enum notice notice,
                        const struct osc_argument *arguments, uint32_t count);
