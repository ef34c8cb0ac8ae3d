/* Reads a packet: one message, or bundles of them within bundles. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "osc/message.h"

enum { OSC_MAX_DEPTH = 16, OSC_MAX_ADDRESS = 1024 };

/* A time tag is seconds since 1900, in 32.32 fixed point. */
#define OSC_NOW UINT64_C(1)
#define OSC_UNIX_EPOCH UINT64_C(2208988800)

enum osc_verdict { OSC_SOUND, OSC_MALFORMED, OSC_PAST_LIMIT };

struct osc_fault {
    enum osc_verdict verdict;
    /* The faulty message's address lies within the packet, and may have any length. It is "" if
     * there is none. */
    const char *address;
    const char *explanation; /* The explanation is a static string. */
};

/* `time` is the latest tag of the bundles round the message, and at least OSC_NOW. `bytes` is the
 * message alone, which can be copied and read later as a packet of its own. The arguments and their
 * texts last only for the call. */
typedef void osc_visitor(void *context, const struct osc_message *message, uint64_t time,
                         const void *bytes, size_t size);

/* Visits the packet's messages in order, or none of them if any part is at fault. Running out of
 * memory counts as OSC_PAST_LIMIT. Any thread may call this, and so may a visitor. */
struct osc_fault osc_read(const void *packet, size_t size, osc_visitor *visit, void *context);
