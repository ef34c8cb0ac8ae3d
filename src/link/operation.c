#include "link/operation.h"

#include "base/names.h"

const struct operation_traits operation_traits[OP_COUNT] = {
    [OP_NOTHING] = {"nothing", .is_placeholder = true},
    [OP_POST] = {"post", .game_state = GAME_PLAY, .starts_play = true,
                 .when_full = "posts are coming faster than they can be reported"},
    [OP_STOP] = {.name = "stop"},
    [OP_REMOVE] = {"remove", .removes_subject = true},
    [OP_PROPERTY] = {.name = "property"},
    [OP_FLAG] = {"flag", .game_state = GAME_BUS_PAUSE},
    [OP_VECTOR] = {.name = "vector"},
    [OP_POSITIONS] = {"positions", .payload = PAYLOAD_LIST},
    [OP_WEIGHT] = {.name = "weight"},
    [OP_ZONE] = {.name = "zone"},
    [OP_VARIABLE] = {"variable", .game_state = GAME_VARIABLE, .changes = CHANGES_VARIABLE},
    [OP_CLEAR_VARIABLE] = {"clear variable", .game_state = GAME_VARIABLE,
                           .changes = CHANGES_VARIABLE},
    [OP_TIME] = {.name = "time"},
    [OP_BEAT] = {.name = "beat"},
    [OP_KEY_OFF] = {.name = "key off"},
    [OP_STATE] = {"state", .ranks_voices = true},
    [OP_WHY] = {"why", .payload = PAYLOAD_LISTING, .ranks_voices = true, .updates_routes = true},
    [OP_LIST_VOICES] = {"list voices", .payload = PAYLOAD_LISTING, .ranks_voices = true,
                        .updates_routes = true},
    [OP_LIST_PLAYS] = {"list plays", .payload = PAYLOAD_LISTING, .ranks_voices = true},
    [OP_CONTROL] = {"control", .game_state = GAME_CONTROL},
    [OP_CLEAR_CONTROL] = {"clear control", .game_state = GAME_CONTROL, .changes = CHANGES_CONTROL},
    [OP_MODULATOR] = {.name = "modulator"},
    [OP_BYPASS] = {.name = "bypass"},
    [OP_ROUTING] = {"routing", .payload = PAYLOAD_LIST,
                    .when_full = "too many buses have been rerouted"},
    [OP_RUN_GENERATOR] = {.name = "run generator"},
    [OP_GENERATOR_SETTING] = {.name = "generator setting"},
    [OP_DEBUG_GENERATOR] = {"debug generator", .payload = PAYLOAD_LIST},
    [OP_MIX_ACTIVE] = {"mix active", .game_state = GAME_MIX, .changes = CHANGES_MIX_ACTIVE,
                       .zero_deactivates = true},
    [OP_SOLO_MIX] = {"solo mix", .game_state = GAME_MIX},
    [OP_RESET_MIX] = {"reset mix", .changes = CHANGES_ALL_STAGES},
    [OP_STAGES] = {"stages", .payload = PAYLOAD_LIST, .changes = CHANGES_ALL_STAGES},
    [OP_STAGE] = {"stage", .changes = CHANGES_STAGE},
    [OP_SEND] = {.name = "send"},
    [OP_EFFECT] = {.name = "effect"},
    [OP_METER] = {.name = "meter"},
    [OP_OPENING] = {"opening", .game_state = GAME_PORTAL},
    [OP_EAR] = {.name = "ear"},
    [OP_HEAR] = {"hear", .payload = PAYLOAD_SNAPSHOT},
    [OP_ROUTE] = {"route", .payload = PAYLOAD_LIST, .updates_routes = true},
    [OP_SCENE] = {"scene", .payload = PAYLOAD_SCENE, .ranks_voices = true, .updates_routes = true},
    [OP_STAT] = {"stat", .ranks_voices = true},
    [OP_READY] = {.name = "ready"},
    [OP_LENGTH] = {.name = "length"},
    [OP_SUBTITLE] = {.name = "subtitle"},
    [OP_EVENT_FADER] =
        {"event fader",
         .when_full = "131,072 faders of events have been moved; save or revert them, and reload",
         .when_absent = "the event has only actions, and so no faders"},
    [OP_LIST_CHANGES] = {"list changes", .payload = PAYLOAD_CHANGES,
                         .when_full = "a reload has made the project larger meanwhile; ask again"},
    [OP_REVERT_FADER] = {.name = "revert fader"},
    [OP_COUNT_CHANGES] = {.name = "count changes"},
    [OP_GROUP] = {.name = "group"},
    [OP_SEED] = {.name = "seed"},
    [OP_HEADPHONES] = {.name = "headphones"},
    [OP_INSTALL] = {.name = "install"},
    [OP_BANK] = {"bank", .game_state = GAME_BANK},
};

/* A listener belongs to a game as a whole, whichever operation sets it. Of the flags only a bus's
 * pause is game state, and of the variables only the global ones. */
struct game_state command_game_state(const struct command *command)
{
    const struct game_state nothing = {GAME_NOTHING, NO_ID};
    enum game_state_kind kind =
        command->scope == SCOPE_LISTENER ? GAME_LISTENER : command_traits(command)->game_state;
    if (command->access != ACCESS_SET)
        return nothing;
    if (kind == GAME_BUS_PAUSE && (command->scope != SCOPE_BUS || command->which != FLAG_PAUSED))
        return nothing;
    if (kind == GAME_VARIABLE && command->scope != SCOPE_GLOBAL)
        return nothing;
    if (kind == GAME_PLAY)
        return (struct game_state){kind, command->play};
    return (struct game_state){kind, command->scope >= SCOPE_BUS ? command->subject : command->id};
}
