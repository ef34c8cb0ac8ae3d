/* The engine's end of the ring that leads back to the control side. */
#pragma once

#include <stdbool.h>

#include "base/ring.h"
#include "link/report.h"

struct reports {
    struct ring *ring;
    uint32_t reserved;
    uint64_t lost;
    uint32_t trace_epoch; /* This is the link's, as it was at the start of the block. */
};

/* A report that must not be lost has its room reserved beforehand. Reserve only while there is
 * room, and use each reservation exactly once. */
bool reports_have_room(const struct reports *reports, uint32_t count);
void reports_reserve(struct reports *reports);
void reports_send_reserved(struct reports *reports, struct report report);

/* Sends a notice, or counts it as lost if the control side has fallen far behind. Returns
 * whether it was sent. */
bool reports_send(struct reports *reports, struct report report);
