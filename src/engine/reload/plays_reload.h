/* Carries living plays over a reload. A play whose event has kept its shape takes the new
 * definition. Any other finishes on the old one. */
#pragma once

#include "engine/reload/differences.h"

/* Call this before any table is replaced. A play that still sounds the same afterwards must not be
 * ramped as after a jump, since the long ramps would make its modulation lag. */
void plays_note_sound(struct plays *plays);

/* Converts the assignments of plays, emitters and events. The globals must have been carried over.
 */
void plays_carry_locals_over(struct plays *plays, const struct event_state *previous,
                             const struct model_differences *differences,
                             const struct reload *reload);

/* Call this once the world has been carried over. */
void plays_carry_over(struct plays *plays, const struct live_version *previous,
                      const struct model_differences *differences);
