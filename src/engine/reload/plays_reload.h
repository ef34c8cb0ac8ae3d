/* Carries living plays over a reload. A play whose event has kept its shape takes the new
 * definition. Any other finishes on the old one. */
#pragma once

#include "engine/reload/differences.h"

/* What plays are told of an install. */
struct succession {
    const struct live_version *previous, *next;
    const struct model_differences *differences;
    struct event_state *previous_states; /* These are indexed by the events' ids. */
    bool has_new_tables;                 /* The event states and the buses are replaced. */
    bool has_new_map;
    /* This holds for INSTALL_SAME, so no play need be refreshed. A play whose sound file has
     * changed differs in shape, and so stays as it was. */
    bool keeps_play_values;
};

static inline bool succession_concerns_all(const struct succession *succession)
{
    return succession->has_new_tables || succession->has_new_map;
}

/* Call this before any table is replaced. A play that still sounds the same afterwards must not be
 * ramped as after a jump, since the long ramps would make its modulation lag. */
void plays_note_sound(struct plays *plays, const struct succession *succession);

/* Converts the assignments of plays, emitters and events. The globals must have been carried over.
 */
void plays_carry_locals_over(struct plays *plays, const struct event_state *previous,
                             const struct model_differences *differences,
                             const struct reload *reload);

/* Call this once the world has been carried over. It also stops the endless plays of a bank that
 * has been unloaded. Returns whether any play stays on the previous version. */
bool plays_carry_over(struct plays *plays, const struct succession *succession);
