/* Records when each kind of shared value last changed. A module notes its own changes here, and
 * need not know who depends on them. A reader keeps the stamp of its last look, and compares. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum change_kind {
    CHANGED_ANYTHING,     /* Every change counts as this too. Its stamp is the latest. */
    CHANGED_GLOBAL_VALUE, /* The current value of a global parameter has moved. */
    CHANGED_PLAY_INPUT,   /* A global parameter or a label that some play reads has changed. */
    CHANGED_MODULATOR,
    CHANGED_BUS,       /* Some bus's gain has changed enough to matter to the ranking. */
    CHANGED_ALL_PLAYS, /* A solo or a reload may have changed the values of any play. */
    CHANGED_EVENT_FADER,
    CHANGED_LISTENER,
    CHANGED_ROUTES, /* A portal, an ear or a listener's zone has changed. */
    CHANGED_MAP,    /* A reload has replaced the zones and portals. */
    CHANGE_KIND_COUNT
};

struct change_log {
    uint64_t stamps[CHANGE_KIND_COUNT];
};

static inline uint64_t latest_stamp(const struct change_log *log)
{
    return log->stamps[CHANGED_ANYTHING];
}

/* Returns a stamp that is higher than all before it. */
static inline uint64_t note_change(struct change_log *log, enum change_kind kind)
{
    uint64_t stamp = ++log->stamps[CHANGED_ANYTHING];
    log->stamps[kind] = stamp;
    return stamp;
}

static inline bool changed_since(const struct change_log *log, enum change_kind kind,
                                 uint64_t stamp)
{
    return log->stamps[kind] > stamp;
}
