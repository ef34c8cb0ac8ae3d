/* Checks the engine's counts and pools between two blocks. */
#pragma once

#include <stdbool.h>

struct engine;

/* Each count that the engine keeps must equal what a walk through its plays finds. */
void assert_engine_counts(const struct engine *engine);

/* No play or emitter may be left, nor anything that one took, except voices that are fading out. */
void assert_no_plays_left(const struct engine *engine);

/* Returns whether any play, voice or submix is left, of any version of the project. */
bool engine_has_anything_playing(const struct engine *engine);
