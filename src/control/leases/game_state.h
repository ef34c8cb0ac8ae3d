/* Undoes the parts of a game's state, by ordinary messages so that feedback and captures follow. */
#pragma once

#include "control/dispatch/dispatcher.h"

/* Stops a play, or puts another part back to what the project says. Returns false if the project
 * lacks the part's name at present. */
bool game_state_undo(struct dispatcher *dispatcher, struct game_state state);
void game_state_remove_emitter(struct dispatcher *dispatcher, const char *name);
