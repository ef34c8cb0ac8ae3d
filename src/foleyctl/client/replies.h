/* Reads and prints the messages that the daemon sends. */
#pragma once

#include <stdio.h>
#include <string.h>

#include "os/clock.h"
#include "osc/script.h"

static inline bool reply_is(const struct osc_message *reply, const char *address)
{
    return strcmp(reply->address, address) == 0;
}

/* An argument that is missing, or of the other sort, reads as 0 or as "". */
static inline double reply_number(const struct osc_message *reply, uint32_t index)
{
    bool found = index < reply->count && osc_is_number(&reply->arguments[index]);
    return found && isfinite(reply->arguments[index].number) ? reply->arguments[index].number : 0;
}

static inline const char *reply_text(const struct osc_message *reply, uint32_t index)
{
    bool found = index < reply->count && reply->arguments[index].type == OSC_TEXT;
    return found ? reply->arguments[index].text : "";
}

/* Prints the reply as a line of a script that began at `origin`. */
static inline void reply_print(const struct osc_message *reply, double origin)
{
    printf("%.3f ", fmax(monotonic_seconds() - origin, 0));
    script_print(stdout, reply);
}
