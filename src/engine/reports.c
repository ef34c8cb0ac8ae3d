#include "engine/reports.h"

#include "engine/state.h"

/* Mere notices leave this much free, so that a flood of them cannot hold up commands. */
enum { HEADROOM = 2 * LINK_MAX_BATCHES };

static uint32_t unpromised(const struct engine *engine)
{
    return ring_room(&engine->link->reports) - engine->reports.promised;
}

bool reports_have_room(const struct engine *engine, uint32_t promises)
{
    return unpromised(engine) >= promises;
}

void reports_promise(struct engine *engine)
{
    engine->reports.promised++;
}

void reports_keep_promise(struct engine *engine, struct report report)
{
    engine->reports.promised--;
    ring_push(&engine->link->reports, &report);
}

void reports_send(struct engine *engine, struct report report)
{
    if (unpromised(engine) > HEADROOM)
        ring_push(&engine->link->reports, &report);
    else
        engine->reports.lost++;
}
