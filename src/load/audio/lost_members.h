/* A member of a family exists only through its file. So where missing files are skipped, the name
 * of one that has been lost must not be a mistake. */
#pragma once

#include "load/context/loader.h"

/* Returns true, with a warning, if missing files are skipped and `name` is no event but would be a
 * family's member if it had a file. `name` may be NULL. */
bool lost_member_skip(struct loader *loader, const struct value *name);

/* Is like symbol_id_of() for an event, but a lost member gets an id that has no event. */
uint32_t event_id_even_if_lost(struct loader *loader, const struct value *name);

/* Gives the model the prefixes of all families, if missing files are skipped. */
void lost_members_note_families(struct loader *loader);
