#include "engine/core/reports.h"

#include "link/link.h"

/* Notices leave this much room, so that a flood of them cannot hold up commands. */
enum { HEADROOM = 2 * LINK_MAX_BATCHES };

static uint32_t unreserved(const struct reports *reports)
{
    return ring_room(reports->ring) - reports->reserved;
}

bool reports_have_room(const struct reports *reports, uint32_t count)
{
    return unreserved(reports) >= count;
}

void reports_reserve(struct reports *reports)
{
    reports->reserved++;
}

void reports_send_reserved(struct reports *reports, struct report report)
{
    reports->reserved--;
    ring_push(reports->ring, &report);
}

bool reports_send(struct reports *reports, struct report report)
{
    if (unreserved(reports) > HEADROOM)
        return ring_push(reports->ring, &report);
    reports->lost++;
    return false;
}
