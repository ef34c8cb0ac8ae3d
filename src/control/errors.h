/* /error replies and their lines in the log. Both are rationed, so that a flood of mistakes cannot
 * become a flood of our own. */
#pragma once

#include <stdint.h>

#include "control/control.h"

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
};

enum { ERROR_ADDRESS_BYTES = 640, EXPLANATION_BYTES = 640 };

/* A name that the project lacks, as a part of an explanation. */
struct misspelling {
    uint8_t slot; /* an enum slot; SLOT_NONE if there is no such name */
    uint8_t start, length;
};

struct refusal {
    enum error_code code;
    struct misspelling misspelling;
    char explanation[EXPLANATION_BYTES];
};

struct errors {
    uint64_t count, unlogged;
    /* Each ration is the frame up to which it has been spent. Clients share these by hash, so one
     * that is noisy seldom silences another. */
    int64_t replies[64], log;
};

void error_send(struct control *control, const struct client *client, enum error_code code,
                const char *address, const char *explanation);

/* Only the line in the log. */
void error_log(struct control *control, const char *address, const char *explanation);

/* Whether an error of this client's would reach it, or the log. */
bool error_would_be_told(const struct control *control, const struct client *client);
