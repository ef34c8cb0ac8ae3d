/* The engine's end of the return ring. Room is set aside for what must not be lost. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "link/report.h"

struct engine;

struct reports {
    uint32_t promised;
    uint64_t lost;
};

/* A promise may be made only while there is room, and must be kept exactly once. */
bool reports_have_room(const struct engine *engine, uint32_t promises);
void reports_promise(struct engine *engine);
void reports_keep_promise(struct engine *engine, struct report report);

/* Counted as lost if the control side has fallen far behind. */
void reports_send(struct engine *engine, struct report report);
