/* Checks the engine's books between two blocks. */
#pragma once

struct engine;

/* Each count that it keeps is what a walk through its plays finds. */
void assert_engine_counts(const struct engine *engine);
/* No play or emitter is left, nor anything that one took, but for the sound of its end. */
void assert_no_plays_left(const struct engine *engine);
