/* Sends /error replies and logs them. Both are rate-limited, so that a flood of mistakes cannot
 * become a flood of our own. A client with flow control is slowed instead, and gets every reply. */
#pragma once

#include <stdint.h>

#include "control/host/client.h"

enum error_code {
    ERROR_NONE,
    ERROR_UNKNOWN_ADDRESS,
    ERROR_UNKNOWN_NAME,
    ERROR_BAD_ARGUMENT,
    ERROR_READ_ONLY,
    ERROR_HELD,
    ERROR_ENDED,
    ERROR_LIMIT,
    ERROR_TOO_FAR_AHEAD,
    ERROR_MALFORMED,
    ERROR_FORBIDDEN,
    ERROR_IO,
    ERROR_INVALID_PROJECT,
    ERROR_NOT_LOADED,
};

enum { ERROR_ADDRESS_BYTES = 640, EXPLANATION_BYTES = 640 };

/* Locates, within an explanation, a name that the project lacks. */
struct misspelling {
    uint8_t slot; /* This enum slot is SLOT_NONE if the explanation has no such name. */
    uint8_t start, length;
};

struct refusal {
    enum error_code code;
    struct misspelling misspelling;
    char explanation[EXPLANATION_BYTES];
};

/* Each rate limit is the frame up to which it has been spent. */
struct errors {
    const struct sessions *sessions;
    uint64_t count, unlogged;
    int64_t log_limit;
    int64_t reply_limits[64]; /* Clients share these by hash, so one seldom silences another. */
};

void error_send(struct errors *errors, const struct client *client, enum error_code code,
                const char *address, const char *explanation);

/* Sends the reply, and writes nothing in the log. */
void error_reply(struct errors *errors, const struct client *client, enum error_code code,
                 const char *address, const char *explanation);

/* Writes the line in the log, and sends no reply. */
void error_log(struct errors *errors, const char *address, const char *explanation);

/* Tells whether the rate limits would let an error reach this client or the log. */
bool error_would_be_seen(const struct errors *errors, const struct client *client);
