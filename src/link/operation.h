/* What the control side must know about each operation, in one row for each. How an operation runs
 * is in the engine's own table. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "link/command.h"

/* The member of a command's union that points to memory. */
enum payload {
    PAYLOAD_NONE,
    PAYLOAD_LIST,    /* `list` points to the attachment that travels with the batch. */
    PAYLOAD_LISTING, /* The command owns `listing` until it has been answered. */
    PAYLOAD_CHANGES, /* The command owns `changes` until it has been answered. */
    PAYLOAD_SCENE,   /* The command owns `scene` until it has been answered. */
    PAYLOAD_SNAPSHOT /* The command owns `snapshot` until it has been answered. */
};

/* The parts of the daemon's state that belong to a game, and so end with its lease. */
enum game_state_kind {
    GAME_NOTHING,
    GAME_PLAY,
    GAME_MIX,
    GAME_BUS_PAUSE,
    GAME_LISTENER,
    GAME_VARIABLE,
    GAME_CONTROL,
    GAME_PORTAL,
    GAME_BANK,
    GAME_KIND_COUNT
};

struct game_state {
    enum game_state_kind kind;
    uint32_t id; /* A play has its key here. */
};

/* The value that a set changes, which subscribers must be sent even if the set came by another
 * address than the value's own. */
enum changed_value {
    CHANGES_OWN_ADDRESS,
    CHANGES_VARIABLE,
    CHANGES_CONTROL,
    CHANGES_MIX_ACTIVE,
    CHANGES_STAGE,
    CHANGES_ALL_STAGES,
};

struct operation_traits {
    const char *name; /* Every row has a name, by which a test finds a missing row. */
    enum payload payload;
    enum game_state_kind game_state;
    enum changed_value changes;
    bool is_placeholder;     /* The engine does nothing, so a capture leaves the message out. */
    bool starts_play;        /* The command's play comes into being, and needs a key. */
    bool removes_subject;    /* The command's emitter or listener ceases to exist. */
    bool ranks_voices;       /* The engine decides which voices are real before it answers. */
    bool updates_routes;     /* The engine brings plays' routes up to date before it answers. */
    bool zero_deactivates;   /* A `number` of 0 leaves the game state without an owner. */
    const char *when_full;   /* This explains OUTCOME_FULL; if NULL, the scope's limit does. */
    const char *when_absent; /* This explains OUTCOME_ABSENT; if NULL, the scope does. */
};

extern const struct operation_traits operation_traits[OP_COUNT];

static inline const struct operation_traits *command_traits(const struct command *command)
{
    return &operation_traits[command->operation];
}

/* Returns the part of a game's state that the command sets, which may be GAME_NOTHING. */
struct game_state command_game_state(const struct command *command);
