/* The one list of which changes to the world a play depends on. When plays come to read something
 * new, it belongs here. tests/engine/test_refresh.c fails if something is missing. */
#pragma once

#include "engine/plays/play.h"

/* Returns whether the change log has anything after that stamp that any play could depend on. */
bool plays_may_be_stale(const struct world *world, uint64_t stamp);

/* Does the same, but leaves out the listeners' movements. */
bool far_plays_may_be_stale(const struct world *world, uint64_t stamp);

/* Returns whether anything after that stamp could matter to a node that watches. */
bool watchers_may_be_stale(const struct world *world, uint64_t stamp);

/* Returns whether the world has changed for the play since its last look, and notes how in its
 * `refresh`. */
bool play_take_changes(struct play *play);

/* Returns whether one of the play's values moves from block to block by itself. */
bool play_is_gliding(const struct play *play);
