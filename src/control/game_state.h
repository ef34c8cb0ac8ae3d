/* The parts of the daemon's state that belong to a game, and so end with its lease. */
#pragma once

#include "control/control.h"
#include "link/command.h"

enum game_state_kind {
    GAME_NOTHING,
    GAME_PLAY,
    GAME_MIX,
    GAME_BUS_PAUSE,
    GAME_LISTENER,
    GAME_VARIABLE,
    GAME_CONTROL,
    GAME_PORTAL,
    GAME_KIND_COUNT
};

struct game_state {
    enum game_state_kind kind;
    uint32_t id; /* or a play's key */
};

/* The part that a command sets. */
struct game_state game_state_of(const struct command *command);

/* Sends the message that stops a play, or puts a part back to what the project says. False if the
 * project lacks its name at present. */
bool game_state_undo(struct control *control, struct game_state state);
void game_state_remove_emitter(struct control *control, const char *name);
